package foldtest

import (
	"cmp"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/chain"
)

const captures = "../../../testdata/captures/"

// A truth is what really happened to a call.
type truth struct {
	Tool      string         `json:"tool_name"`
	Status    string         `json:"status"`
	Thread    string         `json:"thread_id"`
	Arguments jsontext.Value `json:"arguments"`
	Approved  bool           `json:"approved"`
}

// decisions are the ones that differ from "reject" for a refused call, "approve" for an
// approved one and "unreported" for the rest, by capture and position.
var decisions = map[string]map[int]string{
	"claude-code":         {1: "allow", 2: "allow", 3: "allow"}, // its settings allowed them
	"vercel-ai-v7-policy": {2: "allow", 3: "deny"},
	"genkit-js":           {4: "respond"}, // the application answers in the tool's place, in words of its own
	// The refusal was a policy's. Gemini CLI says accept whether or not anyone was asked.
	"gemini-cli": {1: "allow", 2: "allow", 3: "allow", 4: "deny", 5: "allow"},

	// These say nothing of an approval: the call simply runs.
	"google-adk-js":                  {5: "unreported"},
	"openinference-openai-agents-js": {5: "unreported"},
	"openinference-openai-agents-py": {5: "unreported"},
	"pydantic-ai":                    {5: "unreported"},
	"pydantic-ai-paused":             {5: "unreported"},
	"strands-ts":                     {5: "unreported"},
	"strands-ts-latest":              {5: "unreported"},
	// A hook cancelled the call, and does not say whether it asked anyone.
	"strands-py":        {4: "deny", 5: "unreported"},
	"strands-py-latest": {4: "deny", 5: "unreported"},
	// Its span for the review cannot be told from any other node's.
	"traceloop-langchain-js": {5: "unreported"},
}

// withoutArguments are the calls whose arguments a capture does not hold as they were.
var withoutArguments = map[string][]int{
	"fastmcp-py":                     {1, 2, 3}, // it records none
	"claude-code":                    {4},       // only a result has them
	"mastra":                         {4},       // a call that never ran has only its name and id
	"openinference-openai-agents-js": {4},
	"openinference-langchain-js":     {1, 5}, // a lone parameter loses its name
}

func TestCaptures(t *testing.T) {
	files, err := filepath.Glob(captures + "*.expected.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".expected.json")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			p := d.pipeline(t, d.KeyText, chain.DefaultLog)

			forwarded := p.send(t, load(t, nil, name+".jsonl", name+".logs.jsonl")...)
			checkCalls(t, d, name, truths(t, nil, name), nil)
			checkPrivacy(t, d, forwarded)

			// The same again under other names, in pieces, out of order and twice over.
			earlier := d.lines(t, `SELECT DISTINCT scope FROM audit.calls`)
			pieces := split(load(t, renamed, name+".jsonl", name+".logs.jsonl"))
			pieces = append(pieces, pieces...)
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
			p.send(t, pieces...)
			checkCalls(t, d, name, truths(t, renamed, name), earlier)
		})
	}
}

func checkCalls(t *testing.T, d *desk, name string, calls []truth, ignoredScopes []string) {
	if name == "google-adk-js-parallel" { // two calls start in one millisecond, so the shorter comes first
		calls[1], calls[2] = calls[2], calls[1]
	}
	var want, wantIncidents []string
	for i, call := range calls {
		status, decision := call.Status, "unreported"
		switch {
		case status == "rejected":
			status, decision = "not_executed", "reject"
		case call.Approved:
			decision = "approve"
		case status == "error":
			wantIncidents = append(wantIncidents, "tool_error "+call.Tool)
		}
		want = append(want, fmt.Sprintf("%s %s %s %s", call.Thread, call.Tool, status, cmp.Or(decisions[name][i+1], decision)))
	}
	const others = ` WHERE scope <> ALL (coalesce($1::text[], '{}'))`
	const inOrder = ` FROM audit.calls` + others + ` ORDER BY position, started_at`
	require.Equal(t, want, d.lines(t, `SELECT format('%s %s %s %s', thread_id, tool_name, status, decision)`+inOrder, ignoredScopes))
	assert.ElementsMatch(t, wantIncidents, d.lines(t, `SELECT type || ' ' || tool_name FROM audit.incidents`+others, ignoredScopes))

	address := regexp.MustCompile(`"[^"]*(@example\.com|\[email)[^"]*"`)
	for i, got := range d.lines(t, `SELECT coalesce(arguments, '')`+inOrder, ignoredScopes) {
		if !slices.Contains(withoutArguments[name], i+1) {
			assert.JSONEq(t, address.ReplaceAllString(string(calls[i].Arguments), "0"), address.ReplaceAllString(got, "0"), "call %d", i+1)
		}
	}
}

