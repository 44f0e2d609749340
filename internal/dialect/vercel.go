package dialect

import (
	"encoding/json/jsontext"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	vercel          = "vercel-ai"
	vercelOperation = "ai.operationId"
	approvalRequest = "tool_approval_request"
	approvalAnswer  = "tool_approval_response"
)

// Version 7 follows the conventions. The ai.* spans are version 6's, and version 7's legacy integration's.
var vercelAI = []shape{
	{dialect: vercel, key: "gen_ai.execute_tool.duration", operation: executeTool, kind: record.KindCall},
	{dialect: vercel, key: vercelOperation, value: "ai.toolCall", kind: record.KindCall, keys: keys{
		fTool: "ai.toolCall.name", fCallID: "ai.toolCall.id", fArguments: "ai.toolCall.args", fResult: "ai.toolCall.result",
	}},
	{dialect: vercel, key: vercelOperation, value: "ai.generateText", infer: vercelRun},
	{dialect: vercel, key: vercelOperation, value: "ai.streamText", infer: vercelRun},
	{dialect: vercel, key: vercelOperation, value: "ai.generateText.doGenerate", infer: vercelStep},
	{dialect: vercel, key: vercelOperation, value: "ai.streamText.doStream", infer: vercelStep},
}

func vercelAgent(c *carrier) {
	c.dialect = vercel
	var input, output []message
	if decodeIf(approvalAnswer, c.attribute(inputMessages), &input) {
		vercelAnswers(c, input)
	}
	if decodeIf(approvalRequest, c.attribute(outputMessages), &output) {
		for _, m := range output {
			vercelRequests(c, m.parts())
		}
	}
}

func vercelRun(c *carrier) {
	var input struct {
		Messages []message      `json:"messages"`
		Prompt   jsontext.Value `json:"prompt"`
	}
	if decodeIf("tool-approval-response", c.attribute("ai.prompt"), &input) && (input.Messages != nil || decode(input.Prompt, &input.Messages)) {
		vercelAnswers(c, input.Messages)
	}
}

// vercelAnswers reads the answers with which a run was resumed. Like the SDK, it looks at the last message alone.
func vercelAnswers(c *carrier, history []message) {
	x := lastExchange(history, "tool")
	if len(x.answers) == 0 {
		return
	}
	answers := history[len(history)-1].parts()
	settled := map[string]bool{} // calls that an earlier run saw through
	for _, p := range answers {
		settled[p.CallID] = true
	}
	for _, p := range answers {
		if p.Type != approvalAnswer || p.Approved == nil {
			continue
		}
		call, ok := x.takeAsked(p.ApprovalID)
		if !ok || settled[call.id] {
			continue
		}
		o := c.addInferred(record.KindDecision, "", call, c.start)
		o.ActionID, o.Decision, o.Approval = p.ApprovalID, record.Reject, Approval{Basis: record.BasisPerCall, Reason: p.Reason}
		if *p.Approved {
			o.Decision = record.Approve
		}
	}
}

// vercelRequests reads the approvals that a run asked for. Those answered within it were a policy's.
func vercelRequests(c *carrier, parts []part) {
	answers := map[string]part{}
	for _, p := range parts {
		if p.Type == approvalAnswer && p.Approved != nil {
			answers[p.ApprovalID] = p
		}
	}
	var x exchange
	for i, p := range parts {
		if x.note(p); p.Type != approvalRequest {
			continue
		}
		call, ok := x.takeAsked(p.ApprovalID)
		if !ok {
			continue
		}
		// The parts have no times. A microsecond each keeps their order.
		o := c.addInferred(record.KindDecision, "", call, c.end-pcommon.Timestamp(1000*(len(parts)-i)))
		o.ActionID, o.Decision = p.ApprovalID, record.Pending
		if answer, ok := take(answers, p.ApprovalID); ok {
			o.Decision, o.Approval = record.Deny, Approval{Basis: record.BasisPolicy, Reason: answer.Reason}
			if *answer.Approved {
				o.Decision, o.Start, o.End = record.Allow, c.start, c.start
			}
		}
	}
}

// vercelStep reads the results that a step hands the model. Version 7's legacy
// integration makes no span for a call that was approved, so only these tell its outcome.
func vercelStep(c *carrier) {
	word, legacy := `"execution-denied"`, strings.HasPrefix(c.attribute("ai.request.headers.user-agent"), "ai/7.")
	if legacy {
		word = `"tool-result"`
	}
	var history []message
	if !decodeIf(word, c.attribute("ai.prompt.messages"), &history) {
		return
	}
	x := lastExchange(history, "tool")
	for _, p := range x.answers {
		var output struct {
			Type   string         `json:"type"`
			Value  jsontext.Value `json:"value"`
			Reason string         `json:"reason"`
		}
		call, ok := take(x.calls, p.CallID)
		switch {
		case !ok || p.Type != "tool_result" || !decode(p.Output, &output):
		case output.Type == "execution-denied":
			o := c.addInferred(record.KindDecision, record.RoleHistory, call, c.start)
			o.Decision, o.Approval.Reason = record.Deny, output.Reason
		case legacy && strings.HasPrefix(output.Type, "error"):
			c.addInferred(record.KindCall, record.RoleHistory, call, c.start).fail(unquoted(output.Value))
		case legacy:
			o := c.addInferred(record.KindCall, record.RoleHistory, call, c.start)
			o.Status, o.Result = record.StatusOK, whole(string(output.Value))
		}
	}
}
