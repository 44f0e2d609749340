package auditprocessor

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/config/configopaque"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

const email = "maria.keller@example.com"

var (
	testKey  = configopaque.String(strings.Repeat("k", 32))
	otherKey = configopaque.String(strings.Repeat("o", 32))
	start    = time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
)

func testConfig(options ...func(*Config)) *Config {
	cfg := createDefaultConfig().(*Config)
	cfg.Key = testKey
	for _, option := range options {
		option(cfg)
	}
	return cfg
}

func noContent(c *Config) { c.Content = ContentNone }

// A tier is a processor under test.
type tier struct {
	*auditProcessor
	tb  testing.TB
	ctx context.Context
}

func newTier(tb testing.TB, options ...func(*Config)) *tier {
	p, err := newProcessor(componenttest.NewNopTelemetrySettings(), testConfig(options...))
	require.NoError(tb, err)
	return &tier{p, tb, tb.Context()}
}

// traces processes what in is after a trip over the wire.
func (t *tier) traces(in ptrace.Traces) ptrace.Traces {
	out, err := new(ptrace.ProtoUnmarshaler).UnmarshalTraces([]byte(wireTraces(t.tb, in)))
	require.NoError(t.tb, err)
	out, err = t.processTraces(t.ctx, out)
	require.NoError(t.tb, err)
	return out
}

func (t *tier) logs(in plog.Logs) plog.Logs {
	out, err := new(plog.ProtoUnmarshaler).UnmarshalLogs([]byte(wireLogs(t.tb, in)))
	require.NoError(t.tb, err)
	out, err = t.processLogs(t.ctx, out)
	require.NoError(t.tb, err)
	return out
}

// A stored is a record as the exporter would find it.
type stored struct {
	*record.Record
	Item record.Item
}

type sealable interface {
	TraceID() pcommon.TraceID
	SpanID() pcommon.SpanID
	Attributes() pcommon.Map
}

func (t *tier) records(c sealable) (records []stored) {
	seal, ok := c.Attributes().Get(record.SealAttribute)
	if !ok {
		return nil
	}
	envelope, err := t.settings.keys[:1].Open(record.Carrier{Trace: c.TraceID(), Span: c.SpanID()}, seal.Bytes().AsRaw())
	require.NoError(t.tb, err)
	for _, item := range envelope.Items {
		r, err := record.Parse(item.Record)
		require.NoError(t.tb, err)
		require.Equal(t.tb, r.Content, item.Content.Digest())
		records = append(records, stored{r, item})
	}
	return records
}

// one processes in, and returns its first span with the one record that it must carry.
func (t *tier) one(in ptrace.Traces) (ptrace.Span, stored) {
	t.tb.Helper()
	out := firstSpan(t.traces(in))
	records := t.records(out)
	require.Len(t.tb, records, 1)
	return out, records[0]
}

// toolCall returns a request with one tool span. Further attributes are keys and values in turn.
func toolCall(attributes ...string) (ptrace.Traces, ptrace.Span) {
	traces := ptrace.NewTraces()
	rs := traces.ResourceSpans().AppendEmpty()
	rs.Resource().Attributes().PutStr("service.name", "support")
	s := rs.ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	s.SetName("execute_tool refund")
	s.SetTraceID(pcommon.TraceID{1})
	s.SetSpanID(pcommon.SpanID{2})
	s.SetStartTimestamp(pcommon.NewTimestampFromTime(start))
	s.SetEndTimestamp(pcommon.NewTimestampFromTime(start.Add(time.Second)))
	put(s.Attributes(), "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", "refund",
		"gen_ai.tool.call.id", "call_1", "gen_ai.conversation.id", "thread-1",
		"gen_ai.tool.call.arguments", `{"to":"`+email+`","amount":42}`, "gen_ai.tool.call.result", "refunded")
	put(s.Attributes(), attributes...)
	return traces, s
}

// decisionLog returns a request with one log record that approves toolCall's call.
func decisionLog(attributes ...string) (plog.Logs, plog.LogRecord) {
	logs := plog.NewLogs()
	l := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
	l.SetEventName("audit.decision")
	l.SetTimestamp(pcommon.NewTimestampFromTime(start))
	put(l.Attributes(), "gen_ai.tool.call.id", "call_1", "gen_ai.conversation.id", "thread-1", "audit.decision", "approve")
	put(l.Attributes(), attributes...)
	return logs, l
}

func addEvent(s ptrace.Span, name string, attributes ...string) {
	event := s.Events().AppendEmpty()
	event.SetName(name)
	event.SetTimestamp(s.StartTimestamp())
	put(event.Attributes(), attributes...)
}

func put(m pcommon.Map, attributes ...string) {
	for i := 0; i < len(attributes); i += 2 {
		m.PutStr(attributes[i], attributes[i+1])
	}
}

// putAgain adds an entry whose key m may already hold.
func putAgain(m pcommon.Map, key string) pcommon.Value {
	m.PutEmpty("\x00")
	renameKeys(m, func(_ int, old string) string { return strings.Replace(old, "\x00", key, 1) })
	var last pcommon.Value
	for _, last = range m.All() {
		continue
	}
	return last
}

func str(m pcommon.Map, key string) string {
	if v, ok := m.Get(key); ok {
		return v.AsString()
	}
	return ""
}

func eventNames(s ptrace.Span) (names []string) {
	for _, event := range s.Events().All() {
		names = append(names, event.Name())
	}
	return names
}

func firstSpan(traces ptrace.Traces) ptrace.Span {
	return traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0)
}

func firstLog(logs plog.Logs) plog.LogRecord {
	return logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(0)
}

func wireTraces(tb testing.TB, traces ptrace.Traces) string {
	data, err := new(ptrace.ProtoMarshaler).MarshalTraces(traces)
	require.NoError(tb, err)
	return string(data)
}

func wireLogs(tb testing.TB, logs plog.Logs) string {
	data, err := new(plog.ProtoMarshaler).MarshalLogs(logs)
	require.NoError(tb, err)
	return string(data)
}

func spansOf(traces ptrace.Traces) (spans []ptrace.Span) {
	for _, rs := range traces.ResourceSpans().All() {
		for _, ss := range rs.ScopeSpans().All() {
			for _, s := range ss.Spans().All() {
				spans = append(spans, s)
			}
		}
	}
	return spans
}
