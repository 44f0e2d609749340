package auditexporter

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/safequeue"
)

const (
	// answerWithin leaves a sender time to hear the refusal: SDKs give up after ten seconds.
	answerWithin = 8 * time.Second
	// shutdownGrace is how long a commit that is under way may still take.
	shutdownGrace = 2 * time.Second
)

// errRetry is the only error that a sender ever gets, so it learns nothing of the ledger.
// As a gRPC status it stays retryable even when joined with another exporter's permanent error.
var errRetry = status.Error(codes.Unavailable, "the request was not accepted: try again later")

// A gate stands before one signal's exporterhelper. It lets through nothing but
// valid seals, and lets back nothing but errRetry.
type gate struct {
	*sink
	helper  component.Component
	release func() error

	// running ends shortly after shutdown begins.
	running context.Context
	stop    context.CancelFunc
	// waiting is when the oldest record now being stored was accepted, or 0.
	waiting atomic.Uint64
}

func newGate(s *sink, release func() error) *gate {
	g := &gate{sink: s, release: release}
	g.running, g.stop = context.WithCancel(context.Background())
	return g
}

func (g *gate) Start(ctx context.Context, host component.Host) error {
	if err := g.start(ctx, host, &g.waiting); err != nil {
		return err
	}
	return safequeue.Start(ctx, g.helper, host)
}

func (g *gate) Shutdown(ctx context.Context) error {
	defer g.stop()
	defer time.AfterFunc(shutdownGrace, g.stop).Stop()
	return errors.Join(g.helper.Shutdown(ctx), g.release())
}

// Capabilities spares the pipeline a copy: the batcher changes only what the gate copied out.
func (*gate) Capabilities() consumer.Capabilities { return consumer.Capabilities{MutatesData: false} }

// ExporterHelperBatchingEnabled lets the service warn of a batch processor before this exporter.
func (g *gate) ExporterHelperBatchingEnabled() bool {
	return g.config.Queue.HasValue() && g.config.Queue.Get().Batch.HasValue()
}

// A carrier is a span or a log record.
type carrier interface {
	TraceID() pcommon.TraceID
	SpanID() pcommon.SpanID
	Attributes() pcommon.Map
}

func sealOf[C carrier](c C) (ids record.Carrier, seal pcommon.Value, ok bool) {
	seal, ok = c.Attributes().Get(record.SealAttribute)
	return record.Carrier{Trace: c.TraceID(), Span: c.SpanID()}, seal, ok && seal.Type() == pcommon.ValueTypeBytes
}

// hasRecords checks a seal before it is queued: afterwards the sender could not be told.
func (g *gate) hasRecords(ctx context.Context, ids record.Carrier, seal pcommon.Value) (bool, error) {
	envelope, err := g.keys.Open(ids, seal.Bytes().AsRaw())
	if err != nil {
		g.sampled.Error("Refusing a request whose seal cannot be opened. Give the audit processor and this exporter the same key, or list the processor's under previous_keys.", zap.Error(err))
		return false, g.refuse(ctx, "seal")
	}
	return len(envelope.Items) > 0, nil
}

// admit passes a request on to exporterhelper, and waits a bounded time for its answer.
func (g *gate) admit(ctx context.Context, consume func(context.Context) error) error {
	// The persistent queue would write the request's headers to disk.
	ctx, cancel := context.WithTimeout(client.NewContext(ctx, client.Info{}), answerWithin)
	defer cancel()
	// exporterhelper ignores the deadline once it has taken a request off its queue.
	answer := make(chan error, 1)
	go func() { answer <- consume(ctx) }()
	var err error
	select {
	case err = <-answer:
	case <-ctx.Done():
		err = ctx.Err()
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exporterhelper.ErrQueueIsFull):
		return g.refuse(ctx, "queue_full")
	}
	return g.refuse(ctx, "unavailable")
}

func (g *gate) refuse(ctx context.Context, reason string) error {
	g.telemetry.ExporterAuditRefusedRequests.Add(ctx, 1, metric.WithAttributes(attribute.String("reason", reason)))
	return errRetry
}
