package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/verify"
)

func TestEpochAfterRestore(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 5)...)
	early, restore := l.Checkpoint(t), l.Backup(t)
	l.Append(t, ledgertest.Calls(t, 5, 8)...)
	cited := l.Checkpoint(t)
	l.Append(t, ledgertest.Calls(t, 8, 9)...)
	uncited := l.Checkpoint(t)
	restore()

	restarted := l.NewWriter(chain.DefaultLog, l.SigningKey)
	restarted.Remember(cited.Note)
	restarted.Remember(early.Note)
	for _, w := range []*ledger.Writer{l.Writer, restarted} {
		require.ErrorIs(t, w.Refresh(t.Context()), ledger.ErrHalted)
	}
	assert.Equal(t, uncited, l.Checkpoint(t), "a halted writer still vouches for what it committed")

	_, err := l.OpenEpoch(t.Context(), l.SigningKey, early, "restore")
	require.ErrorContains(t, err, "already accounts")
	other, _ := ledgertest.SigningKey(t)
	_, err = l.OpenEpoch(t.Context(), other, cited, "restore")
	require.ErrorContains(t, err, "signed neither")
	e, err := l.OpenEpoch(t.Context(), l.SigningKey, cited, "restore")
	require.NoError(t, err)
	assert.Equal(t, "example.com/test/main/2", e.Origin.String())
	_, err = l.OpenEpoch(t.Context(), l.SigningKey, cited, "restore")
	require.ErrorContains(t, err, "already accounts")

	l.Append(t, ledgertest.Calls(t, 5, 20)...)
	current := l.Checkpoint(t)
	report := l.RequireVerified(t, 21, early.Note, cited.Note, current.Note)
	assert.Contains(t, report.String(), "The last known checkpoint had 8 entries. A signature covered the first 5 of the 5")
	assert.Equal(t, verify.Forked, l.Report(t, uncited.Note).Verdict, "the epoch admits only the loss that it cites")

	restore()
	require.ErrorIs(t, l.Writer.Refresh(t.Context()), ledger.ErrHalted)
	assert.Equal(t, verify.RolledBack, l.Report(t, current.Note).Verdict)
}

func TestEpochAfterDamage(t *testing.T) {
	for name, test := range map[string]struct {
		sql              string
		entries, vouched int64
		refusal          string
	}{
		"head deleted":      {sql: `DELETE FROM heads`, entries: 10, vouched: 6},
		"head changed":      {sql: `UPDATE heads SET note = 'x'`, entries: 10, vouched: 6},
		"tail cut":          {sql: `DELETE FROM records WHERE seq >= 8; DELETE FROM contents WHERE seq >= 8`, entries: 8, vouched: 6},
		"everything":        {sql: `DELETE FROM heads; DELETE FROM records; DELETE FROM contents`},
		"a hole":            {sql: `DELETE FROM heads; DELETE FROM records WHERE seq = 7`, refusal: "missing from the middle"},
		"rows never signed": {sql: `UPDATE heads SET (size, frontier, note) = (SELECT size, frontier, note FROM backup.heads)`, refusal: "from seq 6 on were never signed"},
	} {
		t.Run(name, func(t *testing.T) {
			l := ledgertest.New(t)
			l.Append(t, ledgertest.Calls(t, 0, 6)...)
			checkpoint := l.Checkpoint(t)
			l.Backup(t)
			l.Append(t, ledgertest.Calls(t, 6, 10)...)
			l.Tamper(t, test.sql)
			e, err := l.OpenEpoch(t.Context(), l.SigningKey, checkpoint, "incident")
			if test.refusal != "" {
				require.ErrorContains(t, err, test.refusal)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, [2]int64{test.entries, test.vouched}, [2]int64{e.Seq, e.Vouched})
			l.Append(t, ledgertest.Calls(t, 10, 12)...)
			assert.Len(t, l.RequireVerified(t, int(test.entries)+3, checkpoint.Note).Logs[0].Gaps, 1)
		})
	}
}
