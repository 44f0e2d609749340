package e2e

import (
	"bufio"
	"encoding/json/v2"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

var callsFile = flag.String("calls", "", `send the calls in this file, one {"thread","tool","arguments","result"} a line, instead of generated ones`)

func TestGoSDKOverGRPCAndHTTP(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	collector := ledger.Collector(t)
	for thread, client := range map[string]otlptrace.Client{
		"grpc": otlptracegrpc.NewClient(otlptracegrpc.WithEndpointURL("http://" + collector.GRPC)),
		"http": otlptracehttp.NewClient(otlptracehttp.WithEndpointURL("http://" + collector.HTTP + "/v1/traces")),
	} {
		traceID := runAgent(t, client, thread)
		assert.Equal(t,
			[]string{"1 find_customer " + traceID, "2 issue_refund " + traceID},
			Column[string](t, ledger.Reader, "SELECT concat_ws(' ', step, tool_name, trace_id) FROM audit.calls WHERE thread_id = $1 ORDER BY position", thread))
	}
	for _, arguments := range Column[string](t, ledger.Reader, "SELECT arguments FROM audit.calls") {
		assert.Contains(t, arguments, "A-1001")
		assert.NotContains(t, arguments, "ada@example.com")
	}
	assert.Equal(t, []string{"audit_writer"}, Column[string](t, ledger.Writer,
		"SELECT rolname::text FROM pg_roles WHERE pg_has_role(oid, 'member') AND rolname <> current_user"))
	ledger.Verify(t)
}

// runAgent makes two tool calls under one agent span, and returns the trace id.
func runAgent(t *testing.T, client otlptrace.Client, thread string) string {
	exporter, err := otlptrace.New(t.Context(), client)
	require.NoError(t, err)
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter),
		sdktrace.WithResource(resource.NewSchemaless(attribute.String("service.name", "support"))))
	tracer := provider.Tracer("agent")
	ctx, agent := tracer.Start(t.Context(), "invoke_agent support")
	for _, tool := range []string{"find_customer", "issue_refund"} {
		_, span := tracer.Start(ctx, "execute_tool "+tool, trace.WithAttributes(
			attribute.String("gen_ai.operation.name", "execute_tool"),
			attribute.String("gen_ai.conversation.id", thread),
			attribute.String("gen_ai.tool.name", tool),
			attribute.String("gen_ai.tool.call.arguments", `{"order":"A-1001","contact":"ada@example.com"}`)))
		span.End()
	}
	agent.End()
	require.NoError(t, provider.ForceFlush(t.Context()))
	require.NoError(t, provider.Shutdown(t.Context()))
	return agent.SpanContext().TraceID().String()
}

func TestCallsSentTwiceAreStoredOnce(t *testing.T) {
	t.Parallel()
	calls := generatedCalls(600, 40)
	if *callsFile != "" {
		calls = readCalls(t, *callsFile)
	}
	ledger, backend := NewLedger(t), NewBackend(t)
	collector := ledger.Collector(t, backend.Config())
	for _, size := range []int{7, 256} {
		for batch := range slices.Chunk(calls, size) {
			require.NoError(t, collector.Send(Traces(batch...)))
		}
	}

	var want []string
	steps := map[string]int{}
	for _, call := range calls {
		steps[call.Thread]++
		want = append(want, fmt.Sprint(call.Span, " ", call.Thread, " ", call.Tool, " ", steps[call.Thread]))
	}
	assert.Equal(t, want, Column[string](t, ledger.Reader,
		"SELECT concat_ws(' ', span_id, thread_id, tool_name, step) FROM audit.records WHERE kind = 'call' ORDER BY started_at"))

	stored := Column[string](t, ledger.Reader, "SELECT concat_ws(' ', span_id, record_id, encode(record_hash, 'hex')) FROM audit.records ORDER BY started_at")
	var named []string
	for _, span := range backend.Spans() {
		require.Equal(t, 1, span.Events().Len())
		event := span.Events().At(0)
		require.Equal(t, "toolledger.audit", event.Name())
		fields := event.Attributes().AsRaw()
		named = append(named, fmt.Sprint(span.SpanID(), " ", fields["toolledger.record_id"], " ", fields["toolledger.record_hash"]))
	}
	assert.Equal(t, slices.Concat(stored, stored), named)
	t.Logf("%d calls in %d threads: %s", len(calls), len(steps), ledger.Verify(t))
}

