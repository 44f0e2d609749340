package auditprocessor

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// toolCalls returns a request of 512 distinct calls, each with about size bytes of
// content. A third of them hold an email address.
func toolCalls(size int) ptrace.Traces {
	r := rand.New(rand.NewPCG(1, 2))
	traces, first := toolCall()
	spans := traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans()
	for spans.Len() < 512 {
		first.CopyTo(spans.AppendEmpty())
	}
	for i, s := range spans.All() {
		arguments := fmt.Sprintf(`{"order_id":"W%07d"}`, r.IntN(1e7))
		if i%3 == 0 {
			arguments = fmt.Sprintf(`{"contact":"customer%d@example.com"}`, r.IntN(1e7))
		}
		items := []string{}
		for len(items) < (size-len(arguments))/64 {
			items = append(items, fmt.Sprintf(`{"item":"desk lamp %06d","price":%d.50,"state":"delivered"}`, r.IntN(1e6), 100+r.IntN(900)))
		}
		s.SetSpanID(pcommon.SpanID{1, byte(i), byte(i >> 8)})
		put(s.Attributes(), "gen_ai.tool.call.id", fmt.Sprintf("call_%x", r.Uint64()), "gen_ai.tool.name", fmt.Sprint("tool_", r.IntN(20)),
			"gen_ai.conversation.id", fmt.Sprint("thread-", r.IntN(1000)), "user.id", fmt.Sprint("u-", r.IntN(1000)),
			"gen_ai.agent.name", "support", "gen_ai.tool.type", "function",
			"gen_ai.tool.call.arguments", arguments, "gen_ai.tool.call.result", "["+strings.Join(items, ",")+"]")
	}
	return traces
}

// benchmark times p over the requests, each freshly decoded as a receiver would hand it over.
func benchmark(b *testing.B, p *tier, requests ...ptrace.Traces) {
	var wires [][]byte
	var spans, size int
	for _, request := range requests {
		wire := wireTraces(b, request)
		wires, spans, size = append(wires, []byte(wire)), spans+request.SpanCount(), size+len(wire)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		for i, wire := range wires {
			var err error
			requests[i], err = new(ptrace.ProtoUnmarshaler).UnmarshalTraces(wire)
			require.NoError(b, err)
		}
		b.StartTimer()
		for _, request := range requests {
			if _, err := p.processTraces(p.ctx, request); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*spans), "ns/span")
}

// BenchmarkCaptures sends each resource of each capture as a request, which is how they were exported.
func BenchmarkCaptures(b *testing.B) {
	var requests []ptrace.Traces
	for _, c := range readCaptures(b) {
		for _, rs := range c.traces.ResourceSpans().All() {
			requests = append(requests, ptrace.NewTraces())
			rs.MoveTo(requests[len(requests)-1].ResourceSpans().AppendEmpty())
		}
	}
	benchmark(b, newTier(b), requests...)
}

// BenchmarkAwkward grows requests in two ways at once. MB/s falls tenfold where the cost is their product.
func BenchmarkAwkward(b *testing.B) {
	events := func(s ptrace.Span, n int) {
		for i := range n {
			addEvent(s, "audit.decision", "audit.decision", "allow")
			if i%2 == 0 {
				put(s.Events().At(i).Attributes(), "gen_ai.conversation.id", strings.Repeat("own ", 70))
			}
		}
	}
	spans := func(in ptrace.Traces, n int) {
		for range n {
			firstSpan(in).CopyTo(in.ResourceSpans().At(0).ScopeSpans().At(0).Spans().AppendEmpty())
		}
	}
	for name, grow := range map[string]func(in ptrace.Traces, s ptrace.Span, n int){
		"inherited-id": func(_ ptrace.Traces, s ptrace.Span, n int) {
			put(s.Attributes(), "gen_ai.conversation.id", strings.Repeat("word ", 100*n))
			events(s, n)
		},
		"inherited-list": func(_ ptrace.Traces, s ptrace.Span, n int) {
			s.Attributes().PutEmptySlice("gen_ai.conversation.id").AppendEmpty().SetStr(strings.Repeat("word ", 100*n))
			events(s, n)
		},
		"wide-resource": func(in ptrace.Traces, _ ptrace.Span, n int) {
			for i := range 5 * n {
				in.ResourceSpans().At(0).Resource().Attributes().PutBool(fmt.Sprint("key", i), true)
			}
			spans(in, n)
		},
	} {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				in, s := toolCall()
				grow(in, s, n)
				benchmark(b, newTier(b), in)
			})
		}
	}
}

func BenchmarkToolCalls(b *testing.B) {
	for _, size := range []int{100, 1000, 100_000} {
		b.Run(fmt.Sprint(size, "B"), func(b *testing.B) { benchmark(b, newTier(b), toolCalls(size)) })
	}
	b.Run("no-content", func(b *testing.B) { benchmark(b, newTier(b, noContent), toolCalls(1000)) })
	b.Run("second-tier", func(b *testing.B) { benchmark(b, newTier(b), newTier(b).traces(toolCalls(1000))) })
}
