package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/pgtest"
)

// patience bounds every wait. It is generous, because it only ever ends a failing test.
const patience = 2 * time.Minute

// A Ledger is a database and keys, set up with `toolledger keygen` and `toolledger init`.
type Ledger struct {
	// Dir holds keys/, and is where commands run.
	Dir string
	// Admin is a superuser's DSN. Writer and Reader hold only audit_writer and audit_reader.
	Admin, Writer, Reader string
}

// NewLedger sets up a ledger in a new database of the package's shared cluster.
func NewLedger(tb testing.TB) *Ledger {
	tb.Helper()
	return NewLedgerAt(tb, pgtest.DSN(tb))
}

// NewLedgerAt sets up a ledger in the given database.
func NewLedgerAt(tb testing.TB, adminDSN string) *Ledger {
	tb.Helper()
	l := &Ledger{Dir: tb.TempDir(), Admin: adminDSN}
	l.Toolledger(tb, "keygen", "--dir", "keys").OK(tb)
	l.Toolledger(tb, "init", "--signing-key", "keys/signing.key").OK(tb)
	l.Writer = pgtest.Login(tb, adminDSN, "audit_writer")
	l.Reader = pgtest.Login(tb, adminDSN, "audit_reader")
	return l
}

// Key returns the path of "audit.key", "signing.key" or "signing.pub".
func (l *Ledger) Key(name string) string { return filepath.Join(l.Dir, "keys", name) }

// Toolledger runs the command in l.Dir, with TOOLLEDGER_DSN set to l.Admin.
func (l *Ledger) Toolledger(tb testing.TB, args ...string) Result {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), Binary(tb, "toolledger"), args...)
	cmd.Dir = l.Dir
	cmd.Env = append(os.Environ(), "TOOLLEDGER_DSN="+l.Admin)
	return Run(tb, cmd)
}

// Verify fails the test unless `toolledger verify` passes for a reader, and returns its output.
func (l *Ledger) Verify(tb testing.TB, args ...string) string {
	tb.Helper()
	return l.Toolledger(tb, append([]string{"verify", "--dsn", l.Reader, "--public-key", "keys/signing.pub"}, args...)...).OK(tb)
}

// Calls returns the number of call records.
func (l *Ledger) Calls(tb testing.TB) int {
	tb.Helper()
	return Column[int](tb, l.Admin, "SELECT count(*) FROM audit.records WHERE kind = 'call'")[0]
}

// AwaitCalls waits for n call records, as a persistent queue delivers them
// after it has answered. More than n fail the test.
func (l *Ledger) AwaitCalls(tb testing.TB, n int) {
	tb.Helper()
	Await(tb, "the calls to be stored", func() bool { return l.Calls(tb) >= n })
	require.Equal(tb, n, l.Calls(tb))
}

// Column returns the one column of a query's rows.
func Column[T any](tb testing.TB, dsn, query string, args ...any) []T {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), dsn)
	require.NoError(tb, err)
	defer conn.Close(tb.Context())
	rows, _ := conn.Query(tb.Context(), query, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	require.NoError(tb, err)
	return values
}

// Await polls until done holds. Unlike [require.Eventually], it stays on the
// test's goroutine, so done may fail the test.
func Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	for pause := 5 * time.Millisecond; !done(); pause = min(2*pause, 250*time.Millisecond) {
		require.True(tb, time.Now().Before(deadline), "gave up waiting for %s", what)
		time.Sleep(pause)
	}
}
