package ledger

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

// maxScopes is how many scopes one statement folds. It is enough to hide the cost of planning.
const maxScopes = 200

// A fold returns what one of the views holds for some scopes.
type fold[T any] func(ctx context.Context, s *Snapshot, scopes []string) ([]T, error)

// A dated row is named by a record, whose id gives its place in time.
type dated[T any] interface {
	id() uuid.UUID
	// newer orders rows newest first.
	newer(T) int
}

// newest returns the first limit rows that f gives. It folds each scope once at most,
// and stops when no scope that is left could hold a newer row.
func newest[T dated[T]](ctx context.Context, w *walk, limit int, f fold[T]) ([]T, error) {
	const spare = 8 // scopes that overlap the end of the page
	var best []T
	for n, taken := limit/8+spare, 0; ; {
		scopes, err := w.take(ctx, n)
		if err != nil || len(scopes) == 0 {
			return best, err
		}
		rows, err := f(ctx, w.s, scopes)
		if err != nil {
			return nil, err
		}
		best = keepNewest(best, rows, limit)
		settled := 0
		for settled < len(best) && w.passed(best[settled].id()) {
			settled++
		}
		if settled == limit {
			return best, nil
		}
		taken += n
		n = min(taken*(limit-settled)/max(settled, 1)+spare, 4*taken, maxScopes)
	}
}

func keepNewest[T dated[T]](best, rows []T, limit int) []T {
	best = append(best, rows...)
	slices.SortFunc(best, T.newer)
	return best[:min(limit, len(best))]
}

// every passes all that f gives to use, some rows at a time and in no order.
// If there are many scopes and a connection is free, that one folds a share.
func every[T any](ctx context.Context, w *walk, f fold[T], use func([]T)) error {
	var (
		mu      sync.Mutex
		batches = make(chan []string, 2)
	)
	run := func(ctx context.Context, s *Snapshot, scopes []string) error {
		rows, err := f(ctx, s, scopes)
		mu.Lock()
		defer mu.Unlock()
		use(rows)
		return err
	}
	drain := func(ctx context.Context, s *Snapshot) error {
		for scopes := range batches {
			if err := run(ctx, s, scopes); err != nil {
				return err
			}
		}
		return nil
	}

	scopes, err := w.take(ctx, maxScopes)
	if err != nil || len(scopes) < maxScopes {
		if err == nil && len(scopes) > 0 {
			err = run(ctx, w.s, scopes)
		}
		return err
	}
	var snapshot string
	if err := w.s.tx.QueryRow(ctx, `SELECT pg_export_snapshot()`).Scan(&snapshot); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	waiting, stopWaiting := context.WithCancel(ctx)
	group.Go(func() error {
		return w.s.db.join(waiting, snapshot, func(s *Snapshot) error { return drain(ctx, s) })
	})
	group.Go(func() error {
		defer stopWaiting()
		for err == nil && len(scopes) > 0 {
			select {
			case batches <- scopes:
			default:
				err = run(ctx, w.s, scopes)
			}
			if err == nil {
				scopes, err = w.take(ctx, maxScopes)
			}
		}
		close(batches)
		if err != nil {
			return err
		}
		return drain(ctx, w.s)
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
