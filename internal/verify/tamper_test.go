package verify_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/verify"
)

const (
	// victim is the entry that most changes aim at. It has every field, and a successor in its thread.
	victim  = 7
	entries = 20
	// none marks a verdict that names no entry.
	none = -1
)

func victimItems(t *testing.T) []record.Item {
	items := ledgertest.Calls(t, 0, entries)
	r, content := ledgertest.Call(victim, "t1")
	r.Role, r.Parent, r.Run, r.Case, r.ActionID, r.Part = "log", "00000000000000aa", "run", "case", "action", 1
	r.ErrorType, r.Sender, r.User, r.Agent, r.Key, r.Arguments = "timeout", "gateway", "user", "agent", "0a0b0c0d", "jcs:00"
	r.Approval = record.Approval{Approver: "dana", Arguments: "jcs:01", Edited: "jcs:02", Nonce: "raw:03", Basis: record.BasisPerCall, Channel: "chat", Expires: r.Start.Add(time.Hour)}
	r.TokensIn, r.TokensOut, r.Cost, r.Findings, r.Flags = 3, 4, 0.25, []string{"F-1", "F-2"}, []record.Flag{record.FlagLog}
	content.Error, content.Reason, content.Summary, content.Labels = "e", "r", "s", `{"a":"b"}`
	items[victim] = ledgertest.Item(t, r, content)
	items[victim].Original = []byte("ciphertext")
	return items
}

// A tamperScene is a ledger, and a checkpoint of it that the reviewer kept.
type tamperScene struct {
	*ledgertest.Ledger
	checkpoint string
	restore    func()
}

func newTamperScene(t *testing.T) *tamperScene {
	s := &tamperScene{Ledger: ledgertest.New(t)}
	s.Append(t, victimItems(t)...)
	s.checkpoint = s.Checkpoint(t).Note
	s.RequireVerified(t, entries, s.checkpoint)
	s.restore = s.Backup(t)
	return s
}

func (s *tamperScene) expect(t *testing.T, verdict verify.Verdict, seq int64) *verify.Report {
	t.Helper()
	report := s.Report(t, s.checkpoint)
	requireVerdict(t, verdict, report)
	require.True(t, report.Verdict.Tampered())
	if first := report.Findings[0]; seq == none {
		require.Nil(t, first.Seq, report.String())
	} else {
		require.Equal(t, &seq, first.Seq, report.String())
	}
	return report
}

// TestEachColumn takes the columns from the database, so that a new one cannot go unchecked.
func TestEachColumn(t *testing.T) {
	s := newTamperScene(t)
	verdicts := map[string]verify.Verdict{
		"records.record": verify.RecordEdited, "records.record_hash": verify.RecordEdited, "records.record_id": verify.RecordEdited,
		"records.hash": verify.RecordEdited, "records.original_hash": verify.RecordEdited, "records.recorded_at": verify.RecordEdited,
		"records.step": verify.RecordEdited, "records.step_source": verify.RecordEdited,
		"records.prev_hash": verify.LinkBroken, "records.calls": verify.LinkBroken,
		"records.seq": verify.EntriesMissing, "records.log": verify.EntriesMissing,
		"contents.seq": verify.ContentMissing, "contents.log": verify.ContentMissing, "contents.record_id": verify.ColumnEdited,
	}
	changes := map[string]string{
		"text": "%s || 'x'", "bigint": "%s + 100", "double precision": "%s + 0.01", "uuid": "md5(%s::text)::uuid",
		"bytea": "set_byte(%[1]s, 1, get_byte(%[1]s, 1) # 1)", "ARRAY": "%s[1:1] || ARRAY['x']", "timestamp with time zone": "%s + '1 microsecond'",
	}
	conn, err := pgx.Connect(t.Context(), s.DSN)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), `SELECT table_name, column_name, data_type, is_nullable = 'YES' FROM information_schema.columns
		WHERE table_schema = 'audit' AND table_name IN ('records', 'contents')`)
	columns, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct {
		Table, Name, Type string
		Nullable          bool
	}])
	require.NoError(t, err)
	require.Greater(t, len(columns), 50)
	victimID := ledgertest.Prepare(t, victimItems(t)[victim])[0].Parsed.ID

	for _, c := range columns {
		name, values := c.Table+"."+c.Name, []string{fmt.Sprintf(changes[c.Type], c.Name)}
		want, ok := verdicts[name]
		if !ok {
			want = map[string]verify.Verdict{"records": verify.ColumnEdited, "contents": verify.ContentEdited}[c.Table]
		}
		if c.Nullable {
			values = append(values, "NULL")
		}
		t.Run(name, func(t *testing.T) {
			for _, value := range values {
				s.Tamper(t, fmt.Sprintf("UPDATE %s SET %s = %s WHERE seq = %d", c.Table, c.Name, value, victim))
				report := s.expect(t, want, victim)
				if want != verify.EntriesMissing && name != "records.record_id" {
					require.Equal(t, victimID, report.Findings[0].RecordID)
				}
				s.restore()
			}
		})
	}
	s.RequireVerified(t, entries, s.checkpoint)
}

