package auditprocessor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/record"
)

func TestToolSpanGivesARecordAndPointsAtIt(t *testing.T) {
	in, _ := toolCall("audit.decision", "approve", "audit.approver.id", "dana@bank.example", "audit.step", "3")
	out, r := newTier(t).one(in)

	assert.Equal(t, []string{"support", "refund", "call_1", "thread-1"}, []string{r.Service, r.Tool, r.CallID, r.Thread})
	assert.Equal(t, []string{out.TraceID().String(), out.SpanID().String(), ""}, []string{r.Trace, r.Span, r.Parent})
	assert.Equal(t, start, r.Start)
	assert.EqualValues(t, time.Second, r.DurationNS)
	assert.Equal(t, record.SelfReported, r.Source)
	assert.Equal(t, map[string]int{"email": 1}, r.Redacted)
	assert.Empty(t, r.Flags)
	assert.Regexp(t, `^\{"to":"\[email:[0-9a-f]{12}\]","amount":42\}$`, r.Item.Content.Arguments)
	assert.Equal(t, r.Item.Content.Arguments, str(out.Attributes(), "gen_ai.tool.call.arguments"))
	assert.Equal(t, "dana@bank.example", str(out.Attributes(), "audit.approver.id"))

	want := map[string]any{
		"toolledger.record_id": r.ID.String(), "toolledger.record_hash": record.Hash(r.Item.Record).String(),
		"toolledger.decision": "approve",
	}
	assert.Subset(t, out.Attributes().AsRaw(), want)
	want["toolledger.kind"], want["toolledger.status"] = "call", "ok"
	want["toolledger.step"], want["toolledger.approver"] = int64(3), "dana@bank.example"
	require.Equal(t, []string{"toolledger.audit"}, eventNames(out))
	assert.Equal(t, want, out.Events().At(0).Attributes().AsRaw())
}

func TestLogRecordGivesARecordAndPointsAtIt(t *testing.T) {
	p := newTier(t)
	in, _ := decisionLog()
	out := firstLog(p.logs(in))
	records := p.records(out)
	require.Len(t, records, 1)
	assert.Equal(t, []record.Flag{record.FlagLog}, records[0].Flags)
	assert.Subset(t, out.Attributes().AsRaw(), map[string]any{
		"toolledger.record_id": records[0].ID.String(), "toolledger.kind": "decision", "toolledger.decision": "approve",
	})
}
