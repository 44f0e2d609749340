package guard

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/trace"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"

	"github.com/toolledger/toolledger/internal/record"
)

// An action is one call on its way through a Guard.
type action struct {
	*Guard
	id   string
	call Call
	// parent always has a trace id. It has a span id only if the caller had a span.
	parent trace.SpanContext
	// span is the id of the completion, under which the tool's own spans hang.
	span       trace.SpanID
	decision   decision
	credential string
	unsent     []*tracepb.Span
}

// A decision is a Decision with all that is recorded about it.
type decision struct {
	Decision
	reason, approver, channel string
	summary, nonce            string
	shown, edited             string // digests
	at, expires               time.Time
}

// An outcome is how an action ended.
type outcome struct {
	status    record.Status
	errorType string
	message   string
	result    []byte
	// start is when the tool began, or zero if it never did.
	start time.Time
}

func (g *Guard) newAction(ctx context.Context, call Call) *action {
	a := &action{Guard: g, id: rand.Text(), call: call, parent: trace.SpanContextFromContext(ctx), span: newSpanID()}
	a.call.Arguments = ownArguments(call.Arguments)
	if !a.parent.IsValid() {
		var id trace.TraceID
		rand.Read(id[:])
		a.parent = trace.NewSpanContext(trace.SpanContextConfig{TraceID: id, TraceFlags: trace.FlagsSampled})
	}
	return a
}

// admit authorizes the call and checks its input. It records a refusal.
func (a *action) admit(ctx context.Context, tool Tool) (verdict Verdict, err error) {
	if a.call.Tool == "" {
		return verdict, a.deny(ctx, ErrInput, "the call names no tool")
	}
	if err := checkJSON(a.call.Arguments); err != nil {
		return verdict, a.deny(ctx, ErrInput, err.Error())
	}
	if a.config.Authorize != nil {
		call := a.call
		call.Arguments = bytes.Clone(call.Arguments)
		verdict = a.config.Authorize(ctx, call)
		if verdict.Decision != Allow && verdict.Decision != Ask {
			return verdict, a.deny(ctx, ErrDenied, verdict.Reason)
		}
	}
	if verdict.Decision == Ask {
		err = checkKeys(a.call.Arguments)
	}
	if err == nil && tool.CheckInput != nil {
		err = tool.CheckInput(ctx, bytes.Clone(a.call.Arguments))
	}
	if err != nil {
		return verdict, a.deny(ctx, ErrInput, err.Error())
	}
	return verdict, nil
}

// decide notes a decision. Its span travels with the next one.
func (a *action) decide(ctx context.Context, d decision) {
	d.at = cmp.Or(d.at, time.Now())
	a.decision = d
	a.unsent = append(a.unsent, a.decisionSpan())
	if d.Decision != Ask {
		a.notify(ctx, "")
	}
}

// deny ends the action with a policy's refusal, and returns the caller's error.
func (a *action) deny(ctx context.Context, why error, reason string) error {
	a.decide(ctx, decision{Decision: Deny, reason: reason})
	return a.refuse(ctx, why, reason)
}

// refuse ends the action without running the tool, and returns the caller's error.
func (a *action) refuse(ctx context.Context, why error, detail string) error {
	if detail != "" {
		why = fmt.Errorf("%w: %s", why, detail)
	}
	a.complete(ctx, a.refusal(ctx, why))
	return why
}

// refusal returns the outcome of a call that did not run. A refusal is itself
// a decision, so it notes one where there was none.
func (a *action) refusal(ctx context.Context, why error) outcome {
	if a.decision.Decision == "" || a.decision.Decision == Ask {
		a.decide(ctx, decision{Decision: Deny, reason: why.Error()})
	}
	o := outcome{status: record.StatusNotExecuted, errorType: errorType(why), message: why.Error()}
	if errors.Is(why, ErrDrift) {
		o.status = record.StatusArgsMismatch
	}
	return o
}

// announce sends the spans that must be on record before the action goes on.
// If it returns an error the action has ended.
func (a *action) announce(ctx context.Context, spans ...*tracepb.Span) error {
	spans = append(a.unsent, spans...)
	err := a.collector.send(ctx, a.collector.encode(spans))
	switch {
	case err == nil:
		a.unsent = nil
		return nil
	case ctx.Err() != nil:
		return a.refuse(ctx, ctx.Err(), "")
	case a.config.RunUnrecorded:
		a.config.Logger.WarnContext(ctx, "guard: going on with a call that is not on record", "tool", a.call.Tool, "error", err)
		a.backlog.add(a.collector.encode(spans))
		a.unsent = nil
		return nil
	}
	a.config.Logger.ErrorContext(ctx, "guard: refused a call that could not be recorded", "tool", a.call.Tool, "error", err)
	// The spans may have arrived all the same, so the ledger must learn that nothing ran.
	o := a.refusal(ctx, ErrUnavailable)
	a.backlog.add(a.collector.encode(append(a.unsent, a.completionSpan(o))))
	a.notify(ctx, string(o.status))
	return ErrUnavailable
}

// complete records the end of the action, even if ctx is done.
func (a *action) complete(ctx context.Context, o outcome) {
	request := a.collector.encode(append(a.unsent, a.completionSpan(o)))
	if err := a.collector.send(context.WithoutCancel(ctx), request); err != nil {
		a.config.Logger.WarnContext(ctx, "guard: the end of a call is not on record yet", "tool", a.call.Tool, "error", err)
		a.backlog.add(request)
	}
	a.notify(ctx, string(o.status))
}

func (a *action) notify(ctx context.Context, status string) {
	if a.config.Notify != nil {
		a.config.Notify(ctx, Notice{a.call.Tool, cmp.Or(a.call.ID, a.id), a.decision.Decision, status, a.decision.approver})
	}
}
