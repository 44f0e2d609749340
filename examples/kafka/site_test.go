//go:build kafka

package kafka

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"
	"uuid"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/loopback"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/tether"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A site is a broker, an edge collector and a ledger.
type site struct {
	*e2e.Ledger
	postgres *localpg.Cluster
	broker   *tether.Process
	addr     string
	edge     *e2e.Collector
	// sent is the number of calls that the edge acknowledged.
	sent int
}

func newSite(tb testing.TB) *site {
	port, err := loopback.FreePort()
	require.NoError(tb, err)
	s := &site{postgres: pgtest.Cluster(tb), addr: loopback.Addr(port)}
	s.Ledger = e2e.NewLedgerAt(tb, s.postgres.DSN("postgres"))
	s.broker, err = tether.Start(exec.Command(e2e.Path(tb, "_build/kafka/fakebroker"), "-port", strconv.Itoa(port)), syscall.SIGTERM)
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = s.broker.Stop(time.Minute) })
	s.edge = s.start(tb, "edge.yaml")
	e2e.Await(tb, "the broker", func() bool { return s.edge.Send(e2e.Traces(e2e.Call{Attributes: modelSpan})) == nil })
	return s
}

var modelSpan = map[string]string{"gen_ai.operation.name": "chat"}

func (s *site) start(tb testing.TB, file string, overlays ...string) *e2e.Collector {
	config, err := os.ReadFile(file)
	require.NoError(tb, err)
	c := s.NewCollector(tb, append([]string{string(config)}, overlays...)...)
	c.Program = e2e.Path(tb, "_build/kafka/otelcol-audit-kafka")
	c.Env = append(c.Env, "KAFKA_BROKER="+s.addr)
	c.Start(tb)
	return c
}

// send sends n calls, each in a trace of its own, as spans and n more as log records.
func (s *site) send(tb testing.TB, n int) {
	calls, logs := make([]e2e.Call, n), plog.NewLogs()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for i := range calls {
		const arguments = `{"to":"ada@example.com"}`
		thread := fmt.Sprint("thread-", i%7)
		calls[i] = e2e.Call{Thread: thread, Tool: "refund", ID: fmt.Sprint("call_", s.sent+i), Arguments: arguments}

		record := records.AppendEmpty()
		record.SetTraceID(pcommon.TraceID(uuid.New()))
		record.SetTimestamp(pcommon.NewTimestampFromTime(time.Now()))
		require.NoError(tb, record.Attributes().FromRaw(map[string]any{
			"event.name": "codex.tool_result", "conversation.id": thread, "tool_name": "notify",
			"call_id": fmt.Sprint("call_", s.sent+n+i), "arguments": arguments, "success": "true",
		}))
	}
	require.NoError(tb, s.edge.Send(e2e.Traces(calls...)))
	require.NoError(tb, s.edge.SendLogs(logs))
	s.sent += 2 * n
}

func (s *site) count(tb testing.TB, query string) int { return e2e.Column[int](tb, s.Admin, query)[0] }

// check waits until every acknowledged call is in some log, once in the view, and verifies.
func (s *site) check(tb testing.TB) {
	e2e.Await(tb, "the calls to be stored", func() bool {
		return s.count(tb, "SELECT count(DISTINCT tool_call_id) FROM audit.records") >= s.sent
	})
	assert.Equal(tb, s.sent, s.count(tb, "SELECT count(*) FROM audit.calls"))
	assert.Zero(tb, s.count(tb, "SELECT count(*) FROM audit.incidents"))
	assert.Zero(tb, s.count(tb, "SELECT count(*) FROM audit.contents WHERE arguments LIKE '%ada@%'"))
	s.Verify(tb)
}
