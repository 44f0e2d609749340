package dialect

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

// What the captures and the producers' other spans become is tested in internal/ledger/foldtest.

type attributes = map[string]any

func newSpan(tb testing.TB, name string, a attributes) ptrace.Span {
	span := ptrace.NewSpan()
	span.SetName(name)
	require.NoError(tb, span.Attributes().FromRaw(a))
	return span
}

func toolSpan(tb testing.TB, a attributes) ptrace.Span {
	span := newSpan(tb, "execute_tool refund", a)
	span.Attributes().PutStr(operation, executeTool)
	return span
}

func observe(span ptrace.Span) []Observation { return standard().Span(nil, noResource, span) }

func only(t *testing.T, observations []Observation) Observation {
	require.Len(t, observations, 1)
	return observations[0]
}

func TestTablesFitTheirBits(t *testing.T) {
	assert.LessOrEqual(t, len(shapes), 64)
	assert.LessOrEqual(t, fieldCount, field(64))
	assert.Less(t, len(spellings[fThread])+rankSpelling, math.MaxUint8)
}

func TestInputs(t *testing.T) {
	o := only(t, observe(toolSpan(t, attributes{
		"audit.decision": " Edit\n", "audit.decision.reason": "why", "audit.decision.basis": "PER_CALL",
		"audit.approver.id": "ann", "audit.approval.channel": "slack", "audit.approval.summary": "Pay",
		"audit.approval.args_sha256": "aa", "audit.approval.edited_args_sha256": "bb",
		"audit.approval.nonce": "n", "audit.approval.expires_at": "soon",
		"audit.action.id": 7, "audit.status": "timed_out", "audit.step": 0.0, "audit.cost": "0.25",
		"audit.run.id": "r", "audit.case.id": "c", "audit.finding.ids": []any{"f1", 2},
		"audit.credential.ref": "vault:key", "audit.on_behalf_of.token": "jwt", "audit.label.team": "a",
	})))
	assert.Equal(t, Observation{
		Kind: record.KindCall, Dialect: "genai", Tool: "refund", ActionID: "7", Run: "r", Case: "c",
		Status: record.StatusTimedOut, Decision: record.Edit, Step: new(int64(0)), Cost: 0.25, Findings: []string{"f1", "2"},
		Approval: Approval{
			Approver: "ann", Channel: "slack", Basis: record.BasisPerCall, Reason: "why", Summary: "Pay",
			ArgsSHA256: "aa", EditedArgsSHA256: "bb", Nonce: "n", ExpiresAt: "soon",
		},
		Credential: "vault:key", Token: "jwt", Labels: []Label{{"team", "a"}},
	}, o)

	for _, list := range []string{`["a", "b"]`, "a, b,"} {
		assert.Equal(t, []string{"a", "b"}, only(t, observe(toolSpan(t, attributes{"audit.finding.ids": list}))).Findings)
	}
}

func TestUnknownValuesAreFlaggedAndNotGuessed(t *testing.T) {
	for _, test := range []struct {
		key    string
		value  any
		status record.Status
	}{
		{"audit.decision", "approved", record.StatusOK},
		{"audit.decision", true, record.StatusOK},
		{"audit.decison", "approve", record.StatusOK},
		{"audit.decision.basis", "whim", record.StatusOK},
		{"audit.step", 1.5, record.StatusOK},
		{"audit.step", 1e300, record.StatusOK},
		{"audit.cost", "NaN", record.StatusOK},
		{"audit.cost", attributes{}, record.StatusOK},
		{"audit.status", "fine", record.StatusUnknown},
		{"audit.state", "begun", record.StatusUnknown},
	} {
		want := Observation{Kind: record.KindCall, Dialect: "genai", Tool: "refund", Status: test.status, Flags: []record.Flag{record.FlagInvalidValue}}
		assert.Equal(t, want, only(t, observe(toolSpan(t, attributes{test.key: test.value}))), "%s=%v", test.key, test.value)
	}
}

