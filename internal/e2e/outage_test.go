package e2e

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/pgtest"
)

// unreachable returns the writer's DSN with a loopback port where no Postgres listens.
func unreachable(t *testing.T, ledger *Ledger) string {
	u, err := url.Parse(ledger.Writer)
	require.NoError(t, err)
	u.Host = FreeAddr(t)
	return u.String()
}

func requireRetryable(t *testing.T, err error) {
	var answer Answer
	require.ErrorAs(t, err, &answer)
	require.Equal(t, http.StatusServiceUnavailable, answer.Status, answer.Body)
}

// The queue retries for ever, so Stop passes only if shutdown does not wait for Postgres.
func TestStartsQueuesAndStopsWhilePostgresIsDown(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Cluster(t)
	ledger, calls := NewLedgerAt(t, cluster.DSN("postgres")), generatedCalls(30, 3)
	require.NoError(t, cluster.Stop())

	collector := ledger.Collector(t, Queued)
	require.NoError(t, collector.Send(Traces(calls[:10]...)))
	collector.Stop(t)
	collector.Start(t)
	require.NoError(t, collector.Send(Traces(calls[10:20]...)))
	collector.Kill()
	collector.Start(t)
	require.NoError(t, collector.Send(Traces(calls[20:]...)))

	require.NoError(t, cluster.Restart(t.Context()))
	ledger.AwaitCalls(t, len(calls))
	ledger.Verify(t)
}

func TestStopsWhileItsWriterIsFrozen(t *testing.T) {
	t.Parallel()
	// In the shared cluster, a frozen session would hold up other tests' DROP DATABASE.
	ledger := NewLedgerAt(t, pgtest.Cluster(t).DSN("postgres"))
	proxy := newProxy(t, ledger.Writer)
	collector := ledger.NewCollector(t, Audit, Queued)
	collector.UseDSN(proxy.DSN)
	collector.Start(t)
	trap := proxy.arm(freezeInCopy)
	require.NoError(t, collector.Send(Traces(generatedCalls(5, 1)...)))
	awaitEvent(t, trap.sprung, "a COPY")
	collector.Stop(t)

	collector.Start(t)
	ledger.AwaitCalls(t, 5)
	ledger.Verify(t)
}

func TestFullQueueRefusesAndLosesNothing(t *testing.T) {
	t.Parallel()
	for name, limit := range map[string]string{
		"queue": "exporters::audit::sending_queue: {sizer: bytes, queue_size: 200000}",
		"disk":  "extensions::file_storage::max_size: 1048576",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ledger := NewLedger(t)
			collector := ledger.NewCollector(t, Audit, Queued, limit)
			collector.UseDSN(unreachable(t, ledger))
			collector.Start(t)

			var refused ptrace.Traces
			accepted := 0
			for ; ; accepted++ {
				require.Less(t, accepted, 2000, "the queue never filled")
				refused = Traces(Call{Thread: "t", Tool: "read", Result: strings.Repeat("some words ", 400)})
				if err := collector.Send(refused); err != nil {
					requireRetryable(t, err)
					break
				}
			}
			require.Positive(t, accepted)

			collector.Stop(t)
			collector.UseDSN(ledger.Writer)
			collector.Start(t)
			ledger.AwaitCalls(t, accepted)
			Await(t, "room in the queue", func() bool { return collector.Send(refused) == nil })
			ledger.AwaitCalls(t, accepted+1)
			ledger.Verify(t)
		})
	}
}

func TestQueueFileHoldsNoHeadersAndNoOtherSpans(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	collector := ledger.NewCollector(t, Audit, Queued, "receivers::otlp::protocols::http::include_metadata: true")
	collector.UseDSN(unreachable(t, ledger))
	collector.Start(t)
	empty := queueFiles(t, collector)

	header, bystander := "header-"+strings.ToLower(rand.Text()), "a span that is no tool call"
	traces := Traces(Call{Tool: "mail", Arguments: `{"to":"ada@example.com"}`})
	traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().AppendEmpty().SetName(bystander)
	require.NoError(t, collector.Send(traces, "Authorization", "Bearer "+header, "X-Tenant", header))
	collector.Kill()

	queued := queueFiles(t, collector)
	require.NotEqual(t, empty, queued, "the call is on the queue")
	for _, secret := range []string{header, bystander, "ada@example.com"} {
		assert.False(t, strings.Contains(queued, secret), "the queue holds %q", secret) //nolint:testifylint // NotContains would print the file
	}
}

func queueFiles(t *testing.T, collector *Collector) string {
	paths, err := filepath.Glob(filepath.Join(collector.Dir, "queue", "*"))
	require.NoError(t, err)
	var all strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		all.Write(data)
	}
	return all.String()
}
