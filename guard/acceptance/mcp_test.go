package acceptance

import (
	"context"
	"crypto/rand"
	"encoding/json/jsontext"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/user"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/guard/guardmcp"
	"github.com/toolledger/toolledger/internal/e2e"
)

var approval = map[string]any{"decision": "approve"}

// Each scenario has a thread, and an order, of its own name.
func TestGuardedServer(t *testing.T) {
	w := newWorld(t)
	a := w.refundServer(t, byHand, "")
	for _, scenario := range []struct {
		name      string
		play      func(t *testing.T, a *agent, thread string)
		calls     []string
		incidents string
		paid      []int
	}{
		{"audit only", auditOnly, []string{"unreported ok"}, "", nil},
		{"allow", refunding(20_00, "re_1"), []string{"allow ok"}, "", []int{20_00}},
		{"deny", refunding(20_000_00, "denied"), []string{"deny not_executed"}, "", nil},
		{"own credential", ownCredential, []string{"deny not_executed"}, "", nil},
		{"unanswered", func(t *testing.T, a *agent, thread string) { a.ask(t, thread, nil) }, []string{"pending pending"}, "", nil},
		{"approve", approve, []string{"approve ok"}, "", []int{120_00}},
		{"current client", approveBy("2026-07-28"), []string{"approve ok"}, "", []int{120_00}},
		{"earlier client", approveBy("2025-06-18"), []string{"approve ok"}, "", []int{120_00}},
		{"over HTTP", overHTTP, []string{"approve ok"}, "", nil},
		{"joined to the agent's trace", joinAgent, []string{"approve ok"}, "", []int{120_00}},
		{"edit", edit, []string{"edit ok"}, "", []int{60_00}},
		{"reject", refusing("reject"), []string{"reject not_executed"}, "", nil},
		{"respond", refusing("respond"), []string{"respond not_executed"}, "", nil},
		{"tampered", tamper, []string{"approve args_mismatch"}, "args_mismatch", nil},
		{"replay", replay, []string{"approve ok", "deny not_executed"}, "nonce_reused", []int{120_00}},
		{"two at once", replayAtOnce, []string{"approve ok", "deny not_executed"}, "nonce_reused", []int{120_00}},
		{"restart", restart, []string{"pending pending", "deny not_executed"}, "", nil},
		{"expired", expire, []string{"approve not_executed"}, "approval_expired", nil},
		{"killed", kill, []string{"allow unfinished"}, "", []int{20_00}},
		{"remote error", refunding(20_00, "no funds behind [credential]"), []string{"allow error"}, "tool_error", []int{20_00}},
		{"transport failure", refunding(20_00, "did not answer"), []string{"allow transport_error"}, "tool_error", []int{20_00}},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			scenario.play(t, a, scenario.name)
			assert.ElementsMatch(t, scenario.calls, w.calls(t, scenario.name))
			assert.Equal(t, scenario.incidents, w.incidents(t, scenario.name))
			assert.Equal(t, scenario.paid, w.paidFor(scenario.name))
			assert.NotContains(t, w.column(t, scenario.name, "source"), "self_reported")
		})
	}
	t.Run("the ledger is out of reach", func(t *testing.T) { checkOutOfReach(t, a) })
	t.Run("nothing leaked", w.checkNothingLeaked)
	t.Run("collector down", func(t *testing.T) { outage(t, a, "outage") })
	w.Verify(t)
}

// echoServer has a refund tool that only echoes, behind a Guard of the given Config.
func echoServer(t *testing.T, w *world, config guard.Config, options *guardmcp.Options) *mcp.Server {
	config.Endpoint, config.Service = endpoint(w.collector, "executor"), "in-process"
	g, err := guard.New(config)
	require.NoError(t, err)
	server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "refund"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]any) (*mcp.CallToolResult, map[string]any, error) {
		assert.Equal(t, []string{"unfinished"}, w.column(t, in["order"].(string), "status"), "the start is committed before the tool runs")
		return nil, in, nil
	})
	server.AddReceivingMiddleware(guardmcp.Middleware(g, options))
	return server
}

func inProcess(t *testing.T, w *world, config guard.Config) *agent {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err := echoServer(t, w, config, &guardmcp.Options{User: func(*mcp.CallToolRequest) string { return "user" }}).Connect(t.Context(), serverEnd, nil)
	require.NoError(t, err)
	return w.connect(t, clientEnd, byHand, "")
}

func alwaysAsk(context.Context, guard.Call) guard.Verdict { return guard.Verdict{Decision: guard.Ask} }

// overHTTP has no session between the question and the answer, and a bearer token names the approver.
func overHTTP(t *testing.T, a *agent, thread string) {
	server := echoServer(t, a.world, guard.Config{Authorize: alwaysAsk}, nil)
	token := rand.Text()
	a.world.keepSecret(token)
	handler := auth.RequireBearerToken(func(context.Context, string, *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: "approver@example.com", Expiration: time.Now().Add(time.Hour)}, nil
	}, nil)(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+token)
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	a = a.world.connect(t, &mcp.StreamableClientTransport{Endpoint: front.URL}, byHand, "")
	assert.False(t, a.call(t, a.ask(t, thread, approval)).IsError)
	assert.Equal(t, []string{"approver@example.com"}, a.world.column(t, thread, "approver"))
}

