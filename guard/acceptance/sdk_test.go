package acceptance

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/internal/e2e"
)

// nonceStem begins every nonce, so that one search finds any.
const nonceStem = "single-use-"

// A trial is one flow's spans, in one order of arrival.
type trial struct {
	flow
	// scope is the thread, or else the trace.
	scope, label string
	senders      []string
	spans        []sdktrace.ReadOnlySpan
}

// Every flow reads the same in every order of arrival, through two collectors,
// whether its spans share only a thread or only a trace.
func TestPlainAttributes(t *testing.T) {
	w := newWorld(t)
	var trials []trial
	for _, f := range slices.Concat(honestFlows, faultyFlows) {
		for _, order := range permutations(len(f.reports)) {
			trials = append(trials, w.newTrial(t, f, order, true), w.newTrial(t, f, order, false))
		}
	}
	collectors := []*e2e.Collector{w.collector, w.Collector(t, signIn, w.backend.Config())}
	for round := range 4 {
		for _, sender := range []string{"agent", "executor"} {
			var batch []sdktrace.ReadOnlySpan
			for _, trial := range trials {
				if round < len(trial.spans) && trial.senders[round] == sender {
					batch = append(batch, trial.spans[round])
				}
			}
			export(t, collectors[round%2], sender, batch...)
		}
	}

	calls := w.byScope(t, "SELECT scope || '=' || string_agg(decision || ' ' || status, ', ' ORDER BY position) FROM audit.calls GROUP BY scope")
	incidents := w.byScope(t, "SELECT scope || '=' || string_agg(type, ' ' ORDER BY type) FROM audit.incidents GROUP BY scope")
	for _, trial := range trials {
		assert.Equal(t, trial.calls+" | "+trial.incidents, calls[trial.scope]+" | "+incidents[trial.scope], trial.label)
	}

	w.checkDelegation(t)
	w.keepSecret(nonceStem)
	w.keepSecret(sha256Of(shown))
	w.keepSecret(sha256Of(other))
	w.checkNothingLeaked(t)
	w.Verify(t)
}

func (w *world) newTrial(t *testing.T, f flow, order []int, threaded bool) trial {
	// Spans under this parent share its trace.
	var parent trace.SpanContextConfig
	rand.Read(parent.TraceID[:])
	rand.Read(parent.SpanID[:])
	parent.TraceFlags = trace.FlagsSampled
	tr := trial{flow: f, scope: parent.TraceID.String(), label: fmt.Sprintf("%s: order %v, threaded %v", f.name, order, threaded)}
	begin, prefix := time.Now().Add(-time.Hour), nonceStem+rand.Text()
	if threaded {
		tr.scope, parent = "thread-"+tr.scope, trace.SpanContextConfig{}
	}
	for _, i := range order {
		r := f.reports[i]
		var attributes []attribute.KeyValue
		if threaded {
			attributes = append(attributes, attribute.String("gen_ai.conversation.id", tr.scope))
		}
		for key, value := range r.attributes {
			switch key {
			case nonce:
				value = prefix + value
			case expires:
				after, err := time.ParseDuration(value)
				require.NoError(t, err)
				value = begin.Add(after).Format(time.RFC3339Nano)
			}
			attributes = append(attributes, attribute.String(key, value))
		}
		tr.senders = append(tr.senders, r.sender)
		tr.spans = append(tr.spans, sdkSpan(t, trace.NewSpanContext(parent), r.name, begin.Add(r.at), attributes...))
	}
	return tr
}

var tracer = sdktrace.NewTracerProvider().Tracer("by hand")

func sdkSpan(t *testing.T, parent trace.SpanContext, name string, start time.Time, attributes ...attribute.KeyValue) sdktrace.ReadOnlySpan {
	_, span := tracer.Start(trace.ContextWithSpanContext(t.Context(), parent), name, trace.WithTimestamp(start), trace.WithAttributes(attributes...))
	span.End(trace.WithTimestamp(start.Add(100 * time.Millisecond)))
	return span.(sdktrace.ReadOnlySpan)
}

func export(t *testing.T, c *e2e.Collector, sender string, spans ...sdktrace.ReadOnlySpan) {
	exporter, err := otlptracehttp.New(t.Context(), otlptracehttp.WithEndpoint(c.HTTP), otlptracehttp.WithInsecure(),
		otlptracehttp.WithHeaders(map[string]string{"Authorization": authorization(sender)}), otlptracehttp.WithTimeout(time.Minute))
	require.NoError(t, err)
	require.NoError(t, exporter.ExportSpans(t.Context(), spans))
	require.NoError(t, exporter.Shutdown(t.Context()))
}

func (w *world) byScope(t *testing.T, query string) map[string]string {
	values := map[string]string{}
	for _, row := range e2e.Column[string](t, w.Reader, query) {
		scope, value, _ := strings.Cut(row, "=")
		values[scope] = value
	}
	return values
}

// checkDelegation sends a token, a URL with secrets and a label, and checks what is kept of them.
func (w *world) checkDelegation(t *testing.T) {
	encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	claims, signature, password, key := encode(`{"sub":"customer-7","exp":4102444800}`), rand.Text(), rand.Text(), rand.Text()
	for _, secret := range []string{claims, signature, password, key} {
		w.keepSecret(secret)
	}
	export(t, w.collector, "agent", sdkSpan(t, trace.SpanContext{}, "execute_tool fetch", time.Now(),
		attribute.String("gen_ai.operation.name", "execute_tool"), attribute.String(toolName, "fetch"),
		attribute.String("gen_ai.conversation.id", "delegated"), attribute.String("audit.label.status", "approved"),
		attribute.String("audit.on_behalf_of.token", encode(`{"alg":"HS256"}`)+"."+claims+"."+signature),
		attribute.String(arguments, fmt.Sprintf(`{"url":"https://user:%s@api.example/orders?page=2&token=%s"}`, password, key))))
	assert.Equal(t, []string{"unreported ok"}, w.calls(t, "delegated"))
	assert.Equal(t, []string{`{"status":"approved"}`}, w.column(t, "delegated", "labels"))
	assert.Contains(t, w.column(t, "delegated", "arguments")[0], "api.example/orders?page=2")
	assert.Contains(t, e2e.Column[string](t, w.Reader, "SELECT convert_from(record, 'UTF8') FROM audit.records WHERE thread_id = 'delegated'")[0],
		`"unverified_expires":"2100-01-01T00:00:00Z","unverified_subject":"customer-7"`)
}

func permutations(n int) [][]int {
	if n == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for _, rest := range permutations(n - 1) {
		for i := range n {
			all = append(all, slices.Insert(slices.Clone(rest), i, n-1))
		}
	}
	return all
}
