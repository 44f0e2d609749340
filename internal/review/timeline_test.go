package review_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

// checks returns a timeline's own check and then its steps'.
func checks(tl *review.Timeline) string {
	words := []string{string(tl.Check) + ":"}
	for _, s := range tl.Steps {
		words = append(words, string(s.Check))
	}
	return strings.Join(words, " ")
}

func TestTimelineIsCheckedOnlyIfNothingBehindItChanged(t *testing.T) {
	l, d := storyDesk(t)
	assert.Equal(t, "unchecked: unchecked unchecked", checks(must(d.Timeline(t.Context(), "refund-4712", review.Page{}))(t)))
	d.PublicKeys = []chain.PublicKey{l.SigningKey.Public}
	loose := must(d.Calls(t.Context(), review.Filter{}, review.Page{Limit: 1}))(t).Calls[0].Trace
	restore := l.Backup(t)

	const mail = ` WHERE tool_name = 'send_email'`
	for _, c := range []struct{ name, thread, sql, want string }{
		{"nothing", "refund-4711", `SELECT`, "checked: checked checked checked checked"},
		{"nothing, no thread", loose, `SELECT`, "checked: checked"},
		{"another thread", "refund-4712", `UPDATE records SET status = 'ok'` + mail, "checked: checked checked"},
		{"a column", "refund-4711", `UPDATE records SET status = 'ok'` + mail, "failed: unchecked unchecked failed unchecked"},
		{"a column, no thread", loose, `UPDATE records SET tool_name = 'x' WHERE trace_id = '` + loose + `'`, "failed: failed"},
		{"the bytes", "refund-4711", `UPDATE records SET record = record || ' '` + mail, "failed: unchecked unchecked failed unchecked"},
		{"content", "refund-4711", `UPDATE contents SET reason = 'why not' WHERE reason = 'she paid 90'`, "failed: checked failed checked checked"},
		{"content removed", "refund-4711", `DELETE FROM contents WHERE error IS NOT NULL`, "failed: checked checked failed checked"},
		{"a call removed", "refund-4711", `DELETE FROM records` + mail, "failed: unchecked failed failed"},
		{"a call moved in", "refund-4712", `UPDATE records SET thread_id = 'refund-4712'` + mail, "failed: failed unchecked unchecked"},
		{"the context", "refund-4713", `UPDATE records SET user_id = 'someone' WHERE kind = 'context'`, "failed: unchecked"},
		{"the head", "refund-4712", `UPDATE heads SET note = replace(note, 'main', 'mein')`, "failed: failed failed"},
		{
			"a context planted from another thread", "refund-4713",
			`UPDATE records SET kind = 'context', agent = 'planted', (trace_id, started_at, duration_ns) =
				(SELECT trace_id, started_at + '1 ms', duration_ns FROM records WHERE kind = 'context')` + mail, "failed: unchecked",
		},
	} {
		l.Tamper(t, c.sql)
		tl := must(d.Timeline(t.Context(), c.thread, review.Page{}))(t)
		assert.Equal(t, c.want, checks(tl), "%s: %v", c.name, tl.Verification.Faults)
		restore()
	}

	l.Tamper(t, `CREATE OR REPLACE VIEW calls AS SELECT * FROM fold_calls() WHERE status = 'ok'`)
	assert.Equal(t, "failed: failed failed", checks(must(d.Timeline(t.Context(), "refund-4711", review.Page{}))(t)))
	l.Tamper(t, `CREATE OR REPLACE VIEW calls AS SELECT * FROM fold_calls() WHERE false`)
	assert.Equal(t, "failed:", checks(must(d.Timeline(t.Context(), "refund-4711", review.Page{}))(t)), "a hidden thread is not a missing one")
}

