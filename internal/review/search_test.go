package review_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

// tangled returns threads that make searching hard. They overlap, pause for days inside a call,
// share traces and milliseconds, lack start times, and leave their thread and user to a context.
func tangled(t *testing.T, key *record.Key) (items []record.Item) {
	random := rand.New(rand.NewPCG(8, 8))
	skewed := func(name string, n int) string { return fmt.Sprint(name, random.IntN(1+random.IntN(n))) }
	maria := reviewtest.Pseudonym(t, key, reviewtest.Customer)
	for n := range 420 {
		th := reviewtest.NewThread(t, key, record.Record{
			Thread: fmt.Sprint("t", n), User: skewed("u", 40), Agent: skewed("a", 9), Run: skewed("r", 200), Case: skewed("c", 3),
			Start: reviewtest.Day.Add(-time.Duration(random.IntN(240)) * time.Hour),
		})
		th.Pace = []time.Duration{100 * time.Microsecond, time.Second, 7 * time.Hour}[random.IntN(3)]
		if n%50 == 1 {
			th.Base.User = maria
		}
		if n%10 == 0 {
			th.Base.Trace = fmt.Sprintf("%032x", n/30+1)
		}
		if context := th.Base; n%3 > 0 {
			context.Kind, context.DurationNS = record.KindContext, int64(40*th.Pace)
			if n%7 == 0 {
				context.Thread = ""
			}
			th.Base.Parent = th.Add(context, record.Content{}).Span
			if th.Base.User, th.Base.Agent = "", ""; n%2 == 0 || n%7 == 0 {
				th.Base.Thread = ""
			}
		}
		if n%100 == 99 {
			th.Base.Start, th.Pace = time.Time{}, 0
		}
		for range 1 + random.IntN(5) {
			a := reviewtest.Action{Tool: skewed("tool", 12), Text: record.Content{Arguments: skewed(`"`, 9) + `"`}}
			if random.IntN(3) == 0 {
				a.Decision = review.Decisions[random.IntN(len(review.Decisions))]
			}
			if random.IntN(3) == 0 {
				a.Status = review.Statuses[random.IntN(len(review.Statuses))]
			}
			if a.Decision == record.Approve || a.Decision == record.Edit || a.Decision == record.Reject {
				a.Approver, a.Shown = skewed("p", 4), `"0"`
			}
			if random.IntN(40) == 0 {
				a.Text.Result = "to " + maria
			}
			if random.IntN(12) == 0 {
				a.Edit = func(r *record.Record) { r.Kind, r.Status = record.KindDecision, "" }
			}
			th.Call(a)
		}
		items = append(items, th.Items...)
	}
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// TestSearchesMatchTheWholeFold compares each search, page by page, with the views read whole.
func TestSearchesMatchTheWholeFold(t *testing.T) {
	l, d := newDesk(t)
	items := tangled(t, l.Key)
	must(l.Init(t.Context(), "second", l.SigningKey))(t)
	l.Append(t, items[:2*len(items)/3]...)
	must(l.NewWriter("second", l.SigningKey).Append(t.Context(), ledgertest.Prepare(t, items[len(items)/2:]...)))(t)

	conn := must(pgx.Connect(t.Context(), l.DSN))(t)
	defer conn.Close(t.Context())
	must(conn.Exec(t.Context(), `SET jit = off; CREATE TEMP TABLE c AS TABLE audit.calls; CREATE TEMP TABLE i AS TABLE audit.incidents`))(t)
	oracle := func(query string) []string {
		rows, _ := conn.Query(t.Context(), query)
		return must(pgx.CollectRows(rows, pgx.RowTo[string]))(t)
	}
	maria := reviewtest.Pseudonym(t, l.Key, reviewtest.Customer)
	dates := review.Dates{Since: "2026-12-26", Until: "2026-12-28T06:00:00Z"}
	const inDates = `>= '2026-12-26Z' AND started_at < '2026-12-28 06:00Z'`

	filters := map[string]review.Filter{
		"true":                          {},
		"thread_id = 't4'":              {Thread: "t4"},
		"run_id = 'r3'":                 {Run: "r3"},
		"case_id = 'c0'":                {Case: "c0"},
		"tool_name = 'tool0'":           {Tool: "tool0"},
		"tool_name = 'tool10'":          {Tool: "tool10"},
		"agent = 'a0'":                  {Agent: "a0"},
		"agent = 'a7'":                  {Agent: "a7"},
		"user_id = 'u0'":                {User: "u0"},
		"user_id = 'u25'":               {User: "u25"},
		"approver = 'p1'":               {Approver: "p1"},
		"human_involved":                {Human: new(true)},
		"NOT human_involved":            {Human: new(false)},
		"started_at " + inDates:         {Dates: dates},
		"trace_id = lpad('2', 32, '0')": {Trace: "2"},

		"approver = 'p0' AND started_at " + inDates:                {Approver: "p0", Dates: dates},
		"agent = 'a1' AND started_at " + inDates:                   {Agent: "a1", Dates: dates},
		"tool_name = 'tool1' AND status = 'ok' AND case_id = 'c1'": {Tool: "tool1", Status: "OK", Case: "c1"},
		"user_id = '" + maria + "' OR result = 'to " + maria + "'": {Subject: strings.ToUpper(reviewtest.Customer)},
	}
	for _, decision := range review.Decisions {
		filters["decision = '"+string(decision)+"'"] = review.Filter{Decision: string(decision)}
	}
	for _, status := range review.Statuses {
		filters["status = '"+string(status)+"'"] = review.Filter{Status: string(status)}
	}
	for where, filter := range filters {
		want := oracle(`SELECT record_id::text FROM c WHERE ` + where + ` ORDER BY c.record_id DESC`)
		require.NotEmpty(t, want, where)
		assert.Equal(t, want, allCalls(t, d, filter, len(want)/3+1), where)
	}
	for _, filter := range []review.Filter{{Tool: "none"}, {Agent: "none"}, {Thread: "none"}, {Subject: "nobody@example.com"}, {Since: "2030-01-01"}} {
		assert.Empty(t, allCalls(t, d, filter, 5))
	}

	for where, filter := range map[string]review.IncidentFilter{
		"true": {},
		"type IN ('args_mismatch', 'unfinished')":                                 {Type: "args-mismatch, unfinished"},
		"record_id IN (SELECT record_id FROM c WHERE started_at " + inDates + ")": {Dates: dates},
	} {
		want := oracle(`SELECT record_id || type FROM i WHERE ` + where + ` ORDER BY record_id DESC, type COLLATE "C" DESC`)
		require.NotEmpty(t, want, where)
		assert.Equal(t, want, allIncidents(t, d, filter, len(want)/4+1), where)
	}
	var totals []string
	for _, total := range must(d.Incidents(t.Context(), review.IncidentFilter{RecordedSince: "1h"}, review.Page{Limit: 1}))(t).Totals {
		totals = append(totals, fmt.Sprint(total.Type, " ", total.Count))
	}
	assert.ElementsMatch(t, oracle(`SELECT type || ' ' || count(*) FROM i GROUP BY type`), totals)

	// With one connection, no work can be shared.
	alone := &review.Desk{DB: ledgertest.Open(t, l.DSN+"&pool_max_conns=1")}
	for _, desk := range []*review.Desk{d, alone} {
		s := must(desk.Summary(t.Context(), review.Dates{}))(t)
		var dated int64
		for _, b := range s.Activity.Buckets {
			dated += b.Calls
		}
		assert.Equal(t, oracle(`SELECT concat_ws(' ', count(*), count(started_at), count(*) FILTER (WHERE human_involved), count(DISTINCT tool_name)) FROM c`)[0],
			fmt.Sprint(s.Calls, dated, s.Human, s.Tools.Distinct))
		assert.Equal(t, oracle(`SELECT format('{%s %s}', tool_name, count(*)) FROM c GROUP BY tool_name ORDER BY count(*) DESC, tool_name COLLATE "C" LIMIT 10`), printed(s.Tools.Top))
		assert.ElementsMatch(t, oracle(`SELECT format('{%s %s}', status, count(*)) FROM c GROUP BY status`), printed(s.Statuses))

		timeline := must(desk.Timeline(t.Context(), oracle(`SELECT min(thread_id)::text FROM i`)[0], review.Page{}))(t)
		assert.Len(t, timeline.Incidents, len(oracle(`SELECT type FROM i WHERE thread_id = (SELECT min(thread_id) FROM i)`)))
	}
	assert.ElementsMatch(t, oracle(`SELECT format('{%s %s}', decision, count(*)) FROM c WHERE approver = 'p0' AND started_at `+inDates+` GROUP BY decision`),
		printed(must(d.Approver(t.Context(), "p0", dates))(t).Decisions))
}

// A context brings its thread into view long before the walk reaches that thread's calls.
func TestFreshContextsDoNotPromoteOldCalls(t *testing.T) {
	// The walk can know the holders of few clues, and must ask each scope about many.
	for _, oldCalls := range []int{10, 300} {
		l, d := newDesk(t)
		thread := func(name, tool string, calls, daysAgo int) *reviewtest.Thread {
			th := reviewtest.NewThread(t, l.Key, record.Record{Thread: name, Start: reviewtest.Day.AddDate(0, 0, -daysAgo)})
			for range calls {
				th.Call(reviewtest.Action{Tool: tool})
			}
			return th
		}
		items := slices.Concat(thread("noise", "other", 300, 1).Items, thread("newest", "x", 1, 2).Items)
		for n := range 12 {
			th := thread(fmt.Sprint("old", n), "x", oldCalls, 5+n)
			th.Base.Kind, th.Base.Start = record.KindContext, reviewtest.Day
			th.Add(th.Base, record.Content{})
			items = append(items, th.Items...)
		}
		l.Append(t, items...)
		assert.Equal(t, "newest", must(d.Calls(t.Context(), review.Filter{Tool: "x"}, review.Page{Limit: 1}))(t).Calls[0].Thread)
	}
}

// Many threads hold the clue in their oldest record, and the call that it decided comes last, in the opposite order.
func TestOldApprovalsLeadToNewCalls(t *testing.T) {
	const threads = 400
	l, d := newDesk(t)
	var items []record.Item
	for n := range threads {
		th := reviewtest.NewThread(t, l.Key, record.Record{Thread: fmt.Sprint("t", n), Start: reviewtest.Day.AddDate(0, 0, -9).Add(time.Duration(n) * time.Minute)})
		r := th.Base
		r.Kind, r.Tool, r.CallID, r.Decision, r.Approval.Approver = record.KindDecision, "refund", "c", record.Approve, "pat"
		th.Add(r, record.Content{})
		r.Kind, r.Status, r.Decision, r.Approval.Approver = record.KindCall, record.StatusOK, "", ""
		th.Base.Start = reviewtest.Day.Add(-time.Duration(n) * time.Minute)
		th.Add(r, record.Content{})
		items = append(items, th.Items...)
	}
	l.Append(t, items...)
	for _, limit := range []int{3, 50} {
		calls := must(d.Calls(t.Context(), review.Filter{Approver: "pat"}, review.Page{Limit: limit}))(t).Calls
		require.Len(t, calls, limit)
		for n, c := range calls {
			assert.Equal(t, fmt.Sprint("t", n), c.Thread)
		}
	}
	assert.Len(t, allCalls(t, d, review.Filter{Approver: "pat"}, 70), threads)
}

// Of two server spans in one trace, the newer joins its caller's thread and the older stays behind.
func TestStraysOfOneTraceAreFoundInEachScope(t *testing.T) {
	l, d := newDesk(t)
	server := reviewtest.NewThread(t, l.Key, record.Record{Start: reviewtest.Day, Role: record.RoleServer, Flags: []record.Flag{record.FlagStray}})
	server.Pace = time.Minute
	server.Call(reviewtest.Action{Tool: "alone"})
	served := server.Call(reviewtest.Action{Tool: "called"})
	caller := reviewtest.NewThread(t, l.Key, record.Record{Thread: "t", Start: served.Start.Add(-time.Millisecond)})
	caller.Base.Kind, caller.Base.Tool, caller.Base.Status, caller.Base.DurationNS = record.KindCall, "called", record.StatusOK, int64(time.Second)
	caller.Add(caller.Base, record.Content{})
	l.Append(t, slices.Concat(server.Items, caller.Items)...)

	calls := must(d.Calls(t.Context(), review.Filter{}, review.Page{}))(t).Calls
	require.Len(t, calls, 2)
	assert.Contains(t, calls[0].Records, served.ID)
	assert.Equal(t, "alone", calls[1].Tool)
}

func allCalls(t *testing.T, d *review.Desk, f review.Filter, limit int) (ids []string) {
	for page := (review.Page{Limit: limit}); ; {
		list := must(d.Calls(t.Context(), f, page))(t)
		require.True(t, slices.IsSortedFunc(list.Calls, func(a, b review.Call) int { return b.Started.Compare(a.Started) }))
		var found []string
		for _, c := range list.Calls {
			found = append(found, c.ID.String())
		}
		slices.Sort(found)
		slices.Reverse(found)
		if ids, page.Cursor = append(ids, found...), list.Next; list.Next == "" {
			return ids
		}
		require.Len(t, list.Calls, limit)
	}
}

func allIncidents(t *testing.T, d *review.Desk, f review.IncidentFilter, limit int) (keys []string) {
	for page := (review.Page{Limit: limit}); ; {
		list := must(d.Incidents(t.Context(), f, page))(t)
		for _, i := range list.Incidents {
			keys = append(keys, i.ID.String()+i.Type)
		}
		if page.Cursor = list.Next; list.Next == "" {
			return keys
		}
	}
}

func printed(counts []review.Count) (texts []string) {
	for _, c := range counts {
		texts = append(texts, fmt.Sprint(c))
	}
	return texts
}
