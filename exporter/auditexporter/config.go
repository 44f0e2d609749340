package auditexporter

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configopaque"
	"go.opentelemetry.io/collector/config/configoptional"
	"go.opentelemetry.io/collector/config/configretry"
	"go.opentelemetry.io/collector/exporter/exporterhelper"

	"github.com/toolledger/toolledger/exporter/auditexporter/internal/metadata"
	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/witness"
)

// Config is the audit exporter's configuration. DSN, Key and SigningKey are required.
type Config struct {
	// DSN names the database and a role that holds audit_writer.
	DSN    configopaque.String `mapstructure:"dsn"`
	Schema string              `mapstructure:"schema"`
	Log    string              `mapstructure:"log"`

	// Key is the contents of audit.key. It and PreviousKeys open the processor's seals.
	Key          configopaque.String   `mapstructure:"key"`
	PreviousKeys []configopaque.String `mapstructure:"previous_keys"`
	// SigningKey is the contents of signing.key. Of it and PreviousSigningKeys,
	// the exporter signs with the one that the log currently names.
	SigningKey          configopaque.String   `mapstructure:"signing_key"`
	PreviousSigningKeys []configopaque.String `mapstructure:"previous_signing_keys"`

	Checkpoints CheckpointsConfig `mapstructure:"checkpoints"`

	// Timeout bounds each transaction.
	Timeout time.Duration                                            `mapstructure:"timeout"`
	Queue   configoptional.Optional[exporterhelper.QueueBatchConfig] `mapstructure:"sending_queue"`
	Retry   configretry.BackOffConfig                                `mapstructure:"retry_on_failure"`

	// prevent unkeyed literal initialization
	_ struct{}
}

// CheckpointsConfig says when and where checkpoints go, besides the collector's log.
type CheckpointsConfig struct {
	Interval  time.Duration   `mapstructure:"interval"`
	Directory string          `mapstructure:"directory"`
	Witnesses []WitnessConfig `mapstructure:"witnesses"`
}

// A WitnessConfig names a C2SP witness.
type WitnessConfig struct {
	// URL is the witness's submission prefix, to which /add-checkpoint is added.
	URL       string `mapstructure:"url"`
	PublicKey string `mapstructure:"public_key"`
}

func createDefaultConfig() component.Config {
	retry := configretry.NewDefaultBackOffConfig()
	retry.InitialInterval, retry.MaxInterval, retry.MaxElapsedTime = 100*time.Millisecond, time.Second, 3*time.Second
	return &Config{
		Schema:      ledger.DefaultSchema,
		Log:         chain.DefaultLog,
		Checkpoints: CheckpointsConfig{Interval: time.Minute},
		Timeout:     5 * time.Second,
		Queue:       metadata.NewDefaultSendingQueueConfig(),
		Retry:       retry,
	}
}

// Validate reports each faulty setting, with its cure.
func (c *Config) Validate() error {
	_, err := c.compile()
	return errors.Join(err, c.checkDelivery())
}

// settings are the parts of a Config that need parsing.
type settings struct {
	keys        record.Keyring
	signingKeys []chain.SigningKey
	witnesses   []*witness.Client
}

func (c *Config) compile() (s settings, err error) {
	var errs []error
	if strings.TrimSpace(string(c.DSN)) == "" {
		errs = append(errs, errors.New("dsn is missing: set it to postgres://user@host/database, for a role that holds audit_writer"))
	} else {
		errs = append(errs, ledger.CheckAddress(string(c.DSN), c.Schema))
	}
	if err := chain.CheckLogName(c.Log); err != nil {
		errs = append(errs, fmt.Errorf("log: %w", err))
	}
	s.keys, err = keyfiles.ParseSetting("key", keyfiles.Audit, c.Key, c.PreviousKeys, record.ParseKey)
	errs = append(errs, err)
	s.signingKeys, err = keyfiles.ParseSetting("signing_key", keyfiles.Signing, c.SigningKey, c.PreviousSigningKeys, chain.ParseSigningKey)
	errs = append(errs, err)
	if c.Timeout <= 0 {
		errs = append(errs, errors.New("timeout must be positive, or one dead connection would stop the log: the default is 5s"))
	}
	if c.Checkpoints.Interval <= 0 {
		errs = append(errs, errors.New("checkpoints.interval must be positive: the default is 1m"))
	}
	for i, w := range c.Checkpoints.Witnesses {
		client, err := witness.NewClient(w.URL, w.PublicKey)
		if err != nil {
			errs = append(errs, fmt.Errorf("checkpoints.witnesses[%d]: %w", i, err))
		}
		s.witnesses = append(s.witnesses, client)
	}
	return s, errors.Join(errs...)
}