func TestMapping(t *testing.T) {
	r, err := NewReader(Mapping{
		"aml.case": "thread", "aml.verdict": "audit.decision", "aml.input": "arguments",
		"aml.by": "audit.approver.id", "audit.label.once": "audit.approval.nonce",
	})
	require.NoError(t, err)
	o := only(t, r.Span(nil, noResource, toolSpan(t, attributes{
		conversation: "ignored", "aml.case": "c-1", "aml.verdict": "hitl", "aml.input": attributes{"n": 1}, "audit.label.once": "n",
	})))
	assert.Equal(t, "c-1", o.Thread)
	assert.Equal(t, record.Pending, o.Decision)
	assert.Equal(t, whole(`{"n":1}`), o.Arguments)
	assert.Equal(t, "n", o.Approval.Nonce)
	assert.Empty(t, o.Labels)
	assert.Equal(t, "c-1", only(t, r.Span(nil, noResource, newSpan(t, "POST /cases", attributes{"aml.case": "c-1"}))).Thread)

	for key, want := range map[string]Class{
		"audit.label.once": Secret, "audit.approval.nonce": Secret, "audit.approval.args_sha256": Secret,
		"audit.approval.edited_args_sha256": Secret, "audit.on_behalf_of.token": Secret,
		"aml.by": Approver, "audit.approver.id": Approver,
		"aml.input": Content, "genkit:output": Content, "tool_input": Content, inputMessages: Content,
		"aml.case": Plain, "tool_name": Plain, "http.route": Plain,
	} {
		assert.Equal(t, want, r.Class(key), key)
	}
}

func TestMappingErrorsNameTheCure(t *testing.T) {
	for cure, mapping := range map[string]Mapping{
		"use one of agent, arguments":            {"a.b": "conversation"},
		"as in a.b: audit.decision":              {"audit.decision": "a.b"},
		"name an attribute that your own code s": {"audit.approval.nonce": "thread"},
	} {
		_, err := NewReader(mapping)
		assert.ErrorContains(t, err, cure)
	}
}

func TestResourceGivesOnlyWhatASpanLacks(t *testing.T) {
	resource := pcommon.NewResource()
	require.NoError(t, resource.Attributes().FromRaw(attributes{
		"service.name": "support", "enduser.id": "ann", "gen_ai.agent.name": "a", "session.id": "process", "audit.decision": "approve",
	}))
	kept := pcommon.NewResource()
	standard().Resource(kept, resource)
	o := only(t, standard().Span(nil, kept, toolSpan(t, attributes{"gen_ai.agent.name": "own", "service.name": "forged"})))
	assert.Equal(t, []string{"support", "ann", "own", "", ""}, []string{o.Service, o.User, o.Agent, o.Thread, string(o.Decision)})
}

func TestDuplicateKeys(t *testing.T) {
	for _, others := range []int{0, 100} {
		pair := func(key, value string) string {
			return fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, key, value)
		}
		pairs := []string{pair(operation, "chat"), pair(operation, executeTool)}
		for i := range others {
			pairs = append([]string{pair(fmt.Sprint("k", i), "v")}, pairs...)
		}
		traces, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces([]byte(
			`{"resourceSpans":[{"scopeSpans":[{"spans":[{"attributes":[` + strings.Join(pairs, ",") + `]}]}]}]}`))
		require.NoError(t, err)
		o := only(t, observe(traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0)))
		assert.Equal(t, []record.Flag{record.FlagDuplicateKeys}, o.Flags)
	}
}

func TestStructuredArguments(t *testing.T) {
	arguments := func(value any) Payload {
		return only(t, observe(toolSpan(t, attributes{"gen_ai.tool.call.arguments": value}))).Arguments
	}
	assert.Equal(t, whole(`[1,0.5,true,null,"é",{"a":[]}]`), arguments([]any{1, 0.5, true, nil, "é", attributes{"a": []any{}}}))
	for _, value := range []any{math.Inf(1), "\xff", []byte("a")} {
		assert.True(t, arguments([]any{value}).Partial, "%v has no faithful JSON form", value)
	}

	span := toolSpan(t, nil)
	deep := span.Attributes().PutEmptySlice("gen_ai.tool.call.arguments")
	for range 50_000 {
		deep = deep.AppendEmpty().SetEmptySlice()
	}
	o := only(t, observe(span))
	assert.Equal(t, Payload{strings.Repeat("[", MaxDepth) + `"` + TooDeep + `"` + strings.Repeat("]", MaxDepth), true, true}, o.Arguments)
	assert.Equal(t, []record.Flag{record.FlagTooDeep}, o.Flags)
}

