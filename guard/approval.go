package guard

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/v2"
	"errors"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/internal/record"
)

// keepExpired is how long past its expiry an approval is kept, so that a late answer
// is recorded as late and not as unknown.
const keepExpired = time.Hour

// A PendingError is returned by [Guard.Do] when a person must decide.
// Show them Summary as plain text, and give their [Answer] to [Guard.Resume].
type PendingError struct {
	// Nonce is good for one answer, about this call alone.
	Nonce string
	// Summary has its control and invisible characters spelled out, as in \u202e.
	Summary string
	Expires time.Time
}

func (*PendingError) Error() string { return "the call needs a person's approval" }

// An Answer is a person's decision. It must come from the host's own approval channel,
// which authenticates the person, and never from anything that the model wrote.
type Answer struct {
	Nonce string
	// Decision is [Approve], [Edit], [Reject] or [Respond].
	Decision Decision
	// Approver names the person, and is required. Channel says where they answered.
	Approver, Channel string
	// Text is the reason for the decision, or for Respond the response.
	// The caller sees it after Reject and Respond.
	Text string
	// Arguments replace the call's. They are required for Edit and refused otherwise.
	Arguments []byte
}

func (a Answer) check() error {
	switch {
	case a.Decision != Approve && a.Decision != Edit && a.Decision != Reject && a.Decision != Respond:
		return fmt.Errorf("the answer %.20q is not approve, edit, reject or respond", a.Decision)
	case a.Approver == "":
		return errors.New("the answer names no approver")
	case (a.Decision == Edit) != (len(a.Arguments) > 0):
		return errors.New("an edit needs arguments, and no other answer takes them")
	}
	return nil
}

// An approval is what a [Store] keeps of a pending call. Its JSON outlives releases.
type approval struct {
	Action  string    `json:"action"`
	Call    Call      `json:"call"`
	Summary string    `json:"summary"`
	Expires time.Time `json:"expires"`
	Trace   [16]byte  `json:"trace"`
	Parent  [8]byte   `json:"parent"`
	Sampled bool      `json:"sampled"`
}

// ask puts the call on hold.
func (a *action) ask(ctx context.Context, verdict Verdict) error {
	pending := &PendingError{rand.Text(), summarize(a.call, verdict.Summary), time.Now().Add(a.config.ApprovalTTL)}
	value, err := json.Marshal(approval{a.id, a.call, pending.Summary, pending.Expires, a.parent.TraceID(), a.parent.SpanID(), a.parent.IsSampled()})
	if err == nil {
		err = a.config.Store.Put(ctx, storeKey(pending.Nonce), value, pending.Expires.Add(keepExpired))
	}
	if err != nil {
		a.config.Logger.ErrorContext(ctx, "guard: refused a call whose approval could not be kept", "tool", a.call.Tool, "error", err)
		return a.refuse(ctx, ErrUnavailable, "")
	}
	a.decide(ctx, decision{Decision: Ask, reason: verdict.Reason, summary: pending.Summary, shown: digest(a.call.Arguments), expires: pending.Expires})
	if err := a.announce(ctx); err != nil {
		_, _ = a.config.Store.Take(context.WithoutCancel(ctx), storeKey(pending.Nonce)) // Nobody has the nonce; this only frees room.
		return err
	}
	a.notify(ctx, string(record.StatusPending))
	return pending
}

// Resume goes on with a call for which [Guard.Do] returned a [PendingError].
// It may be called on any Guard with the same [Store], and returns as Do does.
//
// The call must have the Tool, User and Arguments that the person was asked about,
// though key order and spacing may differ. The tool then gets the very bytes from
// which the summary was rendered, or after an edit the answer's. Drift, a nonce that
// is unknown or used, and a late approval are refused and recorded.
//
// Any well-formed answer uses up its nonce, whatever follows.
func (g *Guard) Resume(ctx context.Context, tool Tool, call Call, answer Answer) ([]byte, error) {
	if err := answer.check(); err != nil {
		return nil, err
	}
	a := g.newAction(ctx, call)
	// The time is read first, so that of two uses at once the refused one is the later.
	presented, now := a.call, time.Now()
	held, err := a.take(ctx, answer.Nonce)
	if err != nil {
		return nil, err
	}
	a.decide(ctx, decision{
		Decision: answer.Decision, reason: answer.Text, approver: answer.Approver, channel: answer.Channel,
		summary: held.Summary, nonce: answer.Nonce, at: now, expires: held.Expires,
		shown: digest(held.Call.Arguments), edited: digest(answer.Arguments),
	})
	if difference := drift(held.Call, presented); difference != "" {
		a.call.Arguments = presented.Arguments
		return nil, a.refuse(ctx, ErrDrift, difference)
	}
	switch answer.Decision {
	case Reject:
		return nil, a.refuse(ctx, ErrRejected, answer.Text)
	case Respond:
		return nil, a.refuse(ctx, ErrResponded, answer.Text)
	case Edit:
		a.call.Arguments = ownArguments(answer.Arguments)
	}
	if a.decision.expiredAt(time.Now()) {
		return nil, a.refuse(ctx, ErrExpired, "")
	}
	verdict, err := a.admit(ctx, tool)
	if err != nil {
		return nil, err
	}
	return a.execute(ctx, tool, verdict.Credential)
}

// take uses up a nonce and makes a the action that it was issued for.
// If it returns an error the action has ended.
func (a *action) take(ctx context.Context, nonce string) (held approval, err error) {
	value, err := a.config.Store.Take(ctx, storeKey(nonce))
	if err == nil && len(value) == 0 {
		a.decide(ctx, decision{Decision: Deny, reason: ErrNonce.Error(), nonce: nonce})
		return held, a.refuse(ctx, ErrNonce, "")
	}
	if err == nil {
		err = json.Unmarshal(value, &held)
	}
	if err == nil && held.Expires.IsZero() {
		err = errors.New("the stored approval has no expiry")
	}
	if err != nil {
		a.config.Logger.ErrorContext(ctx, "guard: refused a call whose approval could not be read", "tool", a.call.Tool, "error", err)
		return held, a.refuse(ctx, ErrUnavailable, "")
	}
	a.id, a.call = held.Action, held.Call
	a.parent = trace.NewSpanContext(trace.SpanContextConfig{
		TraceID: held.Trace, SpanID: held.Parent, TraceFlags: trace.TraceFlags(0).WithSampled(held.Sampled),
	})
	return held, nil
}

func (d *decision) expiredAt(t time.Time) bool { return !d.expires.IsZero() && !t.Before(d.expires) }

// storeKey keeps nonces out of the store, so that reading it is not enough to answer.
func storeKey(nonce string) string {
	sum := sha256.Sum256([]byte(nonce))
	return hex.EncodeToString(sum[:])
}