// copyRow is SQL that stores a copy of the victim, changed by the given assignments.
func copyRow(set string) string {
	return fmt.Sprintf(`CREATE TEMP TABLE r AS SELECT * FROM records WHERE seq = %d; UPDATE r SET record_id = gen_random_uuid(), %s; INSERT INTO records TABLE r`, victim, set)
}

func TestTamperedRows(t *testing.T) {
	s := newTamperScene(t)
	for _, test := range []struct {
		name, sql string
		verdict   verify.Verdict
		seq       int64
	}{
		{"bytes and their hash", `UPDATE records SET record = replace(encode(record, 'escape'), 'lookup', 'refund')::bytea, tool_name = 'refund' WHERE seq = 7;
			UPDATE records SET record_hash = sha256(record) WHERE seq = 7`, verify.RecordEdited, 7},
		{"bytes spaced differently", `UPDATE records SET record = record || ' ' WHERE seq = 7`, verify.RecordEdited, 7},
		{"a byte after a hash", `UPDATE records SET record_hash = record_hash || 'x' WHERE seq = 7`, verify.ColumnEdited, 7},
		{"a column given to a record without it", `UPDATE records SET approver = 'dana' WHERE seq = 3`, verify.ColumnEdited, 3},
		{"empty in place of null", `UPDATE contents SET error = '' WHERE seq = 3`, verify.ColumnEdited, 3},
		{"text moved between columns", `UPDATE contents SET arguments = arguments || result, result = NULL WHERE seq = 3`, verify.ContentEdited, 3},
		{"another record's content", `UPDATE contents SET (salt, arguments) = (SELECT salt, arguments FROM contents WHERE seq = 4) WHERE seq = 3`, verify.ContentEdited, 3},
		{"content deleted", `DELETE FROM contents WHERE seq = 7`, verify.ContentMissing, 7},
		{"all content deleted", `DELETE FROM contents`, verify.ContentMissing, 0},
		{"content for no entry", `INSERT INTO contents (log, seq, record_id, salt, arguments) VALUES ('main', 99, gen_random_uuid(), '', 'x')`, verify.EntriesAdded, none},
		{"one row deleted", `DELETE FROM records WHERE seq = 7; DELETE FROM contents WHERE seq = 7`, verify.EntriesMissing, 7},
		{"one row deleted and the rest renumbered", `DELETE FROM records WHERE seq = 7; UPDATE records SET seq = -seq WHERE seq > 7;
			UPDATE records SET seq = -seq - 1 WHERE seq < 0`, verify.RecordEdited, 7},
		{"a thread deleted", `DELETE FROM records WHERE thread_id = 't1'`, verify.EntriesMissing, 1},
		{"the tail deleted", `DELETE FROM records WHERE seq >= 15; DELETE FROM contents WHERE seq >= 15`, verify.TailCut, 15},
		{"the tail deleted and the head's size lowered", `DELETE FROM records WHERE seq >= 16; UPDATE heads SET size = 16`, verify.TailCut, 16},
		{"all rows deleted", `DELETE FROM records; DELETE FROM contents`, verify.TailCut, 0},
		{"everything deleted", `DELETE FROM records; DELETE FROM contents; DELETE FROM heads`, verify.LogMissing, none},
		{"two rows swapped", `UPDATE records SET seq = -1 WHERE seq = 7; UPDATE records SET seq = 7 WHERE seq = 8; UPDATE records SET seq = 8 WHERE seq = -1`, verify.RecordEdited, 7},
		{"a row added at the end", copyRow("seq = 20"), verify.EntriesAdded, 20},
		{"a row added before the start", copyRow("seq = -1"), verify.EntriesAdded, none},
		{"a row added in a log of its own", copyRow("seq = 0, log = 'shadow'"), verify.LinkBroken, 0},
		{"the head deleted", `DELETE FROM heads`, verify.BadSignature, none},
		{"the head's note edited", `UPDATE heads SET note = replace(note, E'\n20\n', E'\n19\n')`, verify.BadSignature, none},
		{"the head's frontier edited", `UPDATE heads SET frontier = sha256(frontier) || sha256(frontier)`, verify.ColumnEdited, none},
		{"a checkpoint in place of the head", fmt.Sprintf(`UPDATE heads SET note = '%s'`, s.checkpoint), verify.BadSignature, none},
	} {
		t.Run(test.name, func(t *testing.T) {
			defer s.restore()
			s.Tamper(t, test.sql)
			s.expect(t, test.verdict, test.seq)
		})
	}
}

