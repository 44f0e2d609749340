package verify_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/verify"
	"github.com/toolledger/toolledger/internal/witness"
)

const editColumn = `UPDATE records SET tool_name = 'refund' WHERE seq = 7`

func TestRowsOutOfTheReadersWay(t *testing.T) {
	const nullable = `ALTER TABLE %[1]s DROP CONSTRAINT %[1]s_pkey; ALTER TABLE %[1]s ALTER seq DROP NOT NULL, ALTER log DROP NOT NULL;`
	unkeyed := func(table string) string { return fmt.Sprintf(nullable, table) }
	for name, sql := range map[string]string{
		"a record with no seq": unkeyed("records") + copyRow("seq = NULL"),
		"a record with no log": unkeyed("records") + copyRow("log = NULL"),
		"content with no seq":  unkeyed("contents") + `INSERT INTO contents (log, record_id, salt) VALUES ('main', gen_random_uuid(), '')`,
		"a record that the primary key does not list": `UPDATE pg_index SET indisready = false WHERE indexrelid = 'records_pkey'::regclass;` +
			copyRow("seq = 3") + `; UPDATE pg_index SET indisready = true WHERE indexrelid = 'records_pkey'::regclass`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newTamperScene(t)
			s.Tamper(t, sql)
			requireVerdict(t, verify.EntriesAdded, s.Report(t))
		})
	}
}

// Exit status 2 invites a shrug, so nothing that stops a check may hide what it had found.
func TestObstaclesDoNotHideTampering(t *testing.T) {
	for name, test := range map[string]struct {
		sql     string
		verdict verify.Verdict
	}{
		"a later version claimed":     {editColumn + `; INSERT INTO migrations VALUES (999)`, verify.ColumnEdited},
		"an earlier version claimed":  {editColumn + `; DELETE FROM migrations`, verify.ColumnEdited},
		"the version made unreadable": {`ALTER TABLE migrations RENAME version TO x`, verify.SchemaChanged},
		"the version withheld":        {`REVOKE SELECT ON migrations FROM audit_reader`, verify.SchemaChanged},
		"content withheld":            {`REVOKE SELECT ON contents FROM audit_reader`, verify.SchemaChanged},
		"a policy":                    {`ALTER TABLE records ENABLE ROW LEVEL SECURITY`, verify.SchemaChanged},
		"threads made alike by a collation": {
			`CREATE COLLATION alike (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
			ALTER TABLE records ALTER thread_id TYPE text COLLATE alike`, verify.SchemaChanged,
		},
		"a function that gives up on a null": {`ALTER FUNCTION scopes_of STRICT`, verify.SchemaChanged},
		"a function that keeps a null":       {`ALTER FUNCTION keep_first CALLED ON NULL INPUT`, verify.SchemaChanged},
		"an aggregate with another step": {
			`CREATE FUNCTION keep_last(anyelement, anyelement) RETURNS anyelement LANGUAGE sql STRICT AS 'SELECT $2';
			CREATE OR REPLACE AGGREGATE first(anyelement) (SFUNC = keep_last, STYPE = anyelement)`, verify.SchemaChanged,
		},
		"an aggregate with a last word": {
			`CREATE FUNCTION nothing(anyelement) RETURNS anyelement LANGUAGE sql AS 'SELECT $1 WHERE false';
			CREATE OR REPLACE AGGREGATE first(anyelement) (SFUNC = keep_first, STYPE = anyelement, FINALFUNC = nothing)`, verify.SchemaChanged,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTamperScene(t)
			s.Tamper(t, test.sql)
			reader := ledgertest.Open(t, pgtest.Login(t, s.DSN, ledger.ReaderRole))
			report, err := ledgertest.Verify(t, reader, ledger.Selection{}, options(s.Ledger))
			require.NoError(t, err)
			requireVerdict(t, test.verdict, report)
		})
	}
	t.Run("no cosignature for an earlier log", func(t *testing.T) {
		s := newTamperScene(t)
		_, err := s.Init(t.Context(), "east", s.SigningKey)
		require.NoError(t, err)
		s.Tamper(t, editColumn)
		o := options(s.Ledger, s.checkpoint)
		key, err := witness.ParseKey(s.SigningKey.Public.String())
		require.NoError(t, err)
		o.Witnesses = []witness.Key{key}
		report, err := ledgertest.Verify(t, s.DB, ledger.Selection{}, o)
		require.NoError(t, err)
		requireVerdict(t, verify.ColumnEdited, report)
	})
	t.Run("a later version claimed at a file's end", func(t *testing.T) {
		s := newTamperScene(t)
		file := bytes.Replace(exported(t, s.DB, ledger.Selection{}), []byte("lookup"), []byte("refund"), 1)
		requireVerdict(t, verify.RecordEdited, verifyFile(t, append(file, `{"export":{"v":2}}`...), options(s.Ledger)))
	})
}

