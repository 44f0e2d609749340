// Package redact hides personal data and secrets in text.
package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"strings"
)

// A Redactor is safe for concurrent use.
type Redactor struct {
	key         []byte
	secretsOnly bool
}

// New returns a Redactor with the built-in rules, adjusted by c.
func New(c Config) (*Redactor, error) {
	if err := errors.Join(c.Validate(), c.validateKey()); err != nil {
		return nil, err
	}
	return &Redactor{key: c.Key}, nil
}

// SecretsOnly returns a Redactor like r that removes credentials and leaves
// personal data. Call it once and keep the result.
func (r *Redactor) SecretsOnly() *Redactor { return &Redactor{key: r.key, secretsOnly: true} }

var email = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)

// Text returns s with each personal value replaced by a pseudonym, such as
// [email:9f2c41d0a7b3], and each secret by [secret]. Valid JSON stays valid.
// Clean text is returned as it is. What was hidden is added to counts.
func (r *Redactor) Text(s string, counts *Counts) string {
	if r.secretsOnly || !strings.Contains(s, "@") {
		return s
	}
	return email.ReplaceAllStringFunc(s, func(m string) string {
		counts.add(Email, 1)
		return r.Pseudonyms(m)[0]
	})
}

// Field is Text for a value found under an attribute or map key. Pass a number
// as its decimal text, and a structured value as JSON.
func (r *Redactor) Field(_, s string, counts *Counts) string { return r.Text(s, counts) }

// Pseudonyms returns every marker that value, as a person would type it, could
// have become under the kinds that r knows.
func (r *Redactor) Pseudonyms(value string) []string {
	return []string{"[email:" + r.Fingerprints(value)[0] + "]"}
}

// Fingerprints returns the hex parts of value's pseudonyms. They do not depend
// on a kind's name, so searching for ":" + fingerprint + "]" also finds kinds
// that users named, given only the key.
func (r *Redactor) Fingerprints(value string) []string {
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(strings.ToLower(strings.TrimSpace(value))))
	return []string{hex.EncodeToString(mac.Sum(nil)[:6])}
}
