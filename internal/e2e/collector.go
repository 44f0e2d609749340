package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/loopback"
	"github.com/toolledger/toolledger/internal/tether"
)

// Audit is the least configuration that writes a ledger. It answers after the commit.
const Audit = `
processors:
  audit:
    key: ${file:keys/audit.key}
exporters:
  audit:
    dsn: ${env:TOOLLEDGER_DSN}
    key: ${file:keys/audit.key}
    signing_key: ${file:keys/signing.key}
service:
  pipelines:
    traces: {receivers: [otlp], processors: [audit], exporters: [audit]}
    logs: {receivers: [otlp], processors: [audit], exporters: [audit]}
`

// Queued is an overlay for [Audit] that answers once a request is on the persistent queue.
const Queued = `
extensions:
  file_storage: {directory: queue, create_directory: true, fsync: true}
exporters:
  audit:
    sending_queue: {storage: file_storage}
service:
  extensions: [file_storage]
`

// listeners is laid over every configuration, so that an example runs unchanged on free ports.
const listeners = `
receivers:
  otlp:
    protocols:
      grpc: {endpoint: %q}
      http: {endpoint: %q}
extensions:
  health_check: {endpoint: %q}
service:
  telemetry:
    metrics:
      readers: [{pull: {exporter: {prometheus: {host: 127.0.0.1, port: %d}}}}]
`

// A Collector is an otelcol-audit process. It is killed when its test ends.
type Collector struct {
	// Dir is the working directory, and Configs are YAML documents, later ones
	// laid over earlier ones. They and the other three are read at each start.
	Dir, Program       string
	Configs, Env, Args []string
	// GRPC, HTTP, Health and Metrics are the host and port of the otlp receiver,
	// of health_check if the service lists it, and of the collector's own metrics.
	GRPC, HTTP, Health, Metrics string

	listeners string
	process   *tether.Process
}

// NewCollector prepares a collector with the given configuration, and does not start it.
func NewCollector(tb testing.TB, configs ...string) *Collector {
	tb.Helper()
	metricsPort := freePort(tb)
	c := &Collector{
		Dir: tb.TempDir(), Configs: configs,
		GRPC: FreeAddr(tb), HTTP: FreeAddr(tb), Health: FreeAddr(tb), Metrics: loopback.Addr(metricsPort),
	}
	c.listeners = fmt.Sprintf(listeners, c.GRPC, c.HTTP, c.Health, metricsPort)
	tb.Cleanup(func() {
		c.Kill()
		if log := c.Log(); tb.Failed() {
			tb.Logf("the end of the collector's log:\n%s", log[max(0, len(log)-4000):])
		}
	})
	return c
}

// NewCollector is like the function, with the ledger's keys in keys/ and
// TOOLLEDGER_DSN set to l.Writer.
func (l *Ledger) NewCollector(tb testing.TB, configs ...string) *Collector {
	tb.Helper()
	c := NewCollector(tb, configs...)
	c.UseDSN(l.Writer)
	require.NoError(tb, os.Symlink(filepath.Join(l.Dir, "keys"), filepath.Join(c.Dir, "keys")))
	return c
}

// Collector starts a collector that writes to l, with overlays on top of [Audit].
func (l *Ledger) Collector(tb testing.TB, overlays ...string) *Collector {
	tb.Helper()
	c := l.NewCollector(tb, append([]string{Audit}, overlays...)...)
	c.Start(tb)
	return c
}

// UseDSN sets TOOLLEDGER_DSN from the next start on.
func (c *Collector) UseDSN(dsn string) { c.Env = append(c.Env, "TOOLLEDGER_DSN="+dsn) }

func (c *Collector) command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	args = append(args, c.Args...)
	for _, config := range c.Configs {
		args = append(args, "--config", "yaml:"+config)
	}
	if c.Program == "" {
		c.Program = Binary(tb, "otelcol-audit")
	}
	cmd := exec.Command(c.Program, append(args, "--config", "yaml:"+c.listeners)...)
	cmd.Dir = c.Dir
	cmd.Env = append(os.Environ(), c.Env...)
	return cmd
}

// Validate runs `otelcol-audit validate` on the configuration.
func (c *Collector) Validate(tb testing.TB) Result {
	tb.Helper()
	return Run(tb, c.command(tb, "validate"))
}

// Start starts the collector, again if need be, and waits until it logs that it is ready.
func (c *Collector) Start(tb testing.TB) {
	tb.Helper()
	log, err := os.OpenFile(c.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	require.NoError(tb, err)
	defer log.Close()
	earlier := len(c.Log())
	cmd := c.command(tb)
	cmd.Stdout, cmd.Stderr = log, log
	c.process, err = tether.Start(cmd, syscall.SIGTERM)
	require.NoError(tb, err)
	Await(tb, "the collector to start", func() bool {
		select {
		case <-c.process.Done():
			require.FailNow(tb, "the collector exited")
		default:
		}
		return strings.Contains(c.Log()[earlier:], "Everything is ready")
	})
}

// Stop sends SIGTERM, and fails the test unless the collector exits 0.
func (c *Collector) Stop(tb testing.TB) {
	tb.Helper()
	require.NoError(tb, c.process.Stop(patience))
}

// Kill sends SIGKILL and waits.
func (c *Collector) Kill() {
	if c.process != nil {
		c.process.Signal(syscall.SIGKILL)
		_ = c.process.Wait()
	}
}

// Pid returns the id of the process that was started last.
func (c *Collector) Pid() int { return c.process.Pid() }

// Log returns all that the collector has printed, over all its starts.
func (c *Collector) Log() string {
	text, _ := os.ReadFile(c.logPath())
	return string(text)
}

func (c *Collector) logPath() string { return filepath.Join(c.Dir, "collector.log") }

// FreeAddr returns a loopback host and port on which nothing listens.
func FreeAddr(tb testing.TB) string {
	tb.Helper()
	return loopback.Addr(freePort(tb))
}

func freePort(tb testing.TB) int {
	tb.Helper()
	port, err := loopback.FreePort()
	require.NoError(tb, err)
	return port
}
