package reviewtest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/record"
)

var (
	largeSize = flag.Int("records", 500_000, "the size of the benchmarks' ledger, which has 50,000 records a day")
	largeDir  = flag.String("ledger-dir", "", "a `folder` in which to keep the benchmarks' ledgers for later runs")
)

// A LargeLedger is a ledger of busy days that end at [Day].
type LargeLedger struct {
	// DSN is a reader's. Keys is the folder of the key files.
	DSN, Keys string
	Key       *record.Key
	Public    chain.PublicKey
	// Sample is a record from the middle of the ledger, whose thread has an approval and a finding.
	Sample *record.Record
	// Date is a whole day of it, as YYYY-MM-DD.
	Date string
}

// Large returns a ledger of the size that the flag -records gives, written by the real
// writer. It is built once in the folder that -ledger-dir names, or else for each run.
func Large(tb testing.TB) *LargeLedger {
	dir := filepath.Join(*largeDir, fmt.Sprint(*largeSize))
	if *largeDir == "" {
		dir = tb.TempDir()
	}
	l := &LargeLedger{Keys: filepath.Join(dir, "keys"), Date: Day.AddDate(0, 0, -1).Format(time.DateOnly)}
	if _, err := os.Stat(l.Keys); err != nil {
		_, err = keyfiles.Generate(l.Keys, "")
		require.NoError(tb, err)
	}
	l.Key = readKey(tb, filepath.Join(l.Keys, keyfiles.Audit), record.ParseKey)
	signer := readKey(tb, filepath.Join(l.Keys, keyfiles.Signing), chain.ParseSigningKey)
	l.Public = signer.Public

	cluster, err := localpg.Start(tb.Context(), filepath.Join(dir, "postgres"), localpg.Options{
		Disposable: true,
		Settings:   []string{"shared_buffers=1GB", "max_wal_size=4GB", "wal_level=minimal", "max_wal_senders=0"},
	})
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, cluster.Stop()) })
	admin := cluster.DSN("postgres")
	db := ledgertest.Open(tb, admin)
	_, err = db.Init(tb.Context(), chain.DefaultLog, signer)
	require.NoError(tb, err)

	threads := *largeSize / recordsInThread
	if done := filepath.Join(dir, "complete"); !exists(done) {
		fill(tb, db.NewWriter(chain.DefaultLog, signer), l.Key, threads)
		require.NoError(tb, localpg.Exec(tb.Context(), admin, "VACUUM ANALYZE"))
		require.NoError(tb, os.WriteFile(done, nil, 0o600))
	}
	l.DSN, err = localpg.Login(tb.Context(), admin, "reviewer", ledger.ReaderRole)
	require.NoError(tb, err)
	_, l.Sample = Busy(tb, l.Key, threads/2/findingEvery*findingEvery)
	return l
}

// fill makes the next batch while the writer stores the last.
func fill(tb testing.TB, w *ledger.Writer, key *record.Key, threads int) {
	const threadsInBatch = 250
	stored := make(chan error, 1)
	stored <- nil
	for n := threads; n > 0; {
		var items []record.Item
		for stop := max(n-threadsInBatch, 0); n > stop; n-- {
			thread, _ := Busy(tb, key, n-1)
			items = append(items, thread...)
		}
		batch := ledgertest.Prepare(tb, items...)
		require.NoError(tb, <-stored)
		go func() {
			_, err := w.Append(tb.Context(), batch)
			stored <- err
		}()
	}
	require.NoError(tb, <-stored)
}

func readKey[T any](tb testing.TB, path string, parse func(string) (T, error)) T {
	text, err := os.ReadFile(path)
	require.NoError(tb, err)
	key, err := parse(string(text))
	require.NoError(tb, err)
	return key
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
