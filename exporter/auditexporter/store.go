package auditexporter

import (
	"context"
	"fmt"
	"iter"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/ledger"
)

// transactionBytes bounds the seals in one transaction, and so the time for which it holds the log's lock.
const transactionBytes = 16 << 20

// store commits the records of a batch of queued carriers. It never returns a
// permanent error, for which exporterhelper would drop the whole batch.
func store[C carrier](g *gate, carriers iter.Seq[C], accepted func(C) pcommon.Timestamp) (err error) {
	defer func() {
		// Only the persistent queue still holds a batch that failed.
		if err == nil || g.config.storage() == nil {
			g.waiting.Store(0)
		}
	}()
	var pending []ledger.Pending
	size := 0
	for c := range carriers {
		if size == 0 {
			g.waiting.Store(uint64(accepted(c)))
		}
		ids, seal, ok := sealOf(c)
		if !ok {
			continue
		}
		envelope, err := g.keys.Open(ids, seal.Bytes().AsRaw())
		if err != nil {
			return fmt.Errorf("the queue holds records that need an earlier key under previous_keys: %w", err)
		}
		for _, item := range envelope.Items {
			p, err := ledger.Prepare(item)
			if err != nil {
				return fmt.Errorf("upgrade this collector to the release that made the records: %w", err)
			}
			pending = append(pending, p)
		}
		if size += seal.Bytes().Len(); size >= transactionBytes {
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
