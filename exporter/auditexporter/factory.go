package auditexporter

import (
	"context"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/exporter/exporterhelper/xexporterhelper"

	"github.com/toolledger/toolledger/exporter/auditexporter/internal/metadata"
)

// NewFactory returns the factory of the audit exporter.
func NewFactory() exporter.Factory {
	f := &factory{sinks: map[*Config]*sink{}}
	return exporter.NewFactory(metadata.Type, createDefaultConfig,
		exporter.WithTraces(f.createTraces, metadata.TracesStability),
		exporter.WithLogs(f.createLogs, metadata.LogsStability),
	)
}

// A factory gives the traces and logs instances of one exporter the same sink.
type factory struct {
	mu    sync.Mutex
	sinks map[*Config]*sink
}

func (f *factory) createTraces(ctx context.Context, set exporter.Settings, cfg component.Config) (exporter.Traces, error) {
	g, err := f.newGate(set, cfg.(*Config))
	if err != nil {
		return nil, err
	}
	e := &tracesExporter{gate: g}
	e.next, err = xexporterhelper.NewTracesRequest(ctx, set, requestOf, g.push, g.helperOptions()...)
	g.helper = e.next
	return e, err
}

func (f *factory) createLogs(ctx context.Context, set exporter.Settings, cfg component.Config) (exporter.Logs, error) {
	g, err := f.newGate(set, cfg.(*Config))
	if err != nil {
		return nil, err
	}
	e := &logsExporter{gate: g}
	e.next, err = xexporterhelper.NewLogsRequest(ctx, set, requestOf, g.push, g.helperOptions()...)
	g.helper = e.next
	return e, err
}

func (g *gate) helperOptions() []exporterhelper.Option {
	return []exporterhelper.Option{
		// The sink times each transaction, of which a large batch needs several.
		exporterhelper.WithTimeout(exporterhelper.TimeoutConfig{}),
		xexporterhelper.WithQueueBatch(g.config.Queue, xexporterhelper.QueueBatchSettings{Encoding: queueEncoding{g.keys}}),
		exporterhelper.WithRetry(g.config.Retry),
	}
}

func (f *factory) newGate(set exporter.Settings, cfg *Config) (*gate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.sinks[cfg]
	if s == nil {
		var err error
		if s, err = newSink(set, cfg); err != nil {
			return nil, err
		}
		f.sinks[cfg] = s
	}
	s.users++
	return newGate(s, sync.OnceValue(func() error { return f.release(cfg, s) })), nil
}

// release closes the sink when its last user has shut down.
func (f *factory) release(cfg *Config, s *sink) error {
	f.mu.Lock()
	s.users--
	last := s.users == 0
	if last {
		delete(f.sinks, cfg)
	}
	f.mu.Unlock()
	if !last {
		return nil
	}
	return s.close()
}
