// Package acceptance tests approvals from end to end: a real MCP client, the built
// refund server, the built collector and Postgres.
package acceptance

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const signIn = `
extensions:
  basicauth:
    htpasswd:
      inline: |
        executor:password
        agent:password
receivers:
  otlp:
    protocols:
      http: {auth: {authenticator: basicauth}}
processors:
  audit:
    sender_attribute: username
    executors: [executor]
    tools: {require_approval: [wire]}
service:
  extensions: [basicauth]
`

// A world is one ledger and collector, a trace backend and a payment API.
type world struct {
	*e2e.Ledger
	collector *e2e.Collector
	backend   *e2e.Backend
	payments  *httptest.Server
	apiKey    string
	// hung gets a value when the payment API has a request that it will never answer.
	hung chan struct{}

	mu sync.Mutex
	// paid is the cents that the payment API was asked for, by order.
	paid map[string][]int
	// secrets must be neither in the database nor at the backend.
	secrets []string
}

func newWorld(t *testing.T) *world {
	w := &world{Ledger: e2e.NewLedger(t), backend: e2e.NewBackend(t), apiKey: rand.Text(), hung: make(chan struct{}, 1), paid: map[string][]int{}}
	w.collector = w.Collector(t, signIn, w.backend.Config())
	w.payments = httptest.NewServer(http.HandlerFunc(w.pay))
	t.Cleanup(w.payments.Close)
	w.keepSecret(w.apiKey)
	return w
}

// pay is the payment API. An order's name says how it behaves.
func (w *world) pay(rw http.ResponseWriter, r *http.Request) {
	var refund struct {
		Order string `json:"order"`
		Cents int    `json:"cents"`
	}
	if json.UnmarshalRead(r.Body, &refund) != nil || r.Header.Get("Authorization") != "Bearer "+w.apiKey {
		http.Error(rw, "bad request", http.StatusBadRequest)
		return
	}
	w.mu.Lock()
	w.paid[refund.Order] = append(w.paid[refund.Order], refund.Cents)
	w.mu.Unlock()
	switch refund.Order {
	case "remote error":
		http.Error(rw, "no funds behind "+w.apiKey, http.StatusPaymentRequired)
	case "transport failure":
		panic(http.ErrAbortHandler)
	case "killed":
		w.hung <- struct{}{}
		<-r.Context().Done()
	default:
		_, _ = io.WriteString(rw, `{"id":"re_1"}`)
	}
}

func (w *world) paidFor(order string) []int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.paid[order]
}

func (w *world) keepSecret(secret string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.secrets = append(w.secrets, secret)
}

func sha256Of(arguments string) string {
	sum := record.SumOf(arguments)
	return hex.EncodeToString(sum.SHA256[:])
}

func endpoint(c *e2e.Collector, sender string) string {
	return "http://" + sender + ":password@" + c.HTTP
}

func authorization(sender string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(sender+":password"))
}

// calls returns "decision status" for each of a thread's calls, in order.
func (w *world) calls(t *testing.T, thread string) []string {
	return w.column(t, thread, "decision || ' ' || status")
}

func (w *world) column(t *testing.T, thread, expression string) []string {
	return e2e.Column[string](t, w.Reader, "SELECT coalesce(("+expression+")::text, '') FROM audit.calls WHERE thread_id = $1 ORDER BY position", thread)
}

func (w *world) incidents(t *testing.T, thread string) string {
	return strings.Join(e2e.Column[string](t, w.Reader, "SELECT type FROM audit.incidents WHERE thread_id = $1 ORDER BY type", thread), " ")
}

// checkNothingLeaked searches every table, and all that was forwarded, for the secrets.
func (w *world) checkNothingLeaked(t *testing.T) {
	forwarded := ptrace.NewTraces()
	spans := forwarded.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	for _, span := range w.backend.Spans() {
		span.CopyTo(spans.AppendEmpty())
	}
	wire, err := new(ptrace.ProtoMarshaler).MarshalTraces(forwarded)
	require.NoError(t, err)
	var rows []string
	for _, table := range e2e.Column[string](t, w.Admin, "SELECT tablename::text FROM pg_tables WHERE schemaname = 'audit'") {
		rows = append(rows, e2e.Column[string](t, w.Admin, "SELECT t::text FROM audit."+table+" t")...)
	}
	for place, text := range map[string]string{"database": strings.Join(rows, "\n"), "backend": string(wire)} {
		require.Contains(t, text, "refund", place)
		for _, secret := range w.secrets {
			// Postgres prints bytea as hex.
			assert.False(t, strings.Contains(text, secret) || strings.Contains(text, hex.EncodeToString([]byte(secret))), "%s is in the %s", secret, place)
		}
	}
	assert.NotContains(t, w.collector.Log(), w.apiKey)
}

// An agent is an MCP client that makes each round trip itself, so that a test can interfere.
type agent struct {
	*mcp.ClientSession
	world   *world
	process *exec.Cmd
}

var byHand = &mcp.ClientOptions{
	MultiRoundTrip:     &mcp.MultiRoundTripOptions{Disabled: true},
	ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) { return nil, io.EOF },
}

// refundServer starts examples/refund-server and connects to it.
func (w *world) refundServer(t *testing.T, options *mcp.ClientOptions, version string) *agent {
	cmd := exec.Command(e2e.Build(t, "examples/refund-server"), "-collector", endpoint(w.collector, "executor"), "-payments", w.payments.URL)
	cmd.Env, cmd.Stderr = append(os.Environ(), "PAYMENTS_API_KEY="+w.apiKey), os.Stderr
	a := w.connect(t, &mcp.CommandTransport{Command: cmd}, options, version)
	a.process = cmd
	return a
}

func (w *world) connect(t *testing.T, transport mcp.Transport, options *mcp.ClientOptions, version string) *agent {
	client := mcp.NewClient(&mcp.Implementation{Name: "agent"}, options)
	session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return &agent{ClientSession: session, world: w}
}

func order(thread string, cents int) string {
	return fmt.Sprintf(`{"order":%q,"cents":%d}`, thread, cents)
}

func refund(thread, arguments string) *mcp.CallToolParams {
	return &mcp.CallToolParams{
		Name: "refund", Arguments: jsontext.Value(arguments),
		Meta: mcp.Meta{"gen_ai.conversation.id": thread, "gen_ai.tool.call.id": "call_1"},
	}
}

func (a *agent) call(t *testing.T, params *mcp.CallToolParams) *mcp.CallToolResult {
	a.world.keepSecret(sha256Of(string(params.Arguments.(jsontext.Value))))
	result, err := a.CallTool(t.Context(), params)
	require.NoError(t, err)
	return result
}

// ask makes a call that needs approval, and returns it with the answer attached, ready to repeat.
func (a *agent) ask(t *testing.T, thread string, answer map[string]any) *mcp.CallToolParams {
	params := refund(thread, order(thread, 120_00))
	question := a.call(t, params)
	require.True(t, question.NeedsInput())
	_, nonce, _ := strings.Cut(question.RequestState, ":")
	a.world.keepSecret(nonce)
	params.RequestState = question.RequestState
	params.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept", Content: answer}}
	return params
}

func text(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }
