package ledger

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// The views fold only the scopes that a query names; with any other condition they fold the
// whole ledger. So every search first finds, by index, the scopes that can hold an answer.

const (
	// maxWindow bounds the records that one statement passes over.
	maxWindow = 1 << 15
	// minProbe is how many clues are always worth fetching outright.
	minProbe = 256
	// walkedPerProbe weighs a clue, whose scope must be ranked, against a record of a window.
	walkedPerProbe = 16
)

// scopeRecords gives the records r of a row s of scopes().
const scopeRecords = `{schema}.scope_records(s.thread_id, s.trace_id) p, LATERAL (SELECT * FROM {schema}.records WHERE ctid = p.place OFFSET 0) r`

// scopeColumns are those that [scopesOfPassed] reads.
const scopeColumns = `record_id, thread_id, trace_id, flags @> '{stray}' AS stray`

// scopesOfPassed gives the scopes of the records in "passed", each with some of its records and always its newest.
// Those that name a thread need no look-up, and one does for a trace whose records cannot part.
const scopesOfPassed = `
	SELECT record_id, thread_id AS scope FROM passed WHERE thread_id IS NOT NULL
	UNION ALL
	SELECT record_id, scope FROM {schema}.scopes_of(ARRAY(
		SELECT unnest(CASE WHEN stray OR t.shared THEN ids ELSE ids[:1] END)
		FROM (SELECT trace_id, array_agg(record_id ORDER BY record_id DESC) AS ids, bool_or(stray) AS stray FROM passed WHERE thread_id IS NULL GROUP BY 1) traces,
			{schema}.trace_thread(trace_id) t))`

// A lead is a scope with the id of its newest record in the range of a walk.
type lead struct {
	Scope  string
	Newest uuid.UUID
}

// A walk yields, newest first, the scopes that have a record in a range of ids and hold its clue.
//
// It passes back through time in growing windows, which is quick if the clue is common. Between
// windows it probes for all the clues, with a limit that grows too, which is quick if they are few.
type walk struct {
	s    *Snapshot
	clue *clue
	// rest is the range that no window has covered. Once done, all leads have been queued.
	rest  idRange
	done  bool
	queue []lead
	seen  map[string]bool

	// walked counts the records of all windows so far, and found their leads.
	walked, found, nextProbe int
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
		if size := w.windowFor(n - len(w.queue)); w.clue != nil && w.walked+size >= w.nextProbe {
			err = w.probe(ctx, n, w.walked+size)
		} else {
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
	slices.SortFunc(w.queue, func(a, b lead) int { return compareIDs(b.Newest, a.Newest) })
}

// passed reports whether all calls of the scopes that are still to come are older than id.
func (w *walk) passed(id uuid.UUID) bool {
	return (len(w.queue) == 0 || compareIDs(w.queue[0].Newest, id) < 0) && (w.done || compareIDs(w.rest.to, id) <= 0)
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
	rows := w.s.query(ctx, `
		WITH passed AS MATERIALIZED (
			SELECT `+scopeColumns+` FROM {schema}.records WHERE `+p.all(w.rest.conditions()...)+` ORDER BY record_id DESC LIMIT `+p.add(size)+`)
		SELECT scope, max(record_id::text COLLATE "C")::uuid, (SELECT record_id FROM passed OFFSET `+p.add(size-1)+`)
		FROM (`+scopesOfPassed+`) s GROUP BY 1`, p)
	var (
		leads []lead
		l     lead
		last  uuid.NullUUID
	)
	_, err := pgx.ForEachRow(rows, []any{&l.Scope, &l.Newest, &last}, func() error {
		if !w.seen[l.Scope] {
			w.seen[l.Scope], leads = true, append(leads, l)
		}
		return nil
	})
	if err == nil && w.clue != nil && len(leads) > 0 {
		leads, err = w.rank(ctx, scopeNames(leads), w.clue)
	}
	w.enqueue(leads)
	w.walked, w.found = w.walked+size, w.found+len(leads)
	w.rest.to, w.done = last.UUID, !last.Valid
	return err
}

// probe ends the walk by queueing the scopes of all the clues, if that is less work than to walk reach records.
func (w *walk) probe(ctx context.Context, wanted, reach int) error {
	if w.clue.scan > 0 && w.nextProbe == 0 {
		// A scan waits until the walk would take as long.
		return w.s.tx.QueryRow(ctx, w.s.db.sql(`SELECT coalesce(sum(size), 0)::bigint / $1 + 1 FROM {schema}.heads`), w.clue.scan).Scan(&w.nextProbe)
	}
	limit := max(minProbe, reach/walkedPerProbe)
	w.nextProbe = max(2*reach, minProbe*walkedPerProbe)
	ids, err := w.clue.few(ctx, w.s, limit)
	if err != nil || ids == nil {
		return err
	}
	scopes, err := w.s.scopesOf(ctx, ids)
	unseen := slices.DeleteFunc(scopes, func(scope string) bool { return w.seen[scope] })
	if err != nil || len(unseen) <= wanted {
		w.only(unseen...)
		return err
	}
	w.done = true
	leads, err := w.rank(ctx, unseen, &clue{condition: condition{sql: "true"}})
	w.enqueue(leads)
	return err
}

// rank returns those of scopes that have a record in w.rest and hold c.
func (w *walk) rank(ctx context.Context, scopes []string, c *clue) ([]lead, error) {
	var p params
	meets, traces, inherits := p.all(c.condition), "NULL", "false"
	if c.inherited {
		traces, inherits = "array_agg(DISTINCT r.trace_id)", `traces && ARRAY(
			SELECT DISTINCT r.trace_id FROM (SELECT DISTINCT unnest(traces) AS id FROM ranked WHERE holds IS NOT TRUE) t,
				LATERAL (SELECT * FROM {schema}.records WHERE kind = 'context' AND trace_id = t.id OFFSET 0) r
			WHERE `+meets+`)`
	}
	return collectScoped(ctx, w.s, `
		WITH ranked AS MATERIALIZED (
			SELECT s.scope, found.* FROM {schema}.scopes() s, LATERAL (
				SELECT max(record_id::text COLLATE "C") FILTER (WHERE `+p.all(w.rest.conditions()...)+`) AS newest, bool_or(`+meets+`) AS holds, `+traces+` AS traces
				FROM `+scopeRecords+`) found
			WHERE s.scope = ANY(`+p.add(scopes)+`::text[]))
		SELECT scope, newest::uuid FROM ranked WHERE newest IS NOT NULL AND (holds OR `+inherits+`)`, p, pgx.RowToStructByPos[lead])
}

func (s *Snapshot) scopesOf(ctx context.Context, ids []uuid.UUID) ([]string, error) {
	return pgx.CollectRows(s.query(ctx, `SELECT DISTINCT scope::text FROM {schema}.scopes_of($1)`, params{ids}), pgx.RowTo[string])
}
