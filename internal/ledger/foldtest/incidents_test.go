package foldtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
)

func TestFailuresAndConflicts(t *testing.T) {
	play(t, []scene{
		{name: "a failure", steps: steps(run("fails=no")), calls: "error unreported", incidents: "tool_error"},
		{name: "an unknown remote outcome", steps: steps(run("status=transport_error")), calls: "transport_error unreported", incidents: "tool_error"},
		{name: "a refusal is none", steps: steps(run("decision=deny", "fails=denied")), calls: "not_executed deny"},

		{name: "a span with other arguments", steps: steps(run("span=1"), run("span=1", "at=10", "args="+argsB)), calls: "ok unreported", incidents: "span_conflict"},
		{name: "a span with another id and tool", steps: steps(run("span=1"), run("span=1", "id=2", "tool=x")), calls: "ok unreported", incidents: "span_conflict"},
		{name: "a span that takes back a failure", steps: steps(run("span=1", "fails=no"), run("span=1")), calls: "error unreported", incidents: "span_conflict tool_error"},
		{name: "a span that takes back a run", steps: steps(run("span=1"), run("span=1", "status=not_executed")), calls: "ok unreported", incidents: "span_conflict"},
		{name: "a span with another thread", steps: steps(run("span=1"), run("span=1", "at=10", "thread=u")), calls: "ok unreported, ok unreported", incidents: "span_conflict span_conflict"},
		{name: "two threads in a trace", steps: steps(run(), run("at=10", "thread=u")), calls: "ok unreported, ok unreported"},
		{name: "a span by two routes", steps: steps(run("span=1", "by=a"), run("span=1", "at=10", "by=b")), calls: "ok unreported"},

		{name: "unfinished", steps: steps(started("action=1")), calls: "unfinished unreported", incidents: "unfinished"},
		{name: "only just started", steps: steps(started("action=1", "at=now")), calls: "unfinished unreported"},
		{name: "finished", steps: steps(started("action=1"), run("action=1", "trace=2")), calls: "ok unreported"},
		{name: "finished on the agent's word", steps: steps(started("action=1", attested), run("action=1")), calls: "unfinished unreported", incidents: "unfinished"},

		{name: "not executed, and no reason", steps: steps(run("status=not_executed")), calls: "not_executed unreported", incidents: "not_executed_without_decision"},
		{name: "not executed, as decided", steps: steps(decide("respond"), run("status=not_executed")), calls: "not_executed respond"},

		{name: "a gap in steps", steps: steps(run("step=1"), run("step=3")), columns: "step", calls: "1, 3", incidents: "step_gap"},
		{name: "steps out of order", steps: steps(run("step=2"), run("step=0"), run("step=1"), run()), columns: "step_source", calls: "declared, declared, declared, recorded"},
		{name: "a step that was refused", steps: steps(run("step=1"), decide("deny", "id=2", "step=2"), run("id=3", "step=3")), columns: "step", calls: "1, 2, 3"},
	})
}

func TestArgumentsAgainstApprovals(t *testing.T) {
	const match = "status, decision, args_match"
	approval := decide("approve", "shown="+argsA)
	edit := decide("edit", "shown="+argsA, "edited="+argsB)
	play(t, []scene{
		{name: "the same", steps: steps(approval, run(`args={ "to": "a", "amount": 1.0 }`, "trace=2")), columns: match, calls: "ok approve t"},
		{name: "others", steps: steps(approval, run("args="+argsB, "trace=2")), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "others on one span", steps: steps(run("decision=approve", "shown="+argsB)), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "others than a late approval's", steps: steps(run("args="+argsB), approval.with("trace=2")), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "others than it carried", steps: steps(decide("approve", "args="+argsB), run()), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "others at the start", steps: steps(approval, started("action=1", "args="+argsB), run("action=1")), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "others than were asked", steps: steps(decide("pending", "shown="+argsB), approval, run()), columns: match, calls: "ok approve f", incidents: "args_mismatch"},
		{name: "asked again", steps: steps(decide("pending", "shown="+argsB), decide("pending", "shown="+argsA), approval, run()), columns: match, calls: "ok approve t"},
		{name: "stopped in time", steps: steps(approval, run("status=args_mismatch")), calls: "args_mismatch approve", incidents: "args_mismatch"},
		{name: "as edited", steps: steps(edit, run("args="+argsB)), columns: match, calls: "ok edit t"},
		{name: "as before the edit", steps: steps(edit, run()), columns: match, calls: "ok edit f", incidents: "args_mismatch"},
		{
			name:    "edited behind the agent's span",
			steps:   steps(run("at=1", "for=60"), edit.with("action=1"), run("action=1", "args="+argsB)),
			columns: match, calls: "ok edit t",
		},
		{
			name: "others beside a long number", steps: steps(approval, run(`args={"amount":2,"x":9007199254740993}`)),
			columns: match, calls: "ok approve f", incidents: "args_mismatch",
		},
		{name: "a long number as it is", steps: steps(decide("approve", "shown=[9007199254740993]"), run("args=[9007199254740993]")), columns: match, calls: "ok approve t"},
		{name: "a long number rounded", steps: steps(decide("approve", "shown=[9007199254740992]"), run("args=[9007199254740993]")), columns: match, calls: "ok approve"},
		{name: "cut short", steps: steps(approval, run(`args={"amount":2,"t`)), columns: match, calls: "ok approve"},
		{name: "absent", steps: steps(approval, run("args=")), columns: match, calls: "ok approve"},
	})
}

