package dialect

import (
	"cmp"
	"encoding/json/jsontext"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	// strandsMark is on all its spans. Its gen_ai.system is no mark: in TypeScript that is the service's name.
	strandsMark = "gen_ai.event.start_time"
	// strandsDetails is the event that holds messages under the latest conventions.
	strandsDetails = "gen_ai.client.inference.operation.details"
	// strandsCancelled is Python's result for a call that a hook stopped without words of its own.
	strandsCancelled = "tool cancelled by user"
)

var strands = []shape{
	{dialect: "strands", key: strandsMark, operation: executeTool, kind: record.KindCall, refine: strandsCall},
	{dialect: "strands", key: strandsMark, operation: "chat", infer: strandsHistory},
}

func strandsCall(c *carrier, o *Observation) {
	if !o.Arguments.Present {
		o.Arguments = whole(cmp.Or(c.eventAttribute("gen_ai.tool.message", "content"), string(strandsPart(c, inputMessages).Arguments)))
	}
	if !o.Result.Present {
		o.Result = whole(cmp.Or(c.eventAttribute("gen_ai.choice", "message"), string(strandsPart(c, outputMessages).Response)))
	}
	switch status := cmp.Or(c.attribute("gen_ai.tool.status"), c.attribute("tool.status")); {
	case o.Error == strandsCancelled && o.ErrorType == "": // a tool that throws has a type
		o.interrupt(record.Deny)
		o.flag(record.FlagInferred)
	case status == "error":
		o.fail(o.Result.Text)
	case status == "" && o.Status == record.StatusOK && !o.Result.Present: // an interrupt, in Python
		o.Status = record.StatusPending
	}
}

// strandsMessages returns a span's messages under the latest conventions.
func strandsMessages(c *carrier, key string) string {
	return cmp.Or(c.attribute(key), c.eventAttribute(strandsDetails, key))
}

// strandsPart returns the one part in which Python then puts a call's arguments or result.
func strandsPart(c *carrier, key string) part {
	var messages []message
	if decode(strandsMessages(c, key), &messages) && len(messages) == 1 {
		if parts := messages[0].parts(); len(parts) == 1 {
			return parts[0]
		}
	}
	return part{}
}

// strandsRefusals are how an intervention words the result of a call that it stopped.
var strandsRefusals = map[string]record.Decision{"CONFIRMATION_FAILED": record.Reject, "DENIED": record.Deny}

func mayBeStrandsRefusal(text string) bool {
	return strings.Contains(text, `"CONFIRMATION_FAILED: `) || strings.Contains(text, `"DENIED: `)
}

type textBlock struct {
	Text string `json:"text"`
}

func strandsRefusal(c *carrier, calls map[string]request, id string, result []textBlock) {
	call, ok := take(calls, id)
	if !ok || len(result) != 1 {
		return
	}
	prefix, text, _ := strings.Cut(result[0].Text, ": ")
	if d := strandsRefusals[prefix]; d != "" {
		o := c.addInferred(record.KindDecision, record.RoleHistory, call, c.start)
		if o.Decision = d; d == record.Reject {
			o.Approval.Summary = text
		} else {
			o.Approval.Reason = text
		}
	}
}

func strandsHistory(c *carrier) {
	if text := strandsMessages(c, inputMessages); text != "" {
		strandsLatestHistory(c, text)
	} else {
		strandsEventHistory(c)
	}
}

// strandsEventHistory reads a history that has one event a message.
func strandsEventHistory(c *carrier) {
	var asked, answered string
	for _, event := range c.span.Events().All() {
		switch event.Name() {
		case "gen_ai.assistant.message":
			asked, answered = attribute(event.Attributes(), "content"), ""
		case "gen_ai.tool.message":
			answered = attribute(event.Attributes(), "content")
		case "gen_ai.user.message":
			answered = ""
		}
	}
	var uses, results []struct {
		Use struct {
			ID    string         `json:"toolUseId"`
			Name  string         `json:"name"`
			Input jsontext.Value `json:"input"`
		} `json:"toolUse"`
		Result struct {
			ID      string      `json:"toolUseId"`
			Status  string      `json:"status"`
			Content []textBlock `json:"content"`
		} `json:"toolResult"`
	}
	if !mayBeStrandsRefusal(answered) || !decode(answered, &results) || !decode(asked, &uses) {
		return
	}
	calls := map[string]request{}
	for _, b := range uses {
		calls[b.Use.ID] = request{b.Use.Name, b.Use.ID, string(b.Use.Input)}
	}
	for _, b := range results {
		if b.Result.Status == "error" {
			strandsRefusal(c, calls, b.Result.ID, b.Result.Content)
		}
	}
}

func strandsLatestHistory(c *carrier, text string) {
	var history []message
	if !mayBeStrandsRefusal(text) || !decode(text, &history) || len(history) == 0 {
		return
	}
	x := lastExchange(history, "user")
	for _, p := range history[len(history)-1].parts() {
		var result []textBlock
		if p.Type == "tool_call_response" && decode(p.Response, &result) {
			strandsRefusal(c, x.calls, p.CallID, result)
		}
	}
}
