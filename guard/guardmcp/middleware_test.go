package guardmcp_test

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/guard/guardmcp"
)

// What reaches the ledger is tested in ../acceptance. These tests are about the protocol.

const secret = "the-server's-own-key"

type transfer struct {
	To int64 `json:"to,omitempty"`
}

type fixture struct {
	*mcp.ClientSession
	paid    []int64
	notices []guard.Notice
}

type setup struct {
	decision guard.Decision
	options  *guardmcp.Options
	version  string
	client   *mcp.ClientOptions
}

func connect(t *testing.T, s setup) *fixture {
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-protobuf")
	}))
	t.Cleanup(collector.Close)
	f := new(fixture)
	g, err := guard.New(guard.Config{
		Endpoint: collector.URL, Service: "test",
		Authorize: func(context.Context, guard.Call) guard.Verdict {
			return guard.Verdict{Decision: s.decision, Credential: "key"}
		},
		Credential: func(context.Context, string) (string, error) { return secret, nil },
		Notify:     func(_ context.Context, n guard.Notice) { f.notices = append(f.notices, n) },
	})
	require.NoError(t, err)

	server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "pay"}, func(_ context.Context, _ *mcp.CallToolRequest, in transfer) (*mcp.CallToolResult, transfer, error) {
		f.paid = append(f.paid, in.To)
		return nil, in, nil
	})
	raw := func(name string, handler func(key string) (*mcp.CallToolResult, error)) {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: jsontext.Value(`{"type":"object"}`)},
			func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return handler(guard.Credential(ctx))
			})
	}
	raw("leak", func(key string) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "bad key " + key}}, IsError: true}, nil
	})
	raw("leak_in_error", func(key string) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: 7, Message: "bad key " + key}
	})
	raw("leak_in_data", func(key string) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: 7, Message: "bad key", Data: []byte(`"` + key + `"`)}
	})
	raw("asks", func(string) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"more": &mcp.ElicitParams{Message: "More?"}}}, nil
	})
	server.AddReceivingMiddleware(guardmcp.Middleware(g, s.options))

	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err = server.Connect(t.Context(), serverEnd, nil)
	require.NoError(t, err)
	f.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "client"}, s.client).Connect(t.Context(), clientEnd, &mcp.ClientSessionOptions{ProtocolVersion: s.version})
	require.NoError(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// call returns the text of a tool's result.
func (f *fixture) call(t *testing.T, tool, arguments string) string {
	t.Helper()
	result, err := f.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: jsontext.Value(arguments)})
	require.NoError(t, err)
	return result.Content[0].(*mcp.TextContent).Text
}

func answering(action string, content map[string]any) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: action, Content: content}, nil
	}}
}

var (
	known     = &guardmcp.Options{User: func(*mcp.CallToolRequest) string { return "user" }}
	approving = answering("accept", map[string]any{"decision": "approve"})
)

func TestElicitation(t *testing.T) {
	for name, test := range map[string]struct {
		options *guardmcp.Options
		client  *mcp.ClientOptions
		paid    []int64
		text    string
	}{
		"approve":      {known, approving, []int64{1}, `{"to":1}`},
		"edit":         {known, answering("accept", map[string]any{"decision": "edit", "arguments": `{"to":2}`}), []int64{2}, `{"to":2}`},
		"respond":      {known, answering("accept", map[string]any{"decision": "respond", "text": "paid by hand"}), nil, "paid by hand"},
		"decline":      {known, answering("decline", nil), nil, "rejected"},
		"cancel":       {known, answering("cancel", map[string]any{"decision": "approve"}), nil, "dismissed"},
		"empty accept": {known, answering("accept", nil), nil, "not approve"},
		"no support":   {known, nil, nil, "does not support elicitation"},
		"no user":      {nil, approving, nil, "does not know who"},
	} {
		for _, version := range []string{"2025-06-18", "2025-11-25", "2026-07-28"} {
			t.Run(name+"/"+version, func(t *testing.T) {
				f := connect(t, setup{guard.Ask, test.options, version, test.client})
				assert.Contains(t, f.call(t, "pay", `{"to":1}`), test.text)
				assert.Equal(t, test.paid, f.paid)
			})
		}
	}
}

func TestAServerWithItsOwnChannelTakesNoAnswerFromTheClient(t *testing.T) {
	var answer guard.Answer
	var failure error
	f := connect(t, setup{decision: guard.Ask, client: approving, options: &guardmcp.Options{
		User: known.User,
		Ask:  func(context.Context, guard.Call, string) (guard.Answer, error) { return answer, failure },
	}})
	failure = errors.New("chat token expired")
	assert.Equal(t, "the call needs a person's approval and did not run: none came", f.call(t, "pay", `{"to":1}`))
	answer, failure = guard.Answer{Decision: guard.Approve, Approver: "manager"}, nil
	f.call(t, "pay", `{"to":2}`)
	assert.Equal(t, []int64{2}, f.paid)
	assert.Equal(t, "manager", f.notices[len(f.notices)-1].Approver)
}

func TestTheToolDecodesWhatWasRecorded(t *testing.T) {
	f := connect(t, setup{decision: guard.Allow})
	for _, arguments := range []string{`{"to":9007199254740993}`, `{"to":-9007199254740993.0}`, `{"to":1,"to":2}`} {
		assert.Contains(t, f.call(t, "pay", arguments), "the arguments were refused")
	}
	f.call(t, "pay", `{"to":9007199254740992}`)
	f.call(t, "pay", `null`)
	assert.Equal(t, []int64{9007199254740992, 0}, f.paid)
}

func TestChecks(t *testing.T) {
	f := connect(t, setup{decision: guard.Allow, options: &guardmcp.Options{
		CheckInput: func(_ context.Context, tool string, _ []byte) error {
			if tool != "pay" {
				return errors.New("only pay")
			}
			return nil
		},
		CheckOutput: func(context.Context, string, []byte) error { return errors.New("private") },
	}})
	assert.Contains(t, f.call(t, "leak", `{}`), "only pay")
	assert.Equal(t, guard.ErrOutput.Error(), f.call(t, "pay", `{"to":1}`))
}

func TestTheCredentialStaysOnTheServer(t *testing.T) {
	f := connect(t, setup{decision: guard.Allow})
	assert.Equal(t, "bad key [credential]", f.call(t, "leak", `{}`))
	for _, tool := range []string{"leak_in_error", "leak_in_data"} {
		_, err := f.CallTool(t.Context(), &mcp.CallToolParams{Name: tool})
		var wire *jsonrpc.Error
		require.ErrorAs(t, err, &wire)
		assert.EqualValues(t, 7, wire.Code)
		assert.NotContains(t, wire.Message+string(wire.Data), secret)
	}
}

func TestAnApprovedToolGetsNoFurtherInput(t *testing.T) {
	f := connect(t, setup{decision: guard.Ask, options: known, client: approving})
	assert.Contains(t, f.call(t, "asks", `{}`), "its approval would not cover")
}
