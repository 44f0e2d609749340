package foldtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

func TestScopes(t *testing.T) {
	const who = "thread_id, user_id, agent"
	lone := run("thread=")
	play(t, []scene{
		{name: "from an ancestor", steps: steps(lone, agent("user=u", "agent=a")), columns: who, calls: "t u a"},
		{name: "a span's own come first", steps: steps(run("thread=own", "user=me", "agent=mine"), agent("user=u", "agent=a")), columns: who, calls: "own me mine"},
		{name: "not from another trace", steps: steps(lone, agent("trace=2", "user=u")), columns: "'call', " + who, calls: "call"},
		{
			name:    "the innermost agent",
			steps:   steps(lone, lone.with("id=2"), agent("agent=outer", "span=1"), agent("agent=inner", "parent=1", "at=15", "for=10")),
			columns: who, calls: "t outer, t inner",
		},
		{
			name:    "parallel agents",
			steps:   steps(lone, lone.with("id=2", "parent=2"), agent("agent=a", "span=1", "parent=9"), agent("agent=b", "span=2", "parent=9")),
			columns: who, calls: "t, t b",
		},
		{
			name:    "threads that follow each other in a trace",
			steps:   steps(lone, lone, agent("thread=a", "for=15"), agent("thread=b", "at=16")),
			columns: who, calls: "a, b",
		},
		{
			name:    "threads that overlap in a trace",
			steps:   steps(lone.with("parent=2"), lone, agent("thread=a", "span=1"), agent("thread=b", "span=2")),
			columns: "'call', thread_id", calls: "call b, call",
		},
		{
			name:    "positions follow start times",
			steps:   steps(run("id=b", "at=2"), run("id=c", "at=3", "trace=2"), run("id=a", "at=1")),
			columns: "position, tool_call_id", calls: "1 a, 2 b, 3 c",
		},
		{name: "no time at all", steps: steps(run("at=-1700000000")), calls: "ok unreported"},
	})
}

func TestRecurringIDs(t *testing.T) {
	turn2 := "trace=2"
	play(t, []scene{
		{name: "in two threads", steps: steps(decide("deny"), run("thread=u", turn2)), calls: "not_executed deny, ok unreported"},
		{name: "in two turns", steps: steps(run(), run(turn2, "fails=no")), calls: "ok unreported, error unreported", incidents: "tool_error"},
		{name: "in one trace", steps: steps(run(), run()), calls: "ok unreported, ok unreported"},
		{name: "at one moment", steps: steps(run("at=1"), run("at=1")), calls: "ok unreported, ok unreported"},
		{name: "an approval serves once", steps: steps(decide("approve"), run(), run(turn2)), calls: "ok approve, ok unreported"},
		{
			name:  "each turn has its decision",
			steps: steps(decide("reject"), decide("approve", turn2), run(turn2), decide("reject", "trace=3")),
			calls: "not_executed reject, ok approve, not_executed reject",
		},
		{name: "refused in a later turn", steps: steps(run(), decide("deny", turn2)), calls: "ok unreported, not_executed deny"},
		{name: "refused twice", steps: steps(decide("deny"), decide("deny", turn2)), calls: "not_executed deny, not_executed deny"},
		{name: "another tool", steps: steps(decide("deny"), run("tool=lookup", turn2)), calls: "not_executed deny, ok unreported"},
		{name: "another tool's approval", steps: steps(decide("approve"), run("tool=lookup")), calls: "unknown approve, ok unreported"},
		{name: "other arguments", steps: steps(decide("deny", "args="+argsB), run(turn2)), calls: "not_executed deny, ok unreported"},
		{name: "approved the second time", steps: steps(decide("deny"), run(turn2, "decision=approve")), calls: "not_executed deny, ok approve"},
		{
			name:  "placeholders",
			steps: steps(decide("approve", "id=unknown"), run("id=unknown"), run("id=unknown")),
			calls: "unknown approve, ok unreported, ok unreported",
		},
		{
			name:  "two actions",
			steps: steps(decide("deny", "action=1"), started("action=2", "at=20"), started("action=3", "at=20.1"), run("action=3", "at=20.1"), run("action=2", "at=20")),
			calls: "not_executed deny, ok unreported, ok unreported",
		},
		{name: "one action completed twice", steps: steps(started("action=1"), run("action=1"), run("action=1")), calls: "ok unreported, ok unreported"},
	})
}

