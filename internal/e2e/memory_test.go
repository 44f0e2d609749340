package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// These measure once, whatever b.N is: go test ./internal/e2e -run '^$' -bench . -benchtime 1x

const memoryLimiter = `
processors:
  memory_limiter: {check_interval: 100ms, limit_mib: 256, spike_limit_mib: 64}
service::pipelines::traces::processors: [memory_limiter, audit]
`

const batchSize = 256

func batchOf(thread func() string) ptrace.Traces {
	calls := make([]Call, batchSize)
	for i := range calls {
		calls[i] = Call{Thread: thread(), Tool: "search", Arguments: `{"to":"ada@example.com"}`, Result: strings.Repeat("some words ", 90)}
	}
	return Traces(calls...)
}

func residentMB(b *testing.B, collector *Collector) float64 {
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(Run(b, exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(collector.Pid()))).OK(b)), 64)
	require.NoError(b, err)
	return kilobytes / 1024
}

func BenchmarkMillionThreads(b *testing.B) {
	ledger := NewLedger(b)
	collector := ledger.Collector(b)
	threads := 0
	for _, target := range []int{100_000, 500_000, 1_000_000} {
		for threads < target {
			require.NoError(b, collector.Send(batchOf(func() string { threads++; return fmt.Sprint("thread-", threads) })))
		}
		b.ReportMetric(residentMB(b, collector), fmt.Sprintf("MB@%dk-threads", target/1000))
	}
	require.Equal(b, threads, ledger.Calls(b))
	b.Log(ledger.Verify(b))
}

// BenchmarkOverload offers ten times what the ledger takes. One small machine cannot
// make ten times its own top speed, so each COPY is slowed as by a distant database.
func BenchmarkOverload(b *testing.B) {
	// The queue's file is mapped, and so counts as resident. This one fills early in the run.
	const smallQueue = "exporters::audit::sending_queue: {sizer: bytes, queue_size: 134217728}"
	for mode, overlays := range map[string][]string{"committed": nil, "queued": {Queued, smallQueue}} {
		b.Run(mode, func(b *testing.B) {
			const rate, seconds = 1000, 60 // calls a second that the ledger takes
			ledger := NewLedger(b)
			proxy := newProxy(b, ledger.Writer)
			proxy.callsPerSecond.Store(rate)
			ledger.Writer = proxy.DSN
			collector := ledger.Collector(b, append(overlays, memoryLimiter)...)

			var acknowledged, refused, other atomic.Int64
			var senders sync.WaitGroup
			var memory []float64
			const requestsPerSecond = 10 * rate / batchSize
			tick := time.Tick(time.Second / requestsPerSecond)
			for n := range seconds * requestsPerSecond {
				<-tick
				senders.Go(func() {
					err := collector.Send(batchOf(func() string { return fmt.Sprint("thread-", n%100) }))
					if answer, _ := errors.AsType[Answer](err); err == nil {
						acknowledged.Add(batchSize)
					} else if answer.Status == http.StatusServiceUnavailable || answer.Status == http.StatusTooManyRequests {
						refused.Add(batchSize)
					} else if other.Add(batchSize) == batchSize {
						b.Error("not a retryable refusal:", err)
					}
				})
				if n%requestsPerSecond == 0 {
					memory = append(memory, residentMB(b, collector))
				}
			}
			b.ReportMetric(float64(ledger.Calls(b))/seconds, "stored/s")
			senders.Wait()
			b.ReportMetric(float64(acknowledged.Load())/seconds, "acknowledged/s")
			b.ReportMetric(float64(refused.Load())/seconds, "refused/s")
			b.ReportMetric(float64(other.Load())/seconds, "failed/s")
			for i, part := range slices.Collect(slices.Chunk(memory, seconds/3)) {
				b.ReportMetric(slices.Max(part), fmt.Sprintf("peak-MB-third-%d", i+1))
			}

			proxy.callsPerSecond.Store(0)
			Await(b, "the acknowledged calls", func() bool { return int64(ledger.Calls(b)) >= acknowledged.Load() })
			collector.Stop(b)
			ledger.Verify(b)
		})
	}
}
