package ledger

import (
	"time"

	"github.com/google/uuid"

	"github.com/toolledger/toolledger/internal/record"
)

// A Period runs from Since up to but not including Until. A zero time leaves that end open.
type Period struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// A Call is a row of the view calls.
type Call struct {
	// ID is the one of Records that names the call.
	ID uuid.UUID `json:"record_id"`
	// Scope is the view's name for the call's thread, or for its trace if it has no thread.
	Scope    string `json:"-"`
	Thread   string `json:"thread_id,omitzero"`
	Position int64  `json:"position"`
	Step     *int64 `json:"step,omitzero"`
	Tool     string `json:"tool_name"`
	CallID   string `json:"tool_call_id,omitzero"`

	Decision       record.Decision `json:"decision"`
	DecisionSource string          `json:"decision_source,omitzero"`
	Approver       string          `json:"approver,omitzero"`
	Basis          record.Basis    `json:"basis,omitzero"`
	Channel        string          `json:"channel,omitzero"`
	// Human reports that a person decided.
	Human bool `json:"human"`

	Status     record.Status `json:"status"`
	ErrorType  string        `json:"error_type,omitzero"`
	Started    time.Time     `json:"started_at,omitzero"`
	DurationMS *float64      `json:"duration_ms,omitzero"`

	User     string        `json:"user_id,omitzero"`
	Agent    string        `json:"agent,omitzero"`
	Source   record.Source `json:"source"`
	Run      string        `json:"run_id,omitzero"`
	Case     string        `json:"case_id,omitzero"`
	Trace    string        `json:"trace_id,omitzero"`
	Span     string        `json:"span_id,omitzero"`
	Findings []string      `json:"finding_ids,omitempty"`

	TokensIn  int64   `json:"tokens_in,omitzero"`
	TokensOut int64   `json:"tokens_out,omitzero"`
	Cost      float64 `json:"cost,omitzero"`

	// ArgumentsDigest is of what ran, ApprovedDigest of what the approver was shown,
	// and EditedDigest of what they changed that to.
	ArgumentsDigest record.Digest `json:"arguments_digest,omitzero"`
	ApprovedDigest  record.Digest `json:"approved_digest,omitzero"`
	EditedDigest    record.Digest `json:"edited_digest,omitzero"`
	ResultDigest    record.Digest `json:"result_digest,omitzero"`
	// Binding is empty unless an approval named its arguments.
	Binding Binding `json:"binding,omitzero"`

	Records []uuid.UUID `json:"record_ids"`
	CallText
}

// CallText is a call's redacted free text. It is empty if that was not asked for, not kept, or erased.
type CallText struct {
	Arguments string `json:"arguments,omitzero"`
	Result    string `json:"result,omitzero"`
	Error     string `json:"error,omitzero"`
	Reason    string `json:"reason,omitzero"`
	// Summary and Shown are the text and the arguments that the approver was shown.
	Summary string `json:"summary,omitzero"`
	Shown   string `json:"shown_arguments,omitzero"`
	// Shortened reports that a text was cut to fit a list. The records hold the whole.
	Shortened bool `json:"shortened,omitzero"`
}

// A Binding says how a call's arguments compare with those that were approved.
type Binding string

// Digests of shortened arguments, or under different keys, are not comparable.
const (
	Matches       Binding = "matches"
	Differs       Binding = "differs"
	NotComparable Binding = "not_comparable"
)
