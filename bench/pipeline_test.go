//go:build bench

package bench

import (
	"crypto/rand"
	"encoding/json/v2"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

const benchCollector = "_build/bench/otelcol-bench"

// discard is a configuration, given its processors, that stores nothing.
const discard = `
exporters: {nop: {}}
service:
  pipelines:
    traces: {receivers: [otlp], processors: %[1]s, exporters: [nop]}
    logs: {receivers: [otlp], processors: %[1]s, exporters: [nop]}
`

// A pipeline is a running collector, the load on it and, if it stores, its ledger.
type pipeline struct {
	collector *e2e.Collector
	sender    *sender
	// pprof is the address of that extension, when profiles are wanted.
	pprof string

	ledger       *e2e.Ledger
	postgres     int
	acknowledged int
}

// stock returns the stock pipeline's figures for a workload.
func (s *session) stock(t *testing.T, w workload) measurement {
	if m, ok := s.baselines[w.name]; ok {
		return m
	}
	text, err := os.ReadFile(e2e.Path(t, "bench/patterns.txt"))
	require.NoError(t, err)
	patterns, err := json.Marshal(strings.Split(strings.TrimSpace(string(text)), "\n"))
	require.NoError(t, err)
	m := startBench(t, w, "[redaction]",
		fmt.Sprintf("processors: {redaction: {allow_all_keys: true, blocked_values: %s}}", patterns)).timed(t, "")
	s.baselines[w.name] = m
	s.add("stock, "+w.name, m, "", 0)
	return m
}

func startBench(t *testing.T, w workload, processors string, overlays ...string) *pipeline {
	c := e2e.NewCollector(t, append(overlays, fmt.Sprintf(discard, processors))...)
	c.Program = e2e.Path(t, benchCollector)
	c.Start(t)
	return &pipeline{collector: c, sender: newSender(t, w, c)}
}

func startProcessor(t *testing.T, w workload) *pipeline {
	c := e2e.NewCollector(t, "processors: {audit: {key: '${file:keys/audit.key}'}}", fmt.Sprintf(discard, "[audit]"))
	(&e2e.Ledger{Dir: c.Dir}).Toolledger(t, "keygen").OK(t)
	return startAudit(t, w, c)
}

// newPipeline starts the audit collector on a new ledger.
func (s *session) newPipeline(t *testing.T, w workload, overlays ...string) *pipeline {
	ledger := e2e.NewLedgerAt(t, s.newDatabase(t))
	p := startAudit(t, w, ledger.NewCollector(t, append([]string{e2e.Audit}, overlays...)...))
	p.ledger, p.postgres = ledger, s.cluster.Pid()
	return p
}

func (s *session) newDatabase(t *testing.T) string {
	name, admin := "bench_"+strings.ToLower(rand.Text()), s.cluster.DSN("postgres")
	pgtest.Exec(t, admin, "CREATE DATABASE "+name)
	t.Cleanup(func() { pgtest.Exec(t, admin, "DROP DATABASE "+name+" WITH (FORCE)") })
	return s.cluster.DSN(name)
}

func startAudit(t *testing.T, w workload, c *e2e.Collector) *pipeline {
	p := &pipeline{collector: c}
	if *overlay != "" {
		c.Configs = append(c.Configs, *overlay)
	}
	if *profiles != "" {
		p.addProfiler(t)
	}
	c.Start(t)
	p.sender = newSender(t, w, c)
	return p
}

// timed warms the pipeline up and measures it for -duration. A collector that
// stores nothing is then stopped, to leave the machine to the next.
func (p *pipeline) timed(t *testing.T, profile string) measurement {
	p.measure(t, lasting(*duration/8))
	saved := p.startProfile(t, profile)
	m := p.measure(t, lasting(*duration))
	saved()
	if p.ledger == nil {
		p.collector.Stop(t)
	}
	return m
}

// measure sends, and stops the clock when all that was acknowledged is committed.
func (p *pipeline) measure(t *testing.T, more limit) measurement {
	pid := p.collector.Pid()
	stop := startClock(t, p.postgres, func() time.Duration { return processCPU(t, pid) })
	sent := p.sender.send(t, more)
	p.acknowledged += sent.items
	if p.ledger != nil {
		p.awaitCommit(t)
	}
	m := stop()
	m.traffic = sent
	m.peak, m.mapped = memory(pid)
	return m
}

func (p *pipeline) awaitCommit(t *testing.T) {
	conn, err := pgx.Connect(t.Context(), p.ledger.Admin)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	for size, moved := 0, time.Now(); ; time.Sleep(5 * time.Millisecond) {
		before := size
		require.NoError(t, conn.QueryRow(t.Context(), "SELECT size FROM audit.heads").Scan(&size))
		if size >= p.acknowledged {
			return
		} else if size > before {
			moved = time.Now()
		}
		require.Less(t, time.Since(moved), time.Minute, "%d calls were acknowledged, and %d stored", p.acknowledged, size)
	}
}

// finish stops the collector, checks the ledger, and returns its bytes on disk for each record.
func (p *pipeline) finish(t *testing.T) float64 {
	p.collector.Stop(t)
	require.Equal(t, p.acknowledged, p.ledger.Calls(t), "stored calls differ from acknowledged ones")
	p.ledger.Verify(t)
	const size = "SELECT sum(pg_total_relation_size(oid))::float8 FROM pg_class WHERE relnamespace = 'audit'::regnamespace AND relkind = 'r'"
	return e2e.Column[float64](t, p.ledger.Admin, size)[0] / float64(p.acknowledged)
}
