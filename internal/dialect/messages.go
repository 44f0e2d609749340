package dialect

import (
	"cmp"
	"encoding/json/jsontext"
	"strings"
)

// A message is one of a history, in the conventions' spelling or Vercel's.
// Its parts are parsed only when needed.
type message struct {
	Role    string         `json:"role"`
	Parts   jsontext.Value `json:"parts"`
	Content jsontext.Value `json:"content"`
}

// A part is a piece of a message. The framework writes its type and ids. Text from
// a user, a model or a tool lies a level below, and so cannot pose as one.
type part struct {
	Type       string         `json:"type"`
	ID         string         `json:"id"`
	CallID     string         `json:"toolCallId,case:ignore"`
	Name       string         `json:"name"`
	ToolName   string         `json:"toolName"`
	Arguments  jsontext.Value `json:"arguments"`
	Input      jsontext.Value `json:"input"`
	Response   jsontext.Value `json:"response"`
	Result     jsontext.Value `json:"result"`
	Output     jsontext.Value `json:"output"`
	ApprovalID string         `json:"approvalId,case:ignore"`
	Approved   *bool          `json:"approved"`
	Reason     string         `json:"reason"`
}

func (m message) parts() (parts []part) {
	if !decode(m.Parts, &parts) && !decode(m.Content, &parts) {
		return nil
	}
	for i := range parts {
		p := &parts[i]
		p.Type, p.CallID = strings.ReplaceAll(p.Type, "-", "_"), cmp.Or(p.CallID, p.ID)
	}
	return parts
}

// An exchange is the model's last turn and the answers to it: the only news in a history.
// Reading no more keeps each call from being reported again at every later turn.
type exchange struct {
	calls map[string]request
	// asked are the ids of the calls for which approval was asked, by the approval's id.
	asked   map[string]string
	answers []part
}

// lastExchange expects the answers in messages of the given role.
func lastExchange(history []message, role string) exchange {
	var x exchange
	i := len(history)
	for i > 0 && history[i-1].Role == role {
		i--
	}
	for _, m := range history[i:] {
		x.answers = append(x.answers, m.parts()...)
	}
	for ; len(x.answers) > 0 && i > 0 && x.calls == nil; i-- {
		if history[i-1].Role == "assistant" {
			for _, p := range history[i-1].parts() {
				x.note(p)
			}
		}
	}
	return x
}

// note remembers a call, or the request for its approval.
func (x *exchange) note(p part) {
	if x.calls == nil && p.Type == "tool_call" {
		x.calls, x.asked = map[string]request{}, map[string]string{}
	}
	switch p.Type {
	case "tool_call":
		x.calls[p.CallID] = request{cmp.Or(p.Name, p.ToolName), p.CallID, cmp.Or(unquoted(p.Arguments), unquoted(p.Input))}
	case approvalRequest:
		if call, ok := x.calls[p.CallID]; ok {
			x.asked[p.ApprovalID] = call.id
		}
	}
}

// takeAsked returns, once, the call for which an approval was asked.
func (x *exchange) takeAsked(approval string) (request, bool) {
	if id, ok := x.asked[approval]; ok {
		return take(x.calls, id)
	}
	return request{}, false
}

// take removes and returns an entry. A call is answered once: were it read for every
// answer that names it, a small history could give any number of large observations.
func take[K comparable, V any](m map[K]V, key K) (V, bool) {
	value, ok := m[key]
	delete(m, key)
	return value, ok
}
