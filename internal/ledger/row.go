package ledger

import (
	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// A Row is an entry with everything that is stored for it. When read, any of it may be forged.
type Row struct {
	Log   string
	Entry chain.Entry
	Hash  chain.Hash
	record.Item
	// HasContent is false if the entry never had content, or has it no longer.
	HasContent bool
	// Subtrees are the inner nodes of the tree that the entry completes. A file has none.
	Subtrees []byte
	// Proof proves the entry's inclusion, when only part of a log is read.
	Proof chain.Proof

	// The row's tuples as the database sent them, or nil if it did not come from one.
	recordTuple, contentTuple []byte
}

// EditedColumns derives each column again from the hashed data, of which rec is the
// parsed record, and names those that differ from what the database holds.
func (r *Row) EditedColumns(rec *record.Record) []string {
	return append(recordLayout.compare(r.recordTuple, r, rec), contentLayout.compare(r.contentTuple, r, rec)...)
}

// FromDatabase reports whether r has columns and subtrees to be checked.
func (r *Row) FromDatabase() bool { return r.recordTuple != nil }

// Size returns about how many bytes r holds.
func (r *Row) Size() int {
	size := len(r.Record) + len(r.Original)
	for _, text := range r.Content.Texts() {
		size += len(*text)
	}
	return size
}
