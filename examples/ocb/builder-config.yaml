# A distribution of your own, with three entries added. Run from a folder beside
# a clone named toolledger:
#   go run go.opentelemetry.io/collector/cmd/builder@v0.167.0 --config builder-config.yaml
dist:
  name: otelcol-custom
  version: 1.0.0
  output_path: ./build

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0

processors:
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.167.0
  - gomod: go.opentelemetry.io/collector/processor/batchprocessor v0.167.0
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/processor/auditprocessor
    path: ../toolledger

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/exporter/auditexporter
    path: ../toolledger

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0

converters:
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/confmap/auditcheck
    path: ../toolledger
