package dialect

import (
	"cmp"
	"encoding/json/jsontext"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

// A chainMessage is a LangChain message, as any of its instrumentations writes it.
type chainMessage struct {
	// JavaScript puts the fields under kwargs, and Python sometimes under data.
	Kwargs *chainMessage `json:"kwargs"`
	Data   *chainMessage `json:"data"`
	// OpenInference puts a tool's whole message under output.
	Output *chainMessage `json:"output"`

	Role    string         `json:"role"`
	Name    string         `json:"name"`
	Status  string         `json:"status"`
	Content jsontext.Value `json:"content"`
	CallID  string         `json:"tool_call_id"`
	Calls   []chainCall    `json:"tool_calls"`
	Extra   struct {
		Source string `json:"lc_source"`
		Data   struct {
			Decision string `json:"decision"`
		} `json:"lc_data"`
	} `json:"additional_kwargs"`
}

type chainCall struct {
	ID   string         `json:"id"`
	Name string         `json:"name"`
	Args jsontext.Value `json:"args"`
}

func (c chainCall) request() request { return request{c.Name, c.ID, string(c.Args)} }

func (m *chainMessage) fields() *chainMessage { return cmp.Or(m.Kwargs, m.Data, m) }

type chainState struct {
	Messages []chainMessage `json:"messages"`
}

// unwrapToolMessage reads the message in which LangChain wraps a result. Only there is the call's id.
func unwrapToolMessage(o *Observation) {
	var wrapped chainMessage
	if !decodeIf(`"tool_call_id"`, o.Result.Text, &wrapped) {
		return
	}
	m := cmp.Or(wrapped.Output, &wrapped).fields()
	if m.CallID == "" {
		return
	}
	o.Tool, o.CallID, o.Result = cmp.Or(o.Tool, m.Name), cmp.Or(o.CallID, m.CallID), whole(unquoted(m.Content))
	if m.Status == "error" {
		o.fail(o.Result.Text)
	}
}

const (
	reviewNode   = "HumanInTheLoopMiddleware.after_model"
	reviewSource = "hitl_interrupt_decision"
)

// chainReview reads the output of the review middleware: the model's message, then one for each call refused.
func chainReview(c *carrier, inputKey, outputKey string) {
	word := reviewSource
	if c.name == reviewNode {
		word = `"tool_calls"`
	}
	var output chainState
	if !decodeIf(word, c.attribute(outputKey), &output) || len(output.Messages) == 0 {
		return
	}
	calls := output.Messages[0].fields().Calls
	if len(output.Messages) == 1 && len(calls) == 1 && c.name == reviewNode {
		// Of several calls, some may have needed no approval. A lone one did.
		chainApproval(c, calls[0], c.attribute(inputKey))
		return
	}
	// Langfuse drops a refusal's id, and gives its tool as the role.
	byID, byTool := map[string]chainCall{}, map[string][]chainCall{}
	for _, call := range calls {
		byID[call.ID], byTool[call.Name] = call, append(byTool[call.Name], call)
	}
	for i := range output.Messages[1:] {
		m := output.Messages[i+1].fields()
		id := m.CallID
		if same := byTool[m.Role]; id == "" && len(same) == 1 {
			id = same[0].ID
		}
		call, ok := take(byID, id)
		if id == "" && len(byTool[m.Role]) > 1 { // one of them, and no telling which
			call, ok = chainCall{Name: m.Role}, true
		}
		if d := decisionWords[m.Extra.Data.Decision]; ok && m.Extra.Source == reviewSource && refuses(d) {
			o := c.addInferred(record.KindDecision, "", call.request(), c.start)
			o.Decision, o.Approval = d, Approval{Basis: record.BasisPerCall, Reason: unquoted(m.Content)}
		}
	}
}

// chainApproval tells an approval from an edit by the call that went in.
func chainApproval(c *carrier, call chainCall, inputText string) {
	var input chainState
	if !decode(inputText, &input) && !decode(inputText, &input.Messages) || len(input.Messages) == 0 {
		return
	}
	asked := input.Messages[len(input.Messages)-1].fields().Calls
	if len(asked) != 1 || asked[0].ID != call.ID {
		return
	}
	o := c.addInferred(record.KindDecision, "", call.request(), c.start)
	o.Decision, o.Approval.Basis = record.Approve, record.BasisPerCall
	if asked[0].Name != call.Name || record.SumOf(string(asked[0].Args)) != record.SumOf(string(call.Args)) {
		o.Decision = record.Edit
	}
}

// isLangChain reports whether a span's metadata is LangChain's.
func isLangChain(metadata string) bool {
	return strings.Contains(metadata, `"langgraph_`) || strings.Contains(metadata, `"ls_integration"`)
}
