package ledgertest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/verify"
)

// Verify runs the verifier that users run.
func Verify(tb testing.TB, db *ledger.DB, sel ledger.Selection, o verify.Options) (report *verify.Report, err error) {
	err = db.Read(tb.Context(), func(s *ledger.Snapshot) (err error) {
		report, err = verify.Database(tb.Context(), s, sel, o)
		return err
	})
	return report, err
}

// Report verifies the whole ledger against its first key and the given checkpoints.
func (l *Ledger) Report(tb testing.TB, checkpoints ...string) *verify.Report {
	report, err := Verify(tb, l.DB, ledger.Selection{}, verify.Options{Keys: []chain.PublicKey{l.SigningKey.Public}, Checkpoints: checkpoints})
	require.NoError(tb, err)
	return report
}

// RequireVerified ends a scenario: the ledger must verify, with so many entries in all.
func (l *Ledger) RequireVerified(tb testing.TB, entries int, checkpoints ...string) *verify.Report {
	tb.Helper()
	report := l.Report(tb, checkpoints...)
	require.Equal(tb, verify.Verified, report.Verdict, report.String())
	checked := 0
	for _, log := range report.Logs {
		checked += int(log.Checked)
	}
	require.Equal(tb, entries, checked)
	return report
}

// Checkpoint returns the checkpoint of what l.Writer last committed.
func (l *Ledger) Checkpoint(tb testing.TB) chain.SignedCheckpoint {
	c, signed, ok := l.Writer.Checkpoint()
	require.True(tb, ok)
	return chain.SignedCheckpoint{Checkpoint: c, Note: signed}
}

// Tamper runs sql as a superuser would who first switches the triggers off, and afterwards on again.
func (l *Ledger) Tamper(tb testing.TB, sql string) {
	var off, on string
	for _, table := range []string{"heads", "records", "contents"} {
		off += "ALTER TABLE audit." + table + " DISABLE TRIGGER append_only;"
		on += ";ALTER TABLE audit." + table + " ENABLE ALWAYS TRIGGER append_only"
	}
	pgtest.Exec(tb, l.DSN, "SET search_path = audit, public;"+off+sql+on)
}

// Backup copies the ledger's rows aside, and returns the function that restores them.
func (l *Ledger) Backup(tb testing.TB) (restore func()) {
	pgtest.Exec(tb, l.DSN, `DROP SCHEMA IF EXISTS backup CASCADE; CREATE SCHEMA backup; CREATE TABLE backup.heads AS TABLE audit.heads;
		CREATE TABLE backup.records AS TABLE audit.records; CREATE TABLE backup.contents AS TABLE audit.contents`)
	return func() {
		l.Tamper(tb, `DELETE FROM heads; DELETE FROM records; DELETE FROM contents;
			INSERT INTO heads TABLE backup.heads; INSERT INTO records TABLE backup.records; INSERT INTO contents TABLE backup.contents`)
	}
}
