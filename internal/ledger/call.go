package ledger

import (
	"fmt"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/record"
)

// The bounds on one row of a list. Whole texts are in the records.
const (
	MaxListedText = 4096
	MaxListedIDs  = 100
)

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
	DecisionSource record.Source   `json:"decision_source,omitzero"`
	Decided        time.Time       `json:"decided_at,omitzero"`
	Approver       string          `json:"approver,omitzero"`
	Basis          record.Basis    `json:"basis,omitzero"`
	Channel        string          `json:"channel,omitzero"`
	// Human reports that a person decided.
	Human bool `json:"human_involved"`
	// Inferred reports that the decision was read from a framework's history, not reported as one.
	Inferred bool `json:"inferred,omitzero"`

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
	// Binding is empty unless an approval named its arguments.
	Binding Binding `json:"binding,omitzero"`

	// Records are the first of the call's records, and MoreRecords counts any that were left out.
	Records     []uuid.UUID `json:"record_ids"`
	MoreRecords int         `json:"more_records,omitzero"`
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

func (c Call) id() uuid.UUID        { return c.ID }
func (c Call) newer(other Call) int { return other.ID.Compare(c.ID) }

// outputs reads c from a row of the view. Text is read only where the SQL in textIf holds. If that is "false", it is not even looked up.
func (c *Call) outputs(textIf string) []output {
	outputs := []output{
		{"record_id", &c.ID},
		{"scope::text", &c.Scope},
		{"position", &c.Position},
		{"step", &c.Step},
		{"human_involved", &c.Human},
		{"inferred IS TRUE", &c.Inferred},
		{"duration_ms", &c.DurationMS},
		{"coalesce(tokens_in, 0)", &c.TokensIn},
		{"coalesce(tokens_out, 0)", &c.TokensOut},
		{"coalesce(cost, 0)", &c.Cost},
		{fmt.Sprintf("finding_ids[:%d]", MaxListedIDs), &c.Findings},
		{fmt.Sprintf("record_ids[:%d]", MaxListedIDs), &c.Records},
		{fmt.Sprintf("greatest(cardinality(record_ids) - %d, 0)", MaxListedIDs), &c.MoreRecords},
		{`CASE args_match WHEN true THEN 'matches' WHEN false THEN 'differs' ELSE CASE
			WHEN coalesce(approved_digest, edited_digest) IS NULL OR status IN ('pending', 'not_executed') THEN '' ELSE 'not_comparable' END END`, &c.Binding},
		timeOutput("started_at", &c.Started), timeOutput("decided_at", &c.Decided),
		textOutput("thread_id", &c.Thread), textOutput("tool_name", &c.Tool), textOutput("tool_call_id", &c.CallID),
		textOutput("decision", &c.Decision), textOutput("decision_source", &c.DecisionSource),
		textOutput("approver", &c.Approver), textOutput("basis", &c.Basis), textOutput("channel", &c.Channel),
		textOutput("status", &c.Status), textOutput("error_type", &c.ErrorType),
		textOutput("user_id", &c.User), textOutput("agent", &c.Agent), textOutput("source", &c.Source),
		textOutput("run_id", &c.Run), textOutput("case_id", &c.Case), textOutput("trace_id", &c.Trace), textOutput("span_id", &c.Span),
		textOutput("arguments_digest", &c.ArgumentsDigest), textOutput("approved_digest", &c.ApprovedDigest), textOutput("edited_digest", &c.EditedDigest),
	}
	for i, text := range c.texts() {
		column := [...]string{"arguments", "result", "error", "reason", "summary", "shown_arguments"}[i]
		outputs = append(outputs, textOutput(fmt.Sprintf("CASE WHEN %s THEN left(%s, %d) END", textIf, column, MaxListedText+1), text))
	}
	return outputs
}

func (t *CallText) texts() [6]*string {
	return [...]*string{&t.Arguments, &t.Result, &t.Error, &t.Reason, &t.Summary, &t.Shown}
}

// shorten cuts the texts that are longer than [MaxListedText] characters.
func (t *CallText) shorten() {
	for _, text := range t.texts() {
		if len(*text) <= MaxListedText {
			continue
		}
		if runes := []rune(*text); len(runes) > MaxListedText {
			*text, t.Shortened = string(runes[:MaxListedText]), true
		}
	}
}