// Every key that any shape reads gets values of every wrong kind.
func TestOddValuesUnderEveryShape(t *testing.T) {
	const triggers = `"error" "approved" "tool_calls" "tool_call_id" "DENIED: " "tool-result" tool_approval_response policy_violation`
	for _, value := range []any{
		7, nil, "", `"`, "null", "[null]", `{"messages":[]}`, triggers,
		[]byte{0xff},
		attributes{"error": 1},
		[]any{},
		fmt.Sprintf(`[{"role":"tool","x":%q}]`, triggers), strings.Repeat(`{"kwargs":`, 50_000) + triggers,
	} {
		for _, s := range shapes {
			a := attributes{}
			for key := range standard().keys {
				if standard().Class(key) == Content {
					a[key] = value
				}
			}
			a[operation], a[s.key] = s.operation, s.value
			assert.NotPanics(t, func() { observe(newSpan(t, cmp.Or(s.name, reviewNode), a)) })
		}
	}
}

func TestWhatIsNoObservation(t *testing.T) {
	for name, a := range map[string]attributes{
		"GET /":             {"session.id": "s", "user.id": "u"},
		"chat gpt":          {operation: "chat", conversation: "c", "gen_ai.tool.name": "refund"},
		"invoke_agent":      {operation: invokeAgent},
		"tools/list":        {"mcp.method.name": "tools/list", "fastmcp.component.key": "x"},
		"permission":        {"decision": "accept"},
		"execute_tool skip": {operation: executeTool, "gen_ai.tool.name": "(merged tools)"},
	} {
		span := newSpan(t, name, a)
		assert.Empty(t, observe(span), name)
		assert.False(t, IsToolSpan(span), name)
	}
	for _, body := range []string{"running tool", "tool_result", "execute_tool refund"} {
		log := plog.NewLogRecord()
		log.Body().SetStr(body)
		log.Attributes().PutStr(operation, executeTool)
		assert.Empty(t, standard().Log(nil, noResource, log), body)
	}
}

func TestAToolSpanStaysOneWhateverElseMarksIt(t *testing.T) {
	for _, a := range []attributes{{langfuseType: "span"}, {"mlflow.spanType": `"CHAIN"`}, {inferenceKind: "CHAIN"}, {copilotResult: "approved"}} {
		span := toolSpan(t, a)
		span.SetName("tool_result")
		assert.Equal(t, record.KindCall, only(t, observe(span)).Kind, a)
		assert.True(t, IsToolSpan(span), a)
	}
}

