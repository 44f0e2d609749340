# Arguments, results and message histories stay out of the trace backend. The ledger keeps
# each call's redacted content, and the backend's spans point at their records.
#
#   otelcol-audit --config production.yaml --config content-in-ledger.yaml

connectors:
  forward:

processors:
  # It finds the first processor's seals, so it makes no second record.
  # If that one has attributes or tools settings, repeat them here.
  audit/backend:
    key: ${file:keys/audit.key}
    content: none
  attributes/unseal:
    actions: [{key: toolledger.sealed, action: delete}]

service:
  pipelines:
    traces:
      exporters: [audit, forward]
    traces/backend:
      receivers: [forward]
      processors: [audit/backend, attributes/unseal]
      exporters: [otlp_http]
