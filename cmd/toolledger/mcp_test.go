package main

import (
	"encoding/json/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

func connect(tb testing.TB, server *exec.Cmd) *mcp.ClientSession {
	server.Stderr = os.Stderr
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(tb.Context(), &mcp.CommandTransport{Command: server}, nil)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, session.Close(), "the server exits with status 0 when its input ends") })
	return session
}

func textOf(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }

// An assistant is a real client of `toolledger mcp`, which runs as a reader.
type assistant struct {
	*mcp.ClientSession
	t      *testing.T
	ledger *ledgertest.Ledger
	// heard is all that the server has answered.
	heard string
}

func newAssistant(t *testing.T, withKey bool) *assistant {
	l := ledgertest.New(t)
	l.Append(t, slices.Concat(reviewtest.Story(t, l.Key), reviewtest.HostileThread(t, l.Key))...)
	args := []string{"mcp", "--dsn", pgtest.Login(t, l.DSN, ledger.ReaderRole)}
	if withKey {
		path := filepath.Join(t.TempDir(), "signing.pub")
		require.NoError(t, os.WriteFile(path, []byte(l.SigningKey.Public.String()), 0o600))
		args = append(args, "--public-key", path)
	}
	return &assistant{ClientSession: connect(t, exec.Command("toolledger", args...)), t: t, ledger: l}
}

func (a *assistant) call(tool, arguments string) *mcp.CallToolResult {
	var values map[string]any
	require.NoError(a.t, json.Unmarshal([]byte(arguments), &values))
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: values})
	require.NoError(a.t, err)
	return result
}

// ask returns a tool's structured result, which its text must equal.
func ask[T any](a *assistant, tool, arguments string) (answer T) {
	result := a.call(tool, arguments)
	text := textOf(result)
	require.False(a.t, result.IsError, text)
	structured, err := json.Marshal(result.StructuredContent)
	require.NoError(a.t, err)
	require.JSONEq(a.t, string(structured), text)
	require.Equal(a.t, display.Line(text), text, "every character can be seen")
	require.NoError(a.t, json.Unmarshal(structured, &answer, json.RejectUnknownMembers(true)))
	a.heard += text
	return answer
}

func TestMCPOffersOnlyReadOnlyTools(t *testing.T) {
	a := newAssistant(t, false)
	var names []string
	for tool, err := range a.Tools(t.Context(), nil) {
		require.NoError(t, err)
		names = append(names, tool.Name)
		assert.True(t, tool.Annotations.ReadOnlyHint, tool.Name)
		assert.NotNil(t, tool.OutputSchema, tool.Name)
	}
	assert.ElementsMatch(t, []string{
		"query_audit_receipts", "get_audit_receipt_by_id", "verify_audit_hash_chain", "summarize_audit_activity",
		"find_security_incidents", "get_thread_timeline", "get_approver_activity", "trace_finding",
	}, names)

	assert.Equal(t, review.Unchecked, ask[review.Timeline](a, "get_thread_timeline", `{"thread":"refund-4711"}`).Check)
	for _, c := range []struct{ tool, arguments, want string }{
		{"verify_audit_hash_chain", `{}`, "--public-key"},
		{"query_audit_receipts", `{"limit":1001}`, "between 1 and 1000"},
		{"query_audit_receipts", `{"status":"fine"}`, "not one of ok, error"},
		{"query_audit_receipts", `{"tool":"a\u0000b"}`, "without NUL"},
		{"query_audit_receipts", `{"subject":"maria@example.com"}`, "subject"},
		{"summarize_audit_activity", `{"since":"01/02/2027"}`, "the day or the month first"},
		{"get_audit_receipt_by_id", `{"record_id":"1 OR 1=1"}`, "not a record id"},
		{"get_thread_timeline", `{"thread":"nowhere"}`, "no calls in the thread"},
		{"get_thread_timeline", `{}`, "thread"},
	} {
		result := a.call(c.tool, c.arguments)
		assert.True(t, result.IsError, c.arguments)
		assert.Contains(t, textOf(result), c.want)
	}
}

func TestMCPAnswersWithoutContent(t *testing.T) {
	a := newAssistant(t, true)
	first := ask[review.CallList](a, "query_audit_receipts", `{"limit":5}`)
	rest := ask[review.CallList](a, "query_audit_receipts", `{"cursor":"`+first.Next+`"}`)
	calls := slices.Concat(first.Calls, rest.Calls)
	require.Len(t, calls, 9)
	assert.Equal(t, reviewtest.Hostile, calls[0].Tool)
	for _, c := range calls {
		for _, id := range c.Records {
			r := ask[review.Record](a, "get_audit_receipt_by_id", `{"record_id":"`+id.String()+`"}`)
			assert.Equal(t, c.ID, r.Call.ID)
			assert.Equal(t, review.Checked, r.Check)
		}
	}
	assert.Len(t, ask[review.CallList](a, "query_audit_receipts", `{"human":true,"tool":"issue_refund"}`).Calls, 2)
	assert.EqualValues(t, 2, ask[review.Summary](a, "summarize_audit_activity", `{"since":"2027-01-02"}`).Mismatches)
	assert.Len(t, ask[review.IncidentList](a, "find_security_incidents", `{"type":"args_mismatch"}`).Incidents, 2)
	assert.Equal(t, []review.Count{{Name: "edit", Calls: 1}}, ask[review.Approver](a, "get_approver_activity", `{"approver":"alice"}`).Decisions)
	assert.Equal(t, a.ledger.Key.Digest(record.SumOf(`{"refund":"re_1"}`)),
		ask[review.Trail](a, "trace_finding", `{"finding":"double-charge"}`).Calls[0].ResultDigest)
	assert.Equal(t, ledger.Differs, ask[review.Timeline](a, "get_thread_timeline", `{"thread":"refund-4712"}`).Steps[0].Binding)
	assert.True(t, ask[review.Verification](a, "verify_audit_hash_chain", `{}`).Verified)

	a.ledger.Tamper(t, `UPDATE audit.contents SET error = 'mailbox fine' WHERE error = 'mailbox full'`)
	v := ask[review.Verification](a, "verify_audit_hash_chain", `{"thread":"refund-4711"}`)
	assert.True(t, v.Tampered)
	assert.Equal(t, review.Failed, ask[review.Timeline](a, "get_thread_timeline", `{"thread":"refund-4711"}`).Check)

	for _, content := range []string{"amount", "re_1", "mailbox", "she paid", "EUR", "not allowed", "shipped", "onerror"} {
		assert.NotContains(t, a.heard, content)
	}
}
