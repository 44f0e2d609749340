package auditprocessor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/config/configopaque"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

func forge(m pcommon.Map) {
	put(m, "toolledger.decision", "forged", "Toolledger.Record_ID", "forged")
	putAgain(m, "toolledger.decision").SetStr("forged")
	m.PutEmptyMap("toolledger").PutStr("status", "forged")
	putAgain(m, record.SealAttribute).SetEmptyBytes().FromRaw([]byte("forged"))
}

func TestForgedDataIsRemovedEverywhere(t *testing.T) {
	p := newTier(t)
	honest, _ := toolCall()
	_, want := p.one(honest)

	in, s := toolCall()
	addEvent(s, "toolledger.audit", "note", "forged")
	addEvent(s, "other")
	rs := in.ResourceSpans().At(0)
	for _, m := range []pcommon.Map{
		s.Attributes(), s.Events().At(1).Attributes(), s.Links().AppendEmpty().Attributes(),
		rs.Resource().Attributes(), rs.ScopeSpans().At(0).Scope().Attributes(),
	} {
		forge(m)
	}
	out := p.traces(in)
	assert.NotContains(t, wireTraces(t, out), "forged")
	assert.Equal(t, []string{"other", "toolledger.audit"}, eventNames(firstSpan(out)))
	assert.Equal(t, []stored{want}, p.records(firstSpan(out)))

	logs, l := decisionLog("event.name", "toolledger.audit")
	l.SetEventName("toolledger.audit")
	forge(l.Attributes())
	assert.NotContains(t, wireLogs(t, p.logs(logs)), "toolledger.audit")
}

// firstTier returns a span with much on it, as a first tier forwards it.
func firstTier(t *testing.T, options ...func(*Config)) (ptrace.Traces, ptrace.Span, []stored) {
	p := newTier(t, options...)
	in, s := toolCall("audit.decision", "approve", "audit.approval.nonce", "q7w8e9r0", "audit.approval.args_sha256", strings.Repeat("ab", 32))
	in.ResourceSpans().At(0).Resource().Attributes().PutStr("service.name", "support for "+email)
	plant(s.Attributes())
	addEvent(s, "other", "note", email)
	out := p.traces(in)
	return out, firstSpan(out), p.records(firstSpan(out))
}

func TestSecondTierForwardsWhatTheFirstDid(t *testing.T) {
	p := newTier(t)
	in, s, want := firstTier(t)
	out := p.traces(p.traces(in))
	assert.Equal(t, want, p.records(firstSpan(out)))
	s.Attributes().Remove(record.SealAttribute)
	firstSpan(out).Attributes().Remove(record.SealAttribute)
	assert.Equal(t, wireTraces(t, in), wireTraces(t, out))
}

func TestSecondTierAddsNoRecord(t *testing.T) {
	for name, test := range map[string]struct {
		between func(ptrace.Span)
		setting func(*Config)
	}{
		"an added attribute":  {between: func(s ptrace.Span) { put(s.Attributes(), "deployment.zone", email) }},
		"an added event":      {between: func(s ptrace.Span) { addEvent(s, "relayed") }},
		"forged annotations":  {between: func(s ptrace.Span) { forge(s.Attributes()) }},
		"removed annotations": {between: func(s ptrace.Span) { s.Attributes().Remove(keyRecordID) }},
		"no content":          {setting: noContent},
		"an excluded tool":    {setting: func(c *Config) { c.Tools.Exclude = []string{"*"} }},
		"more rules":          {setting: func(c *Config) { c.Redaction.Keys = map[string]string{"amount": "money"} }},
		"a rotated key":       {setting: func(c *Config) { c.Key, c.PreviousKeys = otherKey, []configopaque.String{testKey} }},
	} {
		t.Run(name, func(t *testing.T) {
			in, s, want := firstTier(t)
			p := newTier(t)
			if test.between != nil {
				test.between(s)
			} else {
				p = newTier(t, test.setting)
			}
			out := p.traces(p.traces(in))
			assert.Equal(t, want, p.records(firstSpan(out)))
			assert.Equal(t, want[0].ID.String(), str(firstSpan(out).Attributes(), keyRecordID))
			assert.NotContains(t, wireTraces(t, out), "forged")
			assert.NotContains(t, wireTraces(t, out), email)
		})
	}
}

