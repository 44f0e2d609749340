package e2e

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/pgtest"
)

// fromManual returns the code block of docs/operations.md that begins with the given line.
func fromManual(t *testing.T, firstLine string) string {
	manual, err := os.ReadFile(Path(t, "docs/operations.md"))
	require.NoError(t, err)
	_, rest, found := strings.Cut(string(manual), "\n"+firstLine+"\n")
	require.True(t, found, firstLine)
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// ledgerByTheManual has an owner who is no superuser. Its Admin is that owner.
func ledgerByTheManual(t *testing.T, superuser string) *Ledger {
	as := func(role string) string {
		u, err := url.Parse(superuser)
		require.NoError(t, err)
		u.User = url.UserPassword(role, "change me")
		return u.String()
	}
	ledger := &Ledger{Dir: t.TempDir(), Admin: as("ledger_owner"), Writer: as("collector"), Reader: as("reviewer")}
	pgtest.Exec(t, superuser, fromManual(t, "-- before init"))
	ledger.Toolledger(t, "keygen").OK(t)
	ledger.Toolledger(t, "init", "--signing-key", "keys/signing.key").OK(t)
	pgtest.Exec(t, superuser, fromManual(t, "-- after init"))
	return ledger
}

func TestRestoreHaltsTheWriterUntilANewEpoch(t *testing.T) {
	t.Parallel()
	cluster, calls := pgtest.Cluster(t), generatedCalls(30, 3)
	ledger := ledgerByTheManual(t, cluster.DSN("postgres"))
	health := FreeAddr(t)
	collector := ledger.NewCollector(t, Audit, Queued, "exporters::audit::checkpoints: {directory: checkpoints, interval: 100ms}",
		strings.Replace(fromManual(t, "# health"), "localhost:13133", health, 1))
	collector.Args = []string{"--feature-gates=+extension.healthcheck.useComponentStatus"}
	collector.Start(t)
	awaitHealth := func(halted float64, status int) {
		Await(t, "the metric and the health check", func() bool {
			return collector.Metric(t, "otelcol_exporter_audit_halted") == halted && Get(t, "http://"+health+"/status").Status == status
		})
	}

	require.NoError(t, collector.Send(Traces(calls[:10]...)))
	ledger.AwaitCalls(t, 10)
	dump := filepath.Join(ledger.Dir, "ledger.dump")
	Run(t, exec.Command(cluster.Program("pg_dump"), "--format=custom", "--schema=audit", "--file="+dump, ledger.Reader)).OK(t)
	require.NoError(t, collector.Send(Traces(calls[10:20]...)))
	checkpoint := awaitCheckpoint(t, collector, "\n20\n")
	awaitHealth(0, http.StatusOK)

	pgtest.Exec(t, cluster.DSN("postgres"), "DROP SCHEMA audit CASCADE; GRANT CREATE ON DATABASE postgres TO ledger_owner")
	Run(t, exec.Command(cluster.Program("pg_restore"), "--no-owner", "--no-privileges", "--dbname="+ledger.Admin, dump)).OK(t)
	ledger.Toolledger(t, "init", "--signing-key", "keys/signing.key").OK(t)
	ledger.Verify(t)
	assert.Equal(t, 1, ledger.Toolledger(t, "verify", "--public-key", "keys/signing.pub", "--checkpoint", checkpoint).Code)

	require.NoError(t, collector.Send(Traces(calls[20:]...)))
	awaitHealth(1, http.StatusInternalServerError)
	assert.Contains(t, collector.Log(), "toolledger epoch")
	collector.Kill()
	collector.Start(t)
	awaitHealth(1, http.StatusInternalServerError)
	require.Equal(t, 10, ledger.Calls(t))

	const reason = "restored last night's backup"
	ledger.Toolledger(t, "epoch", "--signing-key", "keys/signing.key", "--checkpoint", checkpoint, "--reason", reason).OK(t)
	awaitHealth(0, http.StatusOK)
	Await(t, "the queued calls", func() bool {
		return slices.Contains(Column[string](t, ledger.Reader, "SELECT span_id FROM audit.calls"), calls[29].Span.String())
	})
	requireStepsCountUp(t, ledger)
	assert.Contains(t, ledger.Verify(t), reason)
}

func awaitCheckpoint(t *testing.T, collector *Collector, containing string) (found string) {
	Await(t, "a checkpoint", func() bool {
		paths, _ := filepath.Glob(filepath.Join(collector.Dir, "checkpoints", "*.checkpoint"))
		for _, found = range paths {
			if text, _ := os.ReadFile(found); strings.Contains(string(text), containing) {
				return true
			}
		}
		return false
	})
	return found
}

func TestAlertRulesNameLiveMetrics(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	collector := ledger.NewCollector(t, Audit, Queued, `
exporters::audit:
  checkpoints: {directory: checkpoints, interval: 100ms}
  sending_queue: {sizer: bytes, queue_size: 10000}
service::pipelines::traces/bypass: {receivers: [otlp], exporters: [audit]}`)
	collector.Start(t)
	require.NoError(t, os.RemoveAll(filepath.Join(collector.Dir, "checkpoints")))
	require.NoError(t, collector.Send(Traces(Call{Tool: "small"})))
	requireRetryable(t, collector.Send(Traces(Call{Tool: "large", Result: strings.Repeat("word ", 4000)})))

	for _, name := range regexp.MustCompile(`otelcol_\w+`).FindAllString(fromManual(t, "# alerts"), -1) {
		if strings.HasSuffix(name, "damaged_seals") { // a counter is served only once it has counted
			documented, err := os.ReadFile(Path(t, "exporter/auditexporter/documentation.md"))
			require.NoError(t, err)
			assert.Contains(t, string(documented), name)
			continue
		}
		Await(t, name, func() bool {
			return strings.Contains(Get(t, "http://"+collector.Metrics+"/metrics").Body, "# TYPE "+name+" ")
		})
	}
	for _, name := range []string{"refused_requests", "unsealed_spans", "checkpoint_failures"} {
		assert.Positive(t, collector.Metric(t, "otelcol_exporter_audit_"+name), name)
	}
}
