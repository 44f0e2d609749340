package acceptance

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

// BenchmarkAddedLatency times Do around a tool that does nothing, through the built
// collector and a Postgres that syncs. "start" is the part before the tool runs.
//
//	go test -run '^$' -bench AddedLatency -benchtime 2000x ./guard/acceptance
func BenchmarkAddedLatency(b *testing.B) {
	cluster := pgtest.Cluster(b, "fsync=on", "synchronous_commit=on", "full_page_writes=on")
	ledger := e2e.NewLedgerAt(b, cluster.DSN("postgres"))
	for _, mode := range []struct{ name, overlay string }{{"committed", "{}"}, {"queued", e2e.Queued}} {
		collector := ledger.Collector(b, mode.overlay)
		g, err := guard.New(guard.Config{
			Endpoint: "http://" + collector.HTTP, Service: "bench",
			Authorize: func(context.Context, guard.Call) guard.Verdict { return guard.Verdict{Decision: guard.Allow} },
		})
		require.NoError(b, err)
		b.Run(mode.name+"/callers=1", func(b *testing.B) { timeCalls(b, g, 1) })
		b.Run(mode.name+"/callers=32", func(b *testing.B) { timeCalls(b, g, 32) })
		require.NoError(b, g.Shutdown(b.Context()))
		collector.Stop(b)
	}
}

func timeCalls(b *testing.B, g *guard.Guard, callers int) {
	arguments := []byte(`{"order":"A-17","cents":1200,"note":"` + strings.Repeat("the parcel came late ", 20) + `"}`)
	starts, totals := make([]time.Duration, b.N), make([]time.Duration, b.N)
	var next atomic.Int64
	var wg sync.WaitGroup
	for range callers {
		wg.Go(func() {
			for i := next.Add(1) - 1; i < int64(b.N); i = next.Add(1) - 1 {
				begin := time.Now()
				_, err := g.Do(b.Context(), guard.Tool{Run: func(context.Context, []byte) ([]byte, error) {
					starts[i] = time.Since(begin)
					return arguments, nil
				}}, guard.Call{Tool: "refund", Arguments: arguments})
				totals[i] = time.Since(begin)
				assert.NoError(b, err)
			}
		})
	}
	wg.Wait()
	for name, times := range map[string][]time.Duration{"start": starts, "total": totals} {
		slices.Sort(times)
		b.ReportMetric(times[b.N/2].Seconds()*1000, name+"-p50-ms")
		b.ReportMetric(times[b.N*99/100].Seconds()*1000, name+"-p99-ms")
	}
}