func TestAValidSealDoesNotHideAChange(t *testing.T) {
	p := newTier(t)
	for name, change := range map[string]func(ptrace.Traces, ptrace.Span){
		"arguments": func(_ ptrace.Traces, s ptrace.Span) { put(s.Attributes(), "gen_ai.tool.call.arguments", "{}") },
		"arguments for result": func(_ ptrace.Traces, s ptrace.Span) {
			put(s.Attributes(), "gen_ai.tool.call.result", str(s.Attributes(), "gen_ai.tool.call.arguments"))
		},
		"decision removed":  func(_ ptrace.Traces, s ptrace.Span) { s.Attributes().Remove("audit.decision") },
		"approver appended": func(_ ptrace.Traces, s ptrace.Span) { put(s.Attributes(), "audit.approver.id", "dana") },
		"decision appended": func(_ ptrace.Traces, s ptrace.Span) {
			addEvent(s, "audit.decision", "gen_ai.tool.call.id", "call_1", "audit.decision", "reject")
		},
		"event":  func(_ ptrace.Traces, s ptrace.Span) { put(s.Events().At(0).Attributes(), "note", "x") },
		"status": func(_ ptrace.Traces, s ptrace.Span) { s.Status().SetCode(ptrace.StatusCodeError) },
		"time":   func(_ ptrace.Traces, s ptrace.Span) { s.SetEndTimestamp(s.EndTimestamp() + 1) },
		"parent": func(_ ptrace.Traces, s ptrace.Span) { s.SetParentSpanID(pcommon.SpanID{9}) },
		"user": func(in ptrace.Traces, _ ptrace.Span) {
			put(in.ResourceSpans().At(0).Resource().Attributes(), "user.id", "other")
		},
		"service": func(in ptrace.Traces, _ ptrace.Span) {
			put(in.ResourceSpans().At(0).Resource().Attributes(), "service.name", "other")
		},
	} {
		t.Run(name, func(t *testing.T) {
			in, s, old := firstTier(t)
			change(in, s)
			out := p.traces(in)
			got := p.records(firstSpan(out))
			require.Greater(t, len(got), len(old))
			assert.Equal(t, old, got[len(got)-len(old):])
			assert.Equal(t, got[0].ID.String(), str(firstSpan(out).Attributes(), keyRecordID))
			assert.Equal(t, got, p.records(firstSpan(p.traces(out))), "a third tier")
		})
	}
}

func TestASealThatDoesNotOpenIsDropped(t *testing.T) {
	p := newTier(t)
	foreign, _, _ := firstTier(t, func(c *Config) { c.Key = otherKey })
	moved, s, old := firstTier(t)
	s.SetSpanID(pcommon.SpanID{9})
	for _, in := range []ptrace.Traces{foreign, moved} {
		_, r := p.one(in)
		assert.Equal(t, p.settings.Key.ID(), r.Key)
		assert.NotEqual(t, old[0].ID, r.ID)
	}
}

func TestSecondTierOfLogs(t *testing.T) {
	p := newTier(t)
	in, l := decisionLog("audit.decision.reason", "asked "+email)
	l.Body().SetStr(email)
	sealed := p.logs(in)
	want := p.records(firstLog(sealed))
	put(firstLog(sealed).Attributes(), "deployment.zone", "a")
	put(sealed.ResourceLogs().At(0).Resource().Attributes(), "k8s.pod.name", "a")
	assert.Equal(t, want, p.records(firstLog(p.logs(sealed))))

	put(firstLog(sealed).Attributes(), "audit.decision", "reject")
	got := p.records(firstLog(p.logs(sealed)))
	require.Len(t, got, 2)
	assert.Equal(t, []record.Decision{record.Reject, record.Approve}, []record.Decision{got[0].Decision, got[1].Decision})
}
