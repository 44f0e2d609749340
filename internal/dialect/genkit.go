package dialect

import (
	"cmp"
	"encoding/json/jsontext"

	"github.com/toolledger/toolledger/internal/record"
)

const genkitSubtype = "genkit:metadata:subtype"

var genkitKeys = keys{fTool: "genkit:name", fArguments: "genkit:input", fResult: "genkit:output"}

var genkit = []shape{
	{dialect: "genkit", key: genkitSubtype, value: "tool", kind: record.KindCall, keys: genkitKeys, refine: genkitCall},
	{dialect: "genkit", key: genkitSubtype, value: "flow", kind: record.KindContext, keys: keys{
		fAgent: "genkit:name", fThread: "sessionId", fUser: "userId",
	}, refine: genkitFlow},
	{dialect: "genkit", key: "genkit:type", value: "util", infer: genkitResponses},
}

func genkitCall(c *carrier, o *Observation) {
	var resumed struct {
		Approved bool `json:"approved"`
	}
	switch {
	case c.attribute("genkit:metadata:interrupt") != "", o.ErrorType == "ToolInterruptError":
		o.interrupt(record.Pending)
		o.flag(record.FlagInferred)
		return
	case decode(c.attribute("genkit:metadata:resumed"), &resumed) && resumed.Approved:
		o.Decision = record.Approve
		o.flag(record.FlagInferred)
	}
	if c.attribute("genkit:state") == "error" {
		o.fail("")
	}
}

func genkitFlow(c *carrier, o *Observation) {
	var context struct {
		Session string `json:"sessionId,case:ignore"`
		Thread  string `json:"threadId,case:ignore"`
		User    string `json:"userId,case:ignore"`
	}
	decode(c.attribute("genkit:metadata:context"), &context)
	o.Thread, o.User = cmp.Or(o.Thread, context.Thread, context.Session), cmp.Or(o.User, context.User)
}

// genkitResponses finds the paused calls that the application answered in the tool's place.
// A flow's input may say the same, but it is the user's; this is what generate was given.
func genkitResponses(c *carrier) {
	type tool struct {
		Name   string         `json:"name"`
		Ref    string         `json:"ref"`
		Input  jsontext.Value `json:"input"`
		Output jsontext.Value `json:"output"`
	}
	type genkitPart struct {
		Request  tool `json:"toolRequest"`
		Response tool `json:"toolResponse"`
	}
	var input struct {
		Messages []struct {
			Content []genkitPart `json:"content"`
		} `json:"messages"`
		Resume struct {
			Respond []genkitPart `json:"respond"`
		} `json:"resume"`
	}
	if c.name != "generate" || !decodeIf(`"respond":[{`, c.attribute("genkit:input"), &input) || len(input.Messages) == 0 {
		return
	}
	arguments := map[[2]string]string{}
	for _, p := range input.Messages[len(input.Messages)-1].Content {
		arguments[[2]string{p.Request.Name, p.Request.Ref}] = string(p.Request.Input)
	}
	for _, p := range input.Resume.Respond {
		// The paused span has no id, so the two must meet by tool and arguments.
		call := request{tool: p.Response.Name}
		call.arguments, _ = take(arguments, [2]string{p.Response.Name, p.Response.Ref})
		o := c.addInferred(record.KindDecision, "", call, c.start)
		o.Decision, o.Approval.Reason = record.Respond, unquoted(p.Response.Output)
	}
}
