package guardmcp

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/guard"
)

const (
	// From this version on a server cannot ask in mid-request. It returns its question
	// with some state, and the client repeats the call with the state and the answer.
	roundTripVersion = "2026-07-28"
	statePrefix      = "toolledger-approval:"
	questionID       = "approval"
	channel          = "mcp_elicitation"
)

const answerSchema = `{
	"type": "object",
	"properties": {
		"decision": {"type": "string", "title": "Decision", "enum": ["approve", "edit", "reject", "respond"]},
		"text": {"type": "string", "title": "Reason or response"},
		"arguments": {"type": "string", "title": "New arguments for an edit, as JSON"}
	},
	"required": ["decision"]
}`

var errCannotAsk = errors.New("guardmcp: approval needs Options.Ask, or else a known user and a client with elicitation")

// elicit asks the client's user.
func (x *exchange) elicit(ctx context.Context, pending *guard.PendingError) (mcp.Result, error) {
	if x.call.User == "" {
		return unanswered("the server does not know who would approve", errCannotAsk), nil
	}
	if capabilities := x.req.ClientCapabilities(); capabilities == nil || capabilities.Elicitation == nil {
		return unanswered("this client does not support elicitation", errCannotAsk), nil
	}
	question := &mcp.ElicitParams{Mode: "form", Message: pending.Summary, RequestedSchema: jsontext.Value(answerSchema)}
	if x.req.ProtocolVersion() >= roundTripVersion {
		// Only decoding can set the result's type from outside the SDK.
		result := new(mcp.CallToolResult)
		err := result.UnmarshalJSON([]byte(`{"resultType":"input_required"}`))
		result.InputRequests, result.RequestState = mcp.InputRequestMap{questionID: question}, statePrefix+pending.Nonce
		return result, err
	}
	askCtx, cancel := context.WithDeadline(ctx, pending.Expires)
	defer cancel()
	response, err := x.req.Session.Elicit(askCtx, question)
	if err != nil {
		return unanswered("none came", err), nil
	}
	return x.resumeElicited(ctx, pending.Nonce, response)
}

// elicited returns the answer that a repeated call carries. A server with its own
// channel takes none from the client.
func (x *exchange) elicited() (nonce string, response *mcp.ElicitResult, ok bool) {
	nonce, ok = strings.CutPrefix(x.req.Params.RequestState, statePrefix)
	response, _ = x.req.Params.InputResponses[questionID].(*mcp.ElicitResult)
	return nonce, response, ok && x.options.Ask == nil
}

func (x *exchange) resumeElicited(ctx context.Context, nonce string, response *mcp.ElicitResult) (mcp.Result, error) {
	if response == nil || response.Action != "accept" && response.Action != "decline" {
		return unanswered("the question was dismissed", errors.New("guardmcp: the question was dismissed")), nil
	}
	field := func(name string) string {
		value, _ := response.Content[name].(string)
		return strings.TrimSpace(value)
	}
	answer := guard.Answer{Nonce: nonce, Decision: guard.Reject, Approver: x.call.User, Channel: channel, Text: field("text")}
	if response.Action == "accept" {
		answer.Decision, answer.Arguments = guard.Decision(field("decision")), []byte(field("arguments"))
	}
	return x.resume(ctx, answer)
}
