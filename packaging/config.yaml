# Writes the tool calls in OTLP traces and logs to the ledger.
#
#   toolledger keygen --dir keys
#   toolledger init --dsn ADMIN_DSN --signing-key keys/signing.key
#   TOOLLEDGER_DSN=WRITER_DSN otelcol-audit --config config.yaml
#
# The keys are in keys/, or under systemd in the service's credentials.

extensions:
  # Senders are answered once their spans are here. Keep it on a volume that outlives the process.
  file_storage: {directory: queue, create_directory: true, fsync: true}

receivers:
  otlp:
    protocols:
      # Before these face a network, add TLS and an authenticator.
      grpc: {endpoint: "${env:OTLP_HOST:-localhost}:4317"}
      http: {endpoint: "${env:OTLP_HOST:-localhost}:4318"}

processors:
  memory_limiter: {check_interval: 1s, limit_mib: 1024}
  audit:
    key: ${file:${env:CREDENTIALS_DIRECTORY:-keys}/audit.key}

exporters:
  audit:
    dsn: ${env:TOOLLEDGER_DSN}
    key: ${file:${env:CREDENTIALS_DIRECTORY:-keys}/audit.key}
    signing_key: ${file:${env:CREDENTIALS_DIRECTORY:-keys}/signing.key}
    sending_queue: {storage: file_storage}

service:
  extensions: [file_storage]
  pipelines:
    traces: {receivers: [otlp], processors: [memory_limiter, audit], exporters: [audit]}
    logs: {receivers: [otlp], processors: [memory_limiter, audit], exporters: [audit]}
