package ledger

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// beginInquiry turns JIT off because compiling the fold takes seconds.
const beginInquiry = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off; SET LOCAL search_path = pg_catalog`

// An Inquiry reads the views, and sees all logs as they were at one moment.
type Inquiry struct {
	db *DB
	tx pgx.Tx
}

// Inquire runs fn in a read-only transaction.
func (db *DB) Inquire(ctx context.Context, fn func(*Inquiry) error) error {
	err := pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{BeginQuery: beginInquiry}, func(tx pgx.Tx) error {
		return fn(&Inquiry{db, tx})
	})
	return db.explain(err, ReaderRole)
}

// joinInquiry runs fn on another connection, in an exported snapshot. If it cannot get
// one before ctx ends, it does nothing: the inquiry that it would have helped does the work.
func (db *DB) joinInquiry(ctx context.Context, snapshot string, fn func(*Inquiry) error) error {
	quoted := "'" + strings.ReplaceAll(snapshot, "'", "''") + "'"
	tx, err := db.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginInquiry + "; SET TRANSACTION SNAPSHOT " + quoted})
	if err != nil {
		return nil
	}
	defer tx.Rollback(context.WithoutCancel(ctx))
	return fn(&Inquiry{db, tx})
}

// query leaves any error for the rows to report.
func (q *Inquiry) query(ctx context.Context, sql string, p params) pgx.Rows {
	rows, _ := q.tx.Query(ctx, q.db.sql(sql), p...)
	return rows
}

// params are the values of a statement that is being put together.
type params []any

// add returns the placeholder for value.
func (p *params) add(value any) string {
	*p = append(*p, value)
	return "$" + strconv.Itoa(len(*p))
}

// A condition is SQL in which each ? stands for its one value.
type condition struct {
	sql   string
	value any
}

// all returns the conjunction of conditions.
func (p *params) all(conditions ...condition) string {
	terms := []string{"true"}
	for _, c := range conditions {
		if c.value != nil {
			c.sql = strings.ReplaceAll(c.sql, "?", p.add(c.value))
		}
		terms = append(terms, "("+c.sql+")")
	}
	return strings.Join(terms, " AND ")
}

// An output is an expression to select, and where its value goes.
type output struct {
	sql    string
	target any
}

func textOutput[T ~string](column string, target *T) output {
	return output{"coalesce(" + column + ", '')", target}
}

// timeOutput selects the zero time for NULL.
func timeOutput(column string, target *time.Time) output {
	return output{"coalesce(" + column + ", '0001-01-01Z') AT TIME ZONE 'UTC'", target}
}

func selectList(outputs []output) string {
	list := make([]string, len(outputs))
	for i, o := range outputs {
		list[i] = o.sql
	}
	return strings.Join(list, ", ")
}

func scanOutputs(row pgx.CollectableRow, outputs []output) error {
	targets := make([]any, len(outputs))
	for i, o := range outputs {
		targets[i] = o.target
	}
	return row.Scan(targets...)
}

