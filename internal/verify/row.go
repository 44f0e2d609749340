package verify

import (
	"crypto/sha256"
	"errors"
	"strings"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// A checkedRow is a row with all that can be learned from it alone. Row is nil for a damaged line.
type checkedRow struct {
	*ledger.Row
	// parsed is nil unless the record's bytes are the ones that the entry names.
	parsed    *record.Record
	entryHash chain.Hash
	// proved says that the row's own proof holds.
	proved       bool
	lacksContent bool

	verdict Verdict
	detail  string
}

func (r checkedRow) size() int {
	if r.Row == nil {
		return 0
	}
	return r.Size()
}

// checkRow runs on many rows at once.
func (c *logCheck) checkRow(r checkedRow) checkedRow {
	if r.Row == nil {
		return r
	}
	r.entryHash = r.Entry.Hash()
	r.proved = !c.section.Scope.Whole() && c.head != nil && c.head.CheckEntry(r.Proof, r.Entry.Seq, r.Hash) == nil
	if r.verdict, r.detail = r.checkHashed(); r.verdict != "" {
		return r
	}
	if r.verdict, r.detail = r.checkContent(c.section.WithContent); r.verdict != "" {
		return r
	}
	if columns := r.EditedColumns(r.parsed); columns != nil {
		r.verdict, r.detail = ColumnEdited, "the hashed data does not give "+strings.Join(columns, ", ")
	}
	return r
}

func (r *checkedRow) checkHashed() (Verdict, string) {
	if record.Hash(r.Record) != r.Entry.RecordHash {
		return RecordEdited, "the record's bytes do not give its record_hash"
	}
	parsed, err := record.Parse(r.Record)
	r.parsed = parsed
	switch {
	case r.entryHash != r.Hash:
		return RecordEdited, "the entry does not give its hash: its record, seq, step, time, link or id was changed"
	case errors.Is(err, record.ErrVersion):
		return UnknownVersion, err.Error() + ": use a later toolledger"
	case err != nil:
		return RecordEdited, "its bytes are not a record"
	case parsed.ID != r.Entry.RecordID:
		return RecordEdited, "the entry and the record have different ids"
	}
	want, call := r.Entry, parsed.Kind == record.KindCall
	if want.Follow(r.Entry.Before(call), call, parsed.Step); want != r.Entry {
		return RecordEdited, "its step is not the one that its record and its chain give"
	}
	return "", ""
}

func (r *checkedRow) checkContent(expected bool) (Verdict, string) {
	var original chain.Hash
	if r.Original != nil {
		original = sha256.Sum256(r.Original)
	}
	had := !r.parsed.Content.IsZero() || !r.Entry.OriginalHash.IsZero()
	switch {
	case !r.HasContent && r.Original == nil:
		r.lacksContent = had && expected
	case !had:
		return ContentEdited, "it has content, and its record says that it had none"
	case r.Content.Digest() != r.parsed.Content:
		return ContentEdited, "its content does not give the digest in its record"
	case original != r.Entry.OriginalHash:
		return ContentEdited, "its encrypted original does not give the hash in its entry"
	}
	return "", ""
}
