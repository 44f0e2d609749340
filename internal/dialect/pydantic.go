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
	{dialect: "pydantic-ai", key: "logfire.json_schema", operation: "chat", infer: pydanticHistory},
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

// pydanticDenied is the result of a call whose approval was refused without a message.
const pydanticDenied = `"The tool call was denied."`

// pydanticHistory finds, in the next request to the model, the refusals, which have no span.
func pydanticHistory(c *carrier) {
	var history []message
	if !decodeIf(pydanticDenied, c.attribute(inputMessages), &history) {
		return
	}
	x := lastExchange(history, "user")
	for _, p := range x.answers {
		if p.Type != "tool_call_response" || string(p.Result) != pydanticDenied {
			continue
		}
		if call, ok := take(x.calls, p.CallID); ok {
			c.addInferred(record.KindDecision, record.RoleHistory, call, c.start).Decision = record.Reject
		}
	}
}
