package ledger

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// A Sequence is a page of calls in execution order. One fold gives it and its incidents.
type Sequence struct {
	Calls []Call
	// Total counts the calls on all pages, and More reports that this one is not the last.
	Total int
	More  bool
	// Incidents are those of all pages, oldest first.
	Incidents []Incident
}

// ScopeCalls returns the limit calls of a scope that follow the position offset.
func (s *Snapshot) ScopeCalls(ctx context.Context, scope string, offset, limit int, withText bool) (*Sequence, error) {
	return s.sequence(ctx, offset, limit, withText, inScopes(scope))
}

// CallOf returns the call of which a record is part, or nil, and that call's incidents.
func (s *Snapshot) CallOf(ctx context.Context, id uuid.UUID, withText bool) (*Call, []Incident, error) {
	scopes, err := pgx.CollectRows(s.query(ctx, `SELECT DISTINCT scope::text FROM {schema}.scopes_of(ARRAY[$1::uuid])`, params{id}), pgx.RowTo[string])
	if err != nil {
		return nil, nil, err
	}
	found, err := s.sequence(ctx, 0, math.MaxInt32, withText, inScopes(scopes...), condition{"? = ANY(record_ids)", id})
	if err != nil || len(found.Calls) == 0 {
		return nil, nil, err
	}
	call := &found.Calls[0]
	return call, slices.DeleteFunc(found.Incidents, func(i Incident) bool { return i.ID != call.ID }), nil
}

// A judgedCall is a row that is on the page, has incidents, or is its scope's first.
type judgedCall struct {
	Call
	onPage    bool
	scopeSize int
	at        time.Time
	types     []string
	related   map[string]uuid.UUID
}

func (c *judgedCall) outputs(onPage string, withText bool) []output {
	return append(c.Call.outputs(onPage+" AND "+strconv.FormatBool(withText)),
		output{onPage, &c.onPage}, output{"scope_size", &c.scopeSize},
		timeOutput("started_at, recorded_at", &c.at), output{"incidents", &c.types}, output{"related_ids", &c.related})
}

// incidents returns c's rows of the view incidents.
func (c *judgedCall) incidents() (list []Incident) {
	for _, name := range c.types {
		i := Incident{Type: name, At: c.at, ID: c.ID, Records: c.Records, Thread: c.Thread, Trace: c.Trace, Tool: c.Tool, Decision: c.Decision, Status: c.Status}
		if other, ok := c.related[name]; ok && len(i.Records) < MaxListedIDs {
			i.Records = append(slices.Clip(i.Records), other)
		}
		list = append(list, i)
	}
	return list
}

func (s *Snapshot) sequence(ctx context.Context, offset, limit int, withText bool, conditions ...condition) (*Sequence, error) {
	var p params
	onPage := "position - " + p.add(offset) + " BETWEEN 1 AND " + p.add(limit)
	sql := "SELECT " + selectList(new(judgedCall).outputs(onPage, withText)) + " FROM {schema}.calls WHERE " +
		p.all(append(conditions, condition{sql: onPage + " OR position = 1 OR incidents <> '{}'"})...) + " ORDER BY calls.thread_id, position"
	rows, err := collectScoped(ctx, s, sql, p, func(row pgx.CollectableRow) (c judgedCall, err error) {
		err = scanOutputs(row, c.outputs(onPage, withText))
		c.shorten()
		return c, err
	})
	found := new(Sequence)
	for _, c := range rows {
		if c.onPage {
			found.Calls = append(found.Calls, c.Call)
		}
		// There are two if a thread has the id of a trace for its name.
		if c.Position == 1 {
			found.Total, found.More = found.Total+c.scopeSize, found.More || c.scopeSize-offset > limit
		}
		found.Incidents = append(found.Incidents, c.incidents()...)
	}
	slices.SortFunc(found.Incidents, func(a, b Incident) int { return b.newer(a) })
	return found, err
}
