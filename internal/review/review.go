// Package review answers a reviewer's questions about a ledger. The command line,
// the web page and the MCP server only present its answers.
//
// Queries hold text as people type it. Answers are bounded, ready for JSON, and cover
// every log of the database. Their strings were written by senders: pass each through
// package display, and escape it, before showing it. Only [Desk.Verify] and
// [Desk.Timeline] check what they read.
package review

import (
	"errors"
	"fmt"
	"time"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// The sizes of a page of any list.
const (
	DefaultLimit = 50
	MaxLimit     = 1000
)

// Errors that are the asker's to mend match one of these. Their text says how.
var (
	ErrInvalid  = errors.New("invalid question")
	ErrNotFound = errors.New("not found")
)

// A Desk answers questions about one ledger. It needs only the role audit_reader,
// and is safe for concurrent use.
type Desk struct {
	DB *ledger.DB
	// PublicKeys check records. Without any, Verify refuses and timelines are unchecked.
	PublicKeys []chain.PublicKey
	// Checkpoints are signed notes, kept outside the database, that the logs must extend.
	Checkpoints []string
	// AuditKeys, the current one and earlier ones, find a subject's pseudonyms.
	AuditKeys record.Keyring
	// NoContent keeps all free text out of the answers.
	NoContent bool
}

// A Page asks for part of a list.
type Page struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"the most items to return: 50 by default, at most 1000"`
	Cursor string `json:"cursor,omitempty" jsonschema:"the value of next in the previous answer, to get the following page"`
}

func (p Page) limit() (int, error) {
	switch {
	case p.Limit == 0:
		return DefaultLimit, nil
	case p.Limit < 0 || p.Limit > MaxLimit:
		return 0, invalid("limit: %d is not between 1 and %d: follow the cursor for more", p.Limit, MaxLimit)
	}
	return p.Limit, nil
}

func (d Dates) period() (Period, error) { return d.Period(time.Now()) }

// An askerError matches its kind without repeating that kind's text.
type askerError struct {
	kind error
	text string
}

func (e *askerError) Error() string { return e.text }
func (e *askerError) Unwrap() error { return e.kind }

func invalid(format string, a ...any) error {
	return &askerError{ErrInvalid, fmt.Sprintf(format, a...)}
}

func notFound(format string, a ...any) error {
	return &askerError{ErrNotFound, fmt.Sprintf(format, a...)}
}
