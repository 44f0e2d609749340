package dialect

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

// agentsRefusal is what the OpenAI Agents SDK tells the model of a rejected call.
const agentsRefusal = "Tool execution was not approved."

var (
	agentsRejection = regexp.MustCompile(`(?s)^(.*): \{["']tool_name["'].*["']Tool execution for ([^\s"']+) was manually rejected by user\.["']\}$`)
	// The last, since the model's arguments come before it.
	agentsCallID = regexp.MustCompile(`(?s)^.*\bcall_id(?:=|': )'([^']+)'`)
)

// openAIAgentsCall finds the pauses and rejections that the SDK reports as tool spans.
func openAIAgentsCall(c *carrier, o *Observation) {
	// What a tool throws comes after the words "Error running tool".
	if o.Error != "" && !strings.HasPrefix(o.Error, "Error running tool") {
		if m := agentsRejection.FindStringSubmatch(o.Error); m != nil {
			o.CallID, o.Approval = cmp.Or(o.CallID, m[2]), Approval{Reason: m[1]}
			o.interrupt(record.Reject)
			o.flag(record.FlagInferred)
		}
	}
	if o.Status != record.StatusOK {
		return
	}
	// For a pause, Python writes the repr of its own object where the result would be.
	result := o.Result.Text
	wrapped := strings.HasPrefix(strings.TrimPrefix(result, `"`), "FunctionToolResult(")
	item := strings.Index(result, "ToolApprovalItem")
	switch {
	case item == 0, item > 0 && wrapped:
		if m := agentsCallID.FindStringSubmatch(unquoted(result)); m != nil {
			o.CallID = cmp.Or(o.CallID, m[1])
		}
		o.interrupt(record.Pending)
		o.flag(record.FlagInferred)
	case item > 0, wrapped, !o.Result.Present && agentsHideOutput(c): // it may have been a pause
		o.Status = record.StatusUnknown
	}
}

// agentsHideOutput tells a result that was withheld from a tool that returned none.
func agentsHideOutput(c *carrier) bool {
	return c.attribute("llm.system") == "openai" && (c.attribute("output.value") == inferenceHidden || c.attribute("input.value") == "")
}

// openAIAgentsHistory finds, in the next request to the model, the rejections for which Python makes no span.
// A tool can return the same words, so each is a detail that names no tool: it counts only if its call is paused.
func openAIAgentsHistory(c *carrier) {
	if !hasValue(c, agentsRefusal) {
		return
	}
	history, arguments := flatHistory(c)
	for i := history.last; history.at(i, "role") == "tool"; i-- {
		id := history.at(i, "tool_call_id")
		if text, ok := take(arguments, id); ok && history.at(i, "content") == agentsRefusal {
			c.addInferred(record.KindDecision, record.RoleDetail, request{id: id, arguments: text}, c.start).Decision = record.Reject
		}
	}
}

func hasValue(c *carrier, text string) bool {
	for _, value := range c.attributes.All() {
		if value.Str() == text {
			return true
		}
	}
	return false
}

// flatMessages are a history as OpenInference has it: an attribute for each field of each message.
type flatMessages struct {
	fields map[string]string
	last   int
}

func (m flatMessages) at(i int, field string) string {
	return m.fields[strconv.Itoa(i)+".message."+field]
}

// flatHistory also returns the arguments of the calls in it, by their ids.
func flatHistory(c *carrier) (m flatMessages, arguments map[string]string) {
	m.fields, arguments = map[string]string{}, map[string]string{}
	var calls []string
	for key, value := range c.attributes.All() {
		key, ok := strings.CutPrefix(key, "llm.input_messages.")
		if !ok {
			continue
		}
		index, _, _ := strings.Cut(key, ".")
		i, _ := strconv.Atoi(index)
		m.fields[key], m.last = value.Str(), max(m.last, i)
		if call, ok := strings.CutSuffix(key, ".tool_call.id"); ok {
			calls = append(calls, call)
		}
	}
	for _, call := range calls {
		arguments[m.fields[call+".tool_call.id"]] = m.fields[call+".tool_call.function.arguments"]
	}
	return m, arguments
}
