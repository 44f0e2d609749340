package dialect

import (
	"cmp"
	"encoding/json/jsontext"
	"strings"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	traceloopKind   = "traceloop.span.kind"
	traceloopInput  = "traceloop.entity.input"
	traceloopOutput = "traceloop.entity.output"
)

var traceloopKeys = keys{fTool: "traceloop.entity.name", fArguments: traceloopInput, fResult: traceloopOutput}

var traceloop = []shape{
	{dialect: "traceloop", key: traceloopKind, value: "tool", kind: record.KindCall, keys: traceloopKeys, refine: traceloopCall},
	{dialect: "traceloop", key: traceloopKind, operation: executeTool, kind: record.KindCall, keys: traceloopKeys, refine: traceloopCall},
	{dialect: "traceloop", key: traceloopKind, value: "agent", kind: record.KindContext, keys: keys{fAgent: "traceloop.entity.name"}},
	{dialect: "traceloop", key: traceloopKind, value: "workflow", operation: "workflow", infer: traceloopNode},
}

func traceloopCall(c *carrier, o *Observation) {
	if c.attribute(traceloopInput) == o.Arguments.Text {
		unwrapEntityInput(&o.Arguments)
	}
	if o.Tool == "DynamicStructuredTool" || o.Tool == "DynamicTool" { // the class, not the tool
		o.Tool = ""
	}
	if c.span.Kind() != ptrace.SpanKindClient {
		unwrapToolMessage(o)
		return
	}
	o.Role = record.RoleClient
	if isMCPError(o.Result.Text) {
		o.fail("")
	}
}

// unwrapEntityInput finds a tool's arguments among those of the function that was traced.
func unwrapEntityInput(p *Payload) {
	var input struct {
		ToolName  string           `json:"tool_name"`
		Arguments jsontext.Value   `json:"arguments"`
		Inputs    jsontext.Value   `json:"inputs"`
		Args      []jsontext.Value `json:"args"`
		Kwargs    jsontext.Value   `json:"kwargs"`
	}
	switch {
	case !decode(p.Text, &input):
		p.Partial = p.Present
	case input.ToolName != "":
		*p = whole(string(input.Arguments))
	case input.Inputs.Kind() == '{':
		*p = whole(string(input.Inputs))
	case len(input.Args) == 1 && len(input.Kwargs) <= len("{}"):
		*p = whole(unquoted(input.Args[0]))
		p.Partial = !strings.HasPrefix(p.Text, "{")
	case len(input.Args) == 0 && input.Kwargs.Kind() == '{':
		*p = whole(string(input.Kwargs))
	default:
		p.Partial = true
	}
}

// traceloopNode reads LangGraph's nodes, which all have one name here.
func traceloopNode(c *carrier) {
	chainReview(c, traceloopInput, traceloopOutput)

	// A tool that throws leaves its name and id only on the node that ran it.
	var input struct {
		Call chainCall `json:"lg_tool_call"`
	}
	var output chainState
	text := c.attribute(traceloopInput)
	if !strings.HasPrefix(text, `{"lg_tool_call"`) || !decodeIf(`"status":"error"`, c.attribute(traceloopOutput), &output) ||
		!decode(text, &input) || len(output.Messages) != 1 {
		return
	}
	m := output.Messages[0].fields()
	if m.Status != "error" || m.CallID != input.Call.ID {
		return
	}
	o := c.addInferred(record.KindCall, record.RoleDetail, input.Call.request(), c.start)
	o.End = c.end
	o.fail(unquoted(m.Content))
	if m.Extra.Source == reviewSource { // the middleware's per-call mode
		o.interrupt(cmp.Or(decisionWords[m.Extra.Data.Decision], record.Reject))
	}
}
