package auditexporter

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"

	"github.com/toolledger/toolledger/internal/safequeue"
)

// shutdownGrace is how long a commit that is under way may still take.
const shutdownGrace = 2 * time.Second

// A gate stands before one signal's exporterhelper. It lets through nothing but
// valid seals, and lets back nothing but errRetry.
type gate struct {
	*sink
	helper  component.Component
	release func() error

	// running ends shortly after shutdown begins.
	running   context.Context
	stop      context.CancelFunc
	backlog   backlog
	committer committer
}

func newGate(s *sink, release func() error) *gate {
	g := &gate{sink: s, release: release}
	g.committer.commit = g.commit
	g.running, g.stop = context.WithCancel(context.Background())
	return g
}

func (g *gate) Start(ctx context.Context, host component.Host) error {
	if err := g.start(ctx, host, &g.backlog); err != nil {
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
func (*gate) ExporterHelperBatchingEnabled() bool { return true }
