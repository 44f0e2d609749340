package auditexporter

import (
	"context"
	"iter"
	"time"

	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// What is queued, and so must stay readable, is one bare span or log record for
// each seal: its ids, the seal, and as its time the moment when it was accepted.

type tracesExporter struct {
	*gate
	next exporter.Traces
}

func (e *tracesExporter) ConsumeTraces(ctx context.Context, td ptrace.Traces) error {
	queued := ptrace.NewTraces()
	bare := queued.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	now, unsealed := pcommon.NewTimestampFromTime(time.Now()), 0
	for span := range spans(td) {
		ids, seal, ok := sealOf(span)
		if !ok {
			if dialect.IsToolSpan(span) {
				unsealed++
			}
			continue
		}
		if ok, err := e.hasRecords(ctx, ids, seal); err != nil {
			return err
		} else if ok {
			s := bare.AppendEmpty()
			s.SetTraceID(ids.Trace)
			s.SetSpanID(ids.Span)
			s.SetStartTimestamp(now)
			seal.CopyTo(s.Attributes().PutEmpty(record.SealAttribute))
		}
	}
	if unsealed > 0 {
		e.telemetry.ExporterAuditUnsealedSpans.Add(ctx, int64(unsealed))
		e.sampled.Warn("Tool spans came with no seal and are not recorded. Put the audit processor before this exporter, and keep the attribute "+record.SealAttribute+" on the way.", zap.Int("spans", unsealed))
	}
	if bare.Len() == 0 {
		return nil
	}
	return e.admit(ctx, func(ctx context.Context) error { return e.next.ConsumeTraces(ctx, queued) })
}

func (e *tracesExporter) push(_ context.Context, td ptrace.Traces) error {
	return store(e.gate, spans(td), ptrace.Span.StartTimestamp)
}

func spans(td ptrace.Traces) iter.Seq[ptrace.Span] {
	return func(yield func(ptrace.Span) bool) {
		for _, resource := range td.ResourceSpans().All() {
			for _, scope := range resource.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					if !yield(span) {
						return
					}
				}
			}
		}
	}
}

type logsExporter struct {
	*gate
	next exporter.Logs
}

func (e *logsExporter) ConsumeLogs(ctx context.Context, ld plog.Logs) error {
	queued := plog.NewLogs()
	bare := queued.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	now := pcommon.NewTimestampFromTime(time.Now())
	for log := range logRecords(ld) {
		ids, seal, ok := sealOf(log)
		if !ok {
			continue
		}
		if ok, err := e.hasRecords(ctx, ids, seal); err != nil {
			return err
		} else if ok {
			l := bare.AppendEmpty()
			l.SetTraceID(ids.Trace)
			l.SetSpanID(ids.Span)
			l.SetTimestamp(now)
			seal.CopyTo(l.Attributes().PutEmpty(record.SealAttribute))
		}
	}
	if bare.Len() == 0 {
		return nil
	}
	return e.admit(ctx, func(ctx context.Context) error { return e.next.ConsumeLogs(ctx, queued) })
}

func (e *logsExporter) push(_ context.Context, ld plog.Logs) error {
	return store(e.gate, logRecords(ld), plog.LogRecord.Timestamp)
}

func logRecords(ld plog.Logs) iter.Seq[plog.LogRecord] {
	return func(yield func(plog.LogRecord) bool) {
		for _, resource := range ld.ResourceLogs().All() {
			for _, scope := range resource.ScopeLogs().All() {
				for _, log := range scope.LogRecords().All() {
					if !yield(log) {
						return
					}
				}
			}
		}
	}
}
