package evidence

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

const (
	refundArguments = `{"order":7,"to":"maria@example.com"}`
	secondKey       = "exporters::audit::signing_key: ${file:keys/2/signing.key}"
)

var everyKind = []string{"call", "context", "decision", "epoch", "erasure", "key_change", "started"}

// newHistory uses the built programs to make a ledger with two logs and every kind of record.
// Beside it are the files of [historyFiles], and lost.checkpoint, which an epoch accounts for.
func newHistory(t *testing.T) *e2e.Ledger {
	l := e2e.NewLedger(t)
	run(t, l, "init --signing-key keys/signing.key --log east").OK(t)
	east, first := l.Collector(t, "exporters::audit::log: east"), l.Collector(t, keepOriginals(t, l))
	require.NoError(t, east.Send(e2e.Traces(e2e.Call{Thread: "kept", Tool: "notify", ID: "call_3", Result: "sent ✓"})))
	east.Stop(t)
	sendStory(t, first)
	restore := backUp(t, l)
	require.NoError(t, first.Send(e2e.Traces(e2e.Call{Thread: "lost", Tool: "ping"})))
	first.Stop(t)
	save(t, l, "lost.checkpoint", "checkpoint --signing-key keys/signing.key")
	restore()

	run(t, l, "epoch --signing-key keys/signing.key --checkpoint lost.checkpoint --reason restored").OK(t)
	run(t, l, "erase --thread erased --reason asked --signing-key keys/signing.key --confirm").OK(t)
	run(t, l, "keygen --dir keys/2 --name", ledgerName(t, l)).OK(t)
	run(t, l, "rotate --signing-key keys/signing.key --new-signing-key keys/2/signing.key").OK(t)
	require.Equal(t, everyKind, e2e.Column[string](t, l.Reader, "SELECT DISTINCT kind FROM audit.records ORDER BY 1"))

	save(t, l, "latest.checkpoint", "checkpoint --signing-key keys/2/signing.key")
	save(t, l, "export.jsonl", "export")
	save(t, l, "log.jsonl", "export --log east --no-content")
	save(t, l, "thread.jsonl", "export --thread kept")
	save(t, l, "erased.jsonl", "export --thread erased --checkpoint latest.checkpoint")
	save(t, l, "receipt.jsonl", "prove --content", recordOf(t, l, "refund"))
	return l
}

var historyFiles = []string{"export.jsonl", "log.jsonl", "thread.jsonl", "erased.jsonl", "receipt.jsonl"}

func sendStory(t *testing.T, c *e2e.Collector) {
	type attributes = map[string]string
	trace := [16]byte{15: 1}
	traces := e2e.Traces(
		e2e.Call{Thread: "kept", Trace: trace, Attributes: attributes{"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "support"}},
		e2e.Call{Thread: "kept", ID: "call_2", Attributes: attributes{
			"gen_ai.operation.name": "", "audit.decision": "approve", "audit.approver.id": "dana", "audit.approval.summary": "Refund order 7",
		}},
		e2e.Call{Trace: trace, Tool: "lookup", ID: "call_1", Result: "found", Attributes: attributes{"audit.step": "0", "audit.cost": "0.25"}},
		e2e.Call{Thread: "kept", Tool: "refund", ID: "call_2", Attributes: attributes{"audit.state": "started", "audit.action.id": "a1"}},
		e2e.Call{Thread: "kept", Tool: "refund", ID: "call_2", Arguments: refundArguments, Result: "refunded", Attributes: attributes{"audit.action.id": "a1"}},
		e2e.Call{Thread: "erased", Tool: "search", ID: "call_1", Arguments: `{"q":"private"}`},
	)
	e2e.Spans(traces)[0].SetName("invoke_agent support")
	e2e.Spans(traces)[1].SetName("audit.decision")
	require.NoError(t, c.Send(traces))
}
