package ledger

import (
	"context"
	"strconv"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// A Listing asks for the Limit newest rows whose ids are below Before, unless that is zero.
type Listing struct {
	Before uuid.UUID
	Limit  int
	// Text asks for the calls' [CallText].
	Text bool
}

func (l Listing) conditions() []condition {
	if l.Before == uuid.Nil() {
		return nil
	}
	return []condition{{"record_id < ?", l.Before}}
}

func inScopes(scopes ...string) condition { return condition{"scope = ANY(?::text[])", scopes} }

func (s *Snapshot) walkCalls(f *CallFilter, before uuid.UUID) *walk {
	w := s.walk(f.Period.ids().upTo(before), f.clue())
	if f.Thread != "" {
		return w.only(f.Thread)
	}
	return w
}

// Calls returns calls that match f, newest first.
func (s *Snapshot) Calls(ctx context.Context, f *CallFilter, l Listing) ([]Call, error) {
	return newest(ctx, s.walkCalls(f, l.Before), l.Limit, func(ctx context.Context, s *Snapshot, scopes []string) ([]Call, error) {
		return s.newestCalls(ctx, "{schema}.calls", append(f.conditions(), inScopes(scopes...)), l, nil)
	})
}

// Trail returns, newest first, the calls that name a finding and those before them in their scopes.
func (s *Snapshot) Trail(ctx context.Context, finding string, l Listing) ([]Call, error) {
	names := &clue{condition: condition{"r.finding_ids @> ARRAY[?::text]", finding}}
	w := s.walk(Period{}.ids().upTo(l.Before), names)
	return newest(ctx, w, l.Limit, func(ctx context.Context, s *Snapshot, scopes []string) ([]Call, error) {
		var p params
		ended := `(SELECT *, max(position) FILTER (WHERE ` + p.add(finding) + ` = ANY(finding_ids)) OVER (PARTITION BY scope) AS last
			FROM {schema}.calls WHERE ` + p.all(inScopes(scopes...)) + `) calls`
		return s.newestCalls(ctx, ended, []condition{{sql: "position <= last"}}, l, p)
	})
}

// newestCalls reads a page from the view, or from a subquery that has its columns.
func (s *Snapshot) newestCalls(ctx context.Context, from string, conditions []condition, l Listing, p params) ([]Call, error) {
	textIf := strconv.FormatBool(l.Text)
	sql := "SELECT " + selectList(new(Call).outputs(textIf)) + " FROM " + from +
		" WHERE " + p.all(append(conditions, l.conditions()...)...) + " ORDER BY record_id DESC LIMIT " + p.add(l.Limit)
	return collectScoped(ctx, s, sql, p, func(row pgx.CollectableRow) (c Call, err error) {
		err = scanOutputs(row, c.outputs(textIf))
		c.shorten()
		return c, err
	})
}
