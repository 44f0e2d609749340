package ledger

import (
	"context"
	"slices"
	"strconv"
	"time"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// A Sequence is a page of calls in execution order. One fold gives it and its incidents.
type Sequence struct {
	Calls []Call
	// Total counts the calls on all pages, unless this one is past the last.
	Total int
	// Incidents are those of all pages, oldest first.
	Incidents []Incident
}

// ScopeCalls returns some of a scope's calls.
func (s *Snapshot) ScopeCalls(ctx context.Context, scope string, offset, limit int, withText bool) (*Sequence, error) {
	return s.sequence(ctx, offset, limit, withText, inScopes(scope))
}

// CallOf returns the call of which a record is part, or nil, and that call's incidents.
func (s *Snapshot) CallOf(ctx context.Context, id uuid.UUID, withText bool) (*Call, []Incident, error) {
	scopes, err := pgx.CollectRows(s.query(ctx, `SELECT DISTINCT scope::text FROM {schema}.scopes_of(ARRAY[$1::uuid])`, params{id}), pgx.RowTo[string])
	if err != nil {
		return nil, nil, err
	}
	found, err := s.sequence(ctx, 0, 1, withText, inScopes(scopes...), condition{"? = ANY(record_ids)", id})
	if err != nil || len(found.Calls) == 0 {
		return nil, nil, err
	}
	call := &found.Calls[0]
	return call, slices.DeleteFunc(found.Incidents, func(i Incident) bool { return i.ID != call.ID }), nil
}

// A judgedCall is a row that is on the page, has incidents, or both.
type judgedCall struct {
	Call
	onPage  bool
	total   int
	at      time.Time
	types   []string
	related map[string]uuid.UUID
}

func (c *judgedCall) outputs(onPage string, withText bool) []output {
	return append(c.Call.outputs(onPage+" AND "+strconv.FormatBool(withText)),
		output{onPage + " AS on_page", &c.onPage}, output{"count(*) OVER in_order", &c.total},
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
	onPage := "row_number() OVER in_order - " + p.add(offset) + " BETWEEN 1 AND " + p.add(limit)
	sql := "SELECT * FROM (SELECT " + selectList(new(judgedCall).outputs(onPage, withText)) + " FROM {schema}.calls WHERE " + p.all(conditions...) +
		` WINDOW in_order AS (ORDER BY calls.thread_id, position ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
		ORDER BY calls.thread_id, position) c WHERE on_page OR incidents <> '{}'`
	rows, err := collectScoped(ctx, s, sql, p, func(row pgx.CollectableRow) (c judgedCall, err error) {
		err = scanOutputs(row, c.outputs(onPage, withText))
		c.shorten()
		return c, err
	})
	found := new(Sequence)
	for _, c := range rows {
		if c.onPage {
			found.Calls, found.Total = append(found.Calls, c.Call), c.total
		}
		found.Incidents = append(found.Incidents, c.incidents()...)
	}
	slices.SortFunc(found.Incidents, func(a, b Incident) int { return b.newer(a) })
	return found, err
}
