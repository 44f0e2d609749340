package ledger

import (
	"context"

	"github.com/google/uuid"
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

// Contexts returns the ids of the context records in some traces, which give calls their user and agent.
func (s *Snapshot) Contexts(ctx context.Context, traces []string) ([]uuid.UUID, error) {
	rows := s.query(ctx, `SELECT record_id FROM {schema}.records WHERE kind = 'context' AND trace_id = ANY($1::text[])`, params{traces})
	return pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
}
