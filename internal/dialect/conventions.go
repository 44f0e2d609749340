package dialect

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	operation      = "gen_ai.operation.name"
	executeTool    = "execute_tool"
	invokeAgent    = "invoke_agent"
	toolsCall      = "tools/call"
	inputMessages  = "gen_ai.input.messages"
	outputMessages = "gen_ai.output.messages"
)

var conventions = []shape{
	{dialect: "fastmcp", key: "fastmcp.component.key", kind: record.KindCall, refine: fastMCPCall},
	{dialect: "mcp", key: "mcp.method.name", value: toolsCall, kind: record.KindCall, refine: mcpCall},
	{dialect: "genai", key: operation, value: executeTool, kind: record.KindCall, refine: conventionalCall},
	// Vercel's agent spans have no mark of their own.
	{dialect: "genai", key: operation, value: invokeAgent, kind: record.KindContext, infer: vercelAgent},
	{dialect: "genai", key: operation, value: "invoke_workflow", kind: record.KindContext},
}

var (
	bareCall    = shape{dialect: "genai", kind: record.KindCall, refine: unmarkedCall}
	bareContext = shape{dialect: "genai", kind: record.KindContext}
)

// unmarkedShape recognises spans that name no operation: ADK's when a tool throws, and hand-made ones.
func (c *carrier) unmarkedShape() *shape {
	switch {
	case c.has(fOperation):
		return nil
	case strings.HasPrefix(c.name, executeTool+" "), c.has(fTool) && (c.name == executeTool || c.found>>fDecision != 0):
		return &bareCall
	case strings.HasPrefix(c.name, invokeAgent+" "), c.opensConversation():
		return &bareContext
	}
	return nil
}

// opensConversation reports whether c is the root of an agent's work.
// A session.id alone does not make it one: every page view has that.
func (c *carrier) opensConversation() bool {
	verb, _, _ := strings.Cut(c.name, " ")
	return c.has(fThread) && c.parent.IsEmpty() && (c.ranks[fThread] <= rankSpelling || c.has(fAgent)) &&
		!slices.Contains([]string{"chat", "text_completion", "generate_content", "embeddings"}, verb)
}

func conventionalCall(c *carrier, o *Observation) {
	if name, ok := strings.CutPrefix(c.name, executeTool+" "); ok && o.Tool == "" {
		o.Tool = name
	}
	switch {
	case o.Tool == "(merged)", o.Tool == "(merged tools)": // ADK's summary of parallel calls
		o.Kind = ""
	case o.Arguments.Text == "None": // Microsoft Agent Framework's word for no arguments
		o.Arguments = Payload{}
	}
}

func unmarkedCall(c *carrier, o *Observation) {
	conventionalCall(c, o)
	if !o.Result.Present && c.span.Status().Code() != ptrace.StatusCodeOk {
		doubt(c, o)
	}
}

func mcpCall(c *carrier, o *Observation) {
	if name, ok := strings.CutPrefix(c.name, toolsCall+" "); ok && o.Tool == "" {
		o.Tool = name
	}
	switch c.span.Kind() {
	case ptrace.SpanKindClient:
		o.Role = record.RoleClient
	case ptrace.SpanKindServer:
		o.Role = record.RoleServer
		if o.Parent.IsEmpty() && o.Thread == "" && o.CallID == "" && !c.has(fActionID) {
			o.flag(record.FlagStray)
		}
	default:
	}
	if isMCPError(o.Result.Text) {
		o.fail("")
	}
}

func isMCPError(text string) bool {
	var result struct {
		IsError bool `json:"isError,case:ignore"`
	}
	return decodeIf("rror\"", text, &result) && result.IsError
}

// mcpRequest is for the producers whose marks are on every MCP request.
func mcpRequest(c *carrier, o *Observation) {
	if c.attribute("mcp.method.name") == toolsCall || c.text(fOperation) == executeTool {
		mcpCall(c, o)
	} else {
		o.Kind = ""
	}
}

func fastMCPCall(c *carrier, o *Observation) {
	mcpRequest(c, o)
	if o.Role == record.RoleClient { // it does not look at the result
		doubt(c, o)
	}
}
