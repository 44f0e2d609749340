package e2e

import (
	"crypto/rand"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

const argumentsKey = "gen_ai.tool.call.arguments"

var idKeys = []string{
	"gen_ai.conversation.id", "gen_ai.tool.name", "gen_ai.tool.call.id", "gen_ai.agent.name", "user.id", "error.type",
	"audit.action.id", "audit.run.id", "audit.case.id", "audit.finding.ids", "audit.approver.id", "audit.approval.channel",
}

func put(value string, keys ...string) func(ptrace.Span) {
	return func(span ptrace.Span) {
		for _, key := range keys {
			span.Attributes().PutStr(key, value)
		}
	}
}

func times(start, end pcommon.Timestamp) func(ptrace.Span) {
	return func(span ptrace.Span) {
		span.SetStartTimestamp(start)
		span.SetEndTimestamp(end)
	}
}

// incompressible text defeats the compression that would hide an oversized index entry.
func incompressible(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(strings.ToLower(rand.Text()[:6]) + " ")
	}
	return text.String()
}

var hostileSpans = []struct {
	name string
	flag record.Flag
	edit func(ptrace.Span)
}{
	{"NUL in ids", record.FlagInvalidText, put("a\x00b", idKeys...)},
	{"NUL in content", record.FlagInvalidText, put("a\x00b", argumentsKey, "gen_ai.tool.call.result")},
	{"invalid UTF-8 in ids", record.FlagInvalidText, put("a\xff\xc3", idKeys...)},
	{"invalid UTF-8 in content", record.FlagInvalidText, put("{\"a\":\"\xed\xa0\x80\"}", argumentsKey)},
	{"20 KB ids", record.FlagIDTruncated, put(incompressible(20<<10), idKeys...)},
	{"ids cut inside a character", record.FlagIDTruncated, put(strings.Repeat("€", 7000), idKeys...)},
	{"3 MB of arguments", record.FlagContentTruncated, put(incompressible(3<<20), argumentsKey)},
	{"50,000 levels of JSON", record.FlagTooDeep, put(strings.Repeat("[", 50000)+strings.Repeat("]", 50000), argumentsKey)},
	{"zero times", record.FlagInvalidTime, times(0, 0)},
	{"the last times", record.FlagInvalidTime, times(math.MaxUint64-1, math.MaxUint64)},
	{"an end before the start", record.FlagInvalidTime, times(1798904430e9, 1698904430e9)},
	{"unknown audit values", record.FlagInvalidValue, put("perhaps", "audit.decision", "audit.status", "audit.step", "audit.approval.expires_at")},
	{"absurd numbers", record.FlagInvalidValue, func(span ptrace.Span) {
		span.Attributes().PutInt("audit.step", math.MinInt64)
		span.Attributes().PutInt("gen_ai.usage.input_tokens", math.MaxInt64)
		span.Attributes().PutDouble("audit.cost", math.NaN())
	}},
	{"JSON that jsonb refuses", "", put(`{"a":"\u0000\ud800","a":1e999999}`, argumentsKey)},
	{"no trace id or thread", "", func(span ptrace.Span) {
		span.SetTraceID(pcommon.TraceID{})
		span.Attributes().Remove("gen_ai.conversation.id")
	}},
}

func TestHostileSpansAreStoredBoundedAndFlagged(t *testing.T) {
	t.Parallel()
	for mode, overlay := range modes {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			ledger := NewLedger(t)
			collector := ledger.Collector(t, overlay)
			traces := Traces(generatedCalls(len(hostileSpans)+1, 1)...)
			spans := Spans(traces)
			for i, hostile := range hostileSpans {
				hostile.edit(spans[i])
			}
			require.NoError(t, collector.Send(traces))
			ledger.AwaitCalls(t, len(spans))

			flags := func(span ptrace.Span) []record.Flag {
				return Column[record.Flag](t, ledger.Reader, "SELECT unnest(flags) FROM audit.records WHERE span_id = $1", span.SpanID().String())
			}
			for i, hostile := range hostileSpans {
				if hostile.flag != "" {
					assert.Contains(t, flags(spans[i]), hostile.flag, hostile.name)
				}
			}
			assert.Empty(t, flags(spans[len(hostileSpans)]), "the honest span beside them")
			assert.Less(t, Column[int](t, ledger.Reader, "SELECT max(octet_length(record)) FROM audit.records")[0], 16<<10)
			assert.Less(t, Column[int](t, ledger.Reader, "SELECT max(octet_length(arguments)) FROM audit.contents")[0], 3<<20)
			assert.NotEmpty(t, Column[string](t, ledger.Reader, "SELECT c::text FROM audit.calls c"))
			ledger.Verify(t)
		})
	}
}

func TestDuplicateKeysAreFlaggedAndRedacted(t *testing.T) {
	t.Parallel()
	ledger, backend := NewLedger(t), NewBackend(t)
	collector := ledger.Collector(t, backend.Config())
	attribute := func(key, value string) string {
		return fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, key, value)
	}
	attributes := strings.Join([]string{
		attribute("gen_ai.operation.name", "execute_tool"), attribute("gen_ai.tool.name", "mail"),
		attribute(argumentsKey, "to ada@example.com"), attribute(argumentsKey, "to bob@example.com"),
		attribute("toolledger.record_id", "forged"), attribute("toolledger.record_id", "forged"),
	}, ",")
	require.NoError(t, accepted(collector.Post("/v1/traces", "application/json",
		[]byte(`{"resourceSpans":[{"scopeSpans":[{"spans":[{"spanId":"0100000000000001","attributes":[`+attributes+`]}]}]}]}`))))

	assert.Contains(t, Column[record.Flag](t, ledger.Reader, "SELECT unnest(flags) FROM audit.records"), record.FlagDuplicateKeys)
	require.Len(t, backend.Spans(), 1)
	for key, value := range backend.Spans()[0].Attributes().All() {
		assert.NotRegexp(t, "(ada|bob)@example|forged", value.AsString(), key)
	}
	ledger.Verify(t)
}

func TestCopiedSealDoesNotHideAChange(t *testing.T) {
	t.Parallel()
	ledger, backend := NewLedger(t), NewBackend(t)
	collector := ledger.Collector(t, backend.Config())
	require.NoError(t, collector.Send(Traces(Call{Thread: "t", Tool: "refund", Arguments: `{"amount":10}`})))

	replay := Traces(Call{})
	backend.Spans()[0].CopyTo(Spans(replay)[0])
	require.NoError(t, collector.Send(replay))
	require.Equal(t, 1, ledger.Calls(t), "the span as it was sealed is the same record")

	put(`{"amount":10000}`, argumentsKey)(Spans(replay)[0])
	require.NoError(t, collector.Send(replay))
	assert.Equal(t, []string{`{"amount":10}`, `{"amount":10000}`}, Column[string](t, ledger.Reader, "SELECT arguments FROM audit.contents ORDER BY seq"))
	assert.Len(t, Column[string](t, ledger.Reader, "SELECT type FROM audit.incidents"), 1)
	ledger.Verify(t)
}
