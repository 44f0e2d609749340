package verify_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
	"uuid"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/verify"
)

func verifyDatabase(t *testing.T, l *ledgertest.Ledger, sel ledger.Selection, o verify.Options) *verify.Report {
	report, err := ledgertest.Verify(t, l.DB, sel, o)
	require.NoError(t, err)
	return report
}

func TestEmptyLedger(t *testing.T) {
	l := ledgertest.New(t)
	require.NoError(t, l.Writer.Refresh(t.Context()))
	empty := l.Checkpoint(t).Note
	l.RequireVerified(t, 0, empty)
	requireVerdict(t, verify.Verified, verifyFile(t, exported(t, l.DB, ledger.Selection{}), options(l, empty)))
	l.Append(t, ledgertest.Calls(t, 0, 3)...)
	assert.Contains(t, l.RequireVerified(t, 3, empty).String(), "The last 3 are not anchored")
}

func TestLiveLedgerRaisesNoAlarm(t *testing.T) {
	l := ledgertest.New(t)
	reader := ledgertest.Open(t, pgtest.Login(t, l.DSN, ledger.ReaderRole))
	ctx, stop := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	wg.Go(func() {
		for n := 0; ctx.Err() == nil && n < 2000; n += 5 {
			l.Append(t, ledgertest.Calls(t, n, n+5)...)
			_, err := l.Erase(t.Context(), l.SigningKey, ledger.Before(time.Now()), "retention")
			assert.NoError(t, err)
		}
		stop()
	})
	sizes := map[int64]bool{}
	for len(sizes) < 8 && ctx.Err() == nil {
		report, err := ledgertest.Verify(t, reader, ledger.Selection{}, options(l))
		require.NoError(t, err)
		requireVerdict(t, verify.Verified, report)
		requireVerdict(t, verify.Verified, verifyFile(t, exported(t, reader, ledger.Selection{}), options(l)))
		sizes[report.Logs[0].Size] = true
	}
	require.Greater(t, len(sizes), 1, "the ledger must have grown meanwhile")
}

func TestSinceCheckpoint(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 11)...)
	o := options(l, l.Checkpoint(t).Note)
	o.SinceCheckpoint = true
	l.Append(t, ledgertest.Calls(t, 11, 20)...)
	l.Tamper(t, `UPDATE records SET status = 'error' WHERE seq = 2`)
	report := verifyDatabase(t, l, ledger.Selection{}, o)
	requireVerdict(t, verify.Verified, report)
	assert.EqualValues(t, 9, report.Logs[0].Checked)
	assert.Contains(t, report.String(), "The first 11 were not read")

	l.Tamper(t, `UPDATE records SET status = 'error' WHERE seq = 12`)
	requireVerdict(t, verify.ColumnEdited, verifyDatabase(t, l, ledger.Selection{}, o))
	l.Tamper(t, `UPDATE records SET status = 'ok'; DELETE FROM records WHERE seq = 10`)
	requireVerdict(t, verify.EntriesMissing, verifyDatabase(t, l, ledger.Selection{}, o))
}

func TestThread(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 12)...)
	checkpoint := l.Checkpoint(t).Note
	// A call that names no thread, in a trace of t1; and a call of another thread, erased.
	r, content := ledgertest.Call(12, "")
	r.Trace = fmt.Sprintf("%032x", 2)
	l.Append(t, ledgertest.Item(t, r, content))
	for _, thread := range []string{"t0", "t1"} {
		_, err := l.Erase(t.Context(), l.SigningKey, ledger.OfThread(thread), "request for "+thread)
		require.NoError(t, err)
	}
	sel := ledger.Selection{Thread: "t1"}
	file := exported(t, l.DB, sel)
	assert.NotRegexp(t, `[" ]t0"`, string(file))
	for _, report := range []*verify.Report{verifyDatabase(t, l, sel, options(l, checkpoint)), verifyFile(t, file, options(l))} {
		requireVerdict(t, verify.Verified, report)
		assert.EqualValues(t, 6, report.Logs[0].Checked)
		assert.EqualValues(t, 5, report.Logs[0].Erased)
	}
	_, err := verify.File(t.Context(), bytes.NewReader(file), options(l, checkpoint))
	require.ErrorContains(t, err, "make the file with --checkpoint")

	also := ledger.Selection{Thread: "t1", Also: []uuid.UUID{ledgertest.Prepare(t, ledgertest.Calls(t, 8, 9)...)[0].Parsed.ID}}
	report := verifyDatabase(t, l, also, options(l))
	requireVerdict(t, verify.Verified, report)
	assert.EqualValues(t, 7, report.Logs[0].Checked)

	lines := strings.SplitAfter(string(file), "\n")
	requireVerdict(t, verify.LinkBroken, verifyFile(t, []byte(strings.Join(append(lines[:2:2], lines[3:]...), "")), options(l)))
	l.Tamper(t, `UPDATE records SET thread_id = 'other' WHERE seq = 4`)
	requireVerdict(t, verify.LinkBroken, verifyDatabase(t, l, sel, options(l)))
	_, err = ledgertest.Verify(t, l.DB, ledger.Selection{Thread: "nobody"}, options(l))
	require.ErrorIs(t, err, ledger.ErrNotFound)
}

