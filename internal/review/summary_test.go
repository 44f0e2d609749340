package review_test

import (
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

func TestActivity(t *testing.T) {
	_, d := storyDesk(t)
	a := must(d.Summary(t.Context(), review.Dates{Since: "2027-01-02", Until: "2027-01-02"}))(t).Activity
	require.Len(t, a.Buckets, 96)
	assert.EqualValues(t, 15*60, a.BucketSeconds)
	assert.Equal(t, review.Bucket{Start: reviewtest.Day.Add(9 * time.Hour), Calls: 4, Errors: 1, Refused: 1}, a.Buckets[36])

	for _, dates := range []review.Dates{{}, {Since: "1970-01-02"}, {Until: "9000-01-01"}, {Since: "2026-01-01", Until: "2027-02-01"}} {
		s := must(d.Summary(t.Context(), dates))(t)
		var calls int64
		for _, b := range s.Activity.Buckets {
			calls += b.Calls
		}
		assert.EqualValues(t, 8, calls, dates)
		assert.LessOrEqual(t, len(s.Activity.Buckets), 100, dates)
	}
	assert.Zero(t, must(d.Summary(t.Context(), review.Dates{Until: "2027-01-02 09:00"}))(t).Calls, "a period leaves out its end")
	assert.EqualValues(t, 1, must(d.Summary(t.Context(), review.Dates{Since: "2027-01-02 11:30"}))(t).Calls, "and takes in its start")
}

func TestHugeCountsDoNotWrap(t *testing.T) {
	l, d := newDesk(t)
	th := reviewtest.NewThread(t, l.Key, record.Record{Thread: "t", Start: reviewtest.Day, TokensIn: ledger.MaxTotal, Cost: 0.1})
	th.Pace = time.Millisecond
	for range 1100 {
		th.Call(reviewtest.Action{Tool: "t"})
	}
	l.Append(t, th.Items...)
	s := must(d.Summary(t.Context(), review.Dates{}))(t)
	assert.EqualValues(t, ledger.MaxTotal, s.TokensIn)
	assert.Equal(t, 110.0, s.Cost)
}

func TestBackdatedIncidentsAreFoundByWhenTheyWereRecorded(t *testing.T) {
	l, d := newDesk(t)
	th := reviewtest.NewThread(t, l.Key, record.Record{Thread: "t", Start: time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)})
	th.Call(reviewtest.Action{Tool: "delete", Decision: record.Deny})
	l.Append(t, th.Items...)
	find := func(f review.IncidentFilter) []review.Incident {
		return must(d.Incidents(t.Context(), f, review.Page{}))(t).Incidents
	}

	assert.Empty(t, find(review.IncidentFilter{Since: "24h"}))
	assert.Empty(t, find(review.IncidentFilter{RecordedSince: time.Now().Add(time.Minute).Format(time.RFC3339)}))
	found := find(review.IncidentFilter{RecordedSince: "24h"})
	require.Len(t, found, 1)
	assert.Equal(t, `"delete" ran although it had been refused.`, found[0].Sentence)
}

func TestEachTypeOfIncidentHasASentence(t *testing.T) {
	var types []string
	view := append(must(os.ReadFile("../ledger/schema/call_4_judge.sql"))(t), must(os.ReadFile("../ledger/schema/incidents.sql"))(t)...)
	for _, m := range regexp.MustCompile(`(?:THEN|SELECT) '([a-z_]+)'`).FindAllSubmatch(view, -1) {
		types = append(types, string(m[1]))
	}
	assert.ElementsMatch(t, types, review.IncidentTypes())
}