func TestSplitCalls(t *testing.T) {
	const counted = "status, decision, cardinality(record_ids)"
	own := run("span=1", "at=1", "for=9")
	client, server := remote("client", "span=2", "parent=1", "at=2", "for=7"), remote("server", "span=3", "parent=2", "at=3", "for=5")
	executor := run("id=", "thread=", "action=1", "parent=3", "at=4", attested)
	stray := remote("server", "trace=2", "at=1.01")
	play(t, []scene{
		{name: "waiting", steps: steps(decide("hitl")), calls: "pending pending"},
		{name: "pause and resume", steps: steps(run("decision=pending"), decide("approve", "trace=2"), run("trace=3")), columns: counted, calls: "ok approve 3"},
		{name: "resumed without a word", steps: steps(decide("pending"), run("trace=2")), calls: "ok unreported"},
		{name: "a decision in a log", steps: steps(decide("approve", "signal=log", "tool="), run()), calls: "ok approve"},
		{name: "a decision in an event", steps: steps(run("id=", "event:decision=approve")), columns: counted, calls: "ok approve 2"},
		{name: "a refusal in an event", steps: steps(run("event:decision=reject")), calls: "not_executed reject"},
		{name: "a decision in a child", steps: steps(own.with("id="), decide("approve", "id=", "tool=", "parent=1", "at=2")), calls: "ok approve"},
		{name: "a decision stamped late", steps: steps(run(), decide("approve", "trace=2")), calls: "ok approve"},
		{name: "refused while the caller waits", steps: steps(own.with("fails=denied"), decide("deny", "at=2")), calls: "not_executed deny"},
		{name: "started with only a call id", steps: steps(started(), run()), columns: counted, calls: "ok unreported 2"},
		{name: "agent, client and server", steps: steps(own, client, server.with("fails=no")), columns: counted, calls: "error unreported 3", incidents: "tool_error"},
		{name: "and an executor", steps: steps(own, client, server, executor), columns: counted + ", source, thread_id", calls: "ok unreported 4 attested t"},
		{name: "through a gateway", steps: steps(client, server, remote("client", "span=4", "parent=3", "at=4", "for=3"), remote("server", "parent=4", "at=5")), columns: counted, calls: "ok unreported 4"},
		{name: "with HTTP between", steps: steps(own, client, server.with("parent=9")), columns: counted, calls: "ok unreported 3"},
		{name: "a prefixed name", steps: steps(own.with("tool=crm_refund"), client), columns: counted, calls: "ok unreported 2"},
		{name: "clocks that differ", steps: steps(run(), run("trace=2", attested)), columns: counted, calls: "ok unreported 2"},
		{name: "a tool that calls another", steps: steps(own.with("tool=plan"), client, server), columns: counted, calls: "ok unreported 1, ok unreported 2"},
		{name: "a tool that calls itself", steps: steps(own, run("id=", "parent=1", "at=2")), calls: "ok unreported, ok unreported"},
		{
			name: "a retry", steps: steps(own, client.with("for=1", "fails=no"), client.with("span=4", "at=5", "for=1")),
			columns: counted, calls: "ok unreported 2, error unreported 1", incidents: "tool_error",
		},
		{
			name:    "parallel calls of one tool",
			steps:   steps(own, client, server.with("at=3.5", "fails=no"), own.with("id=2", "span=4", "at=1.5"), client.with("span=5", "parent=4", "at=2.5"), server.with("span=6", "parent=5")),
			columns: "tool_call_id, " + counted, calls: "call_1 error unreported 3, 2 ok unreported 3", incidents: "tool_error",
		},
		{name: "a server with no trace context", steps: steps(own.with("thread="), agent(), stray), columns: counted + ", thread_id", calls: "ok unreported 2 t"},
		{name: "one that does not fit", steps: steps(own, stray.with("fails=no")), calls: "ok unreported, error unreported", incidents: "tool_error"},
		{name: "one that fits twice", steps: steps(own, own.with("trace=3", "span=2", "thread=u"), stray), calls: "ok unreported, ok unreported, ok unreported"},
		{name: "two of them", steps: steps(own, stray, stray.with("trace=3", "at=1.5")), columns: counted, calls: "ok unreported 2, ok unreported 1"},
		{name: "an excluded tool", steps: steps(run("tool=noise"), decide("allow", "tool=")), calls: ""},
	})
}

