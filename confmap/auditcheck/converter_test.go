package auditcheck

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
	"go.opentelemetry.io/collector/confmap/provider/fileprovider"
	"go.opentelemetry.io/collector/confmap/provider/yamlprovider"
)

const base = `
extensions:
  file_storage: {directory: queue, fsync: true}
connectors:
  forward:
  forward/second:
processors:
  audit: {key: "${file:audit.key}"}
  attributes/unseal: {actions: [{action: delete, key: toolledger.sealed}]}
exporters:
  audit:
    key: ${file:audit.key}
    sending_queue: {storage: file_storage}
service:
  pipelines:
    traces: {receivers: [otlp], processors: [audit], exporters: [audit]}
`

var (
	key = strings.Repeat("k", 40)
	// YAML reads this one as a number, and its component as text.
	otherKey = strings.Repeat("12345678", 5)
)

// resolve lays overlay over base, as a Collector with the check would.
func resolve(t *testing.T, overlay string) error {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"audit.key": key + "\n", "windows.key": "\ufeff" + key + "\r\n", "other.key": otherKey + "\n",
		"pipeline.yaml": "{receivers: [otlp], processors: [batch, audit], exporters: [audit]}",
		"storage.yaml":  "{directory: queue}",
	} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	t.Setenv("KEY", key)
	t.Setenv("YES", "true")
	t.Setenv("NO", "false")
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs:               []string{"yaml:" + base, "yaml:" + overlay},
		ProviderFactories:  []confmap.ProviderFactory{yamlprovider.NewFactory(), fileprovider.NewFactory(), envprovider.NewFactory()},
		ConverterFactories: []confmap.ConverterFactory{NewFactory()},
	})
	require.NoError(t, err)
	_, err = resolver.Resolve(t.Context())
	return err
}

func processors(list string) string { return "service::pipelines::traces::processors: [" + list + "]" }

func kafka(settings string) string {
	return "service::pipelines::traces::receivers: [kafka/in]\nreceivers::kafka/in: {" + settings + "}"
}

func TestHonestConfigurationsPass(t *testing.T) {
	for name, overlay := range map[string]string{
		"the least":                 "{}",
		"harmless processors":       processors("memory_limiter, attributes/env, transform, audit, groupbyattrs"),
		"a name that only mentions": processors("audit, attributes/batch"),
		"the exporter alone":        processors(""),
		"seal dropped before ours":  processors("attributes/unseal, audit"),
		"a pattern for other keys":  processors("audit, attributes") + "\nprocessors::attributes::actions: [{action: delete, pattern: ^http}]",
		"one key saved two ways":    "exporters::audit::key: ${file:windows.key}",
		"one key from two sources":  "exporters::audit::key: ${env:KEY}",
		"rotation":                  "processors::audit::key: ${file:other.key}\nexporters::audit::previous_keys: ['${file:other.key}']",
		"fsync from a variable":     "extensions::file_storage::fsync: ${env:YES}",
		"a careful Kafka receiver":  kafka("initial_offset: earliest, message_marking: {after: true}"),
		"no queue":                  "exporters::audit::sending_queue:\nextensions::file_storage::fsync: false",
		"another storage":           "extensions::file_storage/backend:\nexporters::otlp::sending_queue::storage: file_storage/backend",
		"an unused exporter":        "exporters::audit/spare: {key: '${file:other.key}'}",
		"a sibling pipeline":        "service::pipelines::traces/all: {receivers: [otlp], processors: [batch], exporters: [otlp]}",
		"the backend's branch": `service::pipelines:
  traces: {exporters: [audit, forward]}
  traces/backend: {receivers: [forward], processors: [tail_sampling, attributes/unseal, batch], exporters: [otlp]}`,
		"a receiver and an exporter of one name": `service::pipelines:
  traces/relay: {receivers: [zipkin], processors: [batch], exporters: [otlp]}`,
		"two ledgers with their own keys": `
processors::audit/b::key: ${file:other.key}
exporters::audit/b::key: ${file:other.key}
service::pipelines::logs: {receivers: [otlp], processors: [audit/b], exporters: [audit/b]}`,

		// The Collector and the components report these.
		"a missing key":       "processors::audit::key:",
		"malformed pipelines": "service::pipelines: 3",
		"a cycle":             "service::pipelines::traces: {receivers: [forward], exporters: [forward, audit]}",
	} {
		t.Run(name, func(t *testing.T) { assert.NoError(t, resolve(t, overlay)) })
	}
}

