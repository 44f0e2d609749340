package review

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// A Record is one record with its content, and the call to which it belongs.
type Record struct {
	ID     uuid.UUID      `json:"record_id"`
	Record *record.Record `json:"record"`
	// Entries are its places in the logs. There is nearly always one.
	Entries []Entry `json:"entries"`
	// Content is nil if the record never had any, if it is Missing, or under [Desk.NoContent].
	Content *Content `json:"content,omitzero"`
	// Missing reports that the record had content which is gone. Verification tells erasure from tampering.
	Missing bool `json:"content_missing,omitzero"`
	// Call is nil for a record that is part of none, such as an erasure.
	Call      *Call      `json:"call,omitzero"`
	Incidents []Incident `json:"incidents,omitempty"`

	original []byte
}

// An Entry is a record's place in a log.
type Entry struct {
	Log        string     `json:"log"`
	Seq        int64      `json:"seq"`
	RecordedAt time.Time  `json:"recorded_at"`
	RecordHash chain.Hash `json:"record_hash"`
	PrevHash   chain.Hash `json:"prev_hash,omitzero"`
	Hash       chain.Hash `json:"hash"`
}

// Content is a record's redacted free text, whole.
type Content struct {
	Arguments string `json:"arguments,omitzero"`
	Result    string `json:"result,omitzero"`
	Error     string `json:"error,omitzero"`
	Reason    string `json:"reason,omitzero"`
	Summary   string `json:"summary,omitzero"`
	Labels    string `json:"labels,omitzero"`
	// HasOriginal reports that an encrypted original is stored. [Record.Decrypt] sets Original.
	HasOriginal bool             `json:"has_original,omitzero"`
	Original    *record.Original `json:"original,omitzero"`
}

// Record returns the record with the given id.
func (d *Desk) Record(ctx context.Context, id string) (*Record, error) {
	return nil, errors.ErrUnsupported
}
