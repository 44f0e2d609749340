package auditexporter

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/exporter/exporterhelper/xexporterhelper"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/toolledger/toolledger/internal/record"
)

// answerWithin leaves a sender time to hear the refusal: SDKs give up after ten seconds.
const answerWithin = 8 * time.Second

// errRetry is the only error that a sender ever gets, so it learns nothing of the ledger.
// As a gRPC status it stays retryable even when joined with another exporter's permanent error.
var errRetry = status.Error(codes.Unavailable, "the request was not accepted: try again later")

// An intake gathers the seals of one sender's request. It checks them before the
// queue, since afterwards the sender could not be told.
type intake struct {
	*gate
	now     time.Time
	request request
	err     error
}

func (g *gate) newIntake(carriers int) *intake {
	return &intake{gate: g, now: time.Now(), request: request{parcels: make([]parcel, 0, carriers)}}
}

// take reports whether the attributes hold a seal.
func (in *intake) take(carrier record.Carrier, attributes pcommon.Map) bool {
	seal, ok := attributes.Get(record.SealAttribute)
	if !ok || seal.Type() != pcommon.ValueTypeBytes {
		return false
	}
	if in.err != nil {
		return true
	}
	p := parcel{accepted: in.now, carrier: carrier, size: seal.Bytes().Len(), seal: seal.Bytes().AsRaw()}
	var hasRecords bool
	if in.config.storage() != nil {
		// On disk it stays sealed.
		hasRecords, in.err = in.keys.Check(carrier, p.seal)
	} else {
		in.err = p.open(in.keys)
		hasRecords = len(p.records) > 0
	}
	if hasRecords {
		in.request.add(p)
	}
	return true
}

// exporterhelper would turn a converter's error into a permanent one, so the
// request is made beforehand and reaches the converter in the context.
type requestKey struct{}

func requestOf[Signal any](ctx context.Context, _ Signal) (xexporterhelper.Request, error) {
	return ctx.Value(requestKey{}).(*request), nil
}

// admit passes the request on to exporterhelper, and waits a bounded time for its answer.
func (in *intake) admit(ctx context.Context, consume func(context.Context) error) error {
	if in.err != nil {
		in.sampled.Error("Refusing a request whose seal cannot be opened. Give the audit processor and this exporter the same key, "+
			"or list the processor's under previous_keys.", zap.Error(in.err))
		return in.refuse(ctx, "seal")
	}
	if in.request.ItemsCount() == 0 {
		return nil
	}
	if in.config.storage() == nil && in.backlog.hopeless() {
		return in.refuse(ctx, "queue_full")
	}
	size := int64(in.request.bytes)
	in.backlog.bytes.Add(size)
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, requestKey{}, &in.request), answerWithin)
	defer cancel()
	// exporterhelper ignores the deadline once it has taken a request off its queue.
	answer := make(chan error, 1)
	go func() {
		defer in.backlog.bytes.Add(-size)
		answer <- consume(ctx)
	}()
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
		return in.refuse(ctx, "queue_full")
	}
	return in.refuse(ctx, "unavailable")
}

func (in *intake) refuse(ctx context.Context, reason string) error {
	in.telemetry.ExporterAuditRefusedRequests.Add(ctx, 1, metric.WithAttributes(attribute.String("reason", reason)))
	return errRetry
}
