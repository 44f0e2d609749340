// Package chain orders records into a log that can be proved: entries linked
// by thread, an RFC 6962 Merkle tree over all of them, and signed notes about
// that tree. It does no I/O.
//
// The formats are specified in docs/format.md. Bytes written by one release
// stay readable in every later one.
package chain

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"
	"uuid"
)

// Version is the format version of entries.
const Version = 1

// timeLayout has the precision of a Postgres timestamp, so a stored time hashes as it did before.
const timeLayout = "2006-01-02T15:04:05.000000Z"

// A StepSource says where an entry's step came from.
type StepSource string

// A step is declared by the sender, or else recorded: the count of calls in the chain.
const (
	Declared StepSource = "declared"
	Recorded StepSource = "recorded"
)

// An Entry gives a record its place in a log.
type Entry struct {
	// Calls is the number of call entries in this entry's chain, itself included.
	Calls int64 `json:"calls"`
	// OriginalHash is the SHA-256 of the record's encrypted original, if it has one.
	// Encryption is randomised, so the record itself cannot hold it.
	OriginalHash Hash `json:"original_hash"`
	// PrevHash is the hash of the entry before this one in its chain, or zero for the first.
	PrevHash   Hash      `json:"prev_hash"`
	RecordHash Hash      `json:"record_hash"`
	RecordID   uuid.UUID `json:"record_id"`
	RecordedAt time.Time `json:"recorded_at"`
	// Seq is the entry's index in the log, counting from 0.
	Seq int64 `json:"seq"`
	// Step and StepSource are set on call entries only.
	Step       int64      `json:"step"`
	StepSource StepSource `json:"step_source"`
}

// AppendBytes appends the bytes of e that are hashed: an object in the canonical form of RFC 8785.
func (e *Entry) AppendBytes(b []byte) []byte {
	b = strconv.AppendInt(append(b, `{"calls":`...), e.Calls, 10)
	if !e.OriginalHash.IsZero() {
		b = appendHash(b, `,"original_hash":"`, e.OriginalHash)
	}
	if !e.PrevHash.IsZero() {
		b = appendHash(b, `,"prev_hash":"`, e.PrevHash)
	}
	b = appendHash(b, `,"record_hash":"`, e.RecordHash)
	b, _ = e.RecordID.AppendText(append(b, `,"record_id":"`...))
	b = e.RecordedAt.UTC().AppendFormat(append(b, `","recorded_at":"`...), timeLayout)
	b = strconv.AppendInt(append(b, `","seq":`...), e.Seq, 10)
	if e.StepSource != "" || e.Step != 0 {
		b = strconv.AppendInt(append(b, `,"step":`...), e.Step, 10)
		b = strconv.AppendQuoteToASCII(append(b, `,"step_source":`...), string(e.StepSource))
	}
	return append(strconv.AppendInt(append(b, `,"v":`...), Version, 10), '}')
}

func appendHash(b []byte, name string, h Hash) []byte {
	return append(hex.AppendEncode(append(b, name...), h[:]), '"')
}

// Hash returns the hash of e, which is also its leaf hash in the tree.
func (e *Entry) Hash() Hash {
	const leafPrefix = 0
	return sha256.Sum256(e.AppendBytes(append(make([]byte, 0, 512), leafPrefix)))
}

// A Link is all that the next entry of a chain needs to know of the last.
// The zero Link starts a chain.
type Link struct {
	Hash  Hash
	Calls int64
}

// Follow makes e the entry after prev. For a call, declared is the sender's step, or nil.
func (e *Entry) Follow(prev Link, call bool, declared *int64) {
	e.PrevHash, e.Calls, e.Step, e.StepSource = prev.Hash, prev.Calls, 0, ""
	if !call {
		return
	}
	e.Calls++
	e.Step, e.StepSource = e.Calls, Recorded
	if declared != nil {
		e.Step, e.StepSource = *declared, Declared
	}
}

// Before returns the link that e claims to follow. It undoes [Entry.Follow].
func (e *Entry) Before(call bool) Link {
	prev := Link{e.PrevHash, e.Calls}
	if call {
		prev.Calls--
	}
	return prev
}

// An ID names a chain: a thread, or the trace of records that name no thread.
// Records with neither, such as the ledger's own, share the zero ID.
type ID struct{ Thread, Trace string }

// IDOf returns the chain of a record with the given thread and trace.
func IDOf(thread, trace string) ID {
	if thread != "" {
		return ID{Thread: thread}
	}
	return ID{Trace: trace}
}
