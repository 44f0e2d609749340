package review

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// A Call is one tool call, folded from the records that observed it.
type Call = ledger.Call

// The values that a [Filter] accepts, in the order in which to offer them.
var (
	Decisions = []record.Decision{
		record.Allow, record.Deny, record.Approve, record.Edit, record.Reject, record.Respond, record.Pending, record.Unreported,
	}
	Statuses = []record.Status{
		record.StatusOK, record.StatusError, record.StatusTimedOut, record.StatusTransportError, record.StatusExecutorError,
		record.StatusNotExecuted, record.StatusArgsMismatch, record.StatusPending, record.StatusUnfinished, record.StatusUnknown,
	}
)

// A Filter chooses calls. Each field that is set must match exactly.
type Filter struct {
	Thread   string `json:"thread,omitempty"`
	Run      string `json:"run,omitempty"`
	Case     string `json:"case,omitempty"`
	Trace    string `json:"trace,omitempty" jsonschema:"a trace id: 32 hex digits"`
	Tool     string `json:"tool,omitempty"`
	Agent    string `json:"agent,omitempty"`
	User     string `json:"user,omitempty" jsonschema:"a user id as recorded, which may be a pseudonym"`
	Approver string `json:"approver,omitempty"`
	Decision string `json:"decision,omitempty" jsonschema:"allow, deny, approve, edit, reject, respond, pending or unreported"`
	Status   string `json:"status,omitempty" jsonschema:"ok, error, timed_out, transport_error, executor_error, not_executed, args_mismatch, pending, unfinished or unknown"`
	Human    *bool  `json:"human,omitempty" jsonschema:"true for calls on which a person decided, false for the others"`
	// Subject is a person's email address, phone number or the like. It needs [Desk.AuditKeys].
	Subject string `json:"-"`
	Dates
}

// A CallList is a page of calls, newest first.
type CallList struct {
	Calls []Call `json:"calls"`
	// Next is the cursor of the following page, if there is one.
	Next string `json:"next,omitzero"`
	// MissingKeys are the ids of audit keys that the ledger has used and the desk lacks.
	// A search for a subject cannot find what was recorded under them.
	MissingKeys []string `json:"missing_keys,omitempty"`
}

// Calls lists the calls that match f.
func (d *Desk) Calls(ctx context.Context, f Filter, page Page) (*CallList, error) {
	filter, err := d.parseFilter(&f)
	if err != nil {
		return nil, err
	}
	l, err := d.listing(page)
	if err != nil {
		return nil, err
	}
	list := new(CallList)
	if filter.Subject != nil {
		if list.MissingKeys, err = d.MissingKeys(ctx); err != nil {
			return nil, err
		}
	}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		calls, err := snap.Calls(ctx, filter, l)
		list.Calls, list.Next = cutCalls(calls, l)
		return err
	})
	return list, err
}

// MissingKeys returns the ids of the audit keys that a sample of the records used and the desk lacks.
// To lack them all is an error, so that a wrong key cannot pass for a person whom no call concerns.
func (d *Desk) MissingKeys(ctx context.Context) ([]string, error) {
	var used []string
	err := d.DB.Read(ctx, func(snap *ledger.Snapshot) (err error) {
		used, err = snap.KeysInUse(ctx)
		return err
	})
	missing := slices.DeleteFunc(slices.Clone(used), func(id string) bool {
		return slices.ContainsFunc(d.AuditKeys, func(k *record.Key) bool { return k.ID() == id })
	})
	if len(used) > 0 && len(missing) == len(used) {
		return nil, invalid("this is not the ledger's audit key: its records were made with the key %s, so give the file that the processor uses",
			strings.Join(used, " and the key "))
	}
	return missing, err
}

func (d *Desk) parseFilter(f *Filter) (*ledger.CallFilter, error) {
	parsed := &ledger.CallFilter{
		Thread: f.Thread, Run: f.Run, Case: f.Case, Tool: f.Tool, Agent: f.Agent, User: f.User, Approver: f.Approver, Human: f.Human,
	}
	var errs [5]error
	errs[0] = checkText(f.Thread, f.Run, f.Case, f.Tool, f.Agent, f.User, f.Approver, f.Subject)
	parsed.Trace, errs[1] = parseTrace(f.Trace)
	parsed.Decision, errs[2] = parseWord("decision", f.Decision, Decisions)
	parsed.Status, errs[3] = parseWord("status", f.Status, Statuses)
	parsed.Period, errs[4] = f.Period(time.Now())
	err := cmp.Or(errs[:]...)
	if err == nil && f.Subject != "" {
		if parsed.Subject, err = ledger.NewSubject(d.AuditKeys, f.Subject); err != nil {
			err = invalid("%v", err)
		}
	}
	return parsed, err
}

// cutCalls also puts in order the calls of one millisecond, which their ids do not.
func cutCalls(calls []Call, l ledger.Listing) (page []Call, next string) {
	page, next = cut(calls, l, func(c Call) string { return c.ID.String() })
	slices.SortStableFunc(page, func(a, b Call) int { return cmp.Or(b.Started.Compare(a.Started), cmp.Compare(b.Position, a.Position)) })
	return page, next
}
