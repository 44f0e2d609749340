package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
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
	"github.com/toolledger/toolledger/internal/verify"
)

func TestEachFilterReachesTheQuestion(t *testing.T) {
	f := newFixture(t).withStory()
	trace := f.get(f.get("calls").link("wire_funds")).texts("code")
	for filter, want := range map[string]string{
		"thread=refund-4712":                      "wire_funds issue_refund",
		"tool=+send_email+":                       "send_email",
		"decision=deny":                           "delete_customer",
		"status=unfinished":                       "wire_funds",
		"approver=alice":                          "issue_refund",
		"human=true":                              "issue_refund issue_refund",
		"human=false&user=u-18":                   "wire_funds",
		"agent=triage":                            "lookup_order",
		"run=run-1&decision=allow":                "lookup_customer",
		"case=case-88&human=true":                 "issue_refund",
		"trace=" + firstOfLength(trace, 32):       "wire_funds issue_refund",
		"since=2027-01-02+11:15":                  "lookup_order",
		"until=2027-01-02T09:00:01Z&tool=&agent=": "lookup_customer",
	} {
		form, err := url.ParseQuery(filter)
		require.NoError(t, err)
		got := f.post("calls", form)
		assert.Equal(t, want, strings.Join(got.tools(), " "), filter)
		assert.NotRegexp(t, `=(&|$)`, got.url.RawQuery, "the address has no empty fields")
	}
}

func firstOfLength(texts []string, length int) string {
	for _, text := range texts {
		if len(text) == length {
			return text
		}
	}
	return "none"
}

func TestPagesKeepTheirFilters(t *testing.T) {
	f := newFixture(t)
	thread := reviewtest.NewThread(t, f.ledger.Key, record.Record{Thread: "long", Start: reviewtest.Day})
	var want []string
	for n := range 2*review.DefaultLimit + 5 {
		thread.Call(reviewtest.Action{Tool: fmt.Sprint("tool_", n)})
		want = append([]string{fmt.Sprint("tool_", n)}, want...)
	}
	f.ledger.Append(t, append(thread.Items, ledgertest.Calls(t, 0, 9)...)...)

	var got []string
	var last *response
	for link := "calls?thread=long"; link != ""; link = last.link("Next page") {
		last = f.get(link)
		got = append(got, last.tools()...)
	}
	assert.Equal(t, want, got)
	assert.Equal(t, "calls?thread=long", last.link("First page"))

	// A call's link leads to the page of its timeline that holds it.
	step := f.get("calls?tool=tool_50").link("long")
	assert.True(t, strings.HasSuffix(step, "#call-51"), step)
	timeline := f.get(step)
	assert.Contains(t, timeline.body, `id="call-51"`)
	assert.Equal(t, []string{"tool_100", "tool_101", "tool_102", "tool_103", "tool_104"}, f.get(timeline.link("Next page")).texts("h2"))
}

func TestAPersonStaysOutOfAddresses(t *testing.T) {
	f := newFixture(t).withStory()
	for _, got := range []*response{
		f.post("calls", url.Values{"subject": {reviewtest.Customer}}),
		f.post("find", url.Values{"q": {" Maria@Example.com "}}),
	} {
		assert.Equal(t, []string{"send_email", "lookup_customer"}, got.tools())
		assert.Equal(t, got.tools(), f.get("calls?"+got.url.RawQuery).tools(), "the address keeps the search")
		assert.NotRegexp(t, "(?i)maria", got.url.String()+got.texts("title")[0])
		for _, a := range got.all("a") {
			assert.NotRegexp(t, "(?i)maria", attribute(a, "href"))
		}
	}
	assert.Contains(t, f.get("calls?subject=from-an-earlier-run").says(http.StatusBadRequest), "Enter the person again")
	nobody := f.post("find", url.Values{"q": {"nobody@example.com"}})
	assert.Contains(t, nobody.says(http.StatusNotFound), "No call holds it")
	assert.Empty(t, nobody.url.RawQuery)
	assert.Empty(t, f.log.String())

	veil := newVeil()
	assert.Len(t, veil.cover("li@example.com"), len(veil.cover("maria.del.carmen@example.com")))
}

func TestFind(t *testing.T) {
	f := newFixture(t).withStory()
	record := f.get("calls").link("wire_funds")
	trace := firstOfLength(f.get(record).texts("code"), 32)
	for text, want := range map[string]string{
		strings.TrimPrefix(record, "record?id="): record,
		"refund-4711":                            "thread?id=refund-4711",
		trace:                                    "calls?trace=" + trace,
		"double-charge":                          "finding?id=double-charge",
		"case-88":                                "calls?case=case-88",
		"run-1":                                  "calls?run=run-1",
		"":                                       "calls",
	} {
		assert.Equal(t, f.home+want, f.post("find", url.Values{"q": {text}}).url.String())
	}
}

