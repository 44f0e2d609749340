package ledger

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
)

// A Writer appends to one log. Any number of writers, in any number of processes,
// may share a log: each keeps nothing that the next append depends on, except the
// memory of what it has seen committed. It is safe for concurrent use.
type Writer struct {
	db   *DB
	log  string
	keys []chain.SigningKey

	// turn is held, and load used, by the one append that this writer runs at a time.
	turn chan struct{}
	load load

	mu sync.Mutex
	// last is the latest head seen committed, or nil.
	last *head
	// mark is the latest tree known to have been committed. The log must extend it.
	mark   chain.Checkpoint
	signer chain.SigningKey
}

// NewWriter returns a writer for the named log. It signs with whichever of keys signed the head.
func (db *DB) NewWriter(log string, keys ...chain.SigningKey) *Writer {
	return &Writer{db: db, log: log, keys: keys, turn: make(chan struct{}, 1)}
}

// Append stores the records that the log does not yet hold, in one transaction,
// and returns their number. When it returns no error, all are committed and under
// the signed head. After an error they may or may not be; the caller tries again,
// and none is stored twice. No error is permanent. See [ErrHalted].
func (w *Writer) Append(ctx context.Context, records []Pending) (stored int, err error) {
	b := newBatch(records)
	err = w.withHead(ctx, func(tx *writeTx) { b.lookUp(tx, w.log) }, func(tx *writeTx, h *head) (err error) {
		stored, err = b.store(ctx, tx, h, &w.load)
		return err
	})
	return stored, err
}

// Refresh checks the log as Append would, and so learns what other writers have committed.
func (w *Writer) Refresh(ctx context.Context) error {
	return w.withHead(ctx, func(*writeTx) {}, func(*writeTx, *head) error { return nil })
}

// withHead locks the head, sends what lookUp queues, checks the head and lets extend change a copy of it.
func (w *Writer) withHead(ctx context.Context, lookUp func(*writeTx), extend func(*writeTx, *head) error) error {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	var h *head
	err := w.db.write(ctx, WriterRole, func(tx *writeTx) (err error) {
		state := tx.lockHead(w.log)
		lookUp(tx)
		if err = tx.send(ctx); err != nil {
			return err
		}
		if h, err = w.check(ctx, tx.conn, state); err != nil {
			return err
		}
		h = h.clone()
		return extend(tx, h)
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.last, w.mark, w.signer = h, h.Checkpoint, h.key
	} else if errors.Is(err, ErrNoLedger) && w.mark.Size > 0 {
		return fmt.Errorf("%w: it had %d entries and is gone: %w", ErrHalted, w.mark.Size, err)
	}
	return err
}

// check returns the head if it verifies and extends the mark.
func (w *Writer) check(ctx context.Context, conn *pgx.Conn, state *headState) (*head, error) {
	w.mu.Lock()
	last, mark := w.last, w.mark
	w.mu.Unlock()
	h, err := state.check(w.keys, last)
	if err != nil || h.Origin.Epoch > mark.Origin.Epoch {
		return h, err
	}
	return h, h.extends(mark, w.db.hashes(ctx, conn, w.log))
}

// Remember tells w of a checkpoint from an earlier run, so that a restart does not
// hide a rollback. It ignores one that is not for its log and keys, or is not its latest.
func (w *Writer) Remember(signed string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, key := range w.keys {
		c, err := chain.OpenCheckpoint(signed, key.Public)
		if err == nil && c.Origin.Log == w.log && c.After(w.mark) {
			w.mark, w.signer = c, key
		}
	}
}

// Checkpoint signs the latest tree that w knows to be committed, if there is one. It does no I/O.
func (w *Writer) Checkpoint() (c chain.Checkpoint, signed string, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.mark.Origin.Epoch == 0 {
		return c, "", false
	}
	signed, err := w.signer.SignCheckpoint(w.mark)
	return w.mark, signed, err == nil
}

// ProveGrowth returns the proof that the log's tree of the given size extends that of oldSize.
func (w *Writer) ProveGrowth(ctx context.Context, size, oldSize int64) (chain.Proof, error) {
	conn, err := w.db.pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer release(conn)
	return chain.ProveTree(size, oldSize, w.db.hashes(ctx, conn.Conn(), w.log))
}
