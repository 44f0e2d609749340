package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/tether"
)

// Two server connections taken in turn make each transaction likely to run in another session than the last.
const pgbouncerConfig = `[databases]
* = host=%s port=%s user=%s password=%s
[pgbouncer]
listen_addr = %s
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
`

// throughPgBouncer returns a DSN that reaches the same role and database through a pooler in transaction mode.
func throughPgBouncer(t *testing.T, dsn string) string {
	u, err := url.Parse(dsn)
	require.NoError(t, err)
	address := FreeAddr(t)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	password, _ := u.User.Password()
	config := filepath.Join(t.TempDir(), "pgbouncer.ini")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, pgbouncerConfig, u.Hostname(), u.Port(), u.User.Username(), password, host, port), 0o600))

	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // not on the PATH of Debian's ordinary users
	}
	cmd := exec.Command(program, config)
	if os.Geteuid() == 0 {
		cmd.Args = []string{program, "-u", "nobody", config}
	}
	pooler, err := tether.Start(cmd, syscall.SIGQUIT)
	require.NoError(t, err, "`make test` installs PgBouncer")
	t.Cleanup(func() { _ = pooler.Stop(patience) })
	u.Host = address
	Await(t, "PgBouncer to start", func() bool { return localpg.Exec(t.Context(), u.String(), "SELECT 1") == nil })
	return u.String()
}

func TestPgBouncerInTransactionMode(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	ledger.Writer, ledger.Reader = throughPgBouncer(t, ledger.Writer), throughPgBouncer(t, ledger.Reader)
	collectors := []*Collector{ledger.Collector(t), ledger.Collector(t), ledger.Collector(t)}
	sendThroughAll(t, ledger, collectors...)
	for _, collector := range collectors {
		require.NotContains(t, collector.Log(), "SQLSTATE", "a retry would hide an error")
	}
}
