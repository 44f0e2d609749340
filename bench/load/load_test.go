package load

import (
	"encoding/json/jsontext"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// replay refreshes and decodes one request of a shape, several times.
func replay(t *testing.T, shape Shape, times int) (spans []ptrace.Span) {
	requests, err := shape.Requests(1, 1)
	require.NoError(t, err)
	sequence := Sequence{Shape: shape}
	for range times {
		sequence.Refresh(requests[0])
		traces, err := new(ptrace.ProtoUnmarshaler).UnmarshalTraces(requests[0].Body)
		require.NoError(t, err)
		for _, span := range traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().All() {
			spans = append(spans, span)
		}
	}
	return spans
}

func attribute(span ptrace.Span, key string) string {
	value, _ := span.Attributes().Get(key)
	return value.Str()
}

func TestEachReplayIsNewCallsInTheirThreads(t *testing.T) {
	spans, calls, threads := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, span := range replay(t, Shape{Batch: 50, Content: 100, Threads: 10, Length: 20}, 12) {
		spans[span.SpanID().String()] = true
		calls[attribute(span, "gen_ai.tool.call.id")] = true
		threads[attribute(span, "gen_ai.conversation.id")]++
		require.Less(t, span.StartTimestamp(), span.EndTimestamp())
	}
	assert.Len(t, spans, 600)
	assert.Len(t, calls, 600)
	assert.Len(t, threads, 30)
	for _, length := range threads {
		assert.Equal(t, 20, length)
	}
}

func TestContentIsJSONOfItsSizeAndAThirdIsSensitive(t *testing.T) {
	patterns, err := os.ReadFile("../patterns.txt")
	require.NoError(t, err)
	baseline := regexp.MustCompile("(?:" + strings.ReplaceAll(strings.TrimSpace(string(patterns)), "\n", ")|(?:") + ")")
	for _, size := range []int{100, Standard.Content} {
		const count = 150
		bytes, matches := 0, 0
		for _, span := range replay(t, Shape{Batch: count, Content: size, Threads: 1, Length: 1}, 1) {
			arguments, result := attribute(span, "gen_ai.tool.call.arguments"), attribute(span, "gen_ai.tool.call.result")
			require.True(t, jsontext.Value(arguments).IsValid(), arguments)
			require.True(t, jsontext.Value(result).IsValid(), result)
			bytes += len(arguments) + len(result)
			if baseline.MatchString(arguments + result) {
				matches++
			}
		}
		assert.InDelta(t, size, bytes/count, 10)
		assert.InDelta(t, count/3, matches, 3)
	}
}