func TestTamperedSchema(t *testing.T) {
	s := newTamperScene(t)
	for name, sql := range map[string]string{
		"a view that hides calls":   `DROP VIEW audit.calls; CREATE VIEW audit.calls AS SELECT * FROM audit.fold_calls() WHERE status = 'ok'`,
		"a view's columns swapped":  `ALTER VIEW audit.calls RENAME status TO x; ALTER VIEW audit.calls RENAME decision TO status; ALTER VIEW audit.calls RENAME x TO decision`,
		"a view dropped":            `DROP VIEW audit.incidents`,
		"a function edited":         `UPDATE pg_proc SET prosrc = replace(prosrc, 'c.status,', '''ok''::text,') WHERE proname = 'fold_calls'`,
		"a function with a setting": `ALTER FUNCTION audit.fold_calls SET search_path = public, pg_catalog`,
		"a trigger disabled":        `ALTER TABLE audit.records DISABLE TRIGGER append_only`,
		"a trigger weakened":        `ALTER TABLE audit.records ENABLE TRIGGER append_only`,
		"a trigger dropped":         `DROP TRIGGER append_only ON audit.contents`,
		"a trigger made harmless":   `CREATE OR REPLACE FUNCTION audit.refuse_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`,
		"the writer reads content":  `GRANT SELECT ON audit.contents TO audit_writer`,
		"the writer reads a column": `GRANT SELECT (arguments) ON audit.contents TO audit_writer`,
		"everyone reads calls":      `GRANT SELECT ON audit.calls TO PUBLIC`,
		"the reader writes":         `GRANT UPDATE ON audit.records TO audit_reader`,
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.Exec(t, s.DSN, sql)
			s.expect(t, verify.SchemaChanged, none)
			_, err := s.Init(t.Context(), chain.DefaultLog, s.SigningKey)
			require.NoError(t, err)
			s.RequireVerified(t, entries, s.checkpoint)
		})
	}
	for name, sql := range map[string][2]string{
		"rows hidden by a policy": {`ALTER TABLE audit.records ENABLE ROW LEVEL SECURITY`, `ALTER TABLE audit.records DISABLE ROW LEVEL SECURITY`},
		"content left unlogged":   {`ALTER TABLE audit.contents SET UNLOGGED`, `ALTER TABLE audit.contents SET LOGGED`},
		"a column renamed":        {`ALTER TABLE audit.records RENAME status TO x`, `ALTER TABLE audit.records RENAME x TO status`},
		"a child table":           {`CREATE TABLE child () INHERITS (audit.records)`, `DROP TABLE child`},
		"inserts swallowed":       {`CREATE RULE quiet AS ON INSERT TO audit.records DO INSTEAD NOTHING`, `DROP RULE quiet ON audit.records`},
		"a trigger added": {
			`CREATE TRIGGER filter BEFORE INSERT ON audit.records FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()`,
			`DROP TRIGGER filter ON audit.records`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.Exec(t, s.DSN, sql[0])
			defer pgtest.Exec(t, s.DSN, sql[1])
			s.expect(t, verify.SchemaChanged, none)
		})
	}
	pgtest.Exec(t, s.DSN, `DROP SCHEMA audit CASCADE`)
	s.expect(t, verify.LogMissing, none)
	_, err := ledgertest.Verify(t, s.DB, ledger.Selection{}, options(s.Ledger))
	require.ErrorIs(t, err, ledger.ErrNoLedger, "with no checkpoint, nothing says that there ever was a ledger")
}

// rewrite replaces the log with a well-formed one that a forger signed with a key of the same name.
func (s *tamperScene) rewrite(t *testing.T, items []record.Item) chain.SigningKey {
	s.Tamper(t, `DELETE FROM records; DELETE FROM contents; DELETE FROM heads`)
	forger, _ := ledgertest.SigningKey(t)
	_, err := s.Init(t.Context(), chain.DefaultLog, forger)
	require.NoError(t, err)
	_, err = s.NewWriter(chain.DefaultLog, forger).Append(t.Context(), ledgertest.Prepare(t, items...))
	require.NoError(t, err)
	return forger
}

