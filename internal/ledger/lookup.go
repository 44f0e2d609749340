package ledger

import (
	"context"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// Lookup returns the rows of the records with the given ids, one for each log that holds
// them, by log and seq. It checks nothing.
func (s *Snapshot) Lookup(ctx context.Context, ids []uuid.UUID, withContent bool) ([]*Row, error) {
	columns, tables := recordLayout.names("r."), "{schema}.records r"
	if withContent {
		columns, tables = columns+", "+contentLayout.names("c."), tables+" LEFT JOIN {schema}.contents c USING (log, seq)"
	}
	rows := s.query(ctx, "SELECT r.log, "+columns+" FROM "+tables+" WHERE r.record_id = ANY($1) ORDER BY r.log, r.seq",
		params{pgx.QueryResultFormats{pgx.BinaryFormatCode}, ids})
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*Row, error) {
		values, n := row.RawValues(), 1+len(recordLayout.columns)
		r := &Row{Log: string(values[0])}
		recordLayout.decode(r, values[1:n])
		if r.HasContent = withContent && values[n] != nil; r.HasContent {
			contentLayout.decode(r, values[n:])
		}
		return r, nil
	})
}

// IDsBetween returns up to limit of the record ids from first to last.
func (s *Snapshot) IDsBetween(ctx context.Context, first, last uuid.UUID, limit int) ([]uuid.UUID, error) {
	rows := s.query(ctx, `SELECT DISTINCT record_id FROM {schema}.records WHERE record_id BETWEEN $1 AND $2 ORDER BY 1 LIMIT $3`, params{first, last, limit})
	return pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
}

// KeysInUse returns the ids of the audit keys that made a sample of each log's records, from its first to its last.
func (s *Snapshot) KeysInUse(ctx context.Context) ([]string, error) {
	return pgx.CollectRows(s.query(ctx, `
		SELECT DISTINCT r.key_id FROM {schema}.heads h, generate_series(0, 256) n, LATERAL (
			SELECT key_id FROM {schema}.records WHERE log = h.log AND seq = (h.size - 1) * n / 256 OFFSET 0) r
		WHERE r.key_id IS NOT NULL ORDER BY 1`, nil), pgx.RowTo[string])
}

// Grounds returns the ids of the records from which a scope's calls are folded,
// and of the contexts in their traces, which give them their user and agent.
func (s *Snapshot) Grounds(ctx context.Context, scope string) ([]uuid.UUID, error) {
	return collectScoped(ctx, s, `
		WITH folded AS (SELECT r.record_id, r.trace_id FROM {schema}.scopes() s, `+scopeRecords+` WHERE s.scope = $1)
		SELECT record_id FROM folded
		UNION
		SELECT record_id FROM {schema}.records WHERE kind = 'context' AND trace_id = ANY(ARRAY(SELECT DISTINCT trace_id FROM folded))`,
		params{scope}, pgx.RowTo[uuid.UUID])
}
