package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// An OpenedEpoch is the record that opens an epoch, and where it stands.
type OpenedEpoch struct {
	record.Epoch
	Origin chain.Origin
	Seq    int64
}

// OpenEpoch continues a log that has lost entries or its head, under a new origin.
// lastKnown is the last checkpoint from before the loss. The record that cites it stays for ever.
func (db *DB) OpenEpoch(ctx context.Context, key chain.SigningKey, lastKnown chain.SignedCheckpoint, reason string) (e OpenedEpoch, err error) {
	// A restore may have undone a rotation, so this key need not be the one that signed.
	_, unsigned := chain.OpenCheckpoint(lastKnown.Note, key.Public)
	cited := lastKnown.Checkpoint
	err = db.write(ctx, "ownership of the ledger", func(tx *writeTx) error {
		e = OpenedEpoch{Checkpoint: lastKnown.Note, Reason: reason}
		state := tx.lockHead(cited.Origin.Log)
		if e.By, err = tx.sessionUser(ctx); err != nil {
			return err
		}
		old, err := openHead(state.StoredHead, []chain.SigningKey{key})
		if err != nil && unsigned != nil {
			return errors.New("this key signed neither the checkpoint nor the log's head: use the log's signing key")
		}
		h, err := tx.recoverHead(ctx, state, old, cited, &e.Epoch)
		if err != nil {
			return err
		}
		h.key = key
		e.Origin, e.Seq = h.Origin, h.Size
		if !state.exists {
			tx.queue(insertHead, state.Log, 0, []byte{}, "")
		}
		return tx.appendOwn(ctx, h, &record.Record{Kind: record.KindEpoch, Epoch: &e.Epoch})
	})
	return e, err
}

// recoverHead returns a head for the entries that are there, and fills in e's Number and
// Vouched. old is the stored head if it verifies, else nil.
func (tx *writeTx) recoverHead(ctx context.Context, state *headState, old *head, cited chain.Checkpoint, e *record.Epoch) (*head, error) {
	hashes := tx.db.hashes(ctx, tx.conn, state.Log)
	frontier, err := chain.ReadFrontier(state.entries, hashes)
	if err != nil {
		return nil, err
	}
	if slices.Contains(chain.SplitHashes(frontier.Bytes()), chain.Hash{}) {
		return nil, errors.New("entries are missing from the middle of the log, so it cannot go on: restore a backup, or start another log with `toolledger init --log`")
	}
	logs, err := tx.db.logs(ctx, tx.conn)
	if err != nil {
		return nil, err
	}
	h := &head{frontier: frontier}
	h.Origin, h.Tree, h.Logs = cited.Origin, frontier.Tree(), union(logs, state.Log)
	signed := []chain.Checkpoint{cited}
	if old != nil {
		signed, h.Logs = append(signed, old.Checkpoint), old.Logs
	}
	extends := 0
	for _, c := range signed {
		e.Number = max(e.Number, c.Origin.Epoch+1)
		if err := h.Extends(c.Tree, hashes); err == nil {
			e.Vouched, extends = max(e.Vouched, c.Size), extends+1
		} else if !errors.Is(err, chain.ErrProof) {
			return nil, err
		}
	}
	alreadyCited := false
	err = tx.db.ownRecords(ctx, tx.conn, state.Log, record.KindEpoch, func(_ int64, r *record.Record) {
		alreadyCited = alreadyCited || r.Epoch != nil && r.Epoch.Checkpoint == e.Checkpoint
	})
	switch {
	case err != nil:
		return nil, err
	case old == nil:
	case old.Tree == h.Tree && (extends == len(signed) || alreadyCited):
		return nil, errors.New("the log verifies and already accounts for this checkpoint: if a collector is halted, use the checkpoint in its \"Halted\" log line")
	case h.Size > max(old.Size, e.Vouched):
		return nil, fmt.Errorf("the rows from seq %d on were never signed, and an epoch would adopt them: keep a copy as evidence, and remove them", max(old.Size, e.Vouched))
	}
	h.Origin.Epoch = e.Number
	return h, nil
}
