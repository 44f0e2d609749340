package ledger

import (
	"context"
	"slices"
	"sync"
	"uuid"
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
	const spare = 4 // scopes that overlap the end of the page
	var best []T
	for n, taken := limit/16+spare, 0; ; {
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
	folding := func(scopes []string) job {
		return func(ctx context.Context, s *Snapshot) error {
			rows, err := f(ctx, s, scopes)
			mu.Lock()
			defer mu.Unlock()
			use(rows)
			return err
		}
	}
	scopes, err := w.take(ctx, maxScopes)
	switch {
	case err != nil || len(scopes) == 0:
		return err
	case w.ended():
		return folding(scopes)(ctx, w.s)
	}
	queue := make(chan job, 2)
	return w.s.share(ctx, func(ctx context.Context, s *Snapshot) (err error) {
		defer close(queue)
		for ; err == nil && len(scopes) > 0; scopes, err = w.take(ctx, maxScopes) {
			select {
			case queue <- folding(scopes):
			default:
				if err := folding(scopes)(ctx, s); err != nil {
					return err
				}
			}
		}
		return err
	}, queue)
}
