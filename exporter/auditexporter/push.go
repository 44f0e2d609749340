package auditexporter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.opentelemetry.io/collector/exporter/exporterhelper/xexporterhelper"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/headroom"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// push commits a request. It never returns a permanent error, for which exporterhelper would drop all of it.
func (g *gate) push(_ context.Context, req xexporterhelper.Request) error {
	for parcels := req.(*request).parcels; len(parcels) > 0; {
		l := load{records: make([]ledger.Pending, 0, len(parcels)), accepted: parcels[0].accepted.UnixNano()}
		for ; len(parcels) > 0 && l.bytes < transactionBytes; parcels = parcels[1:] {
			if err := g.open(&parcels[0]); err != nil {
				g.backlog.oldest.Store(l.accepted)
				return err
			}
			l.records, l.bytes = append(l.records, parcels[0].records...), l.bytes+parcels[0].size
		}
		if err := g.committer.store(l); err != nil {
			return err
		}
	}
	return nil
}

// open opens a parcel that was sound when it was queued.
func (g *gate) open(p *parcel) error {
	err := p.open(g.keys)
	switch {
	case errors.Is(err, record.ErrSealDamaged):
		// Nothing can bring it back, and it must not hold up the rest.
		g.telemetry.ExporterAuditDamagedSeals.Add(g.running, 1)
		g.logger.Error("A seal was damaged in the queue's storage, and its records are lost.",
			zap.String("trace_id", fmt.Sprintf("%x", p.carrier.Trace)), zap.String("span_id", fmt.Sprintf("%x", p.carrier.Span)))
		p.err = nil
	case err != nil:
		g.sampled.Error("The queue holds records that cannot be stored until this is put right.", zap.Error(err))
	}
	return p.err
}

// commit does not use a sender's context: others' records are in the same transaction.
func (g *gate) commit(l load) error {
	if len(l.records) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(g.running, g.config.Timeout)
	defer cancel()
	defer headroom.Commit()()
	g.backlog.oldest.Store(l.accepted)
	start := time.Now()
	stored, err := g.writer.Append(ctx, l.records)
	g.observe(err)
	// Only the persistent queue still holds a load that failed.
	if err == nil || g.config.storage() == nil {
		g.backlog.oldest.Store(0)
	}
	if err != nil {
		return err
	}
	g.backlog.stored(l.bytes, time.Since(start))
	g.telemetry.ExporterAuditCommitDuration.Record(ctx, time.Since(start).Seconds())
	g.telemetry.ExporterAuditStoredRecords.Add(ctx, int64(stored))
	g.telemetry.ExporterAuditDuplicateRecords.Add(ctx, int64(len(l.records)-stored))
	return nil
}