func TestTimelineShowsWhatWasApprovedBesideWhatRan(t *testing.T) {
	f := newFixture(t).withStory()
	altered := f.get("thread?id=refund-4712")
	assert.Equal(t, []string{"Approved", "Ran with", "Result", "Arguments"}, altered.texts("h3"))
	assert.Equal(t, []string{`"amount": 50`, `"amount": 5000`}, altered.texts("mark"))
	assert.Contains(t, altered.says(http.StatusOK), "Differs from what was approved")

	edited := f.get("thread?id=refund-4711").says(http.StatusOK)
	assert.Contains(t, edited, "edit by alice")
	assert.Contains(t, edited, "Matches the approver’s edit")
	assert.NotContains(t, edited, "Differs")

	refused := reviewtest.NewThread(t, f.ledger.Key, record.Record{Thread: "refused", Start: reviewtest.Day})
	refused.Call(reviewtest.Action{
		Tool: "wipe", Decision: record.Reject, Approver: "bob", Status: record.StatusNotExecuted, Text: record.Content{Arguments: `{"all":true}`},
	})
	f.ledger.Append(t, refused.Items...)
	assert.Equal(t, []string{"Shown for approval", "Called with"}, f.get("thread?id=refused").texts("h3"))
}

func TestARecordGivesItsReceiptAndItsTrace(t *testing.T) {
	f := newFixture(t)
	thread := reviewtest.NewThread(t, f.ledger.Key, record.Record{Thread: "t", Start: reviewtest.Day})
	r := thread.Call(reviewtest.Action{Tool: "read", Text: record.Content{Result: strings.Repeat("x", maxListing+7)}})
	f.ledger.Append(t, thread.Items...)

	page := f.get("record?id=" + r.ID.String())
	assert.Contains(t, page.says(http.StatusOK), "7 more bytes would not fit")
	assert.Equal(t, "http://localhost:16686/trace/"+r.Trace+"?uiFind="+r.Span, page.link("Open the trace"))
	receipt := f.get(page.link("Download the receipt"))
	assert.Equal(t, `attachment; filename="receipt-`+r.ID.String()+`.jsonl"`, receipt.header.Get("Content-Disposition"))
	report, err := verify.File(t.Context(), strings.NewReader(receipt.body), verify.Options{Keys: []chain.PublicKey{f.ledger.SigningKey.Public}})
	require.NoError(t, err)
	assert.Equal(t, verify.Verified, report.Verdict)
	assert.EqualValues(t, 1, report.Logs[0].Checked)
}

func TestRecordsOfTheLedgersOwn(t *testing.T) {
	for want, r := range map[string]record.Record{
		"<dd>3–5, 9</dd>":  {Kind: record.KindErasure, Erasure: &record.Erasure{Entries: [][2]int64{{3, 5}, {9, 9}}}},
		"a disk was lost":  {Kind: record.KindEpoch, Epoch: &record.Epoch{Number: 1, Reason: "a disk was lost", Checkpoint: "note"}},
		"the signed words": {Kind: record.KindKeyChange, Handover: "the signed words"},
	} {
		var page strings.Builder
		answer := &recordPage{Stored: &review.Record{Record: &r, Check: review.Checked}}
		require.NoError(t, templates()["record"].Execute(&page, view[*recordPage]{Answer: answer}))
		assert.Contains(t, page.String(), want)
	}
}

func TestTotalsLinkToWhatTheyCount(t *testing.T) {
	f := newFixture(t).withStory()
	overview := f.get("?" + storyDay)
	assert.Len(t, f.get(overview.link("8 Tool calls")).tools(), 8)
	assert.Len(t, f.get(overview.link("2 Decided by a person")).tools(), 2)
	assert.Equal(t, []string{"wire_funds", "issue_refund"}, f.get(overview.link("2027-01-02 10:00:00")).tools())
	mismatches := f.get(overview.link("1 Not as approved")).texts("li")
	require.Len(t, mismatches, 1)
	assert.Contains(t, mismatches[0], `"issue_refund" ran with other arguments`)

	summary := f.get("summary?" + storyDay)
	assert.Contains(t, summary.says(http.StatusOK), "1,200 Tokens in 80 Tokens out 0.25 Cost")
	assert.Equal(t, []string{"delete_customer"}, f.get(summary.link("not executed")).tools())
	alice := f.get(summary.link("alice"))
	assert.Equal(t, []string{"issue_refund"}, f.get(alice.link("1 Calls decided")).tools())
	assert.Regexp(t, "issue_refund .* supports the finding .* lookup_customer .* led up to it", f.get("finding?id=double-charge").says(http.StatusOK))
}

