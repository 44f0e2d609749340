package ledger_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

func TestErase(t *testing.T) {
	l := ledgertest.New(t)
	_, err := l.Init(t.Context(), "second", l.SigningKey)
	require.NoError(t, err)
	redactor, err := redact.New(redact.Config{Key: l.Key.PseudonymKey()})
	require.NoError(t, err)
	maria := redactor.Text("maria@example.com", nil)
	item := func(n int, thread string, change func(*record.Record, *record.Content)) record.Item {
		r, content := ledgertest.Call(n, thread)
		change(r, &content)
		return ledgertest.Item(t, r, content)
	}
	inTrace := func(n int) func(*record.Record, *record.Content) {
		return func(r *record.Record, _ *record.Content) { r.Trace = fmt.Sprintf("%032x", n+1) }
	}
	withOriginal := item(2, "a", func(_ *record.Record, c *record.Content) { c.Error = "no mailbox " + maria })
	withOriginal.Original = []byte("ciphertext")
	l.Append(t, item(0, "gone", inTrace(0)), item(1, "", inTrace(0)), withOriginal,
		item(3, "b", func(r *record.Record, c *record.Content) {
			r.Kind, r.User, *c = record.KindContext, maria, record.Content{}
		}),
		item(4, "", inTrace(3)), item(5, "c", inTrace(5)))
	_, err = l.NewWriter("second", l.SigningKey).Append(t.Context(), ledgertest.Prepare(t, item(6, "gone", inTrace(6))))
	require.NoError(t, err)
	cutoff := time.Now()
	l.Append(t, item(7, "c", inTrace(7)))

	subject, err := ledger.NewSubject(record.Keyring{l.Key}, " Maria@Example.com")
	require.NoError(t, err)
	for _, role := range []string{ledger.WriterRole, ledger.ReaderRole} {
		_, err := ledgertest.Open(t, pgtest.Login(t, l.DSN, role)).Erase(t.Context(), l.SigningKey, ledger.Before(cutoff), "why")
		require.ErrorContains(t, err, "connect as a role that holds audit_eraser")
	}
	eraser := ledgertest.Open(t, pgtest.Login(t, l.DSN, ledger.EraserRole))
	other, _ := ledgertest.SigningKey(t)
	_, err = eraser.Erase(t.Context(), other, ledger.Before(cutoff), "why")
	require.ErrorIs(t, err, ledger.ErrHalted)

	for _, step := range []struct {
		selector ledger.Selector
		erased   int64
		left     string
		entries  int
	}{
		{ledger.OfThread("gone"), 3, "call_2 call_4 call_5 call_7", 10},
		{ledger.OfThread("gone"), 0, "call_2 call_4 call_5 call_7", 10},
		{ledger.OfSubject(subject), 2, "call_5 call_7", 11},
		{ledger.Before(cutoff), 1, "call_7", 12},
	} {
		counted, err := eraser.CountErasable(t.Context(), step.selector)
		require.NoError(t, err)
		erased, err := eraser.Erase(t.Context(), l.SigningKey, step.selector, "why")
		require.NoError(t, err)
		assert.Equal(t, [2]int64{step.erased, step.erased}, [2]int64{counted, erased})
		assert.Equal(t, []string{step.left}, textColumn(t, l.DSN, `SELECT string_agg(tool_call_id, ' ' ORDER BY tool_call_id) FROM audit.contents JOIN audit.records USING (log, seq)`))
		l.RequireVerified(t, step.entries)
	}
	assert.Zero(t, l.Append(t, withOriginal), "a retry does not bring erased content back")
	l.RequireVerified(t, 12)
}

func TestScatteredErasureTakesSeveralRecords(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 3300)...)
	erased, err := l.Erase(t.Context(), l.SigningKey, ledger.OfThread("t1"), "why")
	require.NoError(t, err)
	require.EqualValues(t, 1100, erased)
	require.EqualValues(t, 1100, l.RequireVerified(t, 3302).Logs[0].Erased)
}
