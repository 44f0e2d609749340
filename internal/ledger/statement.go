package ledger

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// query leaves any error for the rows to report.
func (s *Snapshot) query(ctx context.Context, sql string, p params) pgx.Rows {
	rows, _ := s.tx.Query(ctx, s.db.sql(sql), p...)
	return rows
}

// collectScoped runs a statement that reads given scopes. Its plan does not depend on its values and
// takes longer to make than to run, so the connection keeps it if it can.
func collectScoped[T any](ctx context.Context, s *Snapshot, sql string, p params, scan pgx.RowToFunc[T]) ([]T, error) {
	if _, err := s.tx.Exec(ctx, `SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL enable_memoize = off`); err != nil {
		return nil, err
	}
	if keepsPlans(s.tx.Conn()) {
		p = append(params{pgx.QueryExecModeCacheStatement}, p...)
	}
	rows, err := pgx.CollectRows(s.query(ctx, sql, p), scan)
	if err == nil {
		_, err = s.tx.Exec(ctx, `SET LOCAL plan_cache_mode = DEFAULT; SET LOCAL enable_memoize = DEFAULT`)
	}
	return rows, err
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

var always = condition{sql: "true"}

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
