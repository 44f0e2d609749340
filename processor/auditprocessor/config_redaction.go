package auditprocessor

import (
	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/redact"
)

// RedactionConfig adjusts the built-in rules, which are all on by default.
type RedactionConfig struct {
	// Keys gives the kind of the values under further keys, such as customer_id: customer.
	Keys map[string]string `mapstructure:"keys"`
	// Patterns finds further values by regular expression.
	Patterns []PatternConfig `mapstructure:"patterns"`
	// AllowedKeys keeps what is personal under these keys.
	AllowedKeys []string `mapstructure:"allowed_keys"`
	// AllowedValues keeps these values.
	AllowedValues []string `mapstructure:"allowed_values"`
	// DisabledKinds keeps all values of these kinds.
	DisabledKinds []string `mapstructure:"disabled_kinds"`
	// PlainMasks writes [email] in place of a pseudonym.
	PlainMasks bool `mapstructure:"plain_masks"`
}

// PatternConfig hides what Regexp (RE2 syntax) matches, or its first group if it has one.
type PatternConfig struct {
	Kind   string `mapstructure:"kind"`
	Regexp string `mapstructure:"regexp"`
}

func (c *RedactionConfig) compile(s *settings) redact.Config {
	out := redact.Config{
		Key: s.Key.PseudonymKey(), Keys: make(map[string]redact.Kind),
		AllowedKeys: c.AllowedKeys, AllowedValues: c.AllowedValues, PlainMasks: c.PlainMasks,
	}
	for key, kind := range c.Keys {
		out.Keys[key] = redact.Kind(kind)
	}
	// These are removed where they are attributes. The redactor hides them where they are
	// nested in a value, as in the body of a structured log. It knows our own keys already.
	for key := range s.Mapping {
		if s.reader.Class(key) == dialect.Secret {
			out.Keys[key] = redact.Secret
		}
	}
	for _, p := range c.Patterns {
		out.Patterns = append(out.Patterns, redact.Pattern{Kind: redact.Kind(p.Kind), Regexp: p.Regexp})
	}
	for _, kind := range c.DisabledKinds {
		out.DisabledKinds = append(out.DisabledKinds, redact.Kind(kind))
	}
	return out
}
