package auditprocessor

import (
	"context"
	"errors"
	"sync"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/headroom"
	"github.com/toolledger/toolledger/processor/auditprocessor/internal/metadata"
)

// errUnavailable is all that a sender learns of a failure. It is retryable.
var errUnavailable = errors.New("the audit processor is unavailable")

type auditProcessor struct {
	settings  *settings
	logger    *zap.Logger
	telemetry *metadata.TelemetryBuilder
	workers   sync.Pool
	anonymous sync.Once
}

func newProcessor(set component.TelemetrySettings, cfg *Config) (*auditProcessor, error) {
	s, err := cfg.compile()
	if err != nil {
		return nil, err
	}
	p := &auditProcessor{settings: s, logger: set.Logger}
	p.workers.New = func() any { return newWorker(s) }
	p.telemetry, err = metadata.NewTelemetryBuilder(set)
	return p, err
}

func (p *auditProcessor) shutdown(context.Context) error {
	p.telemetry.Shutdown()
	return nil
}

func (p *auditProcessor) processTraces(ctx context.Context, traces ptrace.Traces) (ptrace.Traces, error) {
	defer headroom.Work()()
	w := p.begin(ctx)
	for _, rs := range traces.ResourceSpans().All() {
		w.enterResource(rs)
		for _, ss := range rs.ScopeSpans().All() {
			w.scrubber.scope(ss)
			process(w, ss.Spans().Len(), func(i int) span { return span{ss.Spans().At(i)} })
		}
	}
	return traces, p.end(ctx, w)
}

func (p *auditProcessor) processLogs(ctx context.Context, logs plog.Logs) (plog.Logs, error) {
	defer headroom.Work()()
	w := p.begin(ctx)
	for _, rl := range logs.ResourceLogs().All() {
		w.enterResource(rl)
		for _, sl := range rl.ScopeLogs().All() {
			w.scrubber.scope(sl)
			process(w, sl.LogRecords().Len(), func(i int) logRecord { return logRecord{sl.LogRecords().At(i)} })
		}
	}
	return logs, p.end(ctx, w)
}

func (p *auditProcessor) begin(ctx context.Context) *worker {
	w := p.workers.Get().(*worker)
	w.sender = p.sender(ctx)
	return w
}

// sender returns the principal that the receiver authenticated, if one is asked for.
func (p *auditProcessor) sender(ctx context.Context) string {
	if p.settings.senderAttribute == "" {
		return ""
	}
	if auth := client.FromContext(ctx).Auth; auth != nil {
		if name, _ := auth.GetAttribute(p.settings.senderAttribute).(string); name != "" {
			return name
		}
	}
	p.anonymous.Do(func() {
		p.logger.Warn("A request named no sender, so its records are self_reported. "+
			"Give the receiver an authenticator that sets this attribute to a string, such as basicauth or oidc.",
			zap.String("sender_attribute", p.settings.senderAttribute))
	})
	return ""
}

// end reports what w did for one request, and puts it back.
func (p *auditProcessor) end(ctx context.Context, w *worker) error {
	if w.err != nil {
		p.logger.Error("Could not derive a record; the request is refused", zap.Error(w.err))
		return errUnavailable
	}
	for class, n := range w.made {
		p.telemetry.ProcessorAuditRecords.Add(ctx, n,
			metric.WithAttributes(attribute.String("dialect", class.dialect), attribute.String("kind", string(class.kind))))
	}
	for kind, n := range w.scrubber.hidden.All() {
		p.telemetry.ProcessorAuditHiddenValues.Add(ctx, int64(n), metric.WithAttributes(attribute.String("kind", string(kind))))
	}
	if w.scrubber.forged > 0 {
		p.telemetry.ProcessorAuditForgedRemoved.Add(ctx, int64(w.scrubber.forged))
	}
	w.reset()
	p.workers.Put(w)
	return nil
}
