display_name: Audit Processor
type: audit
github_project: toolledger/toolledger

status:
  disable_codecov_badge: true
  class: processor
  stability:
    alpha: [traces, logs]

tests:
  config:
    key: the-lifecycle-tests-need-a-key-of-this-length

attributes:
  dialect:
    description: The producer whose conventions the record was read by.
    type: string
  kind:
    description: The kind of record, or of hidden value.
    type: string

telemetry:
  metrics:
    processor_audit_forged_removed:
      enabled: true
      description: Number of toolledger.* attributes and events removed because no valid seal backed them. A collector tier with another key also counts here.
      stability: alpha
      unit: "{item}"
      sum:
        value_type: int
        monotonic: true

    processor_audit_hidden_values:
      enabled: true
      description: Number of values hidden in the spans and log records that passed.
      stability: alpha
      unit: "{value}"
      attributes: [kind]
      sum:
        value_type: int
        monotonic: true

    processor_audit_records:
      enabled: true
      description: Number of records derived. Those that an earlier tier sealed are not counted again.
      stability: alpha
      unit: "{record}"
      attributes: [dialect, kind]
      sum:
        value_type: int
        monotonic: true
