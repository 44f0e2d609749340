// Package guardmcp puts a [guard.Guard] in front of every tool of a server that is
// built on the official MCP Go SDK:
//
//	server.AddReceivingMiddleware(guardmcp.Middleware(g, nil))
//
// A client ties the guard's records to its own by sending traceparent,
// gen_ai.conversation.id and gen_ai.tool.call.id in a call's _meta.
package guardmcp

import (
	"cmp"
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/guard"
)

// Options adjust [Middleware]. All are optional, and must be safe for concurrent use.
type Options struct {
	// User names the person behind a request. The default is the UserID of the
	// bearer token that the SDK's auth package verified.
	User func(*mcp.CallToolRequest) string
	// Ask gets a person's answer through a channel of the server's own, such as chat.
	// Its context ends when the approval expires. The answer needs no Nonce.
	//
	// The default asks the client's user by elicitation, and records User as the
	// approver. That trusts the client to show the question to a person.
	Ask func(ctx context.Context, call guard.Call, summary string) (guard.Answer, error)
	// CheckInput and CheckOutput are those of [guard.Tool], for every tool.
	// A result is the JSON of an [mcp.CallToolResult].
	CheckInput  func(ctx context.Context, tool string, arguments []byte) error
	CheckOutput func(ctx context.Context, tool string, result []byte) error
}

// Middleware returns receiving middleware that takes each tools/call through g.
// Add it before any middleware that changes a call, which then runs ahead of it.
// A refusal reaches the client as a tool error. opts may be nil.
func Middleware(g *guard.Guard, opts *Options) mcp.Middleware {
	options := *cmp.Or(opts, &Options{})
	if options.User == nil {
		options.User = tokenUser
	}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			toolReq, ok := req.(*mcp.CallToolRequest)
			if !ok {
				return next(ctx, method, req)
			}
			x := &exchange{guard: g, options: &options, req: toolReq, next: next}
			return x.serve(ctx)
		}
	}
}

// An exchange is one tools/call request and its response.
type exchange struct {
	guard   *guard.Guard
	options *Options
	req     *mcp.CallToolRequest
	next    mcp.MethodHandler
	call    guard.Call
	// resumed is set once a person has answered.
	resumed bool
	// ran is what the server's handler returned, if it was called.
	ran *handled
}

func (x *exchange) serve(ctx context.Context) (mcp.Result, error) {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{"traceparent": x.meta("traceparent")})
	}
	x.call = guard.Call{
		Tool: x.req.Params.Name, Arguments: x.req.Params.Arguments, User: x.options.User(x.req),
		ID: x.meta("gen_ai.tool.call.id"), Thread: x.meta("gen_ai.conversation.id"),
	}
	if string(x.call.Arguments) == "null" {
		x.call.Arguments = nil
	}
	// The agent's own trace knows its thread, and a session id would hide that.
	if x.call.Thread == "" && !trace.SpanContextFromContext(ctx).IsValid() {
		x.call.Thread = x.req.Session.ID()
	}

	if nonce, response, ok := x.elicited(); ok {
		return x.resumeElicited(ctx, nonce, response)
	}
	result, err := x.guard.Do(ctx, x.tool(), x.call)
	pending, ok := errors.AsType[*guard.PendingError](err)
	switch {
	case !ok || x.ran != nil:
		return x.respond(result, err)
	case x.options.Ask == nil:
		return x.elicit(ctx, pending)
	}
	return x.ask(ctx, pending)
}

func (x *exchange) ask(ctx context.Context, pending *guard.PendingError) (mcp.Result, error) {
	askCtx, cancel := context.WithDeadline(ctx, pending.Expires)
	defer cancel()
	answer, err := x.options.Ask(askCtx, x.call, pending.Summary)
	if err != nil {
		return unanswered("none came", err), nil
	}
	answer.Nonce = pending.Nonce
	return x.resume(ctx, answer)
}

func (x *exchange) resume(ctx context.Context, answer guard.Answer) (mcp.Result, error) {
	x.resumed = true
	return x.respond(x.guard.Resume(ctx, x.tool(), x.call, answer))
}

func (x *exchange) meta(key string) string {
	value, _ := x.req.Params.Meta[key].(string)
	return value
}

func tokenUser(req *mcp.CallToolRequest) string {
	if req.Extra == nil || req.Extra.TokenInfo == nil {
		return ""
	}
	return req.Extra.TokenInfo.UserID
}