func TestCheckpointsFromBothSidesOfARotation(t *testing.T) {
	s := newTamperScene(t)
	first, _ := ledgertest.Call(0, "")
	receipt := exported(t, s.DB, ledger.Selection{Record: first.ID})
	next, _ := ledgertest.SigningKey(t)
	_, err := s.Rotate(t.Context(), s.SigningKey, next)
	require.NoError(t, err)
	w := s.NewWriter(chain.DefaultLog, next)
	require.NoError(t, w.Refresh(t.Context()))
	_, later, _ := w.Checkpoint()
	requireVerdict(t, verify.Verified, verifyFile(t, receipt, options(s.Ledger, s.checkpoint, later)))

	file := exported(t, s.DB, ledger.Selection{})
	newKeyOnly := verify.Options{Keys: []chain.PublicKey{next.Public}, Checkpoints: []string{s.checkpoint}}
	report := verifyFile(t, file, newKeyOnly)
	requireVerdict(t, verify.Verified, report)
	require.Nil(t, report.Logs[0].Anchored, "no known key vouches for it")

	other := s.Checkpoint(t).Checkpoint
	other.Root[0]++
	newKeyOnly.Checkpoints[0], err = s.SigningKey.SignCheckpoint(other)
	require.NoError(t, err)
	requireVerdict(t, verify.Forked, verifyFile(t, file, newKeyOnly))
}

func TestRetiredKeyCannotHideItsHandover(t *testing.T) {
	s := newTamperScene(t)
	next, _ := ledgertest.SigningKey(t)
	_, err := s.Rotate(t.Context(), s.SigningKey, next)
	require.NoError(t, err)
	head, err := chain.OpenHead(s.Report(t).Logs[0].Note, next.Public)
	require.NoError(t, err)
	forged, err := s.SigningKey.SignHead(head)
	require.NoError(t, err)
	_, rows, _ := bytes.Cut(exported(t, s.DB, ledger.Selection{}), []byte("\n"))
	file := fmt.Appendf(nil, `{"export":{"v":1,"log":"main","scope":"ledger","content":true,"head":%q}}`+"\n%s", forged, rows)
	requireVerdict(t, verify.BadSignature, verifyFile(t, file, options(s.Ledger)))
}

func TestReceiptBesideALostCheckpoint(t *testing.T) {
	s := newTamperScene(t)
	s.Append(t, ledgertest.Calls(t, entries, entries+1)...)
	lost := s.Checkpoint(t)
	s.restore()
	_, err := s.OpenEpoch(t.Context(), s.SigningKey, lost, "restored")
	require.NoError(t, err)
	w := s.NewWriter(chain.DefaultLog, s.SigningKey)
	require.NoError(t, w.Refresh(t.Context()))
	_, current, _ := w.Checkpoint()

	first, _ := ledgertest.Call(0, "")
	sel := ledger.Selection{Record: first.ID}
	requireVerdict(t, verify.Verified, verifyFile(t, exported(t, s.DB, sel), options(s.Ledger, lost.Note, current)))

	sel.Checkpoints = []string{lost.Note}
	_, err = ledgertest.Verify(t, s.DB, sel, options(s.Ledger))
	require.ErrorContains(t, err, "does not extend that checkpoint", "a receipt against it would look forged")
}
