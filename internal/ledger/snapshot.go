package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A Snapshot is the ledger at one moment, whatever writers and erasers do meanwhile.
// It is not safe for concurrent use.
type Snapshot struct {
	db *DB
	tx pgx.Tx
}

// With search_path so set, nothing that a user defined can stand in for an operator or a type.
// With row_security off, a policy that would hide rows gives an error instead.
// Parallel workers take longer to start than a look-up takes. A kept plan may outlive a small table, so it must not scan one.
const readSettings = `SET LOCAL search_path = pg_catalog; SET LOCAL row_security = off; SET LOCAL jit = off; SET LOCAL enable_seqscan = off;
	SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`

// Read runs fn on a snapshot. It needs only audit_reader, and works on a replica.
func (db *DB) Read(ctx context.Context, fn func(*Snapshot) error) error {
	options := pgx.TxOptions{BeginQuery: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + readSettings}
	err := pgx.BeginTxFunc(ctx, db.pool, options, func(tx pgx.Tx) error { return fn(&Snapshot{db, tx}) })
	if errors.Is(err, pgx.ErrTxCommitRollback) {
		return nil // fn has dealt with a query that failed, and there was nothing to commit
	}
	return db.explain(err, ReaderRole)
}

// An Inspection compares the schema with what init installs.
type Inspection struct {
	// Differences name the tables, columns, views, functions, triggers and grants that differ.
	Differences []string
	// Readable is false if the tables have lost the shape that reading needs.
	Readable bool
	// Unmet, if not nil, says why the schema as a whole could not be compared.
	Unmet error
}

// Inspect returns [ErrNoLedger] if nothing of the ledger is there.
func (s *Snapshot) Inspect(ctx context.Context) (Inspection, error) {
	found, err := s.db.readCatalog(ctx, s.tx)
	if err != nil {
		return Inspection{}, err
	}
	if len(found) == 0 {
		return Inspection{}, fmt.Errorf("%w: check the DSN and the schema name %q", ErrNoLedger, s.db.schema)
	}
	want := s.db.wantedCatalog()
	in := Inspection{Differences: found.differences(want), Readable: found.readable(want)}
	if found["table migrations"] != want["table migrations"] {
		return in, nil
	}
	version, err := s.db.schemaVersion(ctx, s.tx)
	if err == nil && version < len(migrations) {
		err = errors.New("the ledger's schema is from an earlier release: upgrade it with `toolledger init`")
	}
	if err != nil {
		// Nothing signs the version, so it must not spare the entries their check.
		// Of the schema, only the table that holds it is the same in every release.
		in.Unmet, in.Readable = s.db.explain(err, ReaderRole), in.Readable && sqlState(err) == ""
		in.Differences = slices.DeleteFunc(in.Differences, func(d string) bool { return !strings.Contains(d, " migrations") })
	}
	return in, nil
}

// Heads returns the logs' heads, by name. A log that has rows and no head has an empty one.
func (s *Snapshot) Heads(ctx context.Context) ([]StoredHead, error) {
	// The recursion steps from one log's name to the next along the primary key.
	const names = `WITH RECURSIVE l(log) AS (
		SELECT min(log) FROM {schema}.%[1]s UNION ALL SELECT (SELECT min(log) FROM {schema}.%[1]s WHERE log > l.log) FROM l WHERE log IS NOT NULL
	) SELECT log FROM l WHERE log IS NOT NULL`
	rows, _ := s.tx.Query(ctx, s.db.sql(`
		SELECT coalesce(log, ''), coalesce(size, 0), frontier, coalesce(note, '')
		FROM {schema}.heads FULL JOIN ((`+fmt.Sprintf(names, "records")+`) UNION (`+fmt.Sprintf(names, "contents")+`)) named USING (log) ORDER BY 1`))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[StoredHead])
}

// Strays counts the rows that no reading of a log's entries would meet, though a query might.
func (s *Snapshot) Strays(ctx context.Context, log string) (n int64, err error) {
	err = s.tx.QueryRow(ctx, s.db.sql(`SELECT
		(SELECT count(*) FROM {schema}.contents WHERE log = $1 AND seq < 0) +
		(SELECT count(*) FROM {schema}.contents WHERE log = $1 AND seq >= (`+selectEnd+`)) +
		(SELECT count(*) FROM {schema}.records WHERE log = $1 AND seq < 0)`), log).Scan(&n)
	return n, err
}

// A Census is a number of rows in each table.
type Census struct{ Records, Contents int64 }

// Census counts the rows of one log, or all rows if log is "", without trusting any index.
// Reading follows the primary keys, and a superuser can add rows that those do not lead to.
func (s *Snapshot) Census(ctx context.Context, log string) (c Census, err error) {
	_, err = s.tx.Exec(ctx, `SAVEPOINT census; SET LOCAL enable_seqscan = on; SET LOCAL max_parallel_workers_per_gather = DEFAULT;
		SET LOCAL enable_indexscan = off; SET LOCAL enable_indexonlyscan = off; SET LOCAL enable_bitmapscan = off`)
	if err == nil {
		err = s.tx.QueryRow(ctx, s.db.sql(`SELECT
			(SELECT count(*) FROM {schema}.records WHERE $1::text = '' OR log = $1),
			(SELECT count(*) FROM {schema}.contents WHERE $1::text = '' OR log = $1)`), log).Scan(&c.Records, &c.Contents)
	}
	if err == nil {
		_, err = s.tx.Exec(ctx, `ROLLBACK TO census`)
	}
	return c, err
}
