// Package guard records a tool call before it runs, and refuses one that differs
// from what a person approved.
//
// [Guard.Do] takes a call through these steps, and stops at the first that fails:
//
//  1. Authorize it: allow, deny or ask a person.
//  2. Check its input.
//  3. Send a started span, and wait until the collector acknowledges it.
//  4. Run the tool.
//  5. Check its output.
//  6. Send the completion.
//
// When a person must decide, Do returns a [PendingError] with a summary to show and a
// single-use nonce. [Guard.Resume] takes the answer and carries on.
//
// A Guard writes its own spans and posts them over OTLP/HTTP. It continues the trace
// in the caller's context but uses no TracerProvider, whose sampler, attribute limits
// and batching could each drop a span or report a success that was not one.
package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"
)

const (
	defaultTimeout     = 5 * time.Second
	defaultApprovalTTL = 5 * time.Minute
	minApprovalTTL     = 30 * time.Second
	maxApprovalTTL     = time.Hour
)

// A Config describes a [Guard]. Only Endpoint and Service are required.
// Its functions must be safe for concurrent use.
type Config struct {
	// Endpoint is the URL of the collector's OTLP/HTTP receiver, such as
	// http://localhost:4318. A user and password in it are sent as basic authentication.
	Endpoint string
	// Service names this executor in the ledger.
	Service string
	// Client reaches the collector. Set it for a private CA or for bearer tokens.
	Client *http.Client
	// Timeout bounds each wait for the collector. The default is 5 seconds.
	Timeout time.Duration
	// RunUnrecorded runs calls, with a warning in the log, while the collector cannot
	// be reached. Their spans wait in memory, so a crash loses them.
	// By default such calls fail with [ErrUnavailable].
	RunUnrecorded bool

	// Authorize is the policy. It is asked again after a person approves or edits,
	// about the arguments that are to run, and may then still deny.
	// If it is nil every call runs, and no decision is recorded.
	Authorize func(context.Context, Call) Verdict
	// Credential returns the secret behind a name that a [Verdict] gave.
	Credential func(ctx context.Context, name string) (string, error)
	// ApprovalTTL is how long a person has to answer: from 30 seconds to an hour.
	// The default is 5 minutes.
	ApprovalTTL time.Duration
	// Store keeps pending approvals. The default is memory, so a restart voids them.
	Store Store

	// Notify is told of each step of each call, which waits for it to return.
	Notify func(context.Context, Notice)
	// Logger gets the causes that callers are not told. The default is [slog.Default].
	Logger *slog.Logger
}

// A Guard stands in front of tools. It is safe for concurrent use,
// and calls do not wait for each other.
type Guard struct {
	config    Config
	collector *collector
	backlog   *backlog
}

// New returns a Guard. It does not contact the collector.
func New(c Config) (*Guard, error) {
	c.Timeout = cmp.Or(c.Timeout, defaultTimeout)
	c.ApprovalTTL = cmp.Or(c.ApprovalTTL, defaultApprovalTTL)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if c.Store == nil {
		c.Store = new(memoryStore)
	}
	switch {
	case c.Service == "":
		return nil, errors.New("guard: Service is empty: give the name by which the ledger should know this executor")
	case c.Timeout < time.Millisecond:
		return nil, fmt.Errorf("guard: Timeout is %v: give a duration such as 5*time.Second", c.Timeout)
	case c.ApprovalTTL < minApprovalTTL || c.ApprovalTTL > maxApprovalTTL:
		return nil, fmt.Errorf("guard: ApprovalTTL is %v: give a duration from %v to %v", c.ApprovalTTL, minApprovalTTL, maxApprovalTTL)
	}
	collector, err := newCollector(c)
	if err != nil {
		return nil, err
	}
	return &Guard{c, collector, newBacklog(collector, c.Logger)}, nil
}

// Do runs one call of a tool, if it is allowed and its start is on record.
//
// If the tool ran, Do returns its result and its error. If it did not, the error is a
// [*PendingError], or wraps ctx.Err() or one of this package's errors. No error says
// anything of the ledger, so all can be passed to the agent.
//
// A cancelled call and a panic are recorded, and the panic goes on. If the completion
// cannot be delivered Do still returns the result, and the Guard keeps trying.
func (g *Guard) Do(ctx context.Context, tool Tool, call Call) ([]byte, error) {
	a := g.newAction(ctx, call)
	verdict, err := a.admit(ctx, tool)
	if err != nil {
		return nil, err
	}
	switch verdict.Decision {
	case Ask:
		return nil, a.ask(ctx, verdict)
	case Allow:
		a.decide(ctx, decision{Decision: Allow, reason: verdict.Reason})
	}
	return a.execute(ctx, tool, verdict.Credential)
}

// Shutdown waits until the collector has every span that it missed, or ctx ends.
// It returns an error if the Guard ever gave up on one. Call it after the last call.
func (g *Guard) Shutdown(ctx context.Context) error { return g.backlog.close(ctx) }
