package ledger

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

// A job is a reading that may run on any connection of a snapshot.
type job func(context.Context, *Snapshot) error

// share runs own on s. Meanwhile a second connection takes jobs from queue, and afterwards both do, until it is closed.
func (s *Snapshot) share(ctx context.Context, own job, queue <-chan job) error {
	var snapshot string
	if err := s.tx.QueryRow(ctx, `SELECT pg_export_snapshot()`).Scan(&snapshot); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	drain := func(s *Snapshot) error {
		for next := range queue {
			if err := next(ctx, s); err != nil {
				return err
			}
		}
		return nil
	}
	waiting, stopWaiting := context.WithCancel(ctx)
	group.Go(func() error { return s.db.join(waiting, snapshot, drain) })
	group.Go(func() error {
		defer stopWaiting()
		if err := own(ctx, s); err != nil {
			return err
		}
		return drain(s)
	})
	return group.Wait()
}

// join runs fn on another connection, in an exported snapshot. If it cannot get one
// before ctx ends, it does nothing, and leaves the work to the snapshot's owner.
func (db *DB) join(ctx context.Context, snapshot string, fn func(*Snapshot) error) error {
	quoted := "'" + strings.ReplaceAll(snapshot, "'", "''") + "'"
	tx, err := db.pool.BeginTx(ctx, pgx.TxOptions{
		BeginQuery: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET TRANSACTION SNAPSHOT ` + quoted + `; ` + readSettings,
	})
	if err != nil {
		return nil
	}
	defer tx.Rollback(context.WithoutCancel(ctx))
	return fn(&Snapshot{db, tx})
}
