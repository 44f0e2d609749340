display_name: Audit Exporter
type: audit
github_project: toolledger/toolledger

status:
  disable_codecov_badge: true
  class: exporter
  stability:
    alpha: [traces, logs]

# Consumers that wait at once share a commit. With storage there is one, behind the batcher: see delivery.go.
sending_queue:
  support: has_overrides
  overrides:
    enabled: true
    wait_for_result: true
    sizer: bytes
    queue_size: 268435456
    num_consumers: 256
    batch:
      enabled: false
      flush_timeout: 2ms
      sizer: bytes
      min_size: 4194304

tests:
  config:
    dsn: host=/nonexistent
    key: the-lifecycle-tests-need-a-key-of-this-length
    # A key whose seed is all zeros.
    signing_key: PRIVATE+KEY+test+4d3fcfc9+AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA

attributes:
  destination:
    description: Where the checkpoint was to go.
    type: string
    enum: [directory, storage, witness]
  reason:
    description: Why the request was refused.
    type: string
    enum: [seal, queue_full, unavailable]

telemetry:
  metrics:
    exporter_audit_checkpoint_failures:
      enabled: true
      description: Number of times that a checkpoint could not be delivered.
      stability: alpha
      unit: "{failure}"
      attributes: [destination]
      sum:
        value_type: int
        monotonic: true

    exporter_audit_commit_duration:
      enabled: true
      description: Time taken by each transaction that committed, with its wait for the log's lock.
      stability: alpha
      unit: s
      histogram:
        value_type: double
        bucket_boundaries: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5]

    exporter_audit_damaged_seals:
      enabled: true
      description: Number of acknowledged spans and log records that were lost because the queue's storage damaged them.
      stability: alpha
      unit: "{seal}"
      sum:
        value_type: int
        monotonic: true

    exporter_audit_duplicate_records:
      enabled: true
      description: Number of records that the log already held.
      stability: alpha
      unit: "{record}"
      sum:
        value_type: int
        monotonic: true

    exporter_audit_halted:
      enabled: true
      description: 1 while the exporter refuses to extend the log because it is behind what was committed or does not verify, else 0.
      stability: alpha
      unit: "{log}"
      gauge:
        value_type: int
        async: true

    exporter_audit_lag:
      enabled: true
      description: How long ago the records now being stored were accepted, or 0 if none are waiting.
      stability: alpha
      unit: s
      gauge:
        value_type: double
        async: true

    exporter_audit_refused_requests:
      enabled: true
      description: Number of requests that the sender was told to retry.
      stability: alpha
      unit: "{request}"
      attributes: [reason]
      sum:
        value_type: int
        monotonic: true

    exporter_audit_stored_records:
      enabled: true
      description: Number of records committed.
      stability: alpha
      unit: "{record}"
      sum:
        value_type: int
        monotonic: true

    exporter_audit_unsealed_spans:
      enabled: true
      description: Number of tool spans that were not recorded because no audit processor had sealed them.
      stability: alpha
      unit: "{span}"
      sum:
        value_type: int
        monotonic: true
