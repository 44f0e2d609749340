package record

// A Kind says what a record observes.
type Kind string

// The kinds that senders' telemetry gives.
const (
	KindCall     Kind = "call"
	KindStarted  Kind = "started"
	KindDecision Kind = "decision"
	KindContext  Kind = "context"
)

// The ledger's own kinds.
const (
	KindErasure   Kind = "erasure"
	KindKeyChange Kind = "key_change"
	KindEpoch     Kind = "epoch"
)

// A Decision is what a policy or a person said to a call.
type Decision string

// A policy allows or denies; a person approves, edits, rejects or responds.
const (
	Allow      Decision = "allow"
	Deny       Decision = "deny"
	Approve    Decision = "approve"
	Edit       Decision = "edit"
	Reject     Decision = "reject"
	Respond    Decision = "respond"
	Pending    Decision = "pending"
	Unreported Decision = "unreported"
)

// A Status is what became of a call.
type Status string

// After StatusTimedOut and StatusTransportError the remote outcome is unknown.
const (
	StatusOK             Status = "ok"
	StatusError          Status = "error"
	StatusTimedOut       Status = "timed_out"
	StatusTransportError Status = "transport_error"
	StatusExecutorError  Status = "executor_error"
	StatusNotExecuted    Status = "not_executed"
	StatusArgsMismatch   Status = "args_mismatch"
	StatusPending        Status = "pending"
	StatusUnfinished     Status = "unfinished"
	StatusUnknown        Status = "unknown"
)

// A Basis is the kind of permission that a decision gave.
type Basis string

// The bases of a decision.
const (
	BasisPolicy  Basis = "policy"
	BasisSession Basis = "session"
	BasisPerCall Basis = "per_call"
)

// A Source says how far a record can be believed.
type Source string

// Only records from an authenticated sender that is listed as an executor are attested.
const (
	Attested     Source = "attested"
	SelfReported Source = "self_reported"
)

// A Role tells the fold how a record belongs to its call.
// The zero Role is the call's own span.
type Role string

// The roles. Each is a vantage from which one execution is seen once.
const (
	// RoleClient and RoleServer are the two ends of a remote call, such as MCP's.
	RoleClient Role = "client"
	RoleServer Role = "server"
	// RoleDetail is a span or event within the call that holds its decision or outcome.
	RoleDetail Role = "detail"
	// RoleReport is a log record in which a framework reports a decision or an outcome.
	RoleReport Role = "report"
	// RoleHistory is a result that a later message history shows. The call's own span overrules it.
	RoleHistory Role = "history"
)

// A Flag notes something about how a record was made.
type Flag string

// The flags.
const (
	// FlagLog marks a record that came from a log record, not a span.
	FlagLog Flag = "log"
	// FlagInferred marks a decision read from a framework's history, not reported as one.
	FlagInferred Flag = "inferred"
	// FlagBatched marks a record that finds its call by its tool and its parent span, for want of an id.
	FlagBatched Flag = "batched"
	// FlagStray marks a server's span that has no parent, thread or id to tie it to its caller.
	FlagStray Flag = "stray"
	// FlagApprovalRequired marks a tool that is listed in tools.require_approval.
	FlagApprovalRequired Flag = "approval_required"
	// FlagArgsMismatch marks arguments that differ from the approval on the same span.
	FlagArgsMismatch Flag = "args_mismatch"
	// FlagContentTruncated marks content that was cut after redaction. The digests cover the whole.
	FlagContentTruncated Flag = "content_truncated"
	// FlagIDTruncated marks an id, name or list that was longer than its limit.
	FlagIDTruncated Flag = "id_truncated"
	// FlagInvalidText marks NUL or invalid UTF-8 that was replaced.
	FlagInvalidText Flag = "invalid_text"
	// FlagInvalidTime marks a missing or absurd time, or an end before the start.
	FlagInvalidTime Flag = "invalid_time"
	// FlagInvalidValue marks an audit.* attribute whose value was not understood.
	FlagInvalidValue Flag = "invalid_value"
	// FlagDuplicateKeys marks a span that held one attribute key twice.
	FlagDuplicateKeys Flag = "duplicate_keys"
	// FlagTooDeep marks content whose nesting was past the limit and was masked.
	FlagTooDeep Flag = "too_deep"
)
