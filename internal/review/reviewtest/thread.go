// Package reviewtest fills ledgers for the tests and benchmarks of the reviewer's front ends.
package reviewtest

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"testing"
	"time"

	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
)

// A Thread makes the records of one conversation.
// The same calls give the same ids, whatever the key.
type Thread struct {
	TB  testing.TB
	Key *record.Key
	// Base holds what all the records share. Its Start is that of the next one.
	Base record.Record
	// Pace is the time from one record to the next.
	Pace  time.Duration
	Items []record.Item

	name  string
	calls int
}

// NewThread returns a thread whose records share base, in a trace of their own unless base names one.
func NewThread(tb testing.TB, key *record.Key, base record.Record) *Thread {
	if base.Trace == "" {
		sum := sha256.Sum256(fmt.Append(nil, base.Thread, base.Start.UnixNano()))
		base.Trace = hex.EncodeToString(sum[:16])
	}
	base.Key, base.Source = key.ID(), record.SelfReported
	return &Thread{TB: tb, Key: key, Base: base, Pace: time.Second, name: base.Thread}
}

// An Action is a tool call. Only Tool is needed.
type Action struct {
	Tool   string
	Text   record.Content
	Status record.Status
	// Decision is on the call's own span, unless there is an Approver.
	Decision record.Decision
	// An Approver is asked about Shown, which defaults to the arguments, and the
	// call then has the records that package guard would send.
	Approver, Shown string
	// Edit changes each record before it is stored.
	Edit func(*record.Record)
}

// Call adds the records of a, and returns the last of them.
func (t *Thread) Call(a Action) *record.Record {
	t.calls++
	r := t.Base
	r.Kind, r.Tool, r.CallID = record.KindCall, a.Tool, fmt.Sprint("call_", t.calls)
	r.Decision, r.Status = record.Unreported, record.StatusOK
	if a.Decision != "" {
		r.Decision = a.Decision
	}
	if a.Status != "" {
		r.Status = a.Status
	}
	if a.Edit != nil {
		a.Edit(&r)
	}
	if a.Approver != "" {
		t.ask(&r, &a)
	}
	if r.Status == record.StatusUnfinished || a.Approver != "" && r.Status != record.StatusNotExecuted {
		r.ActionID = r.Trace[:8] + r.CallID
		started := r
		started.Kind, started.Status = record.KindStarted, ""
		last := t.Add(started, record.Content{Arguments: a.Text.Arguments})
		if r.Status == record.StatusUnfinished {
			return last
		}
	}
	r.DurationNS = int64(t.calls) * 12_500_000
	return t.Add(r, a.Text)
}

// ask adds the question and its answer, and leaves on r what the call's later spans repeat.
func (t *Thread) ask(r *record.Record, a *Action) {
	if a.Shown == "" {
		a.Shown = a.Text.Arguments
	}
	r.Source, r.ActionID = record.Attested, r.Trace[:8]+r.CallID
	r.Approval = record.Approval{Arguments: t.digest(a.Shown), Basis: record.BasisPerCall}
	question := *r
	question.Kind, question.Decision, question.Status = record.KindDecision, record.Pending, ""
	t.Add(question, record.Content{Arguments: a.Shown, Summary: a.Text.Summary})

	r.Approval.Approver, r.Approval.Channel = a.Approver, "slack"
	if r.Decision == record.Edit {
		r.Approval.Edited = t.digest(a.Text.Arguments)
	}
	answer := *r
	answer.Kind, answer.Status, answer.Approval.Nonce = record.KindDecision, "", t.digest(r.ActionID)
	t.Add(answer, record.Content{Summary: a.Text.Summary, Reason: a.Text.Reason})
	a.Text.Summary, a.Text.Reason = "", ""
}

// Add gives r its time, ids and digests, and adds it.
func (t *Thread) Add(r record.Record, content record.Content) *record.Record {
	r.Start, t.Base.Start = t.Base.Start, t.Base.Start.Add(t.Pace)
	sum := sha256.Sum256(fmt.Append(nil, r.Trace, t.name, len(t.Items)))
	r.ID, r.Span, content.Salt = record.NewID(r.Start, [10]byte(sum[:])), hex.EncodeToString(sum[8:16]), [16]byte(sum[16:])
	r.Arguments, r.Result = t.digest(content.Arguments), t.digest(content.Result)
	t.Items = append(t.Items, ledgertest.Item(t.TB, &r, content))
	return &r
}

func (t *Thread) digest(text string) record.Digest {
	if text == "" {
		return ""
	}
	return t.Key.Digest(record.SumOf(text))
}