// joinAgent gives the server only a traceparent. The agent's own span has the thread and the call id.
func joinAgent(t *testing.T, a *agent, thread string) {
	ctx, span := tracer.Start(t.Context(), "execute_tool refund", trace.WithAttributes(
		attribute.String("gen_ai.operation.name", "execute_tool"), attribute.String("gen_ai.conversation.id", thread),
		attribute.String(toolName, "refund"), attribute.String(callID, "call_7"), attribute.String(arguments, order(thread, 120_00))))
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	params := refund(thread, order(thread, 120_00))
	params.Meta = mcp.Meta{"traceparent": carrier["traceparent"]}
	params.RequestState = a.call(t, params).RequestState
	params.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept", Content: approval}}
	assert.False(t, a.call(t, params).IsError)
	span.End()
	export(t, a.world.collector, "agent", span.(sdktrace.ReadOnlySpan))
	assert.Equal(t, []string{"call_7"}, a.world.column(t, thread, "tool_call_id"))
}

func auditOnly(t *testing.T, a *agent, thread string) {
	result := inProcess(t, a.world, guard.Config{}).call(t, refund(thread, order(thread, 1)))
	assert.JSONEq(t, order(thread, 1), text(result))
	assert.Equal(t, []string{order(thread, 1)}, a.world.column(t, thread, "arguments"))
}

func refunding(cents int, want string) func(*testing.T, *agent, string) {
	return func(t *testing.T, a *agent, thread string) {
		assert.Contains(t, text(a.call(t, refund(thread, order(thread, cents)))), want)
	}
}

func ownCredential(t *testing.T, a *agent, thread string) {
	key := rand.Text()
	a.world.keepSecret(key)
	result := a.call(t, refund(thread, fmt.Sprintf(`{"order":%q,"cents":1,"api_key":%q}`, thread, key)))
	assert.Contains(t, text(result), "holds its own credential")
}

func approve(t *testing.T, a *agent, thread string) {
	params := a.ask(t, thread, map[string]any{"decision": "approve", "text": "receipt checked"})
	params.Arguments = jsontext.Value(`{ "cents": 1.2e4, "order": "\u0061pprove" }`)
	assert.False(t, a.call(t, params).IsError)
	me, err := user.Current()
	require.NoError(t, err)
	assert.Equal(t, []string{me.Username + `|mcp_elicitation|per_call|receipt checked|Refund $120.00 on order "approve"|t`},
		a.world.column(t, thread, "concat_ws('|', approver, channel, basis, reason, summary, args_match)"))
}

// approveBy leaves the round trips to the SDK.
func approveBy(version string) func(*testing.T, *agent, string) {
	return func(t *testing.T, a *agent, thread string) {
		person := &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			assert.Equal(t, fmt.Sprintf("Refund $120.00 on order %q", thread), req.Params.Message)
			return &mcp.ElicitResult{Action: "accept", Content: approval}, nil
		}}
		assert.False(t, a.world.refundServer(t, person, version).call(t, refund(thread, order(thread, 120_00))).IsError)
	}
}

func edit(t *testing.T, a *agent, thread string) {
	edited := order(thread, 60_00)
	a.world.keepSecret(sha256Of(edited))
	assert.False(t, a.call(t, a.ask(t, thread, map[string]any{"decision": "edit", "arguments": edited})).IsError)
	assert.Equal(t, []string{order(thread, 120_00) + edited}, a.world.column(t, thread, "shown_arguments || arguments"))
	assert.Equal(t, []string{"true"}, a.world.column(t, thread, "approved_digest <> edited_digest AND edited_digest = arguments_digest"))
}

func refusing(decision string) func(*testing.T, *agent, string) {
	return func(t *testing.T, a *agent, thread string) {
		result := a.call(t, a.ask(t, thread, map[string]any{"decision": decision, "text": "already paid"}))
		assert.True(t, result.IsError)
		assert.Contains(t, text(result), "already paid")
		assert.Equal(t, []string{"already paid"}, a.world.column(t, thread, "reason"))
	}
}

func tamper(t *testing.T, a *agent, thread string) {
	params := a.ask(t, thread, approval)
	params.Arguments = jsontext.Value(order(thread, 9_000_00))
	assert.Contains(t, text(a.call(t, params)), guard.ErrDrift.Error())
	assert.Equal(t, []string{order(thread, 120_00) + order(thread, 9_000_00)}, a.world.column(t, thread, "shown_arguments || arguments"))
}

func replay(t *testing.T, a *agent, thread string) {
	params := a.ask(t, thread, approval)
	assert.False(t, a.call(t, params).IsError)
	assert.Equal(t, guard.ErrNonce.Error(), text(a.call(t, params)))
}

