package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/pgtest"
)

const toEast = "exporters: {audit: {log: east}}"

// saveCheckpoints writes the checkpoints of all of a database's logs to a file.
func saveCheckpoints(t *testing.T, l *Ledger) string {
	path := filepath.Join(t.TempDir(), "checkpoints")
	text := l.Toolledger(t, "checkpoint", "--signing-key", "keys/signing.key").OK(t)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestSeveralLogsInOneDatabase(t *testing.T) {
	t.Parallel()
	l := NewLedger(t)
	l.Toolledger(t, "init", "--signing-key", "keys/signing.key", "--log", "east").OK(t)
	first, east := l.Collector(t), l.Collector(t, toEast)

	retried := Traces(Call{Thread: "t", Tool: "lookup", ID: "call_1", Result: "found"})
	require.NoError(t, first.Send(retried))
	require.NoError(t, east.Send(retried))
	approval := Traces(Call{Thread: "t", ID: "call_2", Attributes: map[string]string{"gen_ai.operation.name": "", "audit.decision": "approve"}})
	Spans(approval)[0].SetName("audit.decision")
	require.NoError(t, east.Send(approval))
	require.NoError(t, first.Send(Traces(Call{Thread: "t", Tool: "refund", ID: "call_2"})))
	require.NoError(t, east.Send(Traces(Call{Thread: "t", Tool: "notify", ID: "call_3"})))

	assert.Equal(t, []string{"east", "main"}, Column[string](t, l.Reader, "SELECT log FROM audit.records WHERE tool_name = 'lookup' ORDER BY log"))
	assert.Equal(t, []string{"1 lookup 1", "2 refund 2", "3 notify 2"},
		Column[string](t, l.Reader, "SELECT concat_ws(' ', position, tool_name, step) FROM audit.calls ORDER BY position"),
		"position spans the logs, and a recorded step counts within one")
	assert.Equal(t, []string{"approve"}, Column[string](t, l.Reader, "SELECT decision FROM audit.calls WHERE tool_name = 'refund'"))
	assert.Empty(t, Column[string](t, l.Reader, "SELECT type FROM audit.incidents"))

	const holders = "SELECT log FROM audit.contents WHERE result IS NOT NULL"
	require.Len(t, Column[string](t, l.Reader, holders), 2)
	l.Toolledger(t, "erase", "--thread", "t", "--reason", "asked", "--signing-key", "keys/signing.key", "--confirm").OK(t)
	assert.Empty(t, Column[string](t, l.Reader, holders))
	checkpoints := saveCheckpoints(t, l)
	l.Verify(t, "--checkpoint", checkpoints)

	east.Stop(t)
	for _, table := range []string{"contents", "records", "heads"} {
		pgtest.Exec(t, l.Admin, fmt.Sprintf(`ALTER TABLE audit.%[1]s DISABLE TRIGGER append_only;
			DELETE FROM audit.%[1]s WHERE log = 'east';
			ALTER TABLE audit.%[1]s ENABLE ALWAYS TRIGGER append_only`, table))
	}
	requireEastMissing(t, l, checkpoints)
}

func TestSeveralLogsOnSeveralServers(t *testing.T) {
	t.Parallel()
	west := NewLedger(t)
	east := &Ledger{Dir: west.Dir, Admin: pgtest.Cluster(t).DSN("postgres")}
	east.Toolledger(t, "init", "--signing-key", "keys/signing.key", "--log", "east").OK(t)
	east.Writer, east.Reader = pgtest.Login(t, east.Admin, "audit_writer"), pgtest.Login(t, east.Admin, "audit_reader")

	retried := Traces(Call{Thread: "t", Tool: "lookup", ID: "call_1"})
	require.NoError(t, west.Collector(t).Send(retried))
	require.NoError(t, east.Collector(t, toEast).Send(retried))

	const identity = "SELECT record_id || encode(record_hash, 'hex') FROM audit.records"
	stored := Column[string](t, west.Reader, identity)
	require.Len(t, stored, 1)
	assert.Equal(t, stored, Column[string](t, east.Reader, identity))
	west.Verify(t, "--checkpoint", saveCheckpoints(t, west))
	checkpoints := saveCheckpoints(t, east)
	east.Verify(t, "--checkpoint", checkpoints)
	requireEastMissing(t, west, checkpoints)
}

func requireEastMissing(t *testing.T, l *Ledger, checkpoints string) {
	result := l.Toolledger(t, "verify", "--public-key", "keys/signing.pub", "--checkpoint", checkpoints)
	require.Equal(t, 1, result.Code, result)
	assert.Regexp(t, `(?i)east.*missing|missing.*east`, result.Stdout)
}
