package auditexporter

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/exporter/exporterhelper"

	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
)

// loadConfig lays YAML over the three required settings.
func loadConfig(t *testing.T, yaml string) (*Config, error) {
	retrieved, err := confmap.NewRetrievedFromYAML([]byte(yaml))
	require.NoError(t, err)
	conf, err := retrieved.AsConf()
	require.NoError(t, err)
	cfg := createDefaultConfig().(*Config)
	_, signingKey := ledgertest.SigningKey(t)
	cfg.DSN, cfg.Key, cfg.SigningKey = "postgres://writer@db/ledger", opaque(record.GenerateKey()), opaque(signingKey)
	if err := conf.Unmarshal(cfg); err != nil {
		return nil, err
	}
	return cfg, confmap.Validate(cfg)
}

func TestDefaultsFollowTheMode(t *testing.T) {
	cfg, err := loadConfig(t, "{}")
	require.NoError(t, err)
	assert.True(t, cfg.Queue.Get().WaitForResult)
	assert.False(t, cfg.Queue.Get().Batch.HasValue())
	assert.Less(t, cfg.Retry.MaxElapsedTime+cfg.Timeout, 10*time.Second)

	cfg, err = loadConfig(t, "sending_queue: {storage: file_storage}")
	require.NoError(t, err)
	assert.False(t, cfg.Queue.Get().WaitForResult)
	assert.Equal(t, exporterhelper.RequestSizerTypeBytes, cfg.Queue.Get().Sizer)
	assert.EqualValues(t, 1<<30, cfg.Queue.Get().QueueSize)
	assert.Equal(t, 1, cfg.Queue.Get().NumConsumers)
	assert.Equal(t, 2*time.Millisecond, cfg.Queue.Get().Batch.Get().FlushTimeout)
	assert.Zero(t, cfg.Retry.MaxElapsedTime)

	cfg, err = loadConfig(t, "sending_queue: {storage: file_storage, queue_size: 5000}")
	require.NoError(t, err)
	assert.Equal(t, exporterhelper.RequestSizerTypeRequests, cfg.Queue.Get().Sizer)
}

func TestUsualQueueSettingsAreAccepted(t *testing.T) {
	for _, queue := range []string{
		"", "{}", "{enabled: false}", "{num_consumers: 4}", "{sizer: bytes, queue_size: 10000}", "{sizer: items, queue_size: 100}",
		"{batch: {}}", "{batch: {enabled: false}}", "{batch: {max_size: 500}}", "{batch: {sizer: items}}",
		"{wait_for_result: true, num_consumers: 1, batch: {flush_timeout: 1ms, sizer: items, min_size: 2048, max_size: 2048}}",
		"{storage: file_storage, wait_for_result: false, sizer: bytes, queue_size: 1073741824, batch: {flush_timeout: 1ms, sizer: items, min_size: 2048, max_size: 2048}}",
	} {
		_, err := loadConfig(t, "sending_queue: "+queue)
		assert.NoError(t, err, queue)
	}
}

func TestValidate(t *testing.T) {
	for yaml, want := range map[string]string{
		`dsn: ""`:                                 "dsn is missing",
		`dsn: "postgres://u:hunter2@db:port/x"`:   "dsn: it cannot be parsed",
		`schema: Audit`:                           "schema:",
		`log: "a b"`:                              "log:",
		`key: ""`:                                 "key: ${file:keys/audit.key}",
		`key: hunter2`:                            "key: an audit key has at least 32",
		`previous_keys: [hunter2]`:                "previous_keys[0]",
		`signing_key: hunter2`:                    "signing_key: not a signing key",
		`previous_signing_keys: [hunter2]`:        "previous_signing_keys[0]",
		`timeout: 0s`:                             "timeout must be positive",
		`checkpoints: {interval: 0s}`:             "checkpoints.interval",
		`checkpoints: {witnesses: [{url: x}]}`:    "checkpoints.witnesses[0]: url",
		`sending_queue: {wait_for_result: false}`: "only in memory",
		`retry_on_failure: {max_elapsed_time: 0}`: "set sending_queue.storage",

		`checkpoints: {witnesses: [{url: "https://w.example.com"}]}`:                 "checkpoints.witnesses[0]: public_key",
		`{sending_queue: {storage: disk}, retry_on_failure: {enabled: false}}`:       "deletes what runs out of retries",
		`{sending_queue: {storage: disk}, retry_on_failure: {max_elapsed_time: 1h}}`: "deletes what runs out of retries",
		`sending_queue: {batch: {sizer: bytes, max_size: 100000}}`:                   "batch.sizer: items",
	} {
		_, err := loadConfig(t, yaml)
		if assert.ErrorContains(t, err, want, yaml) {
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}
