package auditexporter

import (
	"context"
	"errors"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componentstatus"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/toolledger/toolledger/exporter/auditexporter/internal/metadata"
	"github.com/toolledger/toolledger/internal/ledger"
)

// A sink is what an exporter's signals share: the log's writer, its checkpoints and its health.
type sink struct {
	settings
	id        component.ID
	config    *Config
	db        *ledger.DB
	writer    *ledger.Writer
	telemetry *metadata.TelemetryBuilder
	logger    *zap.Logger
	// sampled is for what a sender can cause at will.
	sampled *zap.Logger
	// users is guarded by the factory.
	users int

	mu        sync.Mutex
	hosts     []component.Host
	backlogs  []*backlog
	halted    bool
	publisher *publisher
}

func newSink(set exporter.Settings, cfg *Config) (s *sink, err error) {
	s = &sink{id: set.ID, config: cfg, logger: set.Logger.With(zap.String("log", cfg.Log))}
	s.sampled = s.logger.WithOptions(zap.WrapCore(func(core zapcore.Core) zapcore.Core {
		return zapcore.NewSamplerWithOptions(core, time.Minute, 1, 0)
	}))
	if s.settings, err = cfg.compile(); err != nil {
		return nil, err
	}
	if s.telemetry, err = metadata.NewTelemetryBuilder(set.TelemetrySettings); err != nil {
		return nil, err
	}
	err = errors.Join(
		s.telemetry.RegisterExporterAuditHaltedCallback(s.observeHalted),
		s.telemetry.RegisterExporterAuditLagCallback(s.observeLag),
	)
	if err != nil {
		return nil, err
	}
	if s.db, err = ledger.Open(string(cfg.DSN), cfg.Schema); err != nil {
		return nil, err
	}
	s.writer = s.db.NewWriter(cfg.Log, s.signingKeys...)
	return s, nil
}

// start does not wait for the database, so that the queue can fill while it is down.
func (s *sink) start(ctx context.Context, host component.Host, b *backlog) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts, s.backlogs = append(s.hosts, host), append(s.backlogs, b)
	if s.publisher != nil {
		return nil
	}
	if s.config.storage() == nil {
		s.logger.Warn("There is no persistent queue, so senders are refused while Postgres is down, and SDKs drop spans after about ten seconds of that. " +
			"In production set sending_queue.storage to a file_storage extension with fsync: true.")
	}
	s.publisher, err = startPublisher(ctx, s, host)
	return err
}

func (s *sink) close() (err error) {
	if s.publisher != nil {
		err = s.publisher.close()
	}
	s.telemetry.Shutdown()
	s.db.Close()
	return err
}

// observe makes the outcome of the writer's latest attempt known.
func (s *sink) observe(err error) {
	halted := errors.Is(err, ledger.ErrHalted)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case halted:
		fields := []zap.Field{zap.Error(err)}
		if _, signed, ok := s.writer.Checkpoint(); ok {
			fields = append(fields, zap.String("checkpoint", signed))
		}
		s.sampled.Error("Halted: nothing is stored until the database is put right, or `toolledger epoch` continues the log from the last known checkpoint.", fields...)
		// Each time, since the service overwrites a status that is reported while it starts.
		s.report(componentstatus.NewRecoverableErrorEvent(ledger.ErrHalted))
	case err != nil:
		s.sampled.Warn("Cannot reach the ledger.", zap.Error(err))
		return
	case s.halted:
		s.logger.Info("The log verifies again. Storing resumes.")
		s.report(componentstatus.NewEvent(componentstatus.StatusOK))
	}
	s.halted = halted
}

func (s *sink) report(event *componentstatus.Event) {
	for _, host := range s.hosts {
		componentstatus.ReportStatus(host, event)
	}
}

func (s *sink) isHalted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.halted
}

func (s *sink) observeHalted(_ context.Context, o metric.Int64Observer) error {
	var value int64
	if s.isHalted() {
		value = 1
	}
	o.Observe(value, s.label())
	return nil
}

func (s *sink) observeLag(_ context.Context, o metric.Float64Observer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lag time.Duration
	for _, b := range s.backlogs {
		lag = max(lag, b.lag())
	}
	o.Observe(lag.Seconds(), s.label())
	return nil
}

// label tells apart the gauges of several audit exporters, as exporterhelper does for its own.
func (s *sink) label() metric.MeasurementOption {
	return metric.WithAttributes(attribute.String("exporter", s.id.String()))
}
