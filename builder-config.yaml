# The manifest of otelcol-audit. `make generate` turns it into cmd/otelcol-audit;
# a stock ocb, run from this folder, builds it into _build/.
dist:
  name: otelcol-audit
  description: OpenTelemetry Collector with the Toolledger audit components
  version: 0.1.0
  output_path: ./_build

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v1.73.0

processors:
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/processor/auditprocessor
    path: .
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/attributesprocessor v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/probabilisticsamplerprocessor v0.166.0

exporters:
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/exporter/auditexporter
    path: .
  - gomod: go.opentelemetry.io/collector/exporter/debugexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.167.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.167.0

connectors:
  - gomod: go.opentelemetry.io/collector/connector/forwardconnector v0.167.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/basicauthextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.167.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/oidcauthextension v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.167.0

# No http or https provider: a collector that holds the signing key takes its config from the local machine.
providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.73.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.73.0

converters:
  - gomod: github.com/toolledger/toolledger v0.1.0
    import: github.com/toolledger/toolledger/confmap/auditcheck
    path: .
