# A sequencer reads sealed records from Kafka into one log. It commits an offset
# only after Postgres has committed the records, so it needs no queue of its own.
receivers:
  kafka:
    brokers: ["${env:KAFKA_BROKER}"]
    group_id: toolledger
    traces: {topics: [audit_spans]}
    logs: {topics: [audit_logs]}
    # By default a new group, or a new partition, skips what is waiting.
    initial_offset: earliest
    # By default a message counts as done before it is processed, and an error skips it.
    message_marking: {after: true, on_error: false, on_permanent_error: false}
    # By default one error stops the partition until the next rebalance.
    error_backoff: {enabled: true, initial_interval: 100ms, max_interval: 5s, multiplier: 2, max_elapsed_time: 0}
    # A message holds one trace: many at once let the exporter share a commit among them.
    partition_processing:
      independent: true
      max_in_flight: {records: 512, bytes: 8388608}

exporters:
  audit:
    dsn: ${env:TOOLLEDGER_DSN}
    key: ${file:keys/audit.key}
    signing_key: ${file:keys/signing.key}

service:
  pipelines:
    traces: {receivers: [kafka], exporters: [audit]}
    logs: {receivers: [kafka], exporters: [audit]}
