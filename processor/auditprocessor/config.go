package auditprocessor

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"filippo.io/age"
	"go.opentelemetry.io/collector/config/configopaque"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// ContentMode says how much of a call's text is kept.
type ContentMode string

const (
	// ContentRedacted keeps arguments, results and other free text, redacted.
	ContentRedacted ContentMode = "redacted"
	// ContentNone keeps digests only, in the ledger and on what is forwarded.
	ContentNone ContentMode = "none"
)

const defaultMaxContentBytes = 1 << 20

// Config is the audit processor's configuration. Only Key is required.
type Config struct {
	// Key is the contents of audit.key.
	Key configopaque.String `mapstructure:"key"`
	// PreviousKeys open the seals that an earlier tier made before a rotation.
	PreviousKeys []configopaque.String `mapstructure:"previous_keys"`

	Tools   ToolsConfig `mapstructure:"tools"`
	Content ContentMode `mapstructure:"content"`
	// MaxContentBytes is where each stored text is cut, after redaction.
	MaxContentBytes int `mapstructure:"max_content_bytes"`
	// Attributes maps a sender's own keys onto the audit.* inputs, thread, user, agent, arguments and result.
	Attributes map[string]string `mapstructure:"attributes"`
	Redaction  RedactionConfig   `mapstructure:"redaction"`

	// SenderAttribute is the attribute of the receiver's authenticator that names the sender.
	SenderAttribute string `mapstructure:"sender_attribute"`
	// Executors are the senders whose records are attested.
	Executors []string `mapstructure:"executors"`

	// OriginalsRecipient is an age recipient, or several on separate lines, for whom
	// the unredacted arguments and result are stored encrypted.
	OriginalsRecipient string `mapstructure:"originals_recipient"`

	// prevent unkeyed literal initialization
	_ struct{}
}

// ToolsConfig lists tools by name, in which * stands for any text.
type ToolsConfig struct {
	// Include, if not empty, names the only tools that get records.
	Include []string `mapstructure:"include"`
	// Exclude names tools that get no records, even if included.
	Exclude []string `mapstructure:"exclude"`
	// RequireApproval names the tools for which running unapproved is an incident.
	RequireApproval []string `mapstructure:"require_approval"`
}

// Validate reports each faulty setting, with its cure.
func (c *Config) Validate() error {
	_, err := c.compile()
	return err
}

// settings is a Config made ready for use.
type settings struct {
	derive.Settings
	keys            record.Keyring
	reader          *dialect.Reader
	senderAttribute string
}

func (s *settings) keepsContent() bool { return s.MaxContent > 0 }

func (c *Config) compile() (*settings, error) {
	s := &settings{senderAttribute: c.SenderAttribute}
	s.Mapping, s.Executors, s.PlainMasks = c.Attributes, c.Executors, c.Redaction.PlainMasks
	var err error
	if s.reader, err = dialect.NewReader(c.Attributes); err != nil {
		err = fmt.Errorf("attributes: %w", err)
	}
	err = errors.Join(err, c.compileKeys(s), c.compileContent(s), c.Tools.compile(s), c.checkSender())
	if err != nil {
		return nil, err
	}
	if s.Redactor, err = redact.New(c.Redaction.compile(s)); err != nil {
		return nil, fmt.Errorf("redaction: %w", err)
	}
	s.Secrets = s.Redactor.SecretsOnly()
	return s, nil
}

func (c *Config) compileKeys(s *settings) (err error) {
	if s.keys, err = keyfiles.ParseSetting("key", keyfiles.Audit, c.Key, c.PreviousKeys, record.ParseKey); err == nil {
		s.Key = s.keys[0]
	}
	return err
}

func (c *Config) compileContent(s *settings) (err error) {
	switch {
	case c.Content != ContentRedacted && c.Content != ContentNone:
		return fmt.Errorf("content is %q: use redacted or none", c.Content)
	case c.MaxContentBytes < 1 || c.MaxContentBytes > derive.LargestContent:
		return fmt.Errorf("max_content_bytes is %d: use 1 to %d, or content: none to store no text", c.MaxContentBytes, derive.LargestContent)
	case c.Content == ContentNone && c.OriginalsRecipient != "":
		return errors.New("originals_recipient stores content, which content: none forbids: remove one of them")
	case c.Content == ContentRedacted:
		s.MaxContent = c.MaxContentBytes
	}
	if c.OriginalsRecipient == "" {
		return nil
	}
	// The parser's own error could quote an identity that was given by mistake.
	s.Recipients, err = age.ParseRecipients(strings.NewReader(chain.TrimKey(c.OriginalsRecipient))) //nolint:staticcheck // the kind of key is the auditor's choice
	if err != nil {
		return errors.New("originals_recipient is not an age recipient: give the public key (age1...) that `age-keygen -y` prints, never the identity")
	}
	if _, err := age.Encrypt(io.Discard, s.Recipients...); err != nil {
		return fmt.Errorf("originals_recipient: %w", err)
	}
	return nil
}

func (c *Config) checkSender() error {
	switch {
	case strings.EqualFold(c.SenderAttribute, "raw"):
		return errors.New("sender_attribute raw is the credential itself: use username (basicauth) or subject (oidc)")
	case len(c.Executors) > 0 && c.SenderAttribute == "":
		return errors.New("executors needs sender_attribute: use username (basicauth) or subject (oidc)")
	case slices.Contains(c.Executors, ""):
		return errors.New("executors has an empty name: remove it, or set the variable that it comes from")
	}
	return nil
}

func (c *ToolsConfig) compile(s *settings) error {
	compile := func(setting string, names []string, tools *derive.Tools) (err error) {
		if slices.Contains(names, "") {
			return fmt.Errorf("tools.%s has an empty name: remove it, or set the variable that it comes from", setting)
		}
		if *tools, err = derive.NewTools(names); err != nil {
			return fmt.Errorf("tools.%s: %w", setting, err)
		}
		return nil
	}
	err := errors.Join(
		compile("include", c.Include, &s.Include),
		compile("exclude", c.Exclude, &s.Exclude),
		compile("require_approval", c.RequireApproval, &s.RequireApproval),
	)
	for _, tool := range c.RequireApproval {
		if err == nil && !strings.Contains(tool, "*") && !s.Wants(tool) {
			err = fmt.Errorf("tools.require_approval names %q, which gets no records: add it to tools.include, or take it out of tools.exclude", tool)
		}
	}
	return err
}
