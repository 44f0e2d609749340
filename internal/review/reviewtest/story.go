package reviewtest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// Hostile is text that attacks a terminal, a spreadsheet, a page and a query at once.
const Hostile = "=cmd|'/C calc'!A0\x1b]0;owned\a\x1b[2J\u009b31m\r\nok\u202egnp.exe\u200b<script>alert(1)</script>\"'); DROP TABLE audit.records;-- %_\\{schema}"

// Customer is the person whom the thread refund-4711 is about.
const Customer = "maria@example.com"

// Day is when the story happens.
var Day = time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)

// Story returns the records of a support agent's morning:
//
//	refund-4711  09:00  a look-up, a refund that alice edits, a failing email and a denied deletion
//	refund-4712  10:00  a refund that runs with other arguments than bob approved, and an unfinished transfer
//	refund-4713  11:00  one call, whose thread, user and agent only a context record holds
//	(no thread)  11:30  one call
func Story(tb testing.TB, key *record.Key) []record.Item {
	return slices.Concat(honestRefund(tb, key), alteredRefund(tb, key), looseCalls(tb, key))
}

// Pseudonym returns what the processor makes of an email address.
func Pseudonym(tb testing.TB, key *record.Key, email string) string {
	r, err := redact.New(redact.Config{Key: key.PseudonymKey()})
	require.NoError(tb, err)
	return r.Text(email, nil)
}

func honestRefund(tb testing.TB, key *record.Key) []record.Item {
	maria := Pseudonym(tb, key, Customer)
	t := NewThread(tb, key, record.Record{
		Thread: "refund-4711", User: "u-17", Agent: "support", Run: "run-1", Case: "case-88", Start: Day.Add(9 * time.Hour),
	})
	t.Call(Action{
		Tool: "lookup_customer", Decision: record.Allow,
		Text: record.Content{Arguments: `{"email":"` + maria + `"}`, Result: `{"order":4711,"paid":90}`},
		Edit: func(r *record.Record) { r.TokensIn, r.TokensOut, r.Cost = 1200, 80, 0.25 },
	})
	t.Call(Action{
		Tool: "issue_refund", Decision: record.Edit, Approver: "alice", Shown: `{"order":4711,"amount":900}`,
		Text: record.Content{
			Arguments: `{"order":4711,"amount":90}`, Result: `{"refund":"re_1"}`,
			Summary: "Refund 900 EUR for order 4711", Reason: "she paid 90",
		},
		Edit: func(r *record.Record) { r.Findings = []string{"double-charge"} },
	})
	t.Call(Action{
		Tool: "send_email", Status: record.StatusError,
		Text: record.Content{Arguments: `{"to":"` + maria + `"}`, Error: "mailbox full"},
	})
	t.Call(Action{
		Tool: "delete_customer", Decision: record.Deny, Status: record.StatusNotExecuted,
		Text: record.Content{Arguments: `{"id":17}`, Reason: "deletion is not allowed"},
	})
	return t.Items
}

func alteredRefund(tb testing.TB, key *record.Key) []record.Item {
	t := NewThread(tb, key, record.Record{Thread: "refund-4712", User: "u-18", Agent: "support", Start: Day.Add(10 * time.Hour)})
	t.Call(Action{
		Tool: "issue_refund", Decision: record.Approve, Approver: "bob", Shown: `{"order":4712,"amount":50}`,
		Text: record.Content{Arguments: `{"order":4712,"amount":5000}`, Result: `{"refund":"re_2"}`, Summary: "Refund 50 EUR for order 4712"},
	})
	t.Call(Action{Tool: "wire_funds", Decision: record.Allow, Status: record.StatusUnfinished, Text: record.Content{Arguments: `{"amount":70}`}})
	return t.Items
}

func looseCalls(tb testing.TB, key *record.Key) []record.Item {
	lookup := Action{Tool: "lookup_order", Text: record.Content{Arguments: `{"order":4713}`, Result: `{"state":"shipped"}`}}
	joined := NewThread(tb, key, record.Record{Start: Day.Add(11 * time.Hour)})
	context := joined.Base
	context.Kind, context.Thread, context.Agent = record.KindContext, "refund-4713", "triage"
	context.DurationNS, context.User = int64(time.Minute), Pseudonym(tb, key, "li@example.com")
	parent := joined.Add(context, record.Content{})
	joined.Base.Parent = parent.Span
	joined.Call(lookup)

	alone := NewThread(tb, key, record.Record{Start: Day.Add(11*time.Hour + 30*time.Minute)})
	alone.Call(lookup)
	return append(joined.Items, alone.Items...)
}

// HostileThread returns, at noon, a thread named [Hostile] with that in every text that a sender controls.
func HostileThread(tb testing.TB, key *record.Key) []record.Item {
	t := NewThread(tb, key, record.Record{
		Thread: Hostile, User: Hostile, Agent: Hostile, Run: Hostile, Case: Hostile, Service: Hostile,
		Findings: []string{Hostile}, Start: Day.Add(12 * time.Hour),
	})
	t.Call(Action{
		Tool: Hostile, Decision: record.Approve, Approver: Hostile, Status: record.StatusError, Shown: `{"shown":"` + "\u202e" + `"}`,
		Text: record.Content{Arguments: `{"ran":"<img src=x onerror=alert(1)>` + "\u009b2J" + `"}`, Result: Hostile, Error: Hostile, Reason: Hostile, Summary: Hostile},
		Edit: func(r *record.Record) { r.ErrorType = Hostile },
	})
	return t.Items
}
