package ledger

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// appendOwn appends records of the ledger's own kinds to the locked log whose head is h.
func (tx *writeTx) appendOwn(ctx context.Context, h *head, records ...*record.Record) error {
	now := time.Now().UTC()
	pending := make([]Pending, len(records))
	for i, r := range records {
		var bits [10]byte
		rand.Read(bits[:])
		r.ID, r.Start, r.Version = record.NewID(now, bits), now, record.Version
		data, err := r.Bytes()
		if err != nil {
			return err
		}
		pending[i] = NewPending(record.Item{Record: data}, r)
	}
	b := newBatch(pending)
	b.lookUpChains(tx, h.Origin.Log, nil)
	if err := tx.send(ctx); err != nil {
		return err
	}
	_, err := b.store(ctx, tx, h)
	return err
}

// sessionUser sends the queue, and returns the role that logged in.
func (tx *writeTx) sessionUser(ctx context.Context) (user string, err error) {
	if err := tx.send(ctx); err != nil {
		return "", err
	}
	err = tx.conn.QueryRow(ctx, `SELECT session_user::text`).Scan(&user)
	return user, err
}

// eachLog locks the logs in turn, and calls fn with each checked head.
func (tx *writeTx) eachLog(ctx context.Context, keys []chain.SigningKey, fn func(*head) error) error {
	if err := tx.send(ctx); err != nil {
		return err
	}
	logs, err := tx.db.logs(ctx, tx.conn)
	for _, log := range logs {
		h, err := tx.openLog(ctx, log, keys)
		if err == nil {
			err = fn(h)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// Rotate hands every log over from one signing key to the next, with a key_change
// record in each, and returns the logs that it changed. It is safe to repeat.
func (db *DB) Rotate(ctx context.Context, old, next chain.SigningKey) (logs []string, err error) {
	switch {
	case old.Public.String() == next.Public.String():
		return nil, errors.New("the new key is the old key")
	case old.Public.Name() != next.Public.Name():
		return nil, errors.New("the new key must have the ledger's name: make it with `toolledger keygen --name " + old.Public.Name() + "`")
	}
	err = db.write(ctx, WriterRole, func(tx *writeTx) error {
		logs = nil
		return tx.eachLog(ctx, []chain.SigningKey{old, next}, func(h *head) error {
			if h.key.Public.String() == next.Public.String() {
				return nil
			}
			handover, err := old.SignHandover(chain.Handover{Checkpoint: h.Checkpoint, Next: next.Public})
			if err != nil {
				return err
			}
			h.key, logs = next, append(logs, h.Origin.Log)
			return tx.appendOwn(ctx, h, &record.Record{Kind: record.KindKeyChange, Handover: handover})
		})
	})
	return logs, err
}
