package auditexporter

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componentstatus"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/config/configopaque"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/toolledger/toolledger/exporter/auditexporter/internal/metadatatest"
	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
)

type opaque = configopaque.String

// A rig is one exporter's two signals, started, and all that they tell an operator.
type rig struct {
	component.Host
	traces    exporter.Traces
	logs      exporter.Logs
	telemetry *componenttest.Telemetry
	logged    *observer.ObservedLogs
	stop      func()

	mu     sync.Mutex
	status componentstatus.Status
}

func (r *rig) Report(e *componentstatus.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = e.Status()
}

func (r *rig) is(status componentstatus.Status) func() bool {
	return func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.status == status
	}
}

// newLedger has a cluster of its own, which ends before the generated check for leaked goroutines.
func newLedger(t *testing.T) *ledgertest.Ledger {
	return ledgertest.At(t, pgtest.Cluster(t, "fsync=off").DSN("postgres"))
}

func start(t *testing.T, l *ledgertest.Ledger, yaml string) *rig {
	cfg, err := loadConfig(t, yaml)
	require.NoError(t, err)
	cfg.DSN, cfg.Key, cfg.SigningKey = opaque(pgtest.Login(t, l.DSN, ledger.WriterRole)), opaque(l.KeyText), opaque(l.SigningKeyText)
	r := &rig{Host: componenttest.NewNopHost(), telemetry: componenttest.NewTelemetry()}
	set := metadatatest.NewSettings(r.telemetry)
	core, logged := observer.New(zap.InfoLevel)
	set.Logger, r.logged = zap.New(core), logged
	factory := NewFactory()
	r.traces, err = factory.CreateTraces(t.Context(), set, cfg)
	require.NoError(t, err)
	r.logs, err = factory.CreateLogs(t.Context(), set, cfg)
	require.NoError(t, err)
	require.NoError(t, r.traces.Start(t.Context(), r))
	require.NoError(t, r.logs.Start(t.Context(), r))
	r.stop = sync.OnceFunc(func() {
		require.NoError(t, r.traces.Shutdown(context.Background()))
		require.NoError(t, r.logs.Shutdown(context.Background()))
	})
	t.Cleanup(r.stop)
	return r
}

func (r *rig) metric(t *testing.T, name string) (total int64) {
	m, err := r.telemetry.GetMetric("otelcol_exporter_audit_" + name)
	require.NoError(t, err)
	sum, _ := m.Data.(metricdata.Sum[int64])
	gauge, _ := m.Data.(metricdata.Gauge[int64])
	for _, point := range append(sum.DataPoints, gauge.DataPoints...) {
		total += point.Value
	}
	return total
}

func seal(key *record.Key, carrier record.Carrier, items ...record.Item) []byte {
	return key.AppendSeal(nil, carrier, record.Envelope{Items: items})
}

// sealed returns a span for each of items.
func sealed(key *record.Key, items ...record.Item) (ptrace.Traces, ptrace.SpanSlice) {
	td := ptrace.NewTraces()
	spans := td.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	for i, item := range items {
		span, carrier := spans.AppendEmpty(), record.Carrier{Trace: [16]byte{1}, Span: [8]byte{byte(i), 1}}
		span.SetTraceID(carrier.Trace)
		span.SetSpanID(carrier.Span)
		span.Attributes().PutEmptyBytes(record.SealAttribute).FromRaw(seal(key, carrier, item))
	}
	return td, spans
}

func (r *rig) send(t *testing.T, key *record.Key, from, to int) error {
	td, _ := sealed(key, ledgertest.Calls(t, from, to)...)
	td.MarkReadOnly()
	return r.traces.ConsumeTraces(t.Context(), td)
}

func TestAcknowledgedMeansCommitted(t *testing.T) {
	l := newLedger(t)
	total := 0
	for _, queue := range []string{"{}", "{enabled: false}", "{batch: {max_size: 3}}"} {
		r := start(t, l, "sending_queue: "+queue)
		var wg sync.WaitGroup
		for i := range 8 {
			wg.Go(func() { assert.NoError(t, r.send(t, l.Key, total+5*i, total+5*i+10)) })
		}
		wg.Wait()
		total += 45
		l.RequireVerified(t, total)

		ld := plog.NewLogs()
		log := ld.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
		log.Attributes().PutEmptyBytes(record.SealAttribute).FromRaw(seal(l.Key, record.Carrier{}, ledgertest.Calls(t, total, total+2)...))
		require.NoError(t, r.logs.ConsumeLogs(t.Context(), ld))
		total += 2
		assert.EqualValues(t, 47, r.metric(t, "stored_records"))
		assert.EqualValues(t, 35, r.metric(t, "duplicate_records"))

		r.stop()
		assert.Equal(t, 1, r.logged.FilterMessageSnippet("no persistent queue").Len())
		last := r.logged.FilterMessage("Checkpoint").All()
		require.Len(t, last, 1)
		assert.EqualValues(t, total, *l.RequireVerified(t, total, last[0].ContextMap()["checkpoint"].(string)).Logs[0].Anchored)
	}
}

