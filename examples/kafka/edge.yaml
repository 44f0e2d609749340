# An edge collector redacts and seals, and answers once Kafka has the data.
# It holds no state, no signing key and no database password.
receivers:
  otlp:
    protocols:
      grpc: {endpoint: "localhost:4317"}
      http: {endpoint: "localhost:4318"}

processors:
  memory_limiter: {check_interval: 1s, limit_mib: 1024}
  audit:
    key: ${file:keys/audit.key}

exporters:
  kafka:
    brokers: ["${env:KAFKA_BROKER}"]
    traces: {topic: audit_spans}
    logs: {topic: audit_logs}
    partition_traces_by_id: true
    partition_logs_by_trace_id: true
    producer:
      # By default only the leader has a message, and loses it if it fails.
      required_acks: all
      # A message is one request's share of a trace. Give the topics the same max.message.bytes.
      max_message_bytes: 67108864
      allow_auto_topic_creation: false
    # A queue, even on disk, would drop an acknowledged request that Kafka refuses for good.
    sending_queue: {enabled: false}
    # SDKs wait ten seconds for an answer, and retry by themselves.
    timeout: 5s
    retry_on_failure: {initial_interval: 100ms, max_interval: 1s, max_elapsed_time: 3s}

service:
  pipelines:
    traces: {receivers: [otlp], processors: [memory_limiter, audit], exporters: [kafka]}
    logs: {receivers: [otlp], processors: [memory_limiter, audit], exporters: [kafka]}