func checkPrivacy(t *testing.T, d *desk, forwarded []request) {
	everything := d.lines(t, `SELECT r::text || convert_from(record, 'UTF8') FROM audit.records r UNION ALL SELECT c::text FROM audit.contents c`)
	for _, r := range forwarded {
		traces, err := new(ptrace.ProtoMarshaler).MarshalTraces(r.traces)
		require.NoError(t, err)
		logs, err := new(plog.ProtoMarshaler).MarshalLogs(r.logs)
		require.NoError(t, err)
		everything = append(everything, string(traces), string(logs))
	}
	all := strings.Join(everything, "\n")
	for _, value := range []string{"maria.keller@", "555 0134", "4111 1111"} {
		assert.Zero(t, strings.Count(all, value), value)
	}
}

func TestCodingAgentsWithOneSignal(t *testing.T) {
	for file, want := range map[string][]string{
		"claude-code.jsonl":      {"ok allow", "ok allow", "error allow", "not_executed reject", "ok approve"},
		"claude-code.logs.jsonl": {"ok allow", "ok allow", "error allow", "not_executed reject", "ok approve"},
		// Without the detail switch, every MCP tool is called mcp_tool.
		"claude-code-default.logs.jsonl": {"ok allow", "ok allow", "error allow", "not_executed reject", "ok approve"},
		"gemini-cli.jsonl":               {"ok unreported", "ok unreported", "error unreported", "not_executed deny", "ok unreported"},
		"gemini-cli.logs.jsonl":          {"ok allow", "ok allow", "error allow", "not_executed deny", "ok allow"},
		"codex-cli.logs.jsonl":           {"ok unreported", "ok unreported", "error unreported", "not_executed reject"},
		// The refusal is only in the log.
		"codex-cli.jsonl": {"ok unreported", "ok unreported", "error unreported", "unknown unreported"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.pipeline(t, d.KeyText, chain.DefaultLog).send(t, load(t, nil, file)...)
			assert.Equal(t, want, d.lines(t, `SELECT status || ' ' || decision FROM audit.calls WHERE thread_id IS NOT NULL ORDER BY position`))
			assert.Equal(t, []string{"tool_error"}, d.lines(t, `SELECT type FROM audit.incidents`))
		})
	}
}

// Every capture is played in one thread, then again a day later with the same call ids.
func TestASecondTurnWithTheSameCallIDs(t *testing.T) {
	files, err := filepath.Glob(captures + "*.expected.json")
	require.NoError(t, err)
	d := newDesk(t)
	p := d.pipeline(t, d.KeyText, chain.DefaultLog)
	for i, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".expected.json")
		thread := truths(t, nil, name)[0].Thread
		if thread == "" {
			continue
		}
		const query = `SELECT concat_ws(' ', tool_name, status, decision, user_id, agent) FROM audit.calls WHERE thread_id = $1 ORDER BY position`
		own := func(text string) string { return strings.ReplaceAll(text, thread, name) }
		p.send(t, load(t, own, name+".jsonl", name+".logs.jsonl")...)
		once := d.lines(t, query, name)
		p.send(t, load(t, func(text string) string { return later(otherIDs(own(text), byte(i+1))) }, name+".jsonl", name+".logs.jsonl")...)
		assert.Equal(t, slices.Concat(once, once), d.lines(t, query, name), name)
	}
	assert.Equal(t, []string{"tool_error"}, d.lines(t, `SELECT DISTINCT type FROM audit.incidents`))
}

