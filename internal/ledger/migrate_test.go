package ledger_test

import (
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestInitRepeats(t *testing.T) {
	dsn := pgtest.DSN(t)
	pgtest.Exec(t, dsn, `ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC`)
	key, _ := ledgertest.SigningKey(t)
	// A reserved word must do as a schema's name.
	db, err := ledger.Open(dsn, "user")
	require.NoError(t, err)
	defer db.Close()
	var wg sync.WaitGroup
	for _, log := range []string{"main", "main", "b", "c"} {
		wg.Go(func() {
			_, err := db.Init(t.Context(), log, key)
			assert.NoError(t, err)
		})
	}
	wg.Wait()
	l := &ledgertest.Ledger{DB: db, SigningKey: key, Writer: db.NewWriter(chain.DefaultLog, key)}
	l.Append(t, ledgertest.Calls(t, 0, 3)...)
	// What an operator adds is no alarm, and is left alone.
	pgtest.Exec(t, dsn, `CREATE VIEW "user".mine AS SELECT tool_name FROM "user".calls; CREATE INDEX ON "user".records (tool_name)`)
	created, err := db.Init(t.Context(), chain.DefaultLog, key)
	require.NoError(t, err)
	assert.False(t, created)
	assert.Len(t, textColumn(t, dsn, `TABLE "user".mine`), 3)
	assert.Len(t, l.RequireVerified(t, 3).Logs, 3)

	other, _ := ledgertest.SigningKey(t)
	_, err = db.Init(t.Context(), chain.DefaultLog, other)
	require.ErrorContains(t, err, "not signed by this signing key")
}

func TestOpenNeverQuotesThePassword(t *testing.T) {
	for _, dsn := range []string{"postgres://u:hunter2 %zz@host:port/db", "password=hunter2 'port", "hunter2"} {
		_, err := ledger.Open(dsn, ledger.DefaultSchema)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	_, err := ledger.Open("", `a"; DROP`)
	require.ErrorContains(t, err, "lower-case letters")
}

func TestCopiesVerify(t *testing.T) {
	cluster := pgtest.Cluster(t)
	l := ledgertest.At(t, cluster.DSN("postgres"))
	l.Append(t, ledgertest.Calls(t, 0, 9)...)
	run := func(program string, args ...string) {
		out, err := exec.CommandContext(t.Context(), cluster.Program(program), args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	dump := filepath.Join(t.TempDir(), "dump")
	run("pg_dump", "--format=custom", "--file", dump, l.DSN)
	pgtest.Exec(t, l.DSN, `CREATE DATABASE restored`)
	run("pg_restore", "--dbname", cluster.DSN("restored"), dump)
	restored := &ledgertest.Ledger{DB: ledgertest.Open(t, cluster.DSN("restored")), SigningKey: l.SigningKey}
	restored.RequireVerified(t, 9, l.Checkpoint(t).Note)

	// The same server as a hot standby, which refuses every write, even to a temporary table.
	pgtest.Exec(t, l.DSN, `COPY (SELECT WHERE false) TO '`+textColumn(t, l.DSN, `SHOW data_directory`)[0]+`/standby.signal'`)
	require.NoError(t, cluster.Restart(t.Context()))
	require.Equal(t, []string{"true"}, textColumn(t, l.DSN, `SELECT pg_is_in_recovery()::text`))
	replica := &ledgertest.Ledger{DB: ledgertest.Open(t, l.DSN), SigningKey: l.SigningKey}
	replica.RequireVerified(t, 9, l.Checkpoint(t).Note)
}
