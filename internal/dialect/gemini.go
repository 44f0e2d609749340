package dialect

import (
	"encoding/json/jsontext"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	gemini          = "gemini-cli"
	geminiViolation = "policy_violation"
)

// The log has no call id. It shares with the tool span only the tool and the scheduler's span.
var geminiCLI = []shape{
	{dialect: gemini, key: "gen_ai.tool.call_id", operation: "tool_call", kind: record.KindCall, keys: keys{
		fCallID: "gen_ai.tool.call_id",
	}, refine: geminiCall},
	{dialect: gemini, key: operation, value: "schedule_tool_calls", infer: geminiRefusals},
	{dialect: gemini, name: "gemini_cli.tool_call", kind: record.KindCall, role: record.RoleReport, keys: keys{
		fTool: "function_name", fArguments: "function_args", fError: "error", fErrorType: "error_type",
	}, refine: geminiReport},
}

type geminiRequest struct {
	CallID string         `json:"callId"`
	Name   string         `json:"name"`
	Args   jsontext.Value `json:"args"`
}

// A geminiState is the scheduler's account of one call.
type geminiState struct {
	Status   string        `json:"status"`
	Outcome  string        `json:"outcome"`
	Request  geminiRequest `json:"request"`
	Response struct {
		Display   jsontext.Value `json:"resultDisplay"`
		ErrorType string         `json:"errorType"`
	} `json:"response"`
}

func (s *geminiState) refusal() record.Decision {
	switch {
	case s.Response.ErrorType == geminiViolation:
		return record.Deny
	case s.Status == "cancelled" && s.Outcome == "cancel":
		return record.Reject
	}
	return ""
}

func geminiCall(c *carrier, o *Observation) {
	o.flag(record.FlagBatched)
	var request geminiRequest
	if !o.Arguments.Present && decode(c.attribute(inputMessages), &request) {
		o.Arguments = whole(string(request.Args))
	}
	var state geminiState
	text := c.attribute(outputMessages)
	if rest, ok := strings.CutPrefix(text, `{"status":"`); !decode(text, &state) && ok { // cut short
		state.Status, _, _ = strings.Cut(rest, `"`)
	}
	switch display := unquoted(state.Response.Display); {
	case state.refusal() != "":
		o.decide(state.refusal())
	case state.Status == "success":
		o.Result = whole(display)
	case state.Status == "error":
		o.fail(display)
		o.ErrorType = state.Response.ErrorType
	default:
		doubt(c, o)
	}
}

// geminiRefusals finds the calls that the scheduler never ran, and so gave no span.
func geminiRefusals(c *carrier) {
	var states []geminiState
	text := c.attribute(outputMessages)
	if !decodeIf(geminiViolation, text, &states) && !decodeIf(`"cancel"`, text, &states) {
		return
	}
	for _, s := range states {
		if d := s.refusal(); d != "" {
			o := c.addInferred(record.KindCall, record.RoleDetail, request{s.Request.Name, s.Request.CallID, string(s.Request.Args)}, c.start)
			o.Parent, o.Approval.Reason = c.id, unquoted(s.Response.Display)
			gate(o, false, d == record.Reject)
			o.decide(d)
			o.flag(record.FlagBatched)
		}
	}
}

func geminiReport(c *carrier, o *Observation) {
	o.Parent = c.id
	o.flag(record.FlagBatched)
	reportedOutcome(c, o)
	switch decision := c.attribute("decision"); {
	case o.ErrorType == geminiViolation, decision == "reject":
		o.Approval.Reason = o.Error
		gate(o, false, o.ErrorType != geminiViolation)
		o.interrupt(o.Decision)
	case decision == "modify":
		o.Decision, o.Approval.Basis = record.Edit, record.BasisPerCall
	case decision == "accept", decision == "auto_accept": // it also says accept when nobody was asked
		o.Decision = record.Allow
	}
}
