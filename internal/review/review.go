// Package review answers a reviewer's questions about a ledger. The command line,
// the web page and the MCP server only present its answers.
//
// Queries hold text as people type it. Answers are bounded, ready for JSON, and cover
// every log of the database. Their strings were written by senders: pass each through
// package display, and escape it, before showing it. Nothing in an answer was
// verified unless its [Check] says so.
package review

import (
	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/witness"
)

// A Desk answers questions about one ledger. It needs only the role audit_reader,
// and is safe for concurrent use.
type Desk struct {
	DB *ledger.DB
	// PublicKeys check records. Without any, Verify refuses and timelines are unchecked.
	PublicKeys []chain.PublicKey
	// Checkpoints are signed notes, kept outside the database, that the logs must extend.
	Checkpoints []string
	// Witnesses must have cosigned one of them.
	Witnesses []witness.Key
	// AuditKeys, the current one and earlier ones, find a subject's pseudonyms.
	AuditKeys record.Keyring
	// NoContent keeps all free text out of the answers.
	NoContent bool
}
