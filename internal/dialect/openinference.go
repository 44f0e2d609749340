package dialect

import (
	"cmp"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	inferenceKind = "openinference.span.kind"
	// inferenceHidden stands for an input or output that the instrumentation was told to hide.
	inferenceHidden = "__REDACTED__"
)

var openInference = []shape{
	{dialect: "openinference", key: inferenceKind, value: "TOOL", kind: record.KindCall, keys: keys{
		fTool: "tool.name", fCallID: "tool.id", fArguments: "input.value", fResult: "output.value",
	}, refine: inferenceCall},
	{dialect: "openinference", key: inferenceKind, value: "AGENT", kind: record.KindContext, keys: keys{fAgent: "graph.node.id"}},
	{dialect: "openinference", key: inferenceKind, value: "CHAIN", infer: inferenceChain},
	{dialect: "openinference", key: inferenceKind, value: "LLM", infer: openAIAgentsHistory},
}

func inferenceCall(c *carrier, o *Observation) {
	named(c, o)
	for _, p := range []*Payload{&o.Arguments, &o.Result} {
		if p.Text == inferenceHidden {
			*p = Payload{}
		}
	}
	// A lone parameter comes as its bare value.
	o.Arguments.Partial = o.Arguments.Partial || o.Arguments.Present && c.attribute("input.mime_type") == "text/plain"
	if metadata := c.attribute("metadata"); isLangChain(metadata) {
		chainMetadataOf(metadata).apply(o)
		unwrapToolMessage(o)
	} else {
		openAIAgentsCall(c, o)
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
