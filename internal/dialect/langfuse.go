package dialect

import "github.com/toolledger/toolledger/internal/record"

const (
	langfuseType   = "langfuse.observation.type"
	langfuseInput  = "langfuse.observation.input"
	langfuseOutput = "langfuse.observation.output"
)

var langfuse = []shape{
	{dialect: "langfuse", key: langfuseType, value: "tool", kind: record.KindCall, keys: keys{
		fArguments: langfuseInput, fResult: langfuseOutput, fError: "langfuse.observation.status_message",
	}, refine: langfuseCall},
	{dialect: "langfuse", key: langfuseType, value: "agent", kind: record.KindContext, refine: langfuseAgent},
	{dialect: "langfuse", key: langfuseType, value: "span", kind: record.KindContext, refine: langfuseRoot, infer: langfuseNode},
	{dialect: "langfuse", key: langfuseType, value: "chain", kind: record.KindContext, refine: langfuseRoot, infer: langfuseNode},
}

func langfuseCall(c *carrier, o *Observation) {
	named(c, o)
	if c.attribute("langfuse.observation.metadata.langgraph_node") != "" {
		unwrapToolMessage(o)
	}
	if c.attribute("langfuse.observation.level") == "ERROR" {
		o.fail("")
	} else if o.Status == record.StatusOK {
		o.Error = ""
	}
}

func langfuseAgent(c *carrier, o *Observation) {
	if o.Agent == "" {
		o.Agent = c.name
	}
}

func langfuseRoot(c *carrier, o *Observation) {
	if !c.parent.IsEmpty() && c.attribute("langfuse.internal.is_app_root") != "true" {
		o.Kind = ""
	}
}

func langfuseNode(c *carrier) {
	if c.name == reviewNode {
		chainReview(c, langfuseInput, langfuseOutput)
	}
}
