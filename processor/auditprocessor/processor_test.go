package auditprocessor

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/processor/auditprocessor/internal/metadatatest"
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

func TestBatchingChangesNothing(t *testing.T) {
	p := newTier(t)
	batch := ptrace.NewTraces()
	var alone []record.Item
	for _, user := range []string{"", email, "u-2", "u-2", ""} {
		in, _ := toolCall("user.id", user, "gen_ai.tool.call.result", "sent to "+user)
		_, r := newTier(t).one(in)
		alone = append(alone, r.Item)
		in.ResourceSpans().MoveAndAppendTo(batch.ResourceSpans())
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i, rs := range p.traces(batch).ResourceSpans().All() {
				assert.Equal(t, alone[i], p.records(rs.ScopeSpans().At(0).Spans().At(0))[0].Item)
			}
		})
	}
	group.Wait()
}

func TestExcludedToolIsRedactedAndGivesNoRecord(t *testing.T) {
	p := newTier(t, func(c *Config) { c.Tools.Exclude = []string{"ref*"} })
	in, s := toolCall("audit.approval.nonce", "q7w8e9r0")
	addEvent(s, "audit.decision", "gen_ai.tool.call.id", "call_1", "audit.decision", "approve")
	out := p.traces(in)
	wire := wireTraces(t, out)
	assert.Contains(t, wire, "[email:")
	assert.Contains(t, wire, record.SealAttribute)
	for _, gone := range []string{email, "q7w8e9r0", keyRecordID} {
		assert.NotContains(t, wire, gone)
	}
	assert.Empty(t, p.records(firstSpan(out)))
	assert.Empty(t, p.records(firstSpan(newTier(t).traces(out))), "at a later tier")
}

func TestDecisionOnAnEventShowsOnTheSpan(t *testing.T) {
	p := newTier(t)
	in, s := toolCall()
	addEvent(s, "audit.decision", "gen_ai.tool.call.id", "call_1", "audit.decision", "approve",
		"audit.approval.args_sha256", strings.Repeat("ab", 32))
	out := firstSpan(p.traces(in))
	call := p.records(out)[0]
	assert.Equal(t, record.StatusOK, call.Status)
	assert.Contains(t, call.Flags, record.FlagArgsMismatch)
	assert.Equal(t, call.ID.String(), str(out.Attributes(), "toolledger.record_id"))
	assert.Equal(t, "approve", str(out.Attributes(), "toolledger.decision"))
	assert.Contains(t, eventNames(out), "toolledger.args_mismatch")
}

type authData map[string]any

func (a authData) GetAttribute(name string) any { return a[name] }
func (a authData) GetAttributeNames() []string  { return slices.Collect(maps.Keys(a)) }

func TestSenderComesFromTheAuthenticatorAlone(t *testing.T) {
	p := newTier(t, func(c *Config) { c.SenderAttribute, c.Executors = "username", []string{"gateway"} })
	core, logged := observer.New(zap.WarnLevel)
	p.logger = zap.New(core)
	claimed := client.NewMetadata(map[string][]string{"username": {"gateway"}})
	for _, test := range []struct {
		auth   client.AuthData
		sender string
		source record.Source
	}{
		{authData{"username": "gateway"}, "gateway", record.Attested},
		{authData{"username": "agent"}, "agent", record.SelfReported},
		{authData{"username": []string{"gateway"}}, "", record.SelfReported},
		{nil, "", record.SelfReported},
	} {
		p.ctx = client.NewContext(t.Context(), client.Info{Auth: test.auth, Metadata: claimed})
		in, _ := toolCall("username", "gateway")
		_, r := p.one(in)
		assert.Equal(t, test.sender, r.Sender)
		assert.Equal(t, test.source, r.Source)
	}
	assert.Equal(t, 1, logged.Len())
}

func TestMetrics(t *testing.T) {
	telemetry := componenttest.NewTelemetry()
	defer func() { require.NoError(t, telemetry.Shutdown(t.Context())) }()
	processor, err := newProcessor(telemetry.NewTelemetrySettings(), testConfig())
	require.NoError(t, err)
	p := &tier{processor, t, t.Context()}
	in, s := toolCall("toolledger.decision", "approve", "note", email)
	addEvent(s, "toolledger.audit")
	out := p.traces(in)
	p.traces(out) // a second tier adds to none of them

	point := func(n int64, attributes ...attribute.KeyValue) []metricdata.DataPoint[int64] {
		return []metricdata.DataPoint[int64]{{Value: n, Attributes: attribute.NewSet(attributes...)}}
	}
	dialect := attribute.String("dialect", p.records(firstSpan(out))[0].Dialect)
	untimed := metricdatatest.IgnoreTimestamp()
	metadatatest.AssertEqualProcessorAuditRecords(t, telemetry, point(1, dialect, attribute.String("kind", "call")), untimed)
	metadatatest.AssertEqualProcessorAuditHiddenValues(t, telemetry, point(2, attribute.String("kind", "email")), untimed)
	metadatatest.AssertEqualProcessorAuditForgedRemoved(t, telemetry, point(2), untimed)
}