func TestSeals(t *testing.T) {
	l := newLedger(t)
	previousText := record.GenerateKey()
	previous, err := record.ParseKey(previousText)
	require.NoError(t, err)
	stranger, err := record.ParseKey(record.GenerateKey())
	require.NoError(t, err)
	r := start(t, l, "previous_keys: ["+previousText+"]")

	require.NoError(t, r.send(t, previous, 0, 2))
	assert.Equal(t, errRetry, r.send(t, stranger, 2, 4))
	assert.Contains(t, r.logged.FilterMessageSnippet("cannot be opened").All()[0].ContextMap()["error"], stranger.ID())
	moved, spans := sealed(l.Key, ledgertest.Calls(t, 2, 4)...)
	spans.At(1).SetSpanID([8]byte{9})
	assert.Equal(t, errRetry, r.traces.ConsumeTraces(t.Context(), moved))
	assert.EqualValues(t, 2, r.metric(t, "refused_requests"))

	// A tool span with no seal is warned of. One with an empty seal was excluded on purpose.
	td, spans := sealed(l.Key)
	for range 2 {
		spans.AppendEmpty().Attributes().PutStr("gen_ai.operation.name", "execute_tool")
	}
	spans.At(0).Attributes().PutEmptyBytes(record.SealAttribute).FromRaw(seal(l.Key, record.Carrier{}))
	spans.AppendEmpty().SetName("chat")
	require.NoError(t, r.traces.ConsumeTraces(t.Context(), td))
	assert.EqualValues(t, 1, r.metric(t, "unsealed_spans"))
	assert.Equal(t, 1, r.logged.FilterMessageSnippet("no seal").Len())
	l.RequireVerified(t, 2)
}

func TestLargeBatchTakesSeveralTransactions(t *testing.T) {
	l := newLedger(t)
	var items []record.Item
	for n := range 5 {
		r, content := ledgertest.Call(n, "t")
		content.Result = strings.Repeat("x", transactionBytes/4)
		items = append(items, ledgertest.Item(t, r, content))
	}
	td, _ := sealed(l.Key, items...)
	r := start(t, l, "timeout: 1m")
	// On a slow machine the answer may come late, which is a refusal and no loss.
	require.Eventually(t, func() bool { return r.traces.ConsumeTraces(t.Context(), td) == nil }, time.Minute, time.Millisecond)
	l.RequireVerified(t, 5)
	m, err := r.telemetry.GetMetric("otelcol_exporter_audit_commit_duration")
	require.NoError(t, err)
	assert.GreaterOrEqual(t, m.Data.(metricdata.Histogram[float64]).DataPoints[0].Count, uint64(2))
}

func TestRestartDoesNotHideARestore(t *testing.T) {
	l, dir := newLedger(t), filepath.Join(t.TempDir(), "checkpoints")
	yaml := "{checkpoints: {directory: " + dir + "}, retry_on_failure: {enabled: false}}"
	r := start(t, l, yaml)
	require.NoError(t, r.send(t, l.Key, 0, 3))
	restore := l.Backup(t)
	require.NoError(t, r.send(t, l.Key, 3, 6))
	r.stop()
	restore()

	r = start(t, l, yaml)
	require.Eventually(t, r.is(componentstatus.StatusRecoverableError), time.Minute, time.Millisecond)
	assert.Equal(t, errRetry, r.send(t, l.Key, 6, 7))
	assert.EqualValues(t, 1, r.metric(t, "halted"))
	known := r.logged.FilterMessageSnippet("Halted").All()[0].ContextMap()["checkpoint"].(string)
	last, ok := chain.Latest(l.SigningKey.Public.Name(), chain.DefaultLog, []string{known})
	require.True(t, ok)
	require.EqualValues(t, 6, last.Size)

	_, err := l.OpenEpoch(t.Context(), l.SigningKey, last, "restore")
	require.NoError(t, err)
	require.Eventually(t, r.is(componentstatus.StatusOK), time.Minute, time.Millisecond)
	assert.Zero(t, r.metric(t, "halted"))
	require.NoError(t, r.send(t, l.Key, 6, 7))
	r.stop()

	files, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.Len(t, files, 2)
	var notes []string
	for _, file := range files {
		note, err := os.ReadFile(file)
		require.NoError(t, err)
		notes = append(notes, string(note))
	}
	assert.Len(t, l.RequireVerified(t, 5, notes...).Logs[0].Gaps, 1)
}

func TestDamagedQueueItemHoldsUpNothing(t *testing.T) {
	l := newLedger(t)
	r := start(t, l, "{}")
	queued := new(request)
	for i, item := range ledgertest.Calls(t, 0, 3) {
		carrier := record.Carrier{Span: [8]byte{byte(i)}}
		s := seal(l.Key, carrier, item)
		queued.add(parcel{accepted: time.Now(), carrier: carrier, size: len(s), seal: s})
	}
	data, err := queueEncoding{}.Marshal(t.Context(), queued)
	require.NoError(t, err)
	data[200] ^= 1
	_, read, err := queueEncoding{}.Unmarshal(data[:len(data)-1])
	require.NoError(t, err)
	require.NoError(t, r.traces.(*tracesExporter).push(t.Context(), read))
	assert.EqualValues(t, 2, r.metric(t, "damaged_seals"))
	l.RequireVerified(t, 1)
}
