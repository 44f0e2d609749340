package review

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"time"
	"uuid"

	"filippo.io/age"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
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
	// Check is of the record and its content, not of the call. Verification is nil without a public key.
	Check        Check         `json:"check"`
	Verification *Verification `json:"verification,omitzero"`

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

// Record returns the record with the given id, or the only one whose id begins so.
// With [Desk.PublicKeys] it checks that record.
func (d *Desk) Record(ctx context.Context, id string) (*Record, error) {
	var r *Record
	err := d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		recordID, err := findRecord(ctx, snap, id)
		if err != nil {
			return err
		}
		rows, err := snap.Lookup(ctx, []uuid.UUID{recordID}, !d.NoContent)
		if err != nil {
			return err
		}
		if r, err = d.newRecord(recordID, rows); err != nil {
			return err
		}
		var incidents []ledger.Incident
		r.Call, incidents, err = snap.CallOf(ctx, recordID, !d.NoContent)
		r.Incidents = describe(incidents)
		if err != nil || len(d.PublicKeys) == 0 {
			return err
		}
		report, err := d.verify(ctx, snap, ledger.Selection{Record: recordID}, nil)
		if err == nil {
			r.Check, r.Verification = checkOf(report), d.verification(report)
		}
		return err
	})
	return r, err
}

func (d *Desk) newRecord(id uuid.UUID, rows []*ledger.Row) (*Record, error) {
	if len(rows) == 0 {
		return nil, notFound("there is no record %s: if its span is recent, it may still be in the collector's queue", id)
	}
	r := &Record{ID: id, Check: Unchecked}
	shown := rows[0]
	for _, row := range rows {
		e := &row.Entry
		r.Entries = append(r.Entries, Entry{row.Log, e.Seq, e.RecordedAt, e.RecordHash, e.PrevHash, row.Hash})
		if row.HasContent && !shown.HasContent {
			shown = row
		}
	}
	var err error
	if r.Record, err = record.Parse(shown.Record); err != nil {
		return nil, fmt.Errorf("the record %s cannot be read, so run `toolledger verify`: %w", id, err)
	}
	switch c := &shown.Content; {
	case d.NoContent:
		dropReasons(r.Record)
	case shown.HasContent:
		r.original = shown.Original
		r.Content = &Content{c.Arguments, c.Result, c.Error, c.Reason, c.Summary, c.Labels, len(r.original) > 0, nil}
	default:
		r.Missing = !r.Record.Content.IsZero() || !shown.Entry.OriginalHash.IsZero()
	}
	return r, nil
}

// dropReasons removes the only free text that a record itself can hold, which is an operator's.
func dropReasons(r *record.Record) {
	if r.Erasure != nil {
		r.Erasure.Reason = ""
	}
	if r.Epoch != nil {
		r.Epoch.Reason = ""
	}
}

// Decrypt sets r.Content.Original to the arguments and the result as they were before redaction.
func (r *Record) Decrypt(identities ...age.Identity) error {
	switch {
	case r.Missing:
		return notFound("the content of the record %s is gone, and any original with it", r.ID)
	case len(r.original) == 0:
		return notFound("the record %s has no original: the processor keeps them only with originals_recipient set", r.ID)
	}
	plain, err := age.Decrypt(bytes.NewReader(r.original), identities...)
	if _, wrong := errors.AsType[*age.NoIdentityMatchError](err); wrong {
		return invalid("the original was encrypted for someone else: give the identity that goes with the processor's originals_recipient")
	}
	var text []byte
	if err == nil {
		text, err = io.ReadAll(plain)
	}
	if err == nil {
		err = json.Unmarshal(text, &r.Content.Original)
	}
	if err != nil {
		return fmt.Errorf("the original is damaged, so run `toolledger verify`: %w", err)
	}
	return nil
}
