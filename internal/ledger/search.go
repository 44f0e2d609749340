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
		taken += len(scopes)
		n = min(taken*(limit-settled)/max(settled, 1)+spare, 4*taken, maxScopes)
	}
}

func keepNewest[T dated[T]](best, rows []T, limit int) []T {
	best = append(best, rows...)
	slices.SortFunc(best, T.newer)
	return best[:min(limit, len(best))]
}

// every passes all that f gives to use, some rows at a time and in no order.
func every[T any](ctx context.Context, w *walk, f fold[T], use func([]T)) error {
	var mu sync.Mutex
	run := func(ctx context.Context, s *Snapshot, scopes []string) error {
		rows, err := f(ctx, s, scopes)
		mu.Lock()
		defer mu.Unlock()
		use(rows)
		return err
	}
	first, err := w.take(ctx, maxScopes)
	switch {
	case err != nil || len(first) == 0:
		return err
	case w.ended():
		return run(ctx, w.s, first)
	}
	return w.share(ctx, first, run)
}

// share runs first and the rest of w's scopes, on w's connection and, if one is free, on a second.
func (w *walk) share(ctx context.Context, first []string, run func(context.Context, *Snapshot, []string) error) error {
	var snapshot string
	if err := w.s.tx.QueryRow(ctx, `SELECT pg_export_snapshot()`).Scan(&snapshot); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan []string, 2)
	drain := func(s *Snapshot) error {
		for scopes := range batches {
			if err := run(ctx, s, scopes); err != nil {
				return err
			}
		}
		return nil
	}
	deal := func() (err error) {
		defer close(batches)
		for scopes := first; err == nil && len(scopes) > 0; scopes, err = w.take(ctx, maxScopes) {
			select {
			case batches <- scopes:
			default:
				if err := run(ctx, w.s, scopes); err != nil {
					return err
				}
			}
		}
		return err
	}
	waiting, stopWaiting := context.WithCancel(ctx)
	group.Go(func() error { return w.s.db.join(waiting, snapshot, drain) })
	group.Go(func() error {
		defer stopWaiting()
		if err := deal(); err != nil {
			return err
		}
		return drain(w.s)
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
