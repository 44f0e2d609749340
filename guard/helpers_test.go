package guard_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/toolledger/toolledger/guard"
)

// A rig is a Guard, a tool that notes its arguments, and an OTLP receiver in memory
// that can be made to fail. The tests in acceptance/ use the real collector.
type rig struct {
	*guard.Guard
	tool guard.Tool

	mu      sync.Mutex
	ran     []string
	spans   []span
	notices []guard.Notice
	// fail runs before each request is kept, and fails it by returning an error.
	fail func(*http.Request, []span) error
}

// A span is a span's attributes, with its "name", "trace", "id", "parent" and "message".
type span map[string]string

var errDown = errors.New("connection refused")

func down(*http.Request, []span) error { return errDown }

func newRig(t *testing.T, c guard.Config) *rig {
	r := new(rig)
	r.tool.Run = func(_ context.Context, arguments []byte) ([]byte, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.ran = append(r.ran, string(arguments))
		return []byte("done"), nil
	}
	c.Endpoint, c.Service, c.Client = "http://localhost:4318", "test", &http.Client{Transport: r}
	if c.Logger == nil {
		c.Logger = slog.New(slog.DiscardHandler)
	}
	if c.Notify == nil {
		c.Notify = func(_ context.Context, n guard.Notice) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.notices = append(r.notices, n)
		}
	}
	var err error
	r.Guard, err = guard.New(c)
	require.NoError(t, err)
	t.Cleanup(func() { _ = r.Shutdown(t.Context()) })
	return r
}

func (r *rig) failWith(fail func(*http.Request, []span) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fail = fail
}

func (r *rig) RoundTrip(req *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(req.Body)
	var data tracepb.TracesData
	if err := errors.Join(req.Context().Err(), proto.Unmarshal(body, &data)); err != nil {
		return nil, err
	}
	var spans []span
	for _, s := range data.ResourceSpans[0].ScopeSpans[0].Spans {
		flat := span{"name": s.Name, "trace": string(s.TraceId), "id": string(s.SpanId), "parent": string(s.ParentSpanId), "message": s.Status.GetMessage()}
		for _, kv := range s.Attributes {
			flat[kv.Key] = kv.Value.GetStringValue()
		}
		spans = append(spans, flat)
	}
	r.mu.Lock()
	fail := r.fail
	r.mu.Unlock()
	if fail != nil {
		if err := fail(req, spans); err != nil {
			return nil, err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spans = append(r.spans, spans...)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/x-protobuf"}}, Body: io.NopCloser(new(bytes.Buffer))}, nil
}

// story names each span received by its decision, "started" or its status.
func (r *rig) story() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var words []string
	for _, s := range r.spans {
		if s["name"] == "audit.decision" {
			words = append(words, s["audit.decision"])
		} else {
			words = append(words, s["audit.state"]+s["audit.status"])
		}
	}
	return strings.Join(words, " ")
}

func (r *rig) last() span { return r.spans[len(r.spans)-1] }

// hold makes a call that must come back pending.
func (r *rig) hold(t *testing.T, c guard.Call) guard.PendingError {
	t.Helper()
	_, err := r.Do(t.Context(), r.tool, c)
	var pending *guard.PendingError
	require.ErrorAs(t, err, &pending)
	return *pending
}

func always(v guard.Verdict) guard.Config {
	return guard.Config{Authorize: func(context.Context, guard.Call) guard.Verdict { return v }}
}

func asking() guard.Config { return always(guard.Verdict{Decision: guard.Ask}) }

func refund(arguments string) guard.Call {
	return guard.Call{Tool: "refund", ID: "call_1", Thread: "thread", User: "customer", Arguments: []byte(arguments)}
}

func approve(p guard.PendingError) guard.Answer {
	return guard.Answer{Nonce: p.Nonce, Decision: guard.Approve, Approver: "approver", Channel: "web"}
}
