package derive

import (
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/redact"
)

const (
	// Anything shorter than minEcho turns up by chance, and is no secret.
	minEcho = 8
	// maxEchoes keeps the cost of [Echoes.Hide] linear in the text.
	maxEchoes = 16
)

// Echoes are the nonces, plain hashes and tokens of one span or log record. No rule
// would know them where a summary, a result or an error message repeats them.
type Echoes []string

// Collect returns the echoes of observations, in e's memory.
func (e Echoes) Collect(observations []dialect.Observation) Echoes {
	e = e[:0]
	for i := range observations {
		o := &observations[i]
		for _, secret := range [...]string{o.Token, o.Approval.ArgsSHA256, o.Approval.EditedArgsSHA256, o.Approval.Nonce} {
			// A call's own id may double as its nonce, and must stay readable.
			if len(secret) >= minEcho && len(e) < maxEchoes && secret != o.CallID && secret != o.ActionID && !slices.Contains(e, secret) {
				e = append(e, secret)
			}
		}
	}
	return e
}

// Hide returns text with each echo masked.
func (e Echoes) Hide(text string) string {
	for _, secret := range e {
		text = strings.ReplaceAll(text, secret, "["+string(redact.Secret)+"]")
	}
	return text
}
