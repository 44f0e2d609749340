# One collector for both tiers. From the repository's root:
#   scripts/ocb examples/kafka/builder-config.yaml
dist:
  name: otelcol-audit-kafka
  description: OpenTelemetry Collector with the Toolledger audit components and Kafka
  version: 0.1.0
  output_path: ./_build/kafka

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/kafkareceiver v0.165.1

processors:
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.167.0
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/processor/auditprocessor
    path: .

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/kafkaexporter v0.165.1
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/exporter/auditexporter
    path: .

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.167.0

converters:
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/confmap/auditcheck
    path: .

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0
