package ledger

import (
	"context"
	"maps"
	"slices"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// The views fold only the scopes that a query names; with any other condition they fold the
// whole ledger. So every search first finds, by index, the scopes that can hold an answer.

// maxWindow bounds the records that one statement passes over.
const maxWindow = 1 << 15

// scopeRecords gives the records r of a row s of scopes().
const scopeRecords = `{schema}.scope_records(s.thread_id, s.trace_id) p, LATERAL (SELECT * FROM {schema}.records WHERE ctid = p.place OFFSET 0) r`

// scopeColumns are those that [scopesOfPassed] reads.
const scopeColumns = `record_id, thread_id, trace_id, flags @> '{stray}' AS stray`

// scopesOfPassed gives the scopes of the records in "passed", each with some of its records and always its newest.
// Those that name a thread need no look-up, and one does for a trace whose records cannot part.
const scopesOfPassed = `
	SELECT record_id, thread_id AS scope FROM passed WHERE thread_id IS NOT NULL
	UNION ALL
	SELECT s.* FROM (
		SELECT trace_id, array_agg(record_id ORDER BY record_id DESC) AS ids, bool_or(stray) IS TRUE AS stray FROM passed WHERE thread_id IS NULL GROUP BY 1
	) traces, {schema}.trace_thread(trace_id) t, LATERAL (
		SELECT ids[1], coalesce(t.thread_id, trace_id, '') WHERE NOT (stray OR t.shared)
		UNION ALL
		SELECT record_id, scope FROM {schema}.scopes_of(ids) WHERE stray OR t.shared) s`

// A lead is a scope with the id of its newest record in the range of a walk.
type lead struct {
	Scope  string
	Newest uuid.UUID
}

// A walk yields, newest first, the scopes that have a record in a range of ids and hold its clue.
//
// It passes back through time in growing windows, which is quick if the clue is common. Between
// windows it probes for all the clues, with a limit that grows too. Once it knows their holders
// it looks only for those, or, if they are few, asks each for its newest record.
type walk struct {
	s    *Snapshot
	clue *clue
	// rest is the range that no window has covered. Once done, all leads have been queued.
	rest  idRange
	done  bool
	queue []lead
	seen  map[string]bool
	// holders, if not nil, are all the scopes that hold the clue and have not been seen.
	holders map[string]bool

	// walked counts the records of all windows so far, and found their leads. total counts the ledger's.
	walked, found, total, nextProbe int
}

func (s *Snapshot) walk(ids idRange, c *clue) *walk {
	return &walk{s: s, clue: c, rest: ids, seen: map[string]bool{}}
}

// only ends w with the given scopes, of which any may hold the newest record.
func (w *walk) only(scopes ...string) *walk {
	leads := make([]lead, len(scopes))
	for i, scope := range scopes {
		leads[i] = lead{scope, w.rest.to}
	}
	w.enqueue(leads)
	w.done = true
	return w
}

// take returns up to n of the next scopes, and none only if there are no more.
func (w *walk) take(ctx context.Context, n int) ([]string, error) {
	for len(w.queue) < n && !w.done {
		var err error
		switch size := w.windowFor(n - len(w.queue)); {
		case w.clue != nil && w.holders == nil && w.walked+size >= w.nextProbe:
			err = w.probe(ctx, w.walked+size)
		case w.holders != nil && w.holdersAreFew(n, w.walked+size):
			err = w.rankHolders(ctx, n)
		default:
			err = w.window(ctx, size)
		}
		if err != nil {
			return nil, err
		}
		// With no clue to thin them out, few scopes in a window are long ones, and work enough.
		if w.clue == nil && len(w.queue) > 0 {
			break
		}
	}
	scopes := scopeNames(w.queue[:min(n, len(w.queue))])
	w.queue = w.queue[len(scopes):]
	return scopes, nil
}

// enqueue keeps the queue in order. A lead may be older than the window in which a context showed it.
func (w *walk) enqueue(leads []lead) {
	w.queue = append(w.queue, leads...)
	slices.SortFunc(w.queue, func(a, b lead) int { return b.Newest.Compare(a.Newest) })
}

// passed reports whether all calls of the scopes that are still to come are older than id.
func (w *walk) passed(id uuid.UUID) bool {
	return (len(w.queue) == 0 || w.queue[0].Newest.Compare(id) < 0) && (w.done || w.rest.to.Compare(id) <= 0)
}

func (w *walk) ended() bool { return w.done && len(w.queue) == 0 }

func scopeNames(leads []lead) []string {
	names := make([]string, len(leads))
	for i, l := range leads {
		names[i] = l.Scope
	}
	return names
}

// windowFor returns how many records should yield the wanted number of leads, at the rate so far.
func (w *walk) windowFor(wanted int) int {
	const recordsPerScope = 24
	return min(max(wanted*max(w.walked/max(w.found, 1), recordsPerScope), w.walked/2), maxWindow)
}

// window queues the scopes of the next size records. Hex sorts as the ids do, and has a max().
func (w *walk) window(ctx context.Context, size int) error {
	var p params
	rows := w.s.query(ctx, `SELECT record_id FROM {schema}.records WHERE `+p.all(w.rest.conditions()...)+` ORDER BY record_id DESC OFFSET `+p.add(size-1)+` LIMIT 1`, p)
	last, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return err
	}
	passed := w.rest
	if w.done = len(last) == 0; !w.done {
		passed.from = last[0]
	}
	p, mayHold := nil, always
	if w.holders != nil {
		mayHold = condition{"thread_id IS NULL OR thread_id = ANY(?::text[])", slices.Collect(maps.Keys(w.holders))}
	}
	leads, err := pgx.CollectRows(w.s.query(ctx, `
		WITH passed AS MATERIALIZED (SELECT `+scopeColumns+` FROM (
			SELECT * FROM {schema}.records WHERE `+p.all(passed.conditions()...)+` ORDER BY record_id OFFSET 0) r WHERE `+p.all(mayHold)+`)
		SELECT scope, max(record_id::text COLLATE "C")::uuid FROM (`+scopesOfPassed+`) s GROUP BY 1`, p), pgx.RowToStructByPos[lead])
	leads = slices.DeleteFunc(leads, func(l lead) bool { return w.seen[l.Scope] || w.holders != nil && !w.holders[l.Scope] })
	for _, l := range leads {
		w.seen[l.Scope] = true
		delete(w.holders, l.Scope)
	}
	if err == nil && w.clue != nil && w.holders == nil && len(leads) > 0 {
		leads, err = w.rank(ctx, scopeNames(leads), w.clue)
	}
	w.enqueue(leads)
	w.walked, w.found, w.rest.to = w.walked+size, w.found+len(leads), passed.from
	return err
}
