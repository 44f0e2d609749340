package dialect

import (
	"cmp"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/record"
)

const claude = "claude-code"

var claudeKeys = keys{fTool: "tool_name", fCallID: "tool_use_id", fArguments: "tool_input", fError: "error", fErrorType: "error_type"}

// The tool span looks the same whatever happened. Its children, and the log, say what did.
var claudeCode = []shape{
	{dialect: claude, name: "claude_code.tool", kind: record.KindCall, keys: claudeKeys, refine: claudeCall},
	{dialect: claude, name: "claude_code.tool.blocked_on_user", kind: record.KindDecision, role: record.RoleDetail, keys: claudeKeys, refine: claudeDecision},
	{dialect: claude, name: "claude_code.tool.execution", kind: record.KindCall, role: record.RoleDetail, keys: claudeKeys, refine: claudeResult},
	{dialect: claude, name: "tool_decision", kind: record.KindDecision, role: record.RoleReport, keys: claudeKeys, refine: claudeDecision},
	{dialect: claude, name: "tool_result", kind: record.KindCall, role: record.RoleReport, keys: claudeKeys, refine: claudeResult},
}

// claudeTool names an MCP tool as the tool span does, without its server.
// The log's names are common words, so it also drops what is not Claude Code's.
func claudeTool(c *carrier, o *Observation) {
	if o.Role == record.RoleReport && (c.source != fromLog || o.Tool == "" || c.attribute("session.id") == "") {
		o.Kind = ""
	}
	var parameters struct {
		Tool string `json:"mcp_tool_name"`
	}
	if o.Tool == "mcp_tool" && decode(c.attribute("tool_parameters"), &parameters) {
		o.Tool = cmp.Or(parameters.Tool, o.Tool)
	} else if parts := strings.SplitN(o.Tool, "__", 3); len(parts) == 3 && parts[0] == "mcp" {
		o.Tool = parts[2]
	}
}

func claudeCall(c *carrier, o *Observation) {
	claudeTool(c, o)
	doubt(c, o)
	if !o.Result.Present {
		o.Result = whole(c.eventAttribute("tool.output", "output"))
	}
}

func claudeResult(c *carrier, o *Observation) {
	claudeTool(c, o)
	reportedOutcome(c, o)
	// Long values are shortened inside JSON that stays valid.
	o.Arguments.Partial = o.Arguments.Present && c.attribute("tool_input_size_bytes") != strconv.Itoa(len(o.Arguments.Text))
}

func claudeDecision(c *carrier, o *Observation) {
	claudeTool(c, o)
	o.Start = o.End
	source := c.attribute("source")
	byPerson := strings.HasPrefix(source, "user_")
	switch decision := c.attribute("decision"); {
	case decision == "accept" && source == "user_permanent":
		o.Decision, o.Approval.Basis = record.Approve, record.BasisSession
	case decision == "accept", decision == "reject":
		gate(o, decision == "accept", byPerson)
	default:
		o.Kind = ""
	}
}

// gate records a yes or a no from a coding agent's permission check.
func gate(o *Observation, yes, byPerson bool) {
	switch {
	case byPerson && yes:
		o.Decision, o.Approval.Basis = record.Approve, record.BasisPerCall
	case byPerson:
		o.Decision, o.Approval.Basis = record.Reject, record.BasisPerCall
	case yes:
		o.Decision, o.Approval.Basis = record.Allow, record.BasisPolicy
	default:
		o.Decision, o.Approval.Basis = record.Deny, record.BasisPolicy
	}
}

// reportedOutcome reads success and duration_ms, as all the coding agents spell them.
func reportedOutcome(c *carrier, o *Observation) {
	switch c.attribute("success") {
	case "true":
	case "false":
		o.fail("")
	default:
		doubt(c, o)
	}
	// A log record is written when the call has ended.
	if ms, err := strconv.ParseUint(c.attribute("duration_ms"), 10, 32); err == nil && c.source != fromSpan {
		o.Start -= min(o.Start, pcommon.Timestamp(ms*1e6))
	}
}
