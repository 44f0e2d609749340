package ledger

import (
	"context"
	"slices"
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
		var p params
		where := p.all(slices.Concat([]condition{inScopes(scopes...)}, f.conditions(), l.conditions())...)
		return s.selectCalls(ctx, l.Text, where+" ORDER BY record_id DESC LIMIT "+p.add(l.Limit), p)
	})
}

// ScopeCalls returns some of a scope's calls in execution order, and the number of them all.
// It returns neither if offset is past the last.
func (s *Snapshot) ScopeCalls(ctx context.Context, scope string, offset, limit int, withText bool) (calls []Call, total int, err error) {
	var p params
	rest := p.all(inScopes(scope)) + " ORDER BY calls.thread_id, position OFFSET " + p.add(offset) + " LIMIT " + p.add(limit)
	calls, err = s.selectCalls(ctx, withText, rest, p, output{"count(*) OVER ()", &total})
	return calls, total, err
}

// CallOf returns the call of which a record is part, or nil.
func (s *Snapshot) CallOf(ctx context.Context, id uuid.UUID, withText bool) (*Call, error) {
	scopes, err := s.scopesOf(ctx, id)
	if err != nil {
		return nil, err
	}
	var p params
	calls, err := s.selectCalls(ctx, withText, p.all(inScopes(scopes...), condition{"? = ANY(record_ids)", id})+" LIMIT 1", p)
	if len(calls) == 0 {
		return nil, err
	}
	return &calls[0], err
}

// Trail returns, newest first, the calls that name a finding and those before them in their scopes.
func (s *Snapshot) Trail(ctx context.Context, finding string, l Listing) ([]Call, error) {
	names := &clue{condition: condition{"r.finding_ids @> ARRAY[?::text]", finding}}
	w := s.walk(Period{}.ids().upTo(l.Before), names)
	return newest(ctx, w, l.Limit, func(ctx context.Context, s *Snapshot, scopes []string) ([]Call, error) {
		var (
			p     params
			found []string
		)
		ends, err := collectScoped(ctx, s,
			`SELECT scope::text, max(position) FROM {schema}.calls WHERE scope = ANY($1::text[]) AND $2 = ANY(finding_ids) GROUP BY scope`,
			params{scopes, finding}, func(row pgx.CollectableRow) (end int64, err error) {
				found = append(found, "")
				err = row.Scan(&found[len(found)-1], &end)
				return end, err
			})
		if err != nil || found == nil {
			return nil, err
		}
		where := p.all(append(l.conditions(), inScopes(found...))...) +
			" AND position <= (" + p.add(ends) + "::bigint[])[array_position(" + p.add(found) + "::text[], scope::text)]"
		return s.selectCalls(ctx, l.Text, where+" ORDER BY record_id DESC LIMIT "+p.add(l.Limit), p)
	})
}

// selectCalls reads the view. rest follows WHERE, and extra are further values to read from each row.
func (s *Snapshot) selectCalls(ctx context.Context, withText bool, rest string, p params, extra ...output) ([]Call, error) {
	list := selectList(append(new(Call).outputs(withText), extra...))
	return collectScoped(ctx, s, "SELECT "+list+" FROM {schema}.calls WHERE "+rest, p, func(row pgx.CollectableRow) (c Call, err error) {
		err = scanOutputs(row, append(c.outputs(withText), extra...))
		c.shorten()
		return c, err
	})
}
