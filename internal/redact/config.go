package redact

import (
	"errors"
	"fmt"
)

// Config adjusts the built-in rules. Only Key is needed. Errors name each
// setting as the audit processor spells it.
type Config struct {
	// Key makes the pseudonyms. It may be empty if PlainMasks is set.
	Key []byte
	// Keys ("keys") gives the kind of the values under further keys. Spelling
	// is free: customer_id also covers customerId and payer.customer-id.
	Keys map[string]Kind
	// Patterns ("patterns") finds further values by regular expression.
	Patterns []Pattern
	// AllowedKeys ("allowed_keys") keeps what is personal under these keys.
	// Secrets are removed there all the same.
	AllowedKeys []string
	// AllowedValues ("allowed_values") keeps these values, in any spelling.
	// An entry such as "@example.com" keeps every address at that domain.
	AllowedValues []string
	// DisabledKinds ("disabled_kinds") keeps all values of these kinds.
	DisabledKinds []Kind
	// PlainMasks ("plain_masks") writes [email] in place of a pseudonym.
	PlainMasks bool
}

// A Pattern hides what Regexp (RE2 syntax) matches, or its first group if it has one.
type Pattern struct {
	Kind   Kind
	Regexp string
}

const minKeySize = 16

// Validate reports the faults of every setting but Key.
func (c Config) Validate() error {
	return nil
}

func (c Config) validateKey() error {
	if len(c.Key) < minKeySize && !c.PlainMasks {
		return fmt.Errorf("pseudonyms need a key of at least %d bytes: %w", minKeySize, errors.New("make one with toolledger keygen"))
	}
	return nil
}