func TestPermissions(t *testing.T) {
	wire, once := "tool=wire", decide("approve", "nonce=n")
	play(t, []scene{
		{name: "ran although denied", steps: steps(decide("deny"), run("trace=2")), calls: "ok deny", incidents: "ran_although_denied"},
		{name: "says so itself", steps: steps(run("decision=reject", "status=ok")), calls: "ok reject", incidents: "ran_although_denied"},
		{name: "and failed", steps: steps(decide("deny"), run("fails=no")), calls: "error deny", incidents: "ran_although_denied tool_error"},
		{name: "denied by a slow clock", steps: steps(run(), decide("deny", "trace=2", "at=12")), calls: "ok deny", incidents: "ran_although_denied"},
		{name: "reports the refusal, then runs", steps: steps(run("decision=deny"), run()), calls: "not_executed deny, ok unreported", incidents: "ran_although_denied"},
		{name: "tries something else", steps: steps(run("decision=deny"), run("args="+argsB)), calls: "not_executed deny, ok unreported"},
		{
			name:  "a person overrules a policy",
			steps: steps(decide("deny", "action=1", attested), decide("approve", "action=1", attested), run("action=1", attested)),
			calls: "ok approve",
		},

		{name: "without approval", steps: steps(run(wire)), calls: "ok unreported", incidents: "ran_without_approval"},
		{name: "on a policy's word", steps: steps(run(wire, "decision=allow")), calls: "ok allow", incidents: "ran_without_approval"},
		{name: "approved an hour later", steps: steps(run(wire), decide("approve", wire, "at=3600")), calls: "ok approve", incidents: "ran_without_approval"},
		{name: "on the agent's word", steps: steps(decide("approve", wire), run(wire, attested)), calls: "ok approve", incidents: "ran_without_approval"},
		{name: "with approval", steps: steps(decide("approve", wire), run(wire)), calls: "ok approve"},
		{name: "refused", steps: steps(run(wire, "decision=reject")), calls: "not_executed reject"},

		{name: "expired", steps: steps(decide("approve", "expires=15"), run()), calls: "ok approve", incidents: "approval_expired"},
		{name: "expired, and stopped", steps: steps(decide("approve", "expires=15"), run("status=not_executed")), calls: "not_executed approve", incidents: "approval_expired"},
		{name: "expires while it runs", steps: steps(decide("approve", "expires=25"), started("action=1"), run("action=1")), calls: "ok approve"},
		{name: "rejected too late", steps: steps(decide("reject", "expires=5"), run("status=not_executed")), calls: "not_executed reject"},

		{name: "a nonce twice", steps: steps(once, run(), once, run()), calls: "ok approve, ok approve", incidents: "nonce_reused"},
		{name: "in another thread", steps: steps(run("nonce=n"), run("nonce=n", "thread=u", "trace=2")), calls: "ok unreported, ok unreported", incidents: "nonce_reused"},
		{
			name:  "refused the second time",
			steps: steps(once.with("action=1"), run("action=1"), decide("deny", "nonce=n", "action=2"), run("action=2", "status=not_executed")),
			calls: "ok approve, not_executed deny", incidents: "nonce_reused",
		},
		{name: "a nonce on each record of a call", steps: steps(decide("pending", "nonce=n"), once, run("nonce=n")), calls: "ok approve"},
		{name: "which did not meet", steps: steps(once.with("thread="), run("nonce=n", "thread=", "trace=2")), calls: "unknown approve, ok unreported"},
		{name: "a nonce each", steps: steps(once, run(), decide("approve", "nonce=m"), run()), calls: "ok approve, ok approve"},
	})
}

