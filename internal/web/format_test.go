package web

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

func TestAnyIDSurvivesALinkAndAField(t *testing.T) {
	pieces := []string{`"`, `\`, " ", "\r", "\n", "\u202e", "\u00a0", "é", "a", "&", "#", "+", "%", "'", "`", ".."}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var id strings.Builder
		for range 1 + random.IntN(5) {
			id.WriteString(pieces[random.IntN(len(pieces))])
		}
		u, err := url.Parse(link("thread", "id", id.String()))
		require.NoError(t, err)
		q := query(u.Query())
		require.Equal(t, id.String(), q.Get("id"))
		require.Equal(t, display.Line(q.Typed("id")), q.Typed("id"))
		require.Equal(t, id.String(), query{"id": {q.Typed("id")}}.Get("id"))
	}
}

func TestCompareMarksValuesAndChangesNone(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	for _, c := range []struct{ text, other, marked string }{
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`, ``},
		{`{"a":1,"b":2}`, `{"a":1}`, `"b": 2`},
		{`{"a":"1"}`, `{"a":1}`, `"a": "1"`},
		{`{"from":{"id":1},"to":{"id":2}}`, `{"from":{"id":2},"to":{"id":1}}`, `"id": 1"id": 2`},
		{`{"id":9007199254740993}`, `{"id":9007199254740992}`, `"id": 9007199254740993`},
		{`{"a":1,"a":2.50}`, `{"a":1}`, `"a": 2.50`},
		{`{"a":[],"b":"\u0041"}`, `{"a":[1],"b":"A"}`, `"a": []`},
		{`[1,2]`, `[2,2]`, `1`},
		{`{"a":1}`, `not JSON`, ``},
		{`{"a":1} and more`, `{"a":2}`, ``},
		{`{"a":`, `{"a":2}`, ``},
		{deep, `[1]`, ``},
	} {
		var whole, marked strings.Builder
		for _, run := range compare(c.text, c.other).Runs {
			whole.WriteString(run.Text)
			if run.Marked {
				marked.WriteString(run.Text)
			}
		}
		squeeze := strings.NewReplacer(" ", "", "\n", "")
		assert.Equal(t, c.marked, marked.String())
		assert.Equal(t, squeeze.Replace(c.text), squeeze.Replace(whole.String()))
		assert.Less(t, whole.Len(), 4*len(c.text))
	}
}

func TestChart(t *testing.T) {
	for n, want := range map[int64]int64{0: 2, 1: 2, 7: 8, 39: 40, 41: 60, 92: 100, 51234: 60000} {
		assert.Equal(t, want, roundUp(n), n)
	}
	assert.Equal(t, []barPart{{"plain", 50, 50}, {"warn", 70, 30}, {"bad", 90, 10}}, stack(review.Bucket{Calls: 5, Errors: 1, Refused: 2}, 10))

	labels := func(start time.Time, seconds int64, buckets int) (labels []string) {
		a := review.Activity{BucketSeconds: seconds}
		for ; len(a.Buckets) < buckets; start = start.Add(time.Duration(seconds) * time.Second) {
			a.Buckets = append(a.Buckets, review.Bucket{Start: start})
		}
		for _, tick := range newChart(a).Ticks {
			labels = append(labels, tick.Label)
		}
		return labels
	}
	evening := time.Date(2027, 1, 1, 17, 0, 0, 0, time.UTC)
	assert.Equal(t, []string{"20:00", "2 Jan", "04:00", "08:00", "12:00"}, labels(evening, 15*minute, 97))
	assert.Equal(t, []string{"2 Jan", "3 Jan", "4 Jan"}, labels(evening, hour, 97)[:3])
	assert.Equal(t, []string{"17:00"}, labels(evening, minute, 1))
	assert.Empty(t, labels(evening, minute, 0))
	assert.NotEmpty(t, labels(evening, 100*365*day, 80))
}

func TestTraceURL(t *testing.T) {
	for _, template := range []string{
		"javascript:alert('{trace_id}')", "//example.com/{trace_id}", "http://{trace_id}.example.com/", "http://example.com/trace/", "http:///{trace_id}",
	} {
		_, err := ParseTraceURL(template)
		assert.ErrorContains(t, err, "such as", template)
	}
	grafana, err := ParseTraceURL(`https://example.com/explore?left={"query":"%7Btrace_id%7D"}&span={span_id}`)
	require.NoError(t, err)
	assert.Equal(t, `https://example.com/explore?left={"query":"0af7"}&span=b7`, grafana.fill("0af7", "b7"))
	assert.Empty(t, grafana.fill(`0a"},"x`, "b7"))
	assert.Empty(t, grafana.fill("0af7", "../"))
	assert.Empty(t, grafana.fill("", ""))
	assert.Empty(t, TraceURL{}.fill("0af7", "b7"))
}
