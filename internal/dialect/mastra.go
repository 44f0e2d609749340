package dialect

import "github.com/toolledger/toolledger/internal/record"

var mastra = []shape{
	{dialect: "mastra", key: "mastra.span.type", operation: executeTool, kind: record.KindCall, refine: conventionalCall},
	{dialect: "mastra", key: "mastra.span.type", value: "agent_run", kind: record.KindContext, infer: mastraRun},
}

type mastraState struct {
	Status   string `json:"status"`
	Approved *bool  `json:"approved"`
	Reason   string `json:"reason"`
	Tool     string `json:"toolName"`
	CallID   string `json:"toolCallId"`
}

func (s mastraState) call() request { return request{tool: s.Tool, id: s.CallID} }

func mastraRun(c *carrier) {
	var input, output mastraState
	// Unless the run was resumed, its input is what the user typed.
	resumed := c.attribute("mastra.metadata.resumed") == "true"
	if resumed && decodeIf(`"approved"`, c.attribute("mastra.agent_run.input"), &input) && input.Approved != nil && input.CallID != "" {
		// A sub-agent inherits the metadata, and a model writes its input. Its parent tells it apart.
		own := c.parent.IsEmpty() || c.parent.String() == c.attribute("mastra.metadata.resumedFromSpanId")
		if own || !*input.Approved {
			o := c.addInferred(record.KindDecision, "", input.call(), c.start)
			o.Decision, o.Approval = record.Reject, Approval{Basis: record.BasisPerCall, Reason: input.Reason}
			if *input.Approved {
				o.Decision = record.Approve
			}
		}
	}
	if decodeIf("tool-call-approval", c.attribute("mastra.agent_run.output"), &output) && output.Status == "suspended" && output.CallID != "" {
		c.addInferred(record.KindDecision, "", output.call(), c.end).Decision = record.Pending
	}
}