var (
	otelID   = regexp.MustCompile(`"([0-9a-f]{16}){1,2}"`)
	unixNano = regexp.MustCompile(`UnixNano":"17989`)
	names    = strings.NewReplacer(
		"lookup_customer", "findUser", "refund_customer", "pay-back", "send_email", "notify", "delete_account", "purge",
		"call_1", "toolu_9", "call_2", "toolu_7", "call_3", "toolu_5", "call_4", "toolu_3", "call_5", "toolu_1",
		"conv-42", "chat-1", "05990178-", "ab990178-", "01a2d710-603f", "01a2d710-abcd", "1e7bf0c9-", "ab7bf0c9-")
)

func renamed(text string) string { return later(otherIDs(names.Replace(text), 0xff)) }

// later adds about a day to the captures' times.
func later(text string) string { return unixNano.ReplaceAllString(text, `UnixNano":"17990`) }

func otherIDs(text string, mask byte) string {
	text = strings.ReplaceAll(text, "aitxt-", "approval-")
	return otelID.ReplaceAllStringFunc(text, func(quoted string) string {
		id, _ := hex.DecodeString(strings.Trim(quoted, `"`))
		id[len(id)-1] ^= mask
		return `"` + hex.EncodeToString(id) + `"`
	})
}

func read(t *testing.T, edit func(string) string, file string) string {
	data, err := os.ReadFile(captures + file)
	if !os.IsNotExist(err) || !strings.HasSuffix(file, ".logs.jsonl") {
		require.NoError(t, err)
	}
	if edit == nil {
		return string(data)
	}
	return edit(string(data))
}

func truths(t *testing.T, edit func(string) string, name string) []truth {
	var expected struct {
		Calls []truth `json:"calls"`
	}
	require.NoError(t, json.Unmarshal([]byte(read(t, edit, name+".expected.json")), &expected))
	return expected.Calls
}

func load(t *testing.T, edit func(string) string, files ...string) (requests []request) {
	for _, file := range files {
		for line := range strings.Lines(read(t, edit, file)) {
			r := newRequest()
			var err error
			if strings.HasSuffix(file, ".logs.jsonl") {
				r.logs, err = new(plog.JSONUnmarshaler).UnmarshalLogs([]byte(line))
			} else {
				r.traces, err = new(ptrace.JSONUnmarshaler).UnmarshalTraces([]byte(line))
			}
			require.NoError(t, err)
			requests = append(requests, r)
		}
	}
	return requests
}

// split gives each span and log record a request of its own.
func split(requests []request) (pieces []request) {
	for _, r := range requests {
		for _, group := range r.traces.ResourceSpans().All() {
			for _, scope := range group.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					piece := newRequest()
					to := piece.traces.ResourceSpans().AppendEmpty()
					group.Resource().CopyTo(to.Resource())
					span.CopyTo(to.ScopeSpans().AppendEmpty().Spans().AppendEmpty())
					pieces = append(pieces, piece)
				}
			}
		}
		for _, group := range r.logs.ResourceLogs().All() {
			for _, scope := range group.ScopeLogs().All() {
				for _, log := range scope.LogRecords().All() {
					piece := newRequest()
					to := piece.logs.ResourceLogs().AppendEmpty()
					group.Resource().CopyTo(to.Resource())
					log.CopyTo(to.ScopeLogs().AppendEmpty().LogRecords().AppendEmpty())
					pieces = append(pieces, piece)
				}
			}
		}
	}
	return pieces
}
