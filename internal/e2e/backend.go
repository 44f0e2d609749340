package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// A Backend is a trace backend that keeps what it is sent as uncompressed OTLP/HTTP protobuf.
type Backend struct {
	URL string

	mu    sync.Mutex
	spans []ptrace.Span
}

// NewBackend starts a backend on loopback.
func NewBackend(tb testing.TB) *Backend {
	tb.Helper()
	b := &Backend{}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/logs", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /v1/traces", func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // its sender was killed
		}
		traces, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(body)
		if assert.NoError(tb, err) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.spans = append(b.spans, Spans(traces)...)
		}
	})
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	b.URL = server.URL
	return b
}

// Config is an overlay that exports traces to b beside the ledger, before the sender is answered.
func (b *Backend) Config() string {
	return fmt.Sprintf(`
exporters:
  otlp_http: {endpoint: %q, compression: none, sending_queue: {enabled: false}}
service:
  pipelines:
    traces: {exporters: [audit, otlp_http]}
`, b.URL)
}

// Spans returns the spans received so far.
func (b *Backend) Spans() []ptrace.Span {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.spans)
}
