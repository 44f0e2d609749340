package localpg_test

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestKeepsDataInAnAwkwardFolder(t *testing.T) {
	t.Parallel()
	closed := t.TempDir()
	require.NoError(t, os.Chmod(closed, 0o700))
	dir := filepath.Join(closed, strings.Repeat("it's a long name ", 10), "pg")
	cluster, err := localpg.Start(t.Context(), dir, localpg.Options{Disposable: true})
	require.NoError(t, err)
	t.Cleanup(cluster.Crash)
	dsn := cluster.DSN("postgres")
	pgtest.Exec(t, dsn, "CREATE TABLE kept AS SELECT 1 AS n")
	const failsWhenEmpty = "SELECT 1/count(*) FROM kept"

	cluster.Crash()
	require.Error(t, localpg.Exec(t.Context(), dsn, "SELECT 1"))
	require.NoError(t, cluster.Restart(t.Context()))
	assert.Contains(t, cluster.Log(), "automatic recovery in progress")
	pgtest.Exec(t, dsn, failsWhenEmpty)

	require.NoError(t, cluster.Stop())
	again, err := localpg.Start(t.Context(), dir, localpg.Options{})
	require.NoError(t, err)
	t.Cleanup(again.Crash)
	assert.NotContains(t, again.Log(), "recovery")
	assert.Equal(t, dsn, again.DSN("postgres"))
	pgtest.Exec(t, dsn, failsWhenEmpty)

	require.NoError(t, again.Stop())
	require.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
		return nil
	}))
}

func TestRefusesClientsWithoutThePassword(t *testing.T) {
	t.Parallel()
	u, err := url.Parse(pgtest.DSN(t))
	require.NoError(t, err)
	u.User = url.User("postgres")
	assert.ErrorContains(t, localpg.Exec(t.Context(), u.String(), "SELECT 1"), "password authentication failed")
}

func TestLoginHoldsOnlyItsRoles(t *testing.T) {
	t.Parallel()
	admin := pgtest.DSN(t)
	pgtest.Exec(t, admin, "CREATE TABLE notes (n int)")
	dsn, err := localpg.Login(t.Context(), admin, "some reader", "pg_read_all_data")
	require.NoError(t, err)
	pgtest.Exec(t, dsn, "SELECT * FROM notes")
	require.ErrorContains(t, localpg.Exec(t.Context(), dsn, "INSERT INTO notes VALUES (1)"), "permission denied")

	again, err := localpg.Login(t.Context(), admin, "some reader", "pg_read_all_data")
	require.NoError(t, err)
	assert.Equal(t, dsn, again)
}

func TestNamesTheCureWithoutPrograms(t *testing.T) {
	t.Setenv(localpg.BinEnv, t.TempDir())
	_, err := localpg.Start(t.Context(), t.TempDir(), localpg.Options{})
	assert.ErrorContains(t, err, "does not hold initdb and postgres of Postgres 15 or later")
}

func TestRefusesDataOfAnotherVersion(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "data"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "data", "PG_VERSION"), []byte("99\n"), 0o600))
	_, err := localpg.Start(t.Context(), dir, localpg.Options{})
	assert.ErrorContains(t, err, "Postgres 99, which wrote this folder's data")
}
