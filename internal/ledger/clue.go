package ledger

import (
	"context"
	"maps"
	"slices"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// The values of [clue.scan].
const (
	scanColumn  = 32
	scanContent = 3
)

// walkedPerRank is how many records a window can pass, for known holders, while one scope is ranked.
const walkedPerRank = 85

// A clue is a condition on a record r. Each scope that can hold an answer has a record that
// meets it, though not always one that dates the answer: an approval may be days older than its call.
type clue struct {
	condition
	// scan is zero if an index finds the records. Otherwise it is about how many records
	// can be scanned for the clue in the time that a walk takes to pass one.
	scan int
	// inherited reports that the record may be a context, which speaks for its whole trace.
	inherited bool
}

// holders returns the scopes of the records that meet c or inherit from one that does.
// It reports whether they are all, which they are if fewer than limit records meet it.
func (c *clue) holders(ctx context.Context, s *Snapshot, limit int) (scopes []string, all bool, err error) {
	var p params
	first := " FROM {schema}.records r WHERE " + p.all(c.condition) + " LIMIT " + p.add(limit)
	if c.scan == 0 {
		// Counting need not leave the index.
		n, err := pgx.CollectOneRow(s.query(ctx, "SELECT count(*) FROM (SELECT"+first+") found", p), pgx.RowTo[int])
		if err != nil || n == limit {
			return nil, false, err
		}
	}
	heirs := ""
	if c.inherited {
		heirs = " UNION ALL SELECT r.* FROM (SELECT DISTINCT trace_id FROM found WHERE kind = 'context') found, LATERAL (SELECT kind, " +
			scopeColumns + " FROM {schema}.records r WHERE " + inTrace("found.trace_id") + " OFFSET 0) r"
	}
	scopes, err = pgx.CollectOneRow(s.query(ctx, `
		WITH found AS MATERIALIZED (SELECT kind, `+scopeColumns+first+`), passed AS MATERIALIZED (TABLE found`+heirs+`)
		SELECT CASE WHEN (SELECT count(*) FROM found) < `+p.add(limit)+` THEN ARRAY(SELECT DISTINCT scope FROM (`+scopesOfPassed+`) s) END`, p), pgx.RowTo[[]string])
	return scopes, scopes != nil, err
}

// probe finds the holders, if that is less work than to walk reach records without knowing them.
func (w *walk) probe(ctx context.Context, reach int) error {
	if w.total == 0 {
		err := w.s.tx.QueryRow(ctx, w.s.db.sql(`SELECT coalesce(sum(size), 0)::bigint + 1 FROM {schema}.heads`)).Scan(&w.total)
		if err != nil || w.clue.scan > 0 {
			// A scan waits until the walk would take as long.
			w.nextProbe = w.total / max(w.clue.scan, 1)
			return err
		}
	}
	w.nextProbe = 2 * reach
	scopes, all, err := w.clue.holders(ctx, w.s, w.nextProbe)
	if all {
		w.holders = map[string]bool{}
		for _, scope := range scopes {
			if !w.seen[scope] {
				w.holders[scope] = true
			}
		}
	}
	return err
}

// holdersAreFew reports whether to rank them all is less work than to walk on to the wanted number.
func (w *walk) holdersAreFew(wanted, reach int) bool {
	if w.rest.from == uuid.Nil() {
		// They may be spread over the whole ledger.
		reach = max(reach, wanted*w.total/max(len(w.holders), 1))
	}
	return len(w.holders) <= max(wanted, reach/walkedPerRank)
}

// rankHolders ends the walk.
func (w *walk) rankHolders(ctx context.Context, wanted int) error {
	scopes := slices.Collect(maps.Keys(w.holders))
	if len(scopes) <= wanted {
		w.only(scopes...)
		return nil
	}
	w.done = true
	leads, err := w.rank(ctx, scopes, &clue{condition: always})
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
