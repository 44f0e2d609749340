# The least that a production collector needs: tool calls go to the ledger, and
# redacted spans to a trace backend.
#
#   toolledger keygen --dir keys
#   toolledger init --dsn ADMIN_DSN --signing-key keys/signing.key
#   TOOLLEDGER_DSN=WRITER_DSN TRACE_BACKEND=https://... otelcol-audit --config production.yaml
#
# The other examples here that say so are laid over this one with a second --config.

extensions:
  # Senders are answered once their spans are here. Keep it on a volume that outlives the process.
  file_storage: {directory: queue, create_directory: true, fsync: true}

receivers:
  otlp:
    protocols:
      # Before these face a network, add TLS and an authenticator: see executors.yaml.
      grpc: {endpoint: "localhost:4317"}
      http: {endpoint: "localhost:4318"}

processors:
  memory_limiter: {check_interval: 1s, limit_mib: 1024}
  audit:
    key: ${file:keys/audit.key}

exporters:
  audit:
    dsn: ${env:TOOLLEDGER_DSN}
    key: ${file:keys/audit.key}
    signing_key: ${file:keys/signing.key}
    sending_queue: {storage: file_storage}
  otlp_http:
    endpoint: ${env:TRACE_BACKEND}

service:
  extensions: [file_storage]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, audit]
      exporters: [audit, otlp_http]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, audit]
      exporters: [audit]
