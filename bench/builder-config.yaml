# A second collector, for what otelcol-audit does not hold: the stock redaction
# pipeline, and pprof. Requiring this module gives both the same library versions.
dist:
  name: otelcol-bench
  version: 0.1.0
  output_path: ./_build/bench

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0

processors:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/redactionprocessor v0.167.0
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/processor/auditprocessor
    path: .

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.167.0
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/exporter/auditexporter
    path: .

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/pprofextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0
