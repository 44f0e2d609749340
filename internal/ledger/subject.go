package ledger

import (
	"errors"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// A Subject is a person as the ledger knows them: a LIKE pattern for each pseudonym
// that one of their details could have become. The detail itself never reaches the database.
type Subject []string

// NewSubject returns the subject of an email address, phone number or the like, under each of keys.
func NewSubject(keys record.Keyring, value string) (Subject, error) {
	if strings.TrimSpace(value) == "" {
		return nil, errors.New("the subject is empty: give an email address, a phone number or the like")
	}
	if len(keys) == 0 {
		return nil, errors.New("a subject is stored only as a pseudonym, and finding that needs the audit key: add --key keys/audit.key")
	}
	var s Subject
	for _, key := range keys {
		r, err := redact.New(redact.Config{Key: key.PseudonymKey()})
		if err != nil {
			return nil, err
		}
		for _, fingerprint := range r.Fingerprints(value) {
			s = append(s, "%:"+fingerprint+"]%")
		}
	}
	return s, nil
}

// holdsSubject is the condition that the record r, or its content c, holds the
// [Subject] in the given parameter. c may be the null side of a join.
func holdsSubject(parameter string) string {
	return `(concat_ws(' ', encode(r.record, 'escape'), c.arguments, c.result, c.error, c.reason, c.summary, c.labels)
		COLLATE "C" LIKE ANY(` + parameter + `::text[]))`
}