func TestColumns(t *testing.T) {
	play(t, []scene{
		{
			name: "an edit",
			steps: steps(
				decide("pending", "action=1", "args="+argsA, "shown="+argsA, "audit.approval.summary=Pay"),
				decide("edit", "action=1", "shown="+argsA, "edited="+argsB, "approver=ann", "audit.approval.channel=slack", "audit.decision.basis=per_call", "audit.decision.reason=more"),
				run("action=1", "args="+argsB, "result=done")),
			columns: "decision, approver, channel, basis, reason, summary, shown_arguments, arguments, result, args_match, human_involved, inferred, duration_ms",
			calls:   "edit ann slack per_call more Pay " + argsA + " " + argsB + " done t t f 1000",
		},
		{
			name: "groupings and numbers",
			steps: steps(run("step=7", "audit.run.id=r", "audit.case.id=c", "audit.finding.ids=f2,f1", "audit.cost=0.5",
				"gen_ai.usage.input_tokens=3", "gen_ai.usage.output_tokens=4", "audit.label.team=a")),
			columns: "step, step_source, run_id, case_id, finding_ids, cost, tokens_in, tokens_out, labels",
			calls:   `7 declared r c {f1,f2} 0.5 3 4 {"team":"a"}`,
		},
		{
			name:    "a decision keeps its own source",
			steps:   steps(decide("approve", "approver=ann"), run(attested)),
			columns: "source, decision_source, approver", calls: "attested self_reported ann",
		},
		{
			name:    "an attested row borrows nothing",
			steps:   steps(run("decision=approve", "approver=eve", "result=paid", "at=1"), run("decision=approve", "at=1", attested)),
			columns: "source, decision_source, approver, result", calls: "attested attested",
		},
	})
}

func TestOneSpanUnderTwoKeysAndInTwoLogs(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	_, err := d.Init(t.Context(), "second", d.SigningKey)
	require.NoError(t, err)
	var k take
	var requests []request
	for n, s := range steps(decide("approve", "signal=log", "shown="+argsA, "nonce=n"), started("action=1"), run("action=1"), run("id=")) {
		requests = append(requests, k.request(n, s))
	}
	d.pipeline(t, d.KeyText, chain.DefaultLog).send(t, requests...)
	d.pipeline(t, d.KeyText, "second").send(t, requests...)
	rotated := d.pipeline(t, record.GenerateKey(), chain.DefaultLog)
	rotated.send(t, requests...)
	calls, incidents := k.show(t, d, "status, decision, args_match, cardinality(record_ids)")
	assert.Equal(t, "ok approve t 6, ok unreported 2", calls)
	assert.Empty(t, incidents)

	// An approval from before the rotation says nothing of arguments after it.
	k++
	d.pipeline(t, d.KeyText, chain.DefaultLog).send(t, k.request(0, decide("approve", "shown="+argsA)))
	rotated.send(t, k.request(1, run()))
	calls, incidents = k.show(t, d, "status, decision, args_match")
	assert.Equal(t, "ok approve", calls)
	assert.Empty(t, incidents)
}