func TestTamperedHistory(t *testing.T) {
	const keepHead = `DELETE FROM heads; INSERT INTO heads TABLE backup.heads`
	t.Run("signed again with another key", func(t *testing.T) {
		s := newTamperScene(t)
		s.rewrite(t, ledgertest.Calls(t, 0, entries))
		s.expect(t, verify.BadSignature, none)
	})
	t.Run("all hashes made again under the true head", func(t *testing.T) {
		s := newTamperScene(t)
		s.rewrite(t, ledgertest.Calls(t, 0, entries))
		s.Tamper(t, keepHead)
		s.expect(t, verify.Rewritten, none)
	})
	t.Run("the last entry made again", func(t *testing.T) {
		s := newTamperScene(t)
		s.Tamper(t, `UPDATE records SET recorded_at = '2027-01-01Z' WHERE seq = 19`)
		require.NoError(t, s.Read(t.Context(), func(snapshot *ledger.Snapshot) error {
			sections, err := snapshot.Sections(t.Context(), ledger.Selection{})
			for row, err := range sections[0].Rows(19) {
				require.NoError(t, err)
				defer s.Tamper(t, fmt.Sprintf(`UPDATE records SET hash = '\x%s' WHERE seq = 19`, row.Entry.Hash()))
			}
			return err
		}))
		s.expect(t, verify.Rewritten, 19)
	})
	t.Run("a forged erasure", func(t *testing.T) {
		s := newTamperScene(t)
		forger, _ := ledgertest.SigningKey(t)
		note, err := forger.SignHead(chain.Head{Checkpoint: s.Checkpoint(t).Checkpoint, Logs: []string{chain.DefaultLog}})
		require.NoError(t, err)
		s.Tamper(t, fmt.Sprintf(`UPDATE heads SET note = '%s'`, note))
		_, err = s.Erase(t.Context(), forger, ledger.OfThread("t1"), "looks lawful")
		require.NoError(t, err)
		s.expect(t, verify.BadSignature, none)
		s.Tamper(t, keepHead)
		s.expect(t, verify.ContentMissing, 1)
	})
	t.Run("a true erasure widened", func(t *testing.T) {
		s := newTamperScene(t)
		_, err := s.Erase(t.Context(), s.SigningKey, ledger.OfThread("t1"), "request")
		require.NoError(t, err)
		s.RequireVerified(t, entries+1, s.checkpoint)
		s.Tamper(t, `DELETE FROM contents WHERE seq = 2`)
		require.Len(t, s.expect(t, verify.ContentMissing, 2).Findings, 1)
		s.Tamper(t, `UPDATE records SET record = replace(encode(record, 'escape'), '[1,1]', '[1,2]')::bytea WHERE kind = 'erasure'`)
		s.expect(t, verify.ContentMissing, 1)
	})
	t.Run("rolled back, and then forked", func(t *testing.T) {
		s := newTamperScene(t)
		s.Append(t, ledgertest.Calls(t, 20, 25)...)
		s.checkpoint = s.Checkpoint(t).Note
		s.restore()
		require.Nil(t, s.RequireVerified(t, entries).Logs[0].Anchored, "only a checkpoint can show a rollback")
		s.expect(t, verify.RolledBack, none)
		s.Writer = s.NewWriter(chain.DefaultLog, s.SigningKey)
		s.Append(t, ledgertest.Calls(t, 30, 40)...)
		s.expect(t, verify.Forked, none)
	})
	t.Run("a thread's head rewound while the writer wrote", func(t *testing.T) {
		s := newTamperScene(t)
		s.Tamper(t, `UPDATE records SET thread_id = 'aside' WHERE seq = 19`)
		s.Writer = s.NewWriter(chain.DefaultLog, s.SigningKey)
		s.Append(t, ledgertest.Calls(t, 22, 23)...)
		s.Tamper(t, `UPDATE records SET thread_id = 't1' WHERE seq = 19`)
		s.expect(t, verify.LinkBroken, 20)
	})
	t.Run("an id planted to suppress a record", func(t *testing.T) {
		s := newTamperScene(t)
		coming := ledgertest.Prepare(t, ledgertest.Calls(t, 20, 21)...)
		s.Tamper(t, fmt.Sprintf(`UPDATE records SET record_id = '%s' WHERE seq = 7`, coming[0].Parsed.ID))
		_, err := s.Writer.Append(t.Context(), coming)
		require.ErrorIs(t, err, ledger.ErrHalted)
		s.expect(t, verify.RecordEdited, 7)
	})
	t.Run("a whole log deleted", func(t *testing.T) {
		s := newTamperScene(t)
		_, err := s.Init(t.Context(), "second", s.SigningKey)
		require.NoError(t, err)
		s.Tamper(t, `DELETE FROM heads WHERE log = 'second'`)
		require.Equal(t, "second", s.expect(t, verify.LogMissing, none).Findings[0].Log)
		_, err = s.Init(t.Context(), "second", s.SigningKey)
		require.ErrorIs(t, err, ledger.ErrHalted, "init must not hide the loss")
	})
}