func TestReceipt(t *testing.T) {
	l := ledgertest.New(t)
	items := ledgertest.Calls(t, 0, 9)
	l.Append(t, items...)
	checkpoint := l.Checkpoint(t).Note
	l.Append(t, ledgertest.Calls(t, 9, 500)...)
	for _, p := range ledgertest.Prepare(t, items...) {
		sel := ledger.Selection{Record: p.Parsed.ID, WithoutContent: true}
		receipt := exported(t, l.DB, sel)
		assert.Less(t, len(receipt), 2500)
		assert.Equal(t, 1, bytes.Count(receipt, []byte(`"call_id"`)))
		assert.NotContains(t, string(receipt), "shipped")
		assert.Equal(t, []string{p.Parsed.ID.String()}, verifyFile(t, receipt, options(l)).Logs[0].Records)

		sel.Checkpoints = []string{checkpoint}
		report := verifyFile(t, exported(t, l.DB, sel), options(l, checkpoint))
		requireVerdict(t, verify.Verified, report)
		assert.EqualValues(t, 9, *report.Logs[0].Anchored)
	}
}

func TestKeyRotation(t *testing.T) {
	l := ledgertest.New(t)
	_, err := l.Init(t.Context(), "second", l.SigningKey)
	require.NoError(t, err)
	keys := []chain.SigningKey{l.SigningKey}
	for range 2 {
		key, _ := ledgertest.SigningKey(t)
		keys = append(keys, key)
	}
	l.Writer = l.NewWriter(chain.DefaultLog, keys...)
	var checkpoints []string
	for i := range 2 {
		l.Append(t, ledgertest.Calls(t, 5*i, 5*i+5)...)
		checkpoints = append(checkpoints, l.Checkpoint(t).Note)
		for _, want := range [][]string{{"main", "second"}, nil} {
			logs, err := l.Rotate(t.Context(), keys[i], keys[i+1])
			require.NoError(t, err)
			require.Equal(t, want, logs)
		}
	}
	l.Append(t, ledgertest.Calls(t, 10, 15)...)
	last := l.Checkpoint(t)
	assert.Equal(t, 2, l.RequireVerified(t, 19, append(checkpoints, last.Note)...).Logs[0].KeyChanges)
	first := ledgertest.Prepare(t, ledgertest.Calls(t, 0, 1)...)[0].Parsed.ID
	for _, sel := range []ledger.Selection{{}, {Thread: "t1"}, {Record: first}} {
		for _, key := range keys {
			requireVerdict(t, verify.Verified, verifyFile(t, exported(t, l.DB, sel), verify.Options{Keys: []chain.PublicKey{key.Public}}))
		}
	}

	_, err = l.NewWriter(chain.DefaultLog, keys[0]).Append(t.Context(), ledgertest.Prepare(t, ledgertest.Calls(t, 20, 21)...))
	require.ErrorIs(t, err, ledger.ErrHalted, "a retired key writes no more")
	note, err := keys[0].SignHead(chain.Head{Checkpoint: last.Checkpoint, Logs: []string{"main", "second"}})
	require.NoError(t, err)
	l.Tamper(t, fmt.Sprintf(`UPDATE heads SET note = '%s' WHERE log = 'main'`, note))
	requireVerdict(t, verify.BadSignature, l.Report(t))
}

func TestUnknownVersionIsNoAlarm(t *testing.T) {
	l := ledgertest.New(t)
	r, _ := ledgertest.Call(0, "t")
	data := []byte(`{"id":7,"v":2}`)
	_, err := l.Writer.Append(t.Context(), []ledger.Pending{ledger.NewPending(record.Item{Record: data}, r)})
	require.NoError(t, err)
	report := l.Report(t)
	requireVerdict(t, verify.UnknownVersion, report)
	assert.False(t, report.Verdict.Tampered())

	pgtest.Exec(t, l.DSN, `INSERT INTO audit.migrations VALUES (1000)`)
	_, err = ledgertest.Verify(t, l.DB, ledger.Selection{}, options(l))
	require.ErrorContains(t, err, "use a later toolledger")
}

func TestCheckpointOfAnotherLedgerIsNoAlarm(t *testing.T) {
	l := ledgertest.New(t)
	text, _, err := chain.GenerateKey("example.com/other")
	require.NoError(t, err)
	other, err := chain.ParseSigningKey(text)
	require.NoError(t, err)
	note, err := other.SignCheckpoint(chain.Checkpoint{Origin: chain.Origin{Ledger: "example.com/other", Log: "main", Epoch: 1}, Size: 9})
	require.NoError(t, err)
	_, err = ledgertest.Verify(t, l.DB, ledger.Selection{}, options(l, note))
	require.ErrorContains(t, err, "does not go with this public key")
}
