package guard

import (
	"context"

	"github.com/toolledger/toolledger/internal/record"
)

// A Call is one request to run a tool. Only Tool is required.
type Call struct {
	Tool string `json:"tool"`
	// Arguments is JSON of at most 1 MiB, without duplicate keys or invalid Unicode,
	// which decoders disagree about. Empty means {}.
	Arguments []byte `json:"arguments"`
	// ID is the id that the model gave the call. It joins the guard's records to the agent's.
	ID string `json:"id,omitzero"`
	// Thread is the conversation.
	Thread string `json:"thread,omitzero"`
	// User is who the call is made for.
	User  string `json:"user,omitzero"`
	Agent string `json:"agent,omitzero"`
	// Labels are the agent's own words. The ledger keeps them apart from what was observed.
	Labels map[string]string `json:"labels,omitempty"`
}

// A Tool is the code behind a call. Only Run is required.
type Tool struct {
	// CheckInput refuses arguments by returning an error, which the caller sees.
	// It runs before a person is asked, and again on what they approve.
	CheckInput func(ctx context.Context, arguments []byte) error
	// Run does the work. Its error decides the recorded status:
	//
	//   - timed_out for [context.DeadlineExceeded] and other timeouts,
	//   - transport_error for [ErrTransport] and the errors of net and net/http,
	//   - unknown for [context.Canceled],
	//   - error for all others.
	//
	// After the first three nobody knows whether the remote side acted.
	Run func(ctx context.Context, arguments []byte) (result []byte, err error)
	// CheckOutput withholds a successful result by returning an error.
	// The status is then executor_error, and the caller gets [ErrOutput].
	CheckOutput func(ctx context.Context, result []byte) error
}

// A Decision is what a policy or a person says to a call.
type Decision string

// A policy's decisions.
const (
	Allow = Decision(record.Allow)
	Deny  = Decision(record.Deny)
	Ask   = Decision(record.Pending)
)

// A person's decisions.
const (
	Approve = Decision(record.Approve)
	Edit    = Decision(record.Edit)    // run with other arguments
	Reject  = Decision(record.Reject)  // do not run
	Respond = Decision(record.Respond) // do not run, and answer in the tool's place
)

// A Verdict is a policy's answer. The zero Verdict denies.
type Verdict struct {
	// Decision is [Allow] or [Ask]. Anything else denies.
	Decision Decision
	// Reason is recorded. The caller of a denied call sees it.
	Reason string
	// Summary is the text that the person will decide on. Render it from the arguments;
	// never take it from the model. The default shows the tool and all its arguments.
	Summary string
	// Credential names the secret that the tool may use: see [Credential].
	Credential string
}

// A Notice tells of one step of a call. It holds no arguments, nonce, digest or record id,
// so it can be sent to a user interface as it is.
type Notice struct {
	Tool string `json:"tool"`
	// CallID is [Call.ID], or else an opaque id that is the same in all of a call's notices.
	CallID   string   `json:"call_id"`
	Decision Decision `json:"decision,omitzero"`
	// Status is empty for a decision alone, "started" just before the tool runs,
	// and otherwise the ledger's word: "pending", "ok", "error", "not_executed" and so on.
	Status   string `json:"status,omitzero"`
	Approver string `json:"approver,omitzero"`
}
