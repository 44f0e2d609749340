package dialect

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

const inferenceKind = "openinference.span.kind"

var openInference = []shape{
	{dialect: "openinference", key: inferenceKind, value: "TOOL", kind: record.KindCall, keys: keys{
		fTool: "tool.name", fCallID: "tool.id", fArguments: "input.value", fResult: "output.value",
	}, refine: inferenceCall},
	{dialect: "openinference", key: inferenceKind, value: "AGENT", kind: record.KindContext, keys: keys{fAgent: "graph.node.id"}},
	{dialect: "openinference", key: inferenceKind, value: "CHAIN", infer: inferenceChain},
}

func inferenceCall(c *carrier, o *Observation) {
	named(c, o)
	// A lone parameter comes as its bare value.
	o.Arguments.Partial = o.Arguments.Partial || o.Arguments.Present && c.attribute("input.mime_type") == "text/plain"
	if metadata := c.attribute("metadata"); isLangChain(metadata) {
		chainMetadataOf(metadata).apply(o)
		unwrapToolMessage(o)
	} else {
		openAIAgentsCall(o)
	}
}

type chainMetadata struct {
	Agent  string `json:"lc_agent_name"`
	Thread string `json:"thread_id"`
	User   string `json:"user_id"`
}

func chainMetadataOf(text string) (m chainMetadata) {
	decode(text, &m)
	return m
}

func (m chainMetadata) apply(o *Observation) {
	o.Agent, o.Thread, o.User = cmp.Or(o.Agent, m.Agent), cmp.Or(o.Thread, m.Thread), cmp.Or(o.User, m.User)
}

func inferenceChain(c *carrier) {
	if c.name != reviewNode {
		return
	}
	chainReview(c, "input.value", "output.value")
	metadata := chainMetadataOf(c.attribute("metadata"))
	for i := c.first; i < len(c.dst); i++ {
		o := &c.dst[i]
		metadata.apply(o)
		// A call that fails has no id, and finds its approval by its arguments as the tool span has them.
		var parameters map[string]string
		if !refuses(o.Decision) && decode(o.Arguments.Text, &parameters) && len(parameters) == 1 {
			for _, value := range parameters {
				o.Arguments = Payload{Text: value, Present: true, Partial: true}
			}
		}
	}
}

var (
	agentsRejection = regexp.MustCompile(`["']Tool execution for ([^\s"']+) was manually rejected by user\.["']\}$`)
	// The last, since the model's arguments come before it.
	agentsCallID = regexp.MustCompile(`(?s)^.*\bcall_id(?:=|': )'([^']+)'`)
)

// openAIAgentsCall finds the pauses and rejections that the OpenAI Agents SDK reports as tool spans.
func openAIAgentsCall(o *Observation) {
	// What a tool throws comes after the words "Error running tool".
	if o.Error != "" && !strings.HasPrefix(o.Error, "Error running tool") {
		if m := agentsRejection.FindStringSubmatch(o.Error); m != nil {
			o.CallID, o.Approval = cmp.Or(o.CallID, m[1]), Approval{Reason: o.Result.Text}
			o.interrupt(record.Reject)
			o.flag(record.FlagInferred)
		}
	}
	if o.Status != record.StatusOK || !strings.Contains(o.Result.Text, "ToolApprovalItem") {
		return
	}
	// Python writes the repr of its own object where the result would be.
	repr := unquoted(o.Result.Text)
	if !strings.HasPrefix(repr, "FunctionToolResult(") && !strings.HasPrefix(repr, "ToolApprovalItem(") {
		o.Status = record.StatusUnknown
		return
	}
	if m := agentsCallID.FindStringSubmatch(repr); m != nil {
		o.CallID = cmp.Or(o.CallID, m[1])
	}
	o.interrupt(record.Pending)
	o.flag(record.FlagInferred)
}
