//go:build bench

package bench

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/bench/load"
	"github.com/toolledger/toolledger/internal/e2e"
)

type scenario struct {
	name, about string
	optIn       bool
	run         runner
}

// A runner measures, and adds its rows to the session under name.
type runner func(t *testing.T, s *session, name string)

var scenarios = []scenario{
	{name: "commit", about: "OTLP/HTTP, acknowledged after the commit", run: write(standard)},
	{name: "queue", about: "with the persistent queue, counted at the commit", run: write(standard, e2e.Queued)},
	{name: "single", about: "one-span requests on 32 connections", run: write(vary("single", func(w *workload) {
		w.Batch, w.connections = 1, 32
	}))},
	{name: "grpc", about: "OTLP/gRPC", run: write(vary("grpc", func(w *workload) { w.grpc = true }))},
	{name: "logs", about: "log records in place of spans", run: write(vary("logs", func(w *workload) { w.Logs = true }))},
	{name: "small", about: "100 B of content", run: write(vary("small", func(w *workload) { w.Content = 100 }))},
	{name: "large", about: "100 KB of content, 8 spans a request", run: write(vary("large", func(w *workload) {
		w.Batch, w.Content = 8, 100_000
	}))},
	// The stock pipeline knows no threads, so its standard figure serves.
	{name: "hot", about: "all calls in one thread", run: write(vary(standard.name, func(w *workload) {
		w.Threads, w.Length = 1, math.MaxInt
	}))},
	{name: "cold", about: "calls spread over -threads stored threads", optIn: true, run: cold},
	{name: "full", about: "with -stored records in the ledger", optIn: true, run: full},
	{name: "processor", about: "the processor alone", run: processor(func() ([]load.Request, error) {
		return load.Standard.Requests(*seed, 8)
	})},
	{name: "processor-captures", about: "the same on -captures", run: processor(func() ([]load.Request, error) {
		return load.Captures(*captures)
	})},
	{name: "processor-calls", about: "the same on -calls, if that is set", optIn: true, run: processor(func() ([]load.Request, error) {
		return load.Calls(*calls)
	})},
	{name: "verify", about: "verify, from Postgres", run: onLedger(verifyDatabase)},
	{name: "export", about: "export", run: onLedger(export)},
	{name: "verify-file", about: "verify, from an export", run: onLedger(verifyFile)},
	{name: "import", about: "import", run: onLedger(importFile)},
	{name: "erase", about: "erase all content", run: onLedger(erase)},
}

var standard = workload{name: "standard", Shape: load.Standard}

func vary(name string, change func(*workload)) workload {
	w := standard
	w.name = name
	change(&w)
	return w
}

// write measures a workload into an empty ledger.
func write(w workload, overlays ...string) runner {
	return func(t *testing.T, s *session, name string) {
		stock := s.stock(t, w)
		p := s.newPipeline(t, w, overlays...)
		m := p.timed(t, name)
		m.disk = p.finish(t)
		s.add(name, m, "stock", m.rate()/stock.rate())
	}
}

// cold stores a call in each of many threads, then goes round them again.
func cold(t *testing.T, s *session, name string) {
	w := standard
	w.Threads = *threads
	stock := s.stock(t, w)
	p := s.newPipeline(t, w)
	p.measure(t, atLeast(*threads))
	m := p.timed(t, name)
	m.disk = p.finish(t)
	s.add(name, m, "stock", m.rate()/stock.rate())
}

func full(t *testing.T, s *session, name string) {
	p := s.newPipeline(t, standard)
	empty := p.timed(t, name+"-empty")
	s.add(name+" (empty)", empty, "", 0)
	s.add(name+" (filling)", p.measure(t, atLeast(max(1, *stored-p.acknowledged))), "", 0)
	m := p.timed(t, name)
	m.disk = p.finish(t)
	s.add(name, m, "empty", m.rate()/empty.rate())
}

// processor compares the two processors with nothing stored. A pipeline with
// neither shows how much of their CPU time is the receiver's.
func processor(requests func() ([]load.Request, error)) runner {
	return func(t *testing.T, s *session, name string) {
		w := vary(name, func(w *workload) {
			var err error
			w.fixed, err = requests()
			require.NoError(t, err)
		})
		stock := s.stock(t, w)
		bare := startBench(t, w, "[]").timed(t, "")
		s.add("no processor, "+name, bare, "", 0)
		m := startProcessor(t, w).timed(t, name)
		s.add(name, m, "stock", m.rate()/stock.rate())
		net := func(m measurement) float64 { return m.each(m.cpu.program) - bare.each(bare.cpu.program) }
		s.add(name+", CPU less the receiver's", measurement{}, "stock", net(stock)/net(m))
	}
}
