package auditexporter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.opentelemetry.io/collector/exporter/exporterhelper/xexporterhelper"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// transactionBytes bounds the seals in one transaction, and so the time for which it holds the log's lock.
const transactionBytes = 16 << 20

// push commits a batch. It never returns a permanent error, for which exporterhelper would drop all of it.
func (g *gate) push(_ context.Context, req xexporterhelper.Request) (err error) {
	parcels, start := req.(*request).parcels, time.Now()
	g.backlog.oldest.Store(parcels[0].accepted.UnixNano())
	defer func() {
		if err == nil {
			g.backlog.stored(req.BytesSize(), time.Since(start))
		}
		// Only the persistent queue still holds a batch that failed.
		if err == nil || g.config.storage() == nil {
			g.backlog.oldest.Store(0)
		}
	}()
	pending, size := make([]ledger.Pending, 0, len(parcels)), 0
	for i := range parcels {
		p := &parcels[i]
		if err := p.open(g.keys); errors.Is(err, record.ErrSealDamaged) {
			// It was sound when it was queued. Nothing can bring it back, and it must not hold up the rest.
			g.telemetry.ExporterAuditDamagedSeals.Add(g.running, 1)
			g.logger.Error("A seal was damaged in the queue's storage, and its records are lost.",
				zap.String("trace_id", fmt.Sprintf("%x", p.carrier.Trace)), zap.String("span_id", fmt.Sprintf("%x", p.carrier.Span)))
			p.err = nil
		} else if err != nil {
			g.sampled.Error("The queue holds records that cannot be stored until this is put right.", zap.Error(err))
			return err
		}
		pending = append(pending, p.records...)
		if size += p.size; size >= transactionBytes {
			if err := g.commit(pending); err != nil {
				return err
			}
			pending, size = pending[:0], 0
		}
	}
	return g.commit(pending)
}

// commit does not use a sender's context: others' records are in the same transaction.
func (g *gate) commit(pending []ledger.Pending) error {
	if len(pending) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(g.running, g.config.Timeout)
	defer cancel()
	start := time.Now()
	stored, err := g.writer.Append(ctx, pending)
	g.observe(err)
	if err != nil {
		return err
	}
	g.telemetry.ExporterAuditCommitDuration.Record(ctx, time.Since(start).Seconds())
	g.telemetry.ExporterAuditStoredRecords.Add(ctx, int64(stored))
	g.telemetry.ExporterAuditDuplicateRecords.Add(ctx, int64(len(pending)-stored))
	return nil
}