func TestAQuietLedgerOpensOnItsLastDay(t *testing.T) {
	f := newFixture(t)
	assert.Contains(t, f.get("").says(http.StatusOK), "OTEL_EXPORTER_OTLP_ENDPOINT")
	add := func(tool string, at time.Time) {
		thread := reviewtest.NewThread(t, f.ledger.Key, record.Record{Start: at})
		thread.Call(reviewtest.Action{Tool: tool})
		f.ledger.Append(t, thread.Items...)
	}
	add("old", time.Date(2020, 3, 4, 5, 0, 0, 0, time.UTC))
	assert.Contains(t, f.get("").says(http.StatusOK), "From 2020-03-04 00:00:00 to 2020-03-05 00:00:00")
	add("new", time.Now().Add(-time.Hour))
	assert.Equal(t, []string{"new"}, f.get("").tools())
	assert.Equal(t, []string{"new", "old"}, f.get(f.get("").link("All")).tools())
	assert.Equal(t, []string{"new", "old"}, f.get("?since=1971-01-01&until=9998-01-01").tools())
}

func TestADayThatIsTooSlowGivesWayToAnHour(t *testing.T) {
	f := &frame{Query: query{"type": {"epoch"}}}
	got, err := lastDay(t.Context(), f, time.Date(2020, 3, 4, 5, 30, 0, 0, time.UTC), 0, func(ctx context.Context, q query) (review.Dates, error) {
		return q.period(), ctx.Err()
	})
	require.NoError(t, err)
	assert.Equal(t, review.Dates{Since: "2020-03-04T04:30:00Z", Until: "2020-03-04"}, got)
	assert.True(t, f.Narrowed)
	assert.Equal(t, "epoch", f.Query.Get("type"))
}

func TestErrorsAndEmptyPagesSayWhatToDo(t *testing.T) {
	f := newFixture(t, withoutKeys)
	const unknown = "0199c82c-c000-7000-8000-000000000000"
	for link, want := range map[string]struct {
		status int
		text   string
	}{
		"calls":                  {200, "OTEL_EXPORTER_OTLP_ENDPOINT"},
		"calls?tool=x":           {200, "clear the filters"},
		"incidents":              {200, "Choose a longer period"},
		"summary":                {200, "Choose a longer one"},
		"approver":               {200, "Enter an approver’s id"},
		"finding":                {200, "audit.finding.ids"},
		"verification":           {200, "--public-key"},
		"calls?since=1/2/2027":   {400, "write the year first"},
		"calls?decision=maybe":   {400, "approve"},
		"calls?human=perhaps":    {400, "true or false"},
		"calls?cursor=x":         {400, "ursor"},
		"calls?tool=%00%ff":      {400, "text"},
		"record?id=x":            {400, "list of calls"},
		"receipt?id=x%0d%0a":     {400, "Open the record"},
		"receipt?id=" + unknown:  {404, "queue"},
		"record?id=" + unknown:   {404, "queue"},
		"thread?id=..":           {404, "Choose a thread"},
		"finding?id=x":           {404, "audit.finding.ids"},
		"nowhere":                {404, "overview"},
		"?since=2d&until=3d":     {400, "give the earlier time"},
		"incidents?type=unknown": {400, "args_mismatch"},
	} {
		assert.Contains(t, f.get(link).says(want.status), want.text, link)
	}
	assert.Contains(t, f.post("find", url.Values{"q": {reviewtest.Customer}}).says(http.StatusNotFound), "--key")
	assert.Empty(t, f.log.String())
}

func TestALedgerThatCannotBeReadIsNotShownAsEmpty(t *testing.T) {
	f := newFixture(t)
	f.tamper("REVOKE USAGE ON SCHEMA audit FROM " + ledger.ReaderRole)
	for _, link := range []string{"", "calls", "incidents", "summary"} {
		text := f.get(link).says(http.StatusServiceUnavailable)
		assert.Contains(t, text, "could not be read")
		assert.NotContains(t, text, "No ca")
	}
	f.post("find", url.Values{"q": {reviewtest.Customer}}).says(http.StatusServiceUnavailable)
	f.post("calls", url.Values{"subject": {reviewtest.Customer}}).says(http.StatusServiceUnavailable)
	assert.Contains(t, f.log.String(), "permission denied")
	assert.NotContains(t, f.log.String(), reviewtest.Customer)
}