func TestRestartContinuesTheChains(t *testing.T) {
	t.Parallel()
	for mode, overlay := range modes {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			ledger, calls := NewLedger(t), generatedCalls(90, 4)
			collector := ledger.Collector(t, overlay)
			require.NoError(t, collector.Send(Traces(calls[:30]...)))
			collector.Stop(t)
			collector.Start(t)
			require.NoError(t, collector.Send(Traces(calls[20:60]...)))
			collector.Kill()
			collector.Start(t)
			require.NoError(t, collector.Send(Traces(calls[60:]...)))
			ledger.AwaitCalls(t, 90)
			requireStepsCountUp(t, ledger)
			ledger.Verify(t)
		})
	}
}

func TestTwoCollectorsShareThreads(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	sendThroughAll(t, ledger, ledger.Collector(t), ledger.Collector(t))
}

// sendThroughAll has the collectors write to the same threads at once, half of the calls through each of them.
func sendThroughAll(t *testing.T, ledger *Ledger, collectors ...*Collector) {
	calls := generatedCalls(400, 3)
	var senders sync.WaitGroup
	for n, collector := range collectors {
		senders.Go(func() {
			for i, batch := range slices.Collect(slices.Chunk(calls, 4)) {
				if i%2 == 0 || i/2%len(collectors) == n {
					assert.NoError(t, collector.Send(Traces(batch...)))
				}
			}
		})
	}
	senders.Wait()
	ledger.AwaitCalls(t, len(calls))
	requireStepsCountUp(t, ledger)
	ledger.Verify(t)
}

func TestTwoTiersGiveOneRecord(t *testing.T) {
	t.Parallel()
	ledger, calls := NewLedger(t), generatedCalls(10, 2)
	gateway := ledger.Collector(t)
	edge := ledger.Collector(t, fmt.Sprintf(`
exporters:
  otlp_grpc: {endpoint: %q, tls: {insecure: true}, sending_queue: {enabled: false}}
service::pipelines::traces::exporters: [otlp_grpc]`, gateway.GRPC))
	require.NoError(t, edge.Send(Traces(calls...)))
	require.Equal(t, len(calls), ledger.Calls(t))
	require.NoError(t, gateway.Send(Traces(calls...)))
	assert.Equal(t, len(calls), ledger.Calls(t))
	ledger.Verify(t)
}

// generatedCalls returns distinct calls in start order, on interleaved threads, some with personal data.
func generatedCalls(count, threads int) []Call {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := []string{`{"order":%d}`, `{"to":"user%d@example.com","cc":[]}`, `plain text, number %d`, `{"nested":"{\"n\":%d}"}`, `{"cut":%d`}
	calls := make([]Call, count)
	for i := range calls {
		calls[i] = Call{
			Thread:    fmt.Sprint("thread-", random.IntN(threads)),
			Tool:      fmt.Sprint("tool_", random.IntN(5)),
			Arguments: fmt.Sprintf(shapes[random.IntN(len(shapes))], random.IntN(3)),
			Result:    strings.Repeat("ünïcode ", random.IntN(40)),
		}
	}
	return numbered(calls)
}

// numbered fixes the calls' ids and times, so that sending them again is a retry.
func numbered(calls []Call) []Call {
	start := time.Now().Add(-time.Hour)
	for i := range calls {
		calls[i].Start = start.Add(time.Duration(i) * time.Millisecond)
		calls[i].Span = pcommon.SpanID{1, 5: byte(i >> 16), 6: byte(i >> 8), 7: byte(i)}
		calls[i].Trace = pcommon.TraceID{1, 13: byte(i >> 16), 14: byte(i >> 8), 15: byte(i)}
	}
	return calls
}

func readCalls(t *testing.T, path string) (calls []Call) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		var call Call
		require.NoError(t, json.Unmarshal(lines.Bytes(), &call, json.MatchCaseInsensitiveNames(true)))
		calls = append(calls, call)
	}
	require.NoError(t, lines.Err())
	return numbered(calls)
}
