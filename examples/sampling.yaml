# The ledger gets every call, and the trace backend a tenth of the traces, without the
# seal, which it cannot read and would only store.
#
#   otelcol-audit --config production.yaml --config sampling.yaml
#
# Leave sampling off in the agents' SDKs: a call that is never sent leaves no gap.

connectors:
  forward:

processors:
  probabilistic_sampler: {sampling_percentage: 10}
  attributes/unseal:
    actions: [{key: toolledger.sealed, action: delete}]

service:
  pipelines:
    traces:
      exporters: [audit, forward]
    traces/backend:
      receivers: [forward]
      processors: [probabilistic_sampler, attributes/unseal]
      exporters: [otlp_http]
