package devstack

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/toolledger/toolledger/internal/tether"
)

const collectorName = "otelcol-audit"

// Secrets reach the collector through files and its environment, because any
// user can read its arguments.
const collectorConfig = `yaml:
receivers:
  otlp:
    protocols:
      grpc: {endpoint: "${env:TOOLLEDGER_DEV_GRPC}"}
      http: {endpoint: "${env:TOOLLEDGER_DEV_HTTP}"}
extensions:
  file_storage: {directory: queue, fsync: true}
processors:
  audit:
    key: ${file:keys/audit.key}
exporters:
  audit:
    dsn: ${env:TOOLLEDGER_DSN}
    key: ${file:keys/audit.key}
    signing_key: ${file:keys/signing.key}
    sending_queue: {storage: file_storage}
service:
  extensions: [file_storage]
  pipelines:
    traces: {receivers: [otlp], processors: [audit], exporters: [audit]}
    logs: {receivers: [otlp], processors: [audit], exporters: [audit]}
  telemetry:
    logs: {level: warn, disable_stacktrace: true}
    metrics: {level: none}
`

// FindCollector returns the otelcol-audit beside this program, or else the one on PATH.
func FindCollector() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	for _, name := range []string{filepath.Join(filepath.Dir(self), collectorName), collectorName} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is neither beside %s nor on PATH: `make build` puts both programs in bin/", collectorName, self)
}

func (s *Stack) startCollector(ctx context.Context, o Options, writerDSN string, queue *os.File) (err error) {
	args := []string{"--config", collectorConfig}
	for _, file := range o.Configs {
		path, err := filepath.Abs(file)
		if err != nil {
			return err
		}
		args = append(args, "--config", "file:"+path)
	}
	cmd := exec.Command(o.Collector, args...)
	cmd.Dir = s.Dir
	cmd.Env = append(os.Environ(), "TOOLLEDGER_DSN="+writerDSN, "TOOLLEDGER_DEV_GRPC="+s.GRPC, "TOOLLEDGER_DEV_HTTP="+s.HTTP)
	cmd.Stdout, cmd.Stderr = o.Log, o.Log
	cmd.ExtraFiles = []*os.File{queue}
	if s.collector, err = tether.Start(cmd, syscall.SIGTERM); err != nil {
		return err
	}
	if err := s.awaitListener(ctx, s.GRPC); err != nil {
		return err
	}
	return s.awaitListener(ctx, s.HTTP)
}

// awaitListener tells when the collector is ready, because it starts its receivers last.
func (s *Stack) awaitListener(ctx context.Context, address string) error {
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			return conn.Close()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.collector.Done():
			return errCollectorExited
		case <-time.After(10 * time.Millisecond):
		}
	}
}
