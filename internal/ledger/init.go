package ledger

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
)

const ownerRole = "CREATE on the database, and CREATEROLE unless " + WriterRole + ", " + ReaderRole + " and " + EraserRole + " exist"

// Init creates or upgrades the schema and the roles, and creates the named log if
// it is new. It is safe to repeat, and to run while writers are at work.
func (db *DB) Init(ctx context.Context, log string, key chain.SigningKey) (created bool, err error) {
	if err := chain.CheckLogName(log); err != nil {
		return false, err
	}
	if err := pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error { return db.migrate(ctx, tx) }); err != nil {
		return false, db.explain(err, ownerRole)
	}
	err = db.write(ctx, ownerRole, func(tx *writeTx) (err error) {
		created, err = tx.createLog(ctx, log, key)
		return err
	})
	return created, err
}

// createLog also has every other head name the new log.
func (tx *writeTx) createLog(ctx context.Context, log string, key chain.SigningKey) (bool, error) {
	tx.queue(lockSchema, tx.db.schema)
	if err := tx.send(ctx); err != nil {
		return false, err
	}
	logs, err := tx.db.logs(ctx, tx.conn)
	if err != nil {
		return false, err
	}
	keys := []chain.SigningKey{key}
	if slices.Contains(logs, log) {
		_, err := tx.openLog(ctx, log, keys)
		return false, err
	}
	lost := fmt.Errorf("%w: the log %q existed and has lost its head: restore it, or continue it with `toolledger epoch`", ErrHalted, log)
	first := &head{key: key, frontier: new(chain.Frontier)}
	first.Origin = chain.Origin{Ledger: key.Public.Name(), Log: log, Epoch: 1}
	first.Logs = union(logs, log)
	for _, other := range logs {
		h, err := tx.openLog(ctx, other, keys)
		if err != nil {
			return false, err
		}
		if slices.Contains(h.Logs, log) {
			return false, lost
		}
		h.Logs = union(h.Logs, log)
		if err := tx.saveHead(h); err != nil {
			return false, err
		}
	}
	state := tx.lockHead(log)
	if err := tx.send(ctx); err != nil {
		return false, err
	}
	if state.entries != 0 {
		return false, lost
	}
	if err := first.sign(); err != nil {
		return false, err
	}
	tx.queue(insertHead, log, first.Size, first.stored.Frontier, first.stored.Note)
	return true, nil
}
