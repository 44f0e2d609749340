package dialect

import (
	"cmp"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

var codexKeys = keys{fTool: "tool_name", fCallID: "call_id", fArguments: "arguments", fResult: "output", fAgent: "agent_name"}

var codex = []shape{
	{dialect: "codex", key: "codex.tool.phase", value: "dispatch", kind: record.KindCall, keys: codexKeys, refine: codexDispatch},
	{dialect: "codex", name: "mcp.tools.call", kind: record.KindCall, role: record.RoleClient, keys: keys{
		fTool: "tool.name", fCallID: "tool.call_id",
	}},
	{dialect: "codex", name: "codex.tool_result", kind: record.KindCall, role: record.RoleReport, keys: codexKeys, refine: codexResult},
	{dialect: "codex", name: "codex.tool_decision", kind: record.KindDecision, role: record.RoleReport, keys: codexKeys, refine: codexDecision},
}

func codexDispatch(c *carrier, o *Observation) {
	// The span's own tool_name has the namespace run into it.
	o.Tool = cmp.Or(c.eventAttribute("codex.tool_result_ready", "tool_name"), o.Tool)
	doubt(c, o)
}

func codexResult(c *carrier, o *Observation) {
	reportedOutcome(c, o)
	if o.Status == record.StatusError {
		o.Error, o.Result = o.Result.Text, Payload{}
	}
	if c.source != fromEvent {
		return
	}
	// A refusal is reported as a failure too, and only the log has the decision that tells
	// them apart. So of the copy in a trace only a success counts, and MCP calls have a span for that.
	if o.Role = record.RoleDetail; o.Status != record.StatusOK || c.attribute("mcp_tool") == "true" {
		o.Kind = ""
	}
}

func codexDecision(c *carrier, o *Observation) {
	decision := strings.ToLower(c.attribute("decision"))
	yes := strings.HasPrefix(decision, "approved")
	if !yes && !strings.HasPrefix(decision, "denied") && decision != "abort" && decision != "timed_out" {
		o.flag(record.FlagInvalidValue)
		return
	}
	gate(o, yes, strings.EqualFold(c.attribute("source"), "user"))
	if o.Decision == record.Approve && decision != "approved" {
		o.Approval.Basis = record.BasisSession
	}
}
