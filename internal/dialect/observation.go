// Package dialect reads what agent frameworks put on the wire and says, in neutral
// terms, what each span or log record observed of a tool call.
//
// It keeps no state, never changes its input, and redacts nothing.
package dialect

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/record"
)

// An Observation is what one span, event or log record says of one call.
// Its strings are raw: unredacted, unbounded and perhaps not UTF-8.
type Observation struct {
	Kind    record.Kind
	Role    record.Role
	Dialect string
	// Event is the name of the event or log record, or empty for the span itself.
	Event string

	Trace        pcommon.TraceID
	Span, Parent pcommon.SpanID
	Start, End   pcommon.Timestamp

	Service, Agent, User string
	Thread, Run, Case    string

	Tool, ToolType    string
	CallID, ActionID  string
	Arguments, Result Payload

	Status           record.Status
	ErrorType, Error string

	Decision record.Decision
	Approval Approval

	Step                *int64
	TokensIn, TokensOut int64
	Cost                float64
	Findings            []string
	// Credential is a credential's name, and Token an on-behalf-of JWT.
	Credential, Token string
	// Labels are the audit.label.* attributes, without that prefix.
	Labels []Label

	Flags []record.Flag
}

// A Payload is a call's arguments or result. Structured values are given as JSON.
type Payload struct {
	Text    string
	Present bool
	// Partial is set when the producer is known to have shortened or reshaped the value,
	// so that it must not be compared with an approval.
	Partial bool
}

// An Approval is what a sender said about a decision.
type Approval struct {
	Approver, Channel string
	Basis             record.Basis
	Reason, Summary   string
	// ArgsSHA256 and EditedArgsSHA256 are hex, and ExpiresAt is RFC 3339, if the sender got them right.
	ArgsSHA256, EditedArgsSHA256 string
	Nonce, ExpiresAt             string
}

// A Label is a name and a value that the agent chose.
type Label struct{ Name, Value string }
