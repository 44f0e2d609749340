package ledger

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
)

// Duplicates are rare and come in spells, and looking for them is a tenth of Postgres's work.
// So a large batch leaves them to the unique index, and is run again if that objects.
const (
	largeBatch = 256
	// waryFor is how long after a duplicate or an error every batch is looked up.
	waryFor = time.Minute
)

// A Writer appends to one log. Any number of writers, in any number of processes,
// may share a log: each keeps nothing that the next append depends on, except the
// memory of what it has seen committed. It is safe for concurrent use.
type Writer struct {
	db   *DB
	log  string
	keys []chain.SigningKey

	// turn is held by the one append that this writer runs at a time, and guards the next three fields.
	turn chan struct{}
	// last is the latest head seen committed, or nil.
	last *head
	// links are the ends of recent chains. They hold only while the log's head is last.
	links     linkCache
	waryUntil time.Time

	mu sync.Mutex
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
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	wary := len(b.records) < largeBatch || time.Now().Before(w.waryUntil)
	var h *head
	attempt := func(tx *writeTx) (err error) {
		if h, err = w.lock(ctx, tx, b, wary); err == nil {
			stored, err = b.store(ctx, tx, h)
		}
		return err
	}
	if err = w.db.write(ctx, WriterRole, attempt); !wary && sqlState(err) == codeNotUnique {
		wary = true
		err = w.db.write(ctx, WriterRole, attempt)
	}
	if err != nil || len(b.claimed) > 0 {
		w.waryUntil = time.Now().Add(waryFor)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case err == nil:
		w.last, w.mark, w.signer = h, h.Checkpoint, h.key
		for key, link := range b.links {
			w.links.put(key, link)
		}
	case errors.Is(err, ErrNoLedger) && w.mark.Size > 0:
		err = fmt.Errorf("%w: it had %d entries and is gone: %w", ErrHalted, w.mark.Size, err)
	}
	return stored, err
}

// Refresh checks the log as Append would, and so learns what other writers have committed.
func (w *Writer) Refresh(ctx context.Context) error {
	_, err := w.Append(ctx, nil)
	return err
}

// lock locks the log, looks up what b needs, and returns a copy of the checked head.
func (w *Writer) lock(ctx context.Context, tx *writeTx, b *batch, wary bool) (*head, error) {
	state := tx.lockHead(w.log)
	if wary {
		b.lookUpDuplicates(tx, w.log)
	}
	b.lookUpChains(tx, w.log, &w.links)
	if err := tx.send(ctx); err != nil {
		return nil, err
	}
	h, err := w.check(ctx, tx.conn, state)
	if err != nil {
		return nil, err
	}
	if h != w.last {
		// Someone else has written, so what is in memory may be stale.
		w.links.clear()
		b.lookUpLinks(tx, w.log, b.assumed)
		err = tx.send(ctx)
	}
	return h.clone(), err
}

// check returns the head if it verifies and extends the mark.
func (w *Writer) check(ctx context.Context, conn *pgx.Conn, state *headState) (*head, error) {
	w.mu.Lock()
	mark := w.mark
	w.mu.Unlock()
	h, err := state.check(w.keys, w.last)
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