func TestTimelineSurvivesErasureAndRefusesAnotherKey(t *testing.T) {
	l, d := storyDesk(t)
	must(l.Erase(t.Context(), l.SigningKey, ledger.OfThread("refund-4712"), "asked to"))(t)
	d.PublicKeys = []chain.PublicKey{l.SigningKey.Public}
	tl := must(d.Timeline(t.Context(), "refund-4712", review.Page{}))(t)
	assert.Equal(t, "checked: checked checked", checks(tl))
	assert.Zero(t, tl.Steps[0].CallText)
	assert.Equal(t, ledger.Differs, tl.Steps[0].Binding)
	assert.EqualValues(t, 5, tl.Verification.Erased)
	r := must(d.Record(t.Context(), tl.Steps[0].ID.String()))(t)
	assert.True(t, r.Missing)
	assert.Equal(t, review.Checked, r.Check)

	_, err := d.Timeline(t.Context(), "nowhere", review.Page{})
	assert.ErrorIs(t, err, review.ErrNotFound)

	other, _ := ledgertest.SigningKey(t)
	d.PublicKeys = []chain.PublicKey{other.Public}
	assert.Equal(t, "failed: failed failed", checks(must(d.Timeline(t.Context(), "refund-4712", review.Page{}))(t)))
}

func TestTimelineAndTrailFollowExecutionOrder(t *testing.T) {
	l, d := newDesk(t)
	th := reviewtest.NewThread(t, l.Key, record.Record{Thread: "t", Start: reviewtest.Day})
	th.Pace = time.Microsecond
	for n := 1; n <= 7; n++ {
		th.Base.Findings = map[int][]string{2: {"f"}, 5: {"g", "f"}}[n]
		th.Call(reviewtest.Action{Tool: fmt.Sprint("tool", n)})
	}
	l.Append(t, th.Items[4:]...)
	l.Append(t, th.Items[:4]...)

	var got []string
	for page := (review.Page{Limit: 3}); len(got) == 0 || page.Cursor != ""; {
		tl := must(d.Timeline(t.Context(), "t", page))(t)
		require.Equal(t, 7, tl.Total)
		for _, s := range tl.Steps {
			got = append(got, fmt.Sprint(s.Tool, " step ", *s.Step))
			assert.Equal(t, page.Cursor, review.CursorAt(s.Position, 3))
		}
		page.Cursor = tl.Next
	}
	assert.Equal(t, []string{"tool1 step 4", "tool2 step 5", "tool3 step 6", "tool4 step 7", "tool5 step 1", "tool6 step 2", "tool7 step 3"}, got)

	got = nil
	for _, e := range must(d.Trace(t.Context(), "f", review.Page{}))(t).Calls {
		got = append(got, fmt.Sprint(e.Tool, " ", e.Supports))
	}
	assert.Equal(t, []string{"tool5 true", "tool4 false", "tool3 false", "tool2 true", "tool1 false"}, got)
	first := must(d.Trace(t.Context(), "f", review.Page{Limit: 3}))(t)
	assert.Len(t, must(d.Trace(t.Context(), "f", review.Page{Cursor: first.Next}))(t).Calls, 2)
}

// A thread that takes a trace's id for its name must not hide the calls of that trace that have no thread.
func TestTimelinePagesThroughAThreadAndATraceOfOneName(t *testing.T) {
	l, d := newDesk(t)
	loose := reviewtest.NewThread(t, l.Key, record.Record{Start: reviewtest.Day})
	for range 5 {
		loose.Call(reviewtest.Action{Tool: "loose"})
	}
	named := reviewtest.NewThread(t, l.Key, record.Record{Thread: loose.Base.Trace, Start: reviewtest.Day.Add(time.Hour)})
	named.Call(reviewtest.Action{Tool: "named", Status: record.StatusError})
	l.Append(t, append(loose.Items, named.Items...)...)

	var got []string
	for page := (review.Page{Limit: 2}); len(got) == 0 || page.Cursor != ""; {
		tl := must(d.Timeline(t.Context(), loose.Base.Trace, page))(t)
		assert.Equal(t, 6, tl.Total)
		assert.Len(t, tl.Incidents, 1)
		for _, s := range tl.Steps {
			got = append(got, fmt.Sprint(s.Tool, s.Position))
		}
		page.Cursor = tl.Next
	}
	assert.Equal(t, []string{"named1", "loose1", "loose2", "loose3", "loose4", "loose5"}, got)
}
