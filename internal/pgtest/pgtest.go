// Package pgtest gives tests a real Postgres. If there is none, they fail.
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		admin := pgtest.DSN(t)
//		writer := pgtest.Login(t, admin, "audit_writer")
//	}
package pgtest

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/localpg"
)

// The cluster that a package's tests share, started on first use.
var shared struct {
	managed bool
	once    sync.Once
	dir     string
	cluster *localpg.Cluster
	err     error
}

// Main is a whole TestMain.
func Main(m *testing.M) { os.Exit(Run(m)) }

// Run runs the tests, removes the shared cluster and returns the exit code.
func Run(m interface{ Run() int }) int {
	shared.managed = true
	useInstalledTools()
	code := m.Run()
	if shared.cluster != nil {
		shared.cluster.Crash()
	}
	if shared.dir != "" {
		_ = os.RemoveAll(shared.dir)
	}
	return code
}

// DSN returns the superuser's URL for a new, empty database, which is dropped
// after the test. Roles belong to the cluster, which the package's tests share.
func DSN(tb testing.TB) string {
	tb.Helper()
	require.True(tb, shared.managed, "add to the package: func TestMain(m *testing.M) { pgtest.Main(m) }")
	shared.once.Do(func() {
		shared.dir, shared.err = os.MkdirTemp("", "pgtest") //nolint:usetesting // it outlives the first test
		if shared.err == nil {
			options := localpg.Options{Disposable: true, Settings: []string{"max_connections=300"}}
			shared.cluster, shared.err = localpg.Start(context.Background(), shared.dir, options)
		}
	})
	require.NoError(tb, shared.err)

	name, admin := uniqueName("test"), shared.cluster.DSN("postgres")
	Exec(tb, admin, "CREATE DATABASE "+name+" STRATEGY FILE_COPY")
	tb.Cleanup(func() { Exec(tb, admin, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)") })
	return shared.cluster.DSN(name)
}

// Login returns adminDSN for a new login role that holds the given roles and nothing else.
func Login(tb testing.TB, adminDSN string, roles ...string) string {
	tb.Helper()
	dsn, err := localpg.Login(tb.Context(), adminDSN, uniqueName("login"), roles...)
	require.NoError(tb, err)
	return dsn
}

// Cluster starts a cluster for this test alone, to stop, crash and restart.
// Settings are written "name=value".
func Cluster(tb testing.TB, settings ...string) *localpg.Cluster {
	tb.Helper()
	cluster, err := localpg.Start(tb.Context(), tb.TempDir(), localpg.Options{Disposable: true, Settings: settings})
	require.NoError(tb, err)
	tb.Cleanup(cluster.Crash)
	return cluster
}

// Exec runs statements, which must succeed.
func Exec(tb testing.TB, dsn, statements string) {
	tb.Helper()
	require.NoError(tb, localpg.Exec(context.Background(), dsn, statements))
}

func uniqueName(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:12]) }

// useInstalledTools lets a plain `go test` find the Postgres that `make` installed.
func useInstalledTools() {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			_ = os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+filepath.Join(dir, localpg.ToolsBin))
			return
		}
	}
}