func TestContradictions(t *testing.T) {
	claim, fact := run("at=1", "for=9"), run("at=2", "action=1", attested)
	refusal := fact.with("decision=deny", "status=not_executed")
	play(t, []scene{
		{name: "agreement", steps: steps(claim, fact), calls: "ok unreported"},
		{name: "a failure passed off", steps: steps(claim, fact.with("fails=no")), calls: "error unreported", incidents: "contradiction tool_error"},
		{name: "a success denied", steps: steps(claim.with("status=not_executed"), fact), calls: "ok unreported", incidents: "contradiction"},
		{name: "a success called a failure", steps: steps(claim.with("fails=no"), fact), calls: "ok unreported", incidents: "contradiction"},
		{name: "a caller that gave up", steps: steps(claim.with("error.type=TimeoutError"), fact), calls: "ok unreported"},
		{name: "other arguments", steps: steps(claim.with("args="+argsB), fact), calls: "ok unreported", incidents: "contradiction"},
		{name: "a refusal passed off", steps: steps(claim, refusal), calls: "not_executed deny", incidents: "contradiction"},
		{name: "a refusal seen as a failure", steps: steps(claim.with("fails=denied"), refusal), calls: "not_executed deny"},
		{name: "an approval claimed", steps: steps(decide("approve", "at=1"), refusal), calls: "not_executed deny", incidents: "contradiction"},
		{name: "two gates", steps: steps(decide("allow", "at=1"), refusal), calls: "not_executed deny"},
		{name: "a refusal claimed", steps: steps(decide("deny", "action=1"), fact.with("decision=approve")), calls: "ok approve", incidents: "contradiction"},
	})
}

// Whatever an agent adds to an executor's account, the executor's calls and incidents remain.
func TestSelfReportsHideNothing(t *testing.T) {
	t.Parallel()
	accounts := [][]step{
		steps(decide("deny"), run()),
		steps(decide("deny", "thread="), run("thread=")),
		steps(decide("deny", "action=1"), run("action=1")),
		steps(decide("approve", "shown="+argsB), run()),
		steps(decide("approve", "expires=15"), run()),
		steps(run("tool=wire")),
		steps(started("action=1")),
		steps(run("fails=no"), run("action=1"), run("action=2")),
		steps(run("status=not_executed")),
		steps(run("nonce=n"), run("nonce=n")),
		steps(run("decision=deny"), run()),
	}
	random := rand.New(rand.NewPCG(7, 6))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	d := newDesk(t)
	p := d.pipeline(t, d.KeyText, chain.DefaultLog)
	for k := range take(6 * len(accounts)) {
		account := accounts[int(k)%len(accounts)]
		for n, s := range account {
			p.send(t, k.request(n, s.with(attested)))
		}
		const facts = "CASE WHEN source = 'attested' AND status <> 'unknown' THEN status END"
		calls, incidents := k.show(t, d, facts)
		var added []step
		for n := range 4 {
			s := steps(run(), run("status=not_executed"), started(), remote("client"), agent(), decide("approve", "shown="+argsA, "expires=99"),
				decide("edit", "edited="+argsA), decide("deny"), decide("pending"))[random.IntN(9)].with(
				fmt.Sprint("at=", random.IntN(35)), pick("for=0", "for=1", "for=30"), pick("action=", "action=", "action=1", "action=9"),
				pick("thread=t", "thread=t", "thread=t", "thread=u", "thread="), pick("tool=refund", "tool=refund", "tool=wire"),
				pick("trace=1", "trace=1", "trace=2"), pick("parent=", "parent=100", "parent=200"), pick(fmt.Sprint("span=", 200+n), fmt.Sprint("span=", 200+n), "span=101"))
			added = append(added, s)
			p.send(t, k.request(n, s))
		}
		callsAfter, incidentsAfter := k.show(t, d, facts)
		assert.Subset(t, strings.Fields(incidentsAfter), strings.Fields(incidents), "%v and %v", account, added)
		for status := range strings.SplitSeq(calls, ", ") {
			assert.GreaterOrEqual(t, strings.Count(callsAfter, status), strings.Count(calls, status), "%v and %v", account, added)
		}
	}
}

func TestAnEpochIsAnIncident(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	epoch := &record.Record{ID: record.NewID(time.Now(), [10]byte{1}), Kind: record.KindEpoch, Epoch: &record.Epoch{Number: 2}}
	d.Append(t, ledgertest.Item(t, epoch, record.Content{}))
	assert.Equal(t, []string{"epoch " + epoch.ID.String()}, d.lines(t, `SELECT type || ' ' || record_ids[1] FROM audit.incidents`))
	assert.Empty(t, d.lines(t, `SELECT status FROM audit.calls`))
}
