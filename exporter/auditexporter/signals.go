package auditexporter

import (
	"context"

	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

type tracesExporter struct {
	*gate
	next exporter.Traces
}

func (e *tracesExporter) ConsumeTraces(ctx context.Context, td ptrace.Traces) error {
	in, unsealed := e.newIntake(td.SpanCount()), 0
	for _, resource := range td.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				if !in.take(record.Carrier{Trace: span.TraceID(), Span: span.SpanID()}, span.Attributes()) && dialect.IsToolSpan(span) {
					unsealed++
				}
			}
		}
	}
	if unsealed > 0 {
		e.telemetry.ExporterAuditUnsealedSpans.Add(ctx, int64(unsealed))
		e.sampled.Warn("Tool spans came with no seal and are not recorded. Put the audit processor before this exporter, and keep the attribute "+
			record.SealAttribute+" on the way.", zap.Int("spans", unsealed))
	}
	return in.admit(ctx, func(ctx context.Context) error { return e.next.ConsumeTraces(ctx, ptrace.NewTraces()) })
}

type logsExporter struct {
	*gate
	next exporter.Logs
}

func (e *logsExporter) ConsumeLogs(ctx context.Context, ld plog.Logs) error {
	in := e.newIntake(ld.LogRecordCount())
	for _, resource := range ld.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, log := range scope.LogRecords().All() {
				in.take(record.Carrier{Trace: log.TraceID(), Span: log.SpanID()}, log.Attributes())
			}
		}
	}
	return in.admit(ctx, func(ctx context.Context) error { return e.next.ConsumeLogs(ctx, plog.NewLogs()) })
}
