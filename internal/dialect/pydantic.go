package dialect

import (
	"cmp"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

var pydanticKeys = keys{fArguments: "tool_arguments", fResult: "tool_response"}

var pydanticAI = []shape{
	{dialect: "pydantic-ai", key: "logfire.msg", operation: executeTool, kind: record.KindCall, keys: pydanticKeys, refine: pydanticCall},
	{dialect: "pydantic-ai", key: "pydantic_ai.tool.deferral.name", kind: record.KindCall, keys: pydanticKeys, refine: pydanticCall},
	{dialect: "pydantic-ai", name: "running tool", kind: record.KindCall, keys: pydanticKeys, refine: pydanticCall},
}

func pydanticCall(c *carrier, o *Observation) {
	conventionalCall(c, o)
	switch deferral := c.attribute("pydantic_ai.tool.deferral.name"); {
	case strings.HasPrefix(c.attribute("logfire.msg"), "running output function"): // the run's answer, not a tool
		o.Kind = ""
	case deferral == "ApprovalRequired":
		o.interrupt(record.Pending)
	case deferral != "": // handed over, to run elsewhere
		o.interrupt("")
		o.Status = record.StatusPending
	default:
		o.ErrorType = cmp.Or(c.attribute("pydantic_ai.tool.failure_stage"), o.ErrorType)
	}
}
