// Package record defines the record: one immutable observation of a tool call,
// with its canonical bytes, its keyed digests, its erasable content, and the
// seal that carries it from the processor to the exporter.
//
// The formats are specified in docs/format.md. Bytes written by one release
// stay readable in every later one.
package record

import (
	"crypto/sha256"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/chain"
)

// Version is the format version that this release writes.
const Version = 1

// MaxID is the most bytes in any one string of a record that a sender supplied.
// It keeps every indexed column far below Postgres's limit for a B-tree entry.
const MaxID = 256

// A Record is one observation. It holds ids and digests; free text is in its [Content].
//
// Every string is redacted, valid UTF-8 without NUL, and at most [MaxID] bytes.
// Every integer is below 2^53. The fields of this and the nested types are
// declared in the order of their JSON names, which makes [Record.Bytes] canonical
// with no sorting pass.
type Record struct {
	// ActionID pairs a started record with its completion.
	ActionID  string   `json:"action_id,omitzero"`
	Agent     string   `json:"agent,omitzero"`
	Approval  Approval `json:"approval,omitzero"`
	Arguments Digest   `json:"arguments,omitzero"`
	CallID    string   `json:"call_id,omitzero"`
	Case      string   `json:"case,omitzero"`
	// Content is [Content.Digest], or zero if the record never had content.
	Content chain.Hash `json:"content,omitzero"`
	Cost    float64    `json:"cost,omitzero"`
	// Credential is a credential's name, never its value.
	Credential string   `json:"credential,omitzero"`
	Decision   Decision `json:"decision,omitzero"`
	Dialect    string   `json:"dialect,omitzero"`
	DurationNS int64    `json:"duration_ns,omitzero"`
	Epoch      *Epoch   `json:"epoch,omitzero"`
	Erasure    *Erasure `json:"erasure,omitzero"`
	ErrorType  string   `json:"error_type,omitzero"`
	Findings   []string `json:"findings,omitempty"`
	// Flags are sorted and distinct.
	Flags []Flag `json:"flags,omitempty"`
	// Handover is the signed note of a key_change record: see [chain.Handover].
	Handover string    `json:"handover,omitzero"`
	ID       uuid.UUID `json:"id"`
	// Key is the [Key.ID] under which the id and the digests were made.
	Key        string     `json:"key,omitzero"`
	Kind       Kind       `json:"kind"`
	OnBehalfOf OnBehalfOf `json:"on_behalf_of,omitzero"`
	// Parent, Span and Trace are lower-case hex.
	Parent string `json:"parent,omitzero"`
	// Part tells apart the records of one span or log record, counting from 0.
	Part int `json:"part,omitzero"`
	// Redacted counts the values that were hidden, by kind.
	Redacted map[string]int `json:"redacted,omitempty"`
	Result   Digest         `json:"result,omitzero"`
	Role     Role           `json:"role,omitzero"`
	Run      string         `json:"run,omitzero"`
	// Sender is the principal that the receiver authenticated.
	Sender  string `json:"sender,omitzero"`
	Service string `json:"service,omitzero"`
	Source  Source `json:"source,omitzero"`
	Span    string `json:"span,omitzero"`
	// Start is the sender's time, in UTC.
	Start  time.Time `json:"start,omitzero"`
	Status Status    `json:"status,omitzero"`
	// Step is the step that the sender declared, if it did. It may be 0.
	Step      *int64 `json:"step,omitzero"`
	Thread    string `json:"thread,omitzero"`
	TokensIn  int64  `json:"tokens_in,omitzero"`
	TokensOut int64  `json:"tokens_out,omitzero"`
	Tool      string `json:"tool,omitzero"`
	ToolType  string `json:"tool_type,omitzero"`
	Trace     string `json:"trace,omitzero"`
	User      string `json:"user,omitzero"`
	Version   int    `json:"v"`
}

// An Approval says who decided, and binds the decision to what they were shown.
type Approval struct {
	Approver string `json:"approver,omitzero"`
	// Arguments are the arguments that were shown, and Edited those after an edit.
	Arguments Digest    `json:"arguments,omitzero"`
	Basis     Basis     `json:"basis,omitzero"`
	Channel   string    `json:"channel,omitzero"`
	Edited    Digest    `json:"edited,omitzero"`
	Expires   time.Time `json:"expires,omitzero"`
	Nonce     Digest    `json:"nonce,omitzero"`
}

// OnBehalfOf is what survives of a delegated token. Nobody checked its signature.
type OnBehalfOf struct {
	Token   Digest    `json:"token,omitzero"`
	Expires time.Time `json:"unverified_expires,omitzero"`
	Subject string    `json:"unverified_subject,omitzero"`
}

// An Erasure makes the absence of some entries' content lawful.
type Erasure struct {
	// By is the database role that erased.
	By string `json:"by"`
	// Entries are ranges of seq in the same log, first and last included.
	Entries [][2]int64 `json:"entries"`
	Reason  string     `json:"reason"`
	// Selector says how the entries were chosen. It never holds a subject in the clear.
	Selector string `json:"selector"`
}

// An Epoch records that an operator continued a log that had lost entries or its head.
type Epoch struct {
	// By is the database role that opened the epoch.
	By string `json:"by"`
	// Checkpoint is the last checkpoint known before the loss, as a signed note.
	Checkpoint string `json:"checkpoint"`
	Number     int    `json:"number"`
	Reason     string `json:"reason"`
	// Vouched is the number of leading entries that a signature covered at the time.
	Vouched int64 `json:"vouched"`
}

// Hash returns the record_hash of a record's bytes.
func Hash(data []byte) chain.Hash { return sha256.Sum256(data) }

// NewID returns a version 7 UUID for the time t whose other bits come from mac.
// Times that a UUID cannot hold count as the Unix epoch.
func NewID(t time.Time, mac [10]byte) uuid.UUID {
	var id uuid.UUID
	if ms := t.UnixMilli(); ms > 0 && ms < 1<<48 {
		for i := range 6 {
			id[i] = byte(ms >> (40 - 8*i))
		}
	}
	copy(id[6:], mac[:])
	id[6] = id[6]&0x0f | 0x70
	id[8] = id[8]&0x3f | 0x80
	return id
}

// Chain returns the id of the chain to which r belongs.
func (r *Record) Chain() chain.ID { return chain.IDOf(r.Thread, r.Trace) }