func TestLossyConfigurationsAreRefused(t *testing.T) {
	for name, test := range map[string]struct{ overlay, want string }{
		"batch after":        {processors("audit, batch"), "processor batch answers the sender before"},
		"named batch before": {processors("batch/big, audit"), "processor batch/big answers"},
		"grouping":           {processors("groupbytrace, audit"), "groupbytrace answers"},
		"renamed type":       {processors("log_dedup, audit"), "log_dedup answers"},
		"head sampling":      {processors("audit, probabilistic_sampler"), "probabilistic_sampler drops tool calls"},
		"tail sampling":      {processors("tail_sampling, audit"), "behind a forward connector"},
		"filter":             {processors("filter/noise, audit"), "tools.exclude"},
		"seal dropped":       {processors("audit, attributes/unseal"), "removes or changes toolledger.sealed"},
		"seal matched": {
			processors("audit, attributes") + "\nprocessors::attributes::actions: [{action: HASH, pattern: ^toolledger}]",
			"removes or changes toolledger.sealed",
		},
		"included pipeline":     {"service::pipelines::logs: ${file:pipeline.yaml}", "pipeline logs leads to exporters::audit"},
		"no fsync":              {"extensions::file_storage::fsync: false", "set fsync: true"},
		"fsync from a variable": {"extensions::file_storage::fsync: ${env:NO}", "set fsync: true"},
		"included storage":      {"extensions::file_storage: ${file:storage.yaml}", "set fsync: true"},
		"default storage":       {"extensions::file_storage/q:\nexporters::audit::sending_queue::storage: file_storage/q", "extensions::file_storage/q"},
		"Kafka marks first":     {kafka("initial_offset: earliest"), "set message_marking"},
		"Kafka skips errors":    {kafka("initial_offset: earliest, message_marking: {after: true, on_error: true}"), "set message_marking"},
		"Kafka starts late":     {kafka("message_marking: {after: true}"), "set initial_offset: earliest"},
		"recreate":              {"extensions::file_storage::recreate: true", "remove recreate"},
		"another key":           {"processors::audit::key: ${file:other.key}", "previous_keys of exporters::audit"},
		"rotated in the wrong order": {
			"processors::audit: {key: '${file:other.key}', previous_keys: ['${file:audit.key}']}", "previous_keys of exporters::audit",
		},
		"another key in an earlier processor": {
			processors("audit/first, audit") + "\nprocessors::audit/first::key: ${file:other.key}", "previous_keys of processors::audit",
		},
		"two connectors upstream": {`service::pipelines:
  traces/in: {receivers: [otlp], processors: [batch], exporters: [forward]}
  traces/middle: {receivers: [forward], exporters: [forward/second]}
  traces: {receivers: [forward/second]}`, "pipeline traces/in leads to exporters::audit"},
		"another key behind a connector": {`
processors::audit::key: ${file:other.key}
service::pipelines:
  traces/in: {receivers: [otlp], processors: [audit], exporters: [forward]}
  traces: {receivers: [forward], processors: []}`, "cannot open"},
	} {
		t.Run(name, func(t *testing.T) {
			err := resolve(t, test.overlay)
			require.ErrorContains(t, err, test.want)
			assert.Equal(t, 1, strings.Count(err.Error(), "\n- "), err)
			assert.NotContains(t, err.Error(), key[:16])
			assert.NotContains(t, err.Error(), otherKey[:16])
		})
	}
}

func TestEveryFaultIsReportedOnce(t *testing.T) {
	err := resolve(t, processors("batch, filter, audit")+`
extensions::file_storage::fsync: false
service::pipelines::logs: {receivers: [otlp], processors: [audit], exporters: [audit]}`)
	require.Error(t, err)
	assert.Equal(t, 3, strings.Count(err.Error(), "\n- "), err)
}