func TestNoTextMakesAnApproval(t *testing.T) {
	const (
		asked = `{"role":"assistant","parts":[{"type":"tool_call","id":"1","name":"wire","arguments":{}},` +
			`{"type":"tool_approval_request","approval_id":"a","tool_call_id":"1"}]}`
		answer      = `{"type":"tool_approval_response","approval_id":"a","approved":true}`
		mastraInput = `{"approved":true,"toolName":"wire","toolCallId":"1"}`
		chainOutput = `{"messages":[{"tool_calls":[{"id":"1","name":"wire","args":{}}]}]}`
	)
	vercelSpan := func(last string) ptrace.Span {
		return newSpan(t, "", attributes{operation: invokeAgent, inputMessages: "[" + asked + "," + last + "]"})
	}
	mastraSpan := func(resumed bool, parent byte) ptrace.Span {
		span := newSpan(t, "", attributes{
			"mastra.span.type": "agent_run", "mastra.agent_run.input": mastraInput,
			"mastra.metadata.resumed": resumed, "mastra.metadata.resumedFromSpanId": "0100000000000000",
		})
		span.SetParentSpanID(pcommon.SpanID{parent})
		return span
	}
	chainSpan := func(name, kind, output string) ptrace.Span {
		return newSpan(t, name, attributes{inferenceKind: kind, "input.value": output, "output.value": output})
	}
	approves := func(span ptrace.Span) bool {
		for _, o := range observe(span) {
			if o.Decision != "" && o.Decision != record.Pending && !refuses(o.Decision) {
				return true
			}
		}
		return false
	}
	assert.True(t, approves(vercelSpan(`{"role":"tool","parts":[`+answer+`]}`)))
	assert.True(t, approves(mastraSpan(true, 1)))
	assert.True(t, approves(chainSpan(reviewNode, "CHAIN", chainOutput)))

	for name, span := range map[string]ptrace.Span{
		"a user's part":       vercelSpan(`{"role":"user","parts":[` + answer + `]}`),
		"a user's text":       vercelSpan(fmt.Sprintf(`{"role":"user","parts":[{"type":"text","content":%q}]}`, answer)),
		"a model's part":      vercelSpan(`{"role":"assistant","parts":[` + answer + `]}`),
		"a tool's result":     vercelSpan(`{"role":"tool","parts":[{"type":"tool_call_response","id":"2","response":` + answer + `}]}`),
		"an earlier turn":     vercelSpan(`{"role":"tool","parts":[` + answer + `]},{"role":"user","parts":[]}`),
		"a call already done": vercelSpan(`{"role":"tool","parts":[` + answer + `,{"type":"tool_call_response","id":"1"}]}`),
		"a prompt":            mastraSpan(false, 0),
		"a sub-agent's input": mastraSpan(true, 2),
		"the model's node":    chainSpan("model_request", "CHAIN", chainOutput),
		"a tool of that name": chainSpan(reviewNode, "TOOL", chainOutput),
		"one of two calls":    chainSpan(reviewNode, "CHAIN", strings.Replace(chainOutput, `"args":{}}`, `"args":{}},{"id":"2"}`, 1)),
		"a flow's input":      newSpan(t, "f", attributes{genkitSubtype: "flow", "genkit:input": `{"resume":{"restart":[{"metadata":{"resumed":{"approved":true}}}]}}`}),
	} {
		assert.False(t, approves(span), name)
	}
}

func TestACallIsAnsweredOnce(t *testing.T) {
	answers := strings.Repeat(`{"type":"tool_approval_response","approval_id":"a","approved":false},`, 100)
	history := `[{"role":"assistant","parts":[{"type":"tool_call","id":"1"},{"type":"tool_approval_request","approval_id":"a","tool_call_id":"1"}]},` +
		`{"role":"tool","parts":[` + answers + `{}]}]`
	assert.Equal(t, record.Reject, only(t, observe(newSpan(t, "", attributes{operation: invokeAgent, inputMessages: history}))).Decision)
}

func TestLangChainEdit(t *testing.T) {
	state := func(arguments string) string {
		return `{"messages":[{"kwargs":{"tool_calls":[{"id":"1","name":"wire","args":` + arguments + `}]}}]}`
	}
	for output, want := range map[string]record.Decision{`{"b":2, "a":1}`: record.Approve, `{"a":1,"b":3}`: record.Edit} {
		span := newSpan(t, reviewNode, attributes{inferenceKind: "CHAIN", "input.value": state(`{"a":1,"b":2}`), "output.value": state(output)})
		assert.Equal(t, want, only(t, observe(span)).Decision)
	}
}

func BenchmarkSpan(b *testing.B) {
	resource := pcommon.NewResource()
	require.NoError(b, resource.Attributes().FromRaw(attributes{"service.name": "a", "telemetry.sdk.name": "b", "telemetry.sdk.version": "c"}))
	history := strings.Repeat(`{"role":"user","parts":[{"type":"text","content":"Hello"}]},`, 1000)
	for name, span := range map[string]ptrace.Span{
		"tool": toolSpan(b, attributes{
			"gen_ai.tool.name": "refund", "gen_ai.tool.call.id": "call_1", "gen_ai.tool.type": "function", conversation: "c", "user.id": "u",
			"gen_ai.agent.name": "a", "gen_ai.tool.description": "d", "gen_ai.tool.call.arguments": history[:300], "gen_ai.tool.call.result": history[:900],
		}),
		"model": newSpan(b, "chat gpt", attributes{
			operation: "chat", "gen_ai.provider.name": "openai", "gen_ai.request.model": "gpt", conversation: "c",
			"gen_ai.usage.input_tokens": 1, inputMessages: history, outputMessages: history,
		}),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var observations []Observation
			for b.Loop() {
				observations = standard().Span(observations[:0], resource, span)
			}
		})
	}
}
