package ledger_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
)

func textColumn(t *testing.T, dsn, query string) []string {
	conn, err := pgx.Connect(t.Context(), dsn)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), query)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}

func TestSteps(t *testing.T) {
	l := ledgertest.New(t)
	item := func(n int, thread string, change func(*record.Record)) record.Item {
		r, content := ledgertest.Call(n, thread)
		r.Trace = fmt.Sprintf("%032x", 1)
		change(r)
		return ledgertest.Item(t, r, content)
	}
	plain, zero := func(*record.Record) {}, int64(0)
	require.Equal(t, 4, l.Append(t, item(3, "a", plain), item(1, "a", plain), item(2, "", plain), item(1, "a", plain),
		item(4, "a", func(r *record.Record) { r.Kind = record.KindDecision })))
	l.Writer = l.NewWriter(chain.DefaultLog, l.SigningKey)
	require.Equal(t, 3, l.Append(t, item(0, "a", func(r *record.Record) { r.Step = &zero }), item(3, "a", plain), item(5, "a", plain), item(6, "", plain)))
	assert.Equal(t, []string{
		"call_1 1 recorded", "call_2 1 recorded", "call_3 2 recorded", "call_4", "call_0 0 declared", "call_5 4 recorded", "call_6 2 recorded",
	}, textColumn(t, l.DSN, `SELECT concat_ws(' ', tool_call_id, step, step_source) FROM audit.records ORDER BY seq`))
	assert.Equal(t, []string{"unreported"}, textColumn(t, l.DSN, `SELECT DISTINCT decision FROM audit.records WHERE kind = 'call'`))
	l.RequireVerified(t, 7)
}

