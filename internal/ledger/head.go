package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/toolledger/toolledger/internal/chain"
)

// ErrHalted reports a log that must not be extended, because it is not what a writer left.
// It stays so until the database is put right or an operator opens a new epoch.
var ErrHalted = errors.New("the log cannot be trusted")

// A StoredHead is a row of the heads table, unchecked.
type StoredHead struct {
	Log      string
	Size     int64
	Frontier []byte
	Note     string
}

// Open checks that one of keys signed the head, and that its columns agree with what was signed.
func (s StoredHead) Open(keys ...chain.PublicKey) (chain.Head, *chain.Frontier, error) {
	h, err := chain.OpenHead(s.Note, keys...)
	if err != nil {
		return h, nil, err
	}
	f, err := chain.ParseFrontier(s.Size, s.Frontier)
	if err != nil || f.Tree() != h.Tree || h.Origin.Log != s.Log {
		return h, nil, errors.New("its columns differ from its signed note")
	}
	return h, f, nil
}

// A head is a StoredHead that has been checked, with the key that signs for it.
type head struct {
	chain.Head
	frontier *chain.Frontier
	key      chain.SigningKey
	stored   StoredHead
}

func openHead(s StoredHead, keys []chain.SigningKey) (*head, error) {
	err := chain.ErrSignature
	for _, key := range keys {
		h := &head{key: key, stored: s}
		if h.Head, h.frontier, err = s.Open(key.Public); err == nil {
			return h, nil
		} else if !errors.Is(err, chain.ErrSignature) {
			break
		}
	}
	if errors.Is(err, chain.ErrSignature) {
		return nil, fmt.Errorf("%w: the head of %q is not signed by this signing key: it is another ledger's key, the key was rotated, or the head was changed", ErrHalted, s.Log)
	}
	return nil, fmt.Errorf("%w: the head of %q does not verify: %w", ErrHalted, s.Log, err)
}

// clone returns a copy of h that can be extended and signed.
func (h *head) clone() *head {
	c := *h
	c.frontier = h.frontier.Clone()
	return &c
}

// sign brings the tree and the stored form up to date with the frontier.
func (h *head) sign() error {
	h.Tree = h.frontier.Tree()
	note, err := h.key.SignHead(h.Head)
	h.stored = StoredHead{h.Origin.Log, h.Size, h.frontier.Bytes(), note}
	return err
}

// extends returns [ErrHalted] unless h's tree extends one that is known to have been committed.
func (h *head) extends(known chain.Checkpoint, hashes chain.HashReader) error {
	if h.Origin.Epoch < known.Origin.Epoch || h.Size < known.Size {
		return fmt.Errorf("%w: %s has %d entries, but %s had %d committed: it was restored, failed over or rolled back",
			ErrHalted, h.Origin, h.Size, known.Origin, known.Size)
	}
	err := h.Extends(known.Tree, hashes)
	if errors.Is(err, chain.ErrProof) {
		return fmt.Errorf("%w: the first %d entries of %s are not those that were committed: it was restored and written to again, or changed",
			ErrHalted, known.Size, h.Origin)
	}
	return err
}

// A headState is a head as read, beside what the records table says.
type headState struct {
	StoredHead
	exists bool
	// entries is one more than the last seq.
	entries int64
}

const (
	selectHead = `SELECT size, frontier, note FROM {schema}.heads WHERE log = $1`
	selectEnd  = `SELECT coalesce((SELECT seq + 1 FROM {schema}.records WHERE log = $1 ORDER BY seq DESC LIMIT 1), 0)`
)

// lockHead queues the lock on a log's head. s is filled when the queue is sent.
// Whatever is looked up must be in later statements: the locking one would not see
// the rows that were committed while it waited.
func (tx *writeTx) lockHead(log string) *headState { return tx.readHead(log, ` FOR UPDATE`) }

func (tx *writeTx) readHead(log, locking string) *headState {
	s := &headState{Log: log}
	tx.queue(selectHead+locking, log).QueryRow(func(row pgx.Row) error {
		err := row.Scan(&s.Size, &s.Frontier, &s.Note)
		if s.exists = err == nil; errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		return err
	})
	tx.queue(selectEnd, log).QueryRow(func(row pgx.Row) error { return row.Scan(&s.entries) })
	return s
}

// check returns the head if it verifies and the table ends where it says.
// known, if not nil, is a head that need not be verified again.
func (s *headState) check(keys []chain.SigningKey, known *head) (h *head, err error) {
	switch {
	case !s.exists && known == nil && s.entries == 0:
		return nil, fmt.Errorf("%w: it has no log %q: check the name, or run `toolledger init --log %[2]s` if this is to be a new log", ErrNoLedger, s.Log)
	case !s.exists:
		return nil, fmt.Errorf("%w: the head of %q is gone", ErrHalted, s.Log)
	case known != nil && s.Note == known.stored.Note && s.Size == known.Size && string(s.Frontier) == string(known.stored.Frontier):
		h = known
	default:
		if h, err = openHead(s.StoredHead, keys); err != nil {
			return nil, err
		}
	}
	if s.entries != h.Size {
		return nil, fmt.Errorf("%w: the head of %q vouches for %d entries and the table has %d", ErrHalted, s.Log, h.Size, s.entries)
	}
	return h, nil
}

// openLog locks a log and returns its checked head.
func (tx *writeTx) openLog(ctx context.Context, log string, keys []chain.SigningKey) (*head, error) {
	s := tx.lockHead(log)
	if err := tx.send(ctx); err != nil {
		return nil, err
	}
	return s.check(keys, nil)
}

// saveHead signs h and queues its update.
func (tx *writeTx) saveHead(h *head) error {
	if err := h.sign(); err != nil {
		return err
	}
	s := h.stored
	tx.queue(`UPDATE {schema}.heads SET size = $2, frontier = $3, note = $4 WHERE log = $1`, s.Log, s.Size, s.Frontier, s.Note).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() != 1 {
			return fmt.Errorf("%w: the head of %q did not take its update", ErrHalted, s.Log)
		}
		return nil
	})
	return nil
}

const insertHead = `INSERT INTO {schema}.heads (log, size, frontier, note) VALUES ($1, $2, $3, $4)`

// logs returns the names of the logs that have a head, in the order in which they are locked.
func (db *DB) logs(ctx context.Context, conn *pgx.Conn) ([]string, error) {
	rows, _ := conn.Query(ctx, db.sql(`SELECT log FROM {schema}.heads ORDER BY log`))
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// hashes reads the hashes that are stored with a log's entries.
func (db *DB) hashes(ctx context.Context, conn *pgx.Conn, log string) chain.HashReader {
	return func(seqs []int64) (chain.StoredHashes, error) {
		stored := chain.StoredHashes{}
		if len(seqs) == 0 {
			return stored, nil
		}
		var seq int64
		var hashes []byte
		rows, _ := conn.Query(ctx, db.sql(`SELECT seq, hash || coalesce(subtrees, '') FROM {schema}.records WHERE log = $1 AND seq = ANY($2) ORDER BY seq`), log, seqs)
		_, err := pgx.ForEachRow(rows, []any{&seq, &hashes}, func() error {
			stored[seq] = chain.SplitHashes(hashes)
			return nil
		})
		return stored, err
	}
}
