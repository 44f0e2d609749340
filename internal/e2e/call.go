package e2e

import (
	"cmp"
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// A Call is a tool span in the GenAI conventions. Empty strings are left out.
type Call struct {
	Thread, Tool, ID, Arguments, Result string
	// Attributes are added as they are.
	Attributes map[string]string
	// Ids that are zero become random, and a zero start becomes now.
	Trace pcommon.TraceID
	Span  pcommon.SpanID
	Start time.Time
}

// Traces returns one request that holds the calls.
func Traces(calls ...Call) ptrace.Traces {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", "test-agent")
	spans := resource.ScopeSpans().AppendEmpty().Spans()
	for _, call := range calls {
		call.write(spans.AppendEmpty())
	}
	return traces
}

// Spans returns all spans of traces, which they still belong to.
func Spans(traces ptrace.Traces) (spans []ptrace.Span) {
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

func (c Call) write(span ptrace.Span) {
	if c.Trace.IsEmpty() {
		rand.Read(c.Trace[:])
	}
	if c.Span.IsEmpty() {
		rand.Read(c.Span[:])
	}
	start := cmp.Or(c.Start, time.Now())
	span.SetName("execute_tool " + c.Tool)
	span.SetTraceID(c.Trace)
	span.SetSpanID(c.Span)
	span.SetStartTimestamp(pcommon.NewTimestampFromTime(start))
	span.SetEndTimestamp(pcommon.NewTimestampFromTime(start.Add(time.Millisecond)))

	attributes := map[string]string{
		"gen_ai.operation.name":      "execute_tool",
		"gen_ai.conversation.id":     c.Thread,
		"gen_ai.tool.name":           c.Tool,
		"gen_ai.tool.call.id":        c.ID,
		"gen_ai.tool.call.arguments": c.Arguments,
		"gen_ai.tool.call.result":    c.Result,
	}
	maps.Copy(attributes, c.Attributes)
	for _, key := range slices.Sorted(maps.Keys(attributes)) {
		if attributes[key] != "" {
			span.Attributes().PutStr(key, attributes[key])
		}
	}
}