func replayAtOnce(t *testing.T, a *agent, thread string) {
	params := a.ask(t, thread, approval)
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			own := refund(thread, order(thread, 120_00))
			own.RequestState, own.InputResponses = params.RequestState, params.InputResponses
			_, err := a.CallTool(t.Context(), own)
			assert.NoError(t, err)
		})
	}
	wg.Wait()
}

func restart(t *testing.T, a *agent, thread string) {
	params := a.ask(t, thread, approval)
	assert.Equal(t, guard.ErrNonce.Error(), text(a.world.refundServer(t, byHand, "").call(t, params)))
}

// An agedStore holds one approval, whose expiry it moves to the moment of storing.
// That spares the test the shortest real wait, of 30 seconds.
type agedStore struct{ value []byte }

func (s *agedStore) Put(_ context.Context, _ string, value []byte, _ time.Time) error {
	s.value = regexp.MustCompile(`"expires":"[^"]*"`).ReplaceAll(value, fmt.Appendf(nil, `"expires":%q`, time.Now().Format(time.RFC3339Nano)))
	return nil
}

func (s *agedStore) Take(context.Context, string) ([]byte, error) { return s.value, nil }

func expire(t *testing.T, a *agent, thread string) {
	a = inProcess(t, a.world, guard.Config{Store: new(agedStore), Authorize: alwaysAsk})
	assert.Equal(t, guard.ErrExpired.Error(), text(a.call(t, a.ask(t, thread, approval))))
}

func kill(t *testing.T, a *agent, thread string) {
	victim := a.world.refundServer(t, byHand, "")
	go func() {
		<-a.world.hung
		assert.NoError(t, victim.process.Process.Kill())
	}()
	_, err := victim.CallTool(t.Context(), refund(thread, order(thread, 20_00)))
	require.Error(t, err)
}

func outage(t *testing.T, a *agent, thread string) {
	a.world.collector.Kill()
	assert.Equal(t, guard.ErrUnavailable.Error(), text(a.call(t, refund(thread, order(thread, 20_00)))))
	a.world.collector.Start(t)
	e2e.Await(t, "the refusal to be recorded", func() bool { return len(a.world.calls(t, thread)) > 0 })
	assert.Equal(t, []string{"allow not_executed"}, a.world.calls(t, thread))
	assert.Empty(t, a.world.paidFor(thread))
}

// checkOutOfReach tries what an agent can reach: the MCP server, and the OTLP port with its own password.
func checkOutOfReach(t *testing.T, a *agent) {
	w := a.world
	const snapshot = "SELECT r::text || coalesce(c::text, '') FROM audit.records r LEFT JOIN audit.contents c USING (log, seq) ORDER BY seq"
	before := e2e.Column[string](t, w.Admin, snapshot)

	tools, err := a.ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, tools.Tools, 1)
	assert.Nil(t, a.InitializeResult().Capabilities.Resources)
	assert.Nil(t, a.InitializeResult().Capabilities.Prompts)
	var seen strings.Builder
	for _, name := range []string{"refund", "list_records", "erase"} {
		params := refund("reach", order("reach", 1))
		params.Name = name
		response, err := a.call(t, params).MarshalJSON()
		require.NoError(t, err)
		seen.Write(response)
	}

	for _, method := range []string{http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		for _, path := range []string{"/", "/v1/traces", "/v1/logs", "/records"} {
			req, err := http.NewRequestWithContext(t.Context(), method, endpoint(w.collector, "agent")+path, nil)
			require.NoError(t, err)
			resp, err := http.DefaultClient.Do(req)
			require.NoError(t, err)
			_, _ = io.Copy(&seen, resp.Body)
			require.NoError(t, resp.Body.Close())
			assert.Contains(t, []int{http.StatusNotFound, http.StatusMethodNotAllowed}, resp.StatusCode)
		}
	}

	// The agent sends the executor's span again, as a success.
	for _, span := range w.backend.Spans() {
		if status, _ := span.Attributes().Get("audit.status"); status.Str() == "transport_error" {
			action, _ := span.Attributes().Get("audit.action.id")
			require.NoError(t, w.collector.Send(e2e.Traces(e2e.Call{
				Thread: "transport failure", Tool: "refund", ID: "call_1", Trace: span.TraceID(), Span: span.SpanID(),
				Attributes: map[string]string{"audit.action.id": action.Str(), "audit.status": "ok"},
			}), "Authorization", authorization("agent")))
		}
	}
	assert.Equal(t, []string{"allow transport_error"}, w.calls(t, "transport failure"))
	assert.Contains(t, w.incidents(t, "transport failure"), "contradiction")

	assert.Equal(t, before, e2e.Column[string](t, w.Admin, snapshot)[:len(before)])
	for _, id := range e2e.Column[string](t, w.Admin, "SELECT unnest(ARRAY[record_id::text, encode(record_hash, 'hex'), action_id]) FROM audit.records WHERE action_id IS NOT NULL") {
		assert.NotContains(t, seen.String(), id)
	}
}
