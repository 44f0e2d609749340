package auditexporter

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/toolledger/toolledger/internal/chain"
)

const (
	// recheckInterval is how soon a halted exporter with nothing to store looks again.
	recheckInterval = 2 * time.Second
	witnessTimeout  = 10 * time.Second
	storageName     = "checkpoint"
)

// A publisher takes checkpoints out of the database, where they can expose a rollback.
// It runs beside the writer and never holds it up.
type publisher struct {
	*sink
	// kept, if not nil, holds the latest checkpoint beside the persistent queue.
	kept storage.Client
	stop context.CancelFunc
	done chan struct{}
}

// startPublisher first reminds the writer of the checkpoints of earlier runs.
func startPublisher(ctx context.Context, s *sink, host component.Host) (*publisher, error) {
	p := &publisher{sink: s, done: make(chan struct{})}
	if dir := s.config.Checkpoints.Directory; dir != "" {
		signed, err := latestCheckpoint(dir, s.config.Log)
		if err != nil {
			return nil, fmt.Errorf("checkpoints.directory: %w", err)
		}
		s.writer.Remember(signed)
	}
	if id := s.config.storage(); id != nil {
		if err := p.openStorage(ctx, host, id.ComponentID()); err != nil {
			return nil, fmt.Errorf("sending_queue.storage: %w", err)
		}
	}
	ctx, p.stop = context.WithCancel(context.Background())
	go p.run(ctx)
	return p, nil
}

func (p *publisher) openStorage(ctx context.Context, host component.Host, id component.ID) (err error) {
	extension, ok := host.GetExtensions()[id].(storage.Extension)
	if !ok {
		return fmt.Errorf("%s is not a running storage extension: define it under extensions, and list it in service.extensions", id)
	}
	if p.kept, err = extension.GetClient(ctx, component.KindExporter, p.id, storageName); err != nil {
		return err
	}
	signed, err := p.kept.Get(ctx, p.config.Log)
	if err != nil {
		return errors.Join(err, p.kept.Close(ctx))
	}
	p.writer.Remember(string(signed))
	return nil
}

func (p *publisher) run(ctx context.Context) {
	defer close(p.done)
	publish, recheck := time.NewTicker(p.config.Checkpoints.Interval), time.NewTicker(recheckInterval)
	defer publish.Stop()
	defer recheck.Stop()
	p.refresh(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case <-publish.C:
			p.refresh(ctx)
			p.publish(ctx, witnessTimeout)
		case <-recheck.C:
			if p.isHalted() {
				p.refresh(ctx)
			}
		}
	}
}

func (p *publisher) refresh(ctx context.Context) {
	attempt, cancel := context.WithTimeout(ctx, p.config.Timeout)
	defer cancel()
	if err := p.writer.Refresh(attempt); ctx.Err() == nil {
		p.observe(err)
	}
}

// close publishes the last checkpoint.
func (p *publisher) close() error {
	p.stop()
	<-p.done
	ctx := context.Background()
	p.publish(ctx, shutdownGrace)
	if p.kept == nil {
		return nil
	}
	return p.kept.Close(ctx)
}

// publish sends out the latest tree that is known to be committed, even if the database has since lost it.
func (p *publisher) publish(ctx context.Context, patience time.Duration) {
	c, signed, ok := p.writer.Checkpoint()
	if !ok {
		return
	}
	if p.kept != nil {
		p.check(ctx, "storage", p.kept.Set(ctx, p.config.Log, []byte(signed)))
	}
	signed += p.cosignatures(ctx, patience, c, signed)
	p.logger.Info("Checkpoint", zap.Int64("size", c.Size), zap.String("checkpoint", signed))
	if dir := p.config.Checkpoints.Directory; dir != "" {
		p.check(ctx, "directory", saveCheckpoint(dir, c, signed))
	}
}

func (p *publisher) cosignatures(ctx context.Context, patience time.Duration, c chain.Checkpoint, signed string) string {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lines := make([]string, len(p.witnesses))
	var wg sync.WaitGroup
	for i, w := range p.witnesses {
		wg.Go(func() {
			var err error
			lines[i], err = w.Cosign(ctx, c, signed, p.writer.ProveGrowth)
			p.check(ctx, "witness", err)
		})
	}
	wg.Wait()
	return strings.Join(lines, "")
}

func (p *publisher) check(ctx context.Context, destination string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		p.telemetry.ExporterAuditCheckpointFailures.Add(ctx, 1, metric.WithAttributes(attribute.String("destination", destination)))
		p.logger.Warn("A checkpoint was not delivered.", zap.String("destination", destination), zap.Error(err))
	}
}
