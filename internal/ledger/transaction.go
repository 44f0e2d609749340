package ledger

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// writeSettings are local to the transaction, which is all that PgBouncer allows.
//
// The planner settings pin the look-ups to their indexes: with the statistics of
// a near-empty table it would scan, at a fiftieth of the speed. An acknowledged
// commit must be on disk whatever the server's default, and stronger levels stay.
const writeSettings = `SELECT
	set_config('search_path', 'pg_catalog', true),
	set_config('enable_seqscan', 'off', true),
	set_config('enable_bitmapscan', 'off', true),
	set_config('enable_sort', 'off', true),
	set_config('enable_incremental_sort', 'off', true),
	set_config('plan_cache_mode', 'force_generic_plan', true),
	set_config('jit', 'off', true),
	set_config('lock_timeout', '1s', true),
	set_config('idle_in_transaction_session_timeout', '5s', true),
	set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)`

// evictQuery ends the holder of a head's lock if it has kept the server waiting
// for five seconds. No timeout covers a client that freezes inside COPY. A holder
// that waits for a standby or a disk is left alone.
const evictQuery = `
	SELECT pg_terminate_backend(a.pid) FROM {schema}.heads h JOIN pg_stat_activity a ON a.backend_xid = h.xmax
	WHERE a.wait_event IN ('ClientRead', 'ClientWrite') AND a.state_change < now() - interval '5s'`

// A writeTx is a transaction that extends logs. Statements are queued and sent
// together, so that an append takes four round trips.
type writeTx struct {
	db     *DB
	conn   *pgx.Conn
	queued pgx.Batch
}

// write runs fn in a transaction and commits it. While a head is locked it tries
// again, until ctx ends. After an error the transaction may have committed all the same.
func (db *DB) write(ctx context.Context, role string, fn func(*writeTx) error) error {
	conn, err := db.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer release(conn)
	for {
		tx := &writeTx{db: db, conn: conn.Conn()}
		// At a stricter level a wait for the lock ends in a serialisation failure.
		tx.queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
		tx.queue(writeSettings)
		if err = fn(tx); err == nil {
			// Even with nothing to store: only COMMIT waits for the standby to have an earlier attempt.
			tx.queue(`COMMIT`)
			err = tx.send(ctx)
		}
		if err == nil {
			return nil
		}
		if _, rollbackErr := conn.Exec(ctx, `ROLLBACK`); rollbackErr != nil || sqlState(err) != codeLockTimeout {
			return db.explain(err, role)
		}
		if _, evictErr := conn.Exec(ctx, db.sql(evictQuery)); evictErr != nil {
			return errors.Join(err, evictErr)
		}
	}
}

// release returns conn to the pool, which closes it if it is inside a transaction.
// pgx would wait 15 seconds for the peer of a broken one, and hold up shutdown.
func release(conn *pgxpool.Conn) {
	if pg := conn.Conn().PgConn(); pg.IsClosed() {
		_ = pg.Conn().Close() // pgx may have done so already
	}
	conn.Release()
}

func (tx *writeTx) queue(query string, arguments ...any) *pgx.QueuedQuery {
	return tx.queued.Queue(tx.db.sql(query), arguments...)
}

func (tx *writeTx) send(ctx context.Context) error {
	if tx.queued.Len() == 0 {
		return nil
	}
	batch := tx.queued
	tx.queued = pgx.Batch{}
	if keepsPlans(tx.conn) {
		// Planning is much of a small append's cost. pgx prepares each text once, and the batch then uses it.
		for _, q := range batch.QueuedQueries {
			if _, err := tx.conn.Prepare(ctx, q.SQL, q.SQL); err != nil {
				return err
			}
		}
	}
	return tx.conn.SendBatch(ctx, &batch).Close()
}