func TestWritersShareALog(t *testing.T) {
	l := ledgertest.New(t)
	// The writer must not rely on the server's defaults.
	pgtest.Exec(t, l.DSN, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database()); END $$`)
	dsn := pgtest.Login(t, l.DSN, ledger.WriterRole)
	const total = 300
	pending := ledgertest.Prepare(t, ledgertest.Calls(t, 0, total)...)
	var stored atomic.Int64
	var wg sync.WaitGroup
	for seed := range uint64(4) {
		w, random := ledgertest.Open(t, dsn).NewWriter(chain.DefaultLog, l.SigningKey), rand.New(rand.NewPCG(seed, 0))
		wg.Go(func() {
			for rest := pending; len(rest) > 0; {
				size := min(len(rest), 1+random.IntN(20))
				n, err := w.Append(t.Context(), rest[:size])
				assert.NoError(t, err)
				stored.Add(int64(n))
				rest = rest[size:]
			}
		})
	}
	wg.Wait()
	assert.EqualValues(t, total, stored.Load())
	l.RequireVerified(t, total)
}

func TestLargeBatchWithDuplicates(t *testing.T) {
	const size = ledger.LargeBatch
	l := ledgertest.New(t)
	transactions := 0
	l.Writer = hookedWriter(t, l, l.DSN, func(c *hookedConn, p []byte) (int, error) {
		transactions += bytes.Count(p, []byte(`.contents (`))
		return c.Conn.Write(p)
	})
	require.Equal(t, size, l.Append(t, ledgertest.Calls(t, 0, size)...))
	require.Equal(t, 1, transactions)
	require.Equal(t, size-1, l.Append(t, ledgertest.Calls(t, size-1, 2*size-1)...))
	require.Equal(t, 3, transactions, "the unique index refuses the first attempt")
	require.Equal(t, 1, l.Append(t, ledgertest.Calls(t, size, 2*size)...))
	require.Equal(t, 4, transactions, "the writer is now wary")
	l.RequireVerified(t, 2*size)
}

func TestWriterHalts(t *testing.T) {
	for name, sql := range map[string]string{
		"a frontier changed":    `UPDATE heads SET frontier = set_byte(frontier, 0, get_byte(frontier, 0) # 1)`,
		"a size changed":        `UPDATE heads SET size = 9`,
		"a note changed":        `UPDATE heads SET note = replace(note, E'\n10\n', E'\n9\n')`,
		"the head deleted":      `DELETE FROM heads`,
		"the tail cut":          `DELETE FROM records WHERE seq = 9`,
		"a row added":           `CREATE TEMP TABLE r AS SELECT * FROM records WHERE seq = 9; UPDATE r SET seq = 10, record_id = gen_random_uuid(); INSERT INTO records TABLE r`,
		"an id planted outside": `CREATE TEMP TABLE r AS SELECT * FROM records WHERE seq = 9; UPDATE r SET seq = -1, record_id = '%[1]s'; INSERT INTO records TABLE r`,
		"an id planted inside":  `UPDATE records SET record_id = '%[1]s' WHERE seq = 3`,
		"rows swallowed": `CREATE FUNCTION swallow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
			CREATE TRIGGER swallow BEFORE INSERT ON contents FOR EACH ROW EXECUTE FUNCTION swallow()`,
	} {
		for _, size := range []int{2, ledger.LargeBatch} {
			t.Run(fmt.Sprint(name, " before ", size), func(t *testing.T) {
				l := ledgertest.New(t)
				l.Append(t, ledgertest.Calls(t, 0, 10)...)
				restore := l.Backup(t)
				next := ledgertest.Prepare(t, ledgertest.Calls(t, 10, 10+size)...)
				l.Tamper(t, fmt.Sprintf(sql+"; SELECT '%[1]s'", next[0].Parsed.ID))
				for _, w := range []*ledger.Writer{l.Writer, l.NewWriter(chain.DefaultLog, l.SigningKey)} {
					_, err := w.Append(t.Context(), next)
					require.ErrorIs(t, err, ledger.ErrHalted)
				}
				pgtest.Exec(t, l.DSN, `DROP FUNCTION IF EXISTS audit.swallow CASCADE`)
				restore()
				_, err := l.Writer.Append(t.Context(), next)
				require.NoError(t, err, "it resumes once the database is put right")
				l.RequireVerified(t, 10+size)
			})
		}
	}
}

func TestWriterCreatesNothing(t *testing.T) {
	dsn := pgtest.DSN(t)
	key, _ := ledgertest.SigningKey(t)
	err := ledgertest.Open(t, dsn).NewWriter(chain.DefaultLog, key).Refresh(t.Context())
	require.ErrorIs(t, err, ledger.ErrNoLedger)
	require.Empty(t, textColumn(t, dsn, `SELECT nspname::text FROM pg_namespace WHERE nspname = 'audit'`))

	l := ledgertest.At(t, dsn)
	require.ErrorContains(t, l.NewWriter("other", l.SigningKey).Refresh(t.Context()), "toolledger init --log other")
	l.Append(t, ledgertest.Calls(t, 0, 1)...)
	pgtest.Exec(t, dsn, `DROP SCHEMA audit CASCADE`)
	require.ErrorIs(t, l.Writer.Refresh(t.Context()), ledger.ErrHalted)
	_, err = l.Init(t.Context(), chain.DefaultLog, l.SigningKey)
	require.NoError(t, err)
	require.ErrorIs(t, l.Writer.Refresh(t.Context()), ledger.ErrHalted, "a lost ledger is not mistaken for a new one")
}

func TestRolesAndTriggers(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 3)...)
	changes := []string{
		`UPDATE audit.records SET status = 'ok'`, `DELETE FROM audit.records`, `TRUNCATE audit.records`,
		`UPDATE audit.contents SET result = ''`, `DELETE FROM audit.contents`, `TRUNCATE audit.contents`,
		`DELETE FROM audit.heads`, `TRUNCATE audit.heads`,
	}
	ownership := []string{`DROP TABLE audit.contents`, `ALTER TABLE audit.records DISABLE TRIGGER append_only`, `CREATE TABLE audit.x ()`}
	const erasing = `SET toolledger.erasing = on; DELETE FROM audit.contents`
	for role, refused := range map[string][]string{
		ledger.WriterRole: {erasing, `SELECT arguments FROM audit.contents`, `SELECT FROM audit.calls`, `SELECT arguments FROM audit.fold_calls()`, `SELECT FROM audit.incidents`},
		ledger.ReaderRole: {erasing, `UPDATE audit.heads SET size = 0`, `INSERT INTO audit.records TABLE audit.records`},
		ledger.EraserRole: {`INSERT INTO audit.contents TABLE audit.contents`},
	} {
		dsn := pgtest.Login(t, l.DSN, role)
		for _, sql := range append(append(refused, changes...), ownership...) {
			assert.ErrorContains(t, localpg.Exec(t.Context(), dsn, sql), "42501", "%s: %s", role, sql)
		}
	}
	for _, sql := range changes {
		assert.ErrorContains(t, localpg.Exec(t.Context(), l.DSN, `SET session_replication_role = replica; `+sql), "append-only", sql)
	}
	l.RequireVerified(t, 3)
}

// With the statistics of an empty table the planner would scan, and go on scanning as the table grew.
func TestLookUpsUseIndexes(t *testing.T) {
	l := ledgertest.New(t)
	pgtest.Exec(t, l.DSN, `ANALYZE`)
	db := ledgertest.Open(t, l.DSN)
	const batches, size = 20, 50
	for n := 0; n < batches*size; n += size {
		items := ledgertest.Calls(t, n, n+size-1)
		r, content := ledgertest.Call(n+size-1, "")
		// A new writer remembers no chain.
		_, err := db.NewWriter(chain.DefaultLog, l.SigningKey).Append(t.Context(), ledgertest.Prepare(t, append(items, ledgertest.Item(t, r, content))...))
		require.NoError(t, err)
	}
	// A backend reports its counts as it exits.
	db.Close()
	const counts = `SELECT (n_tup_ins = 1000)::text || ' ' || (seq_tup_read + idx_tup_fetch < 500) FROM pg_stat_user_tables WHERE relname = 'records'`
	require.Eventually(t, func() bool { return textColumn(t, l.DSN, counts)[0][:4] == "true" }, time.Minute, 10*time.Millisecond)
	require.Equal(t, []string{"true true"}, textColumn(t, l.DSN, counts))
}
