package ledger

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// The values of [clue.scan].
const (
	scanColumn  = 32
	scanContent = 3
)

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

// few returns the ids of the records that meet c or inherit from one that does,
// or nil if limit records or more meet it.
func (c *clue) few(ctx context.Context, s *Snapshot, limit int) ([]uuid.UUID, error) {
	var p params
	first := " FROM {schema}.records r WHERE " + p.all(c.condition) + " LIMIT " + p.add(limit)
	if c.scan == 0 {
		// Counting need not leave the index.
		n, err := pgx.CollectOneRow(s.query(ctx, "SELECT count(*) FROM (SELECT"+first+") found", p), pgx.RowTo[int])
		if err != nil || n == limit {
			return nil, err
		}
	}
	heirs := ""
	if c.inherited {
		heirs = " UNION SELECT r.record_id FROM found, LATERAL (SELECT record_id FROM {schema}.records r WHERE " + inTrace("found.trace_id") + " OFFSET 0) r WHERE found.kind = 'context'"
	}
	return pgx.CollectOneRow(s.query(ctx, `
		WITH found AS MATERIALIZED (SELECT r.record_id, r.kind, r.trace_id`+first+`)
		SELECT CASE WHEN (SELECT count(*) FROM found) < `+p.add(limit)+` THEN ARRAY(SELECT record_id FROM found`+heirs+`) END`, p), pgx.RowTo[[]uuid.UUID])
}
