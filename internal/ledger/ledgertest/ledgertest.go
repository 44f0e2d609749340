// Package ledgertest gives tests a ledger on a real Postgres. Their TestMain must call pgtest.Main.
package ledgertest

import (
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
)

// A Ledger is an initialised ledger with one log and fresh keys.
type Ledger struct {
	// DB and DSN connect as a superuser.
	*ledger.DB
	DSN string

	Key        *record.Key
	SigningKey chain.SigningKey
	// KeyText and SigningKeyText are the keys as a configuration holds them.
	KeyText, SigningKeyText string

	Writer *ledger.Writer
}

// New returns a ledger in a database of its own.
func New(tb testing.TB) *Ledger { return At(tb, pgtest.DSN(tb)) }

// At returns a new ledger in the given database.
func At(tb testing.TB, dsn string) *Ledger {
	l := &Ledger{DB: Open(tb, dsn), DSN: dsn, KeyText: record.GenerateKey()}
	var err error
	l.Key, err = record.ParseKey(l.KeyText)
	require.NoError(tb, err)
	l.SigningKey, l.SigningKeyText = SigningKey(tb)
	_, err = l.Init(tb.Context(), chain.DefaultLog, l.SigningKey)
	require.NoError(tb, err)
	l.Writer = l.NewWriter(chain.DefaultLog, l.SigningKey)
	return l
}

// Open opens the default schema until the test ends.
func Open(tb testing.TB, dsn string) *ledger.DB {
	db, err := ledger.Open(dsn, ledger.DefaultSchema)
	require.NoError(tb, err)
	tb.Cleanup(db.Close)
	return db
}

// SigningKey returns a new key for the ledger "example.com/test", and its text.
func SigningKey(tb testing.TB) (chain.SigningKey, string) {
	text, _, err := chain.GenerateKey("example.com/test")
	require.NoError(tb, err)
	key, err := chain.ParseSigningKey(text)
	require.NoError(tb, err)
	return key, text
}

// Append stores items in one transaction, and returns how many were new.
func (l *Ledger) Append(tb testing.TB, items ...record.Item) int {
	stored, err := l.Writer.Append(tb.Context(), Prepare(tb, items...))
	require.NoError(tb, err)
	return stored
}

// Prepare readies items for a writer.
func Prepare(tb testing.TB, items ...record.Item) []ledger.Pending {
	pending := make([]ledger.Pending, len(items))
	for i, item := range items {
		var err error
		pending[i], err = ledger.Prepare(item)
		require.NoError(tb, err)
	}
	return pending
}

// Item completes r, with its version and the digest of content, and returns it as an item.
func Item(tb testing.TB, r *record.Record, content record.Content) record.Item {
	r.Version, r.Content = record.Version, content.Digest()
	data, err := r.Bytes()
	require.NoError(tb, err)
	return record.Item{Record: data, Content: content}
}

// Call returns the nth of a series of distinct calls, a second apart, with its content.
func Call(n int, thread string) (*record.Record, record.Content) {
	start := time.Date(2027, 1, 2, 9, 0, n, 123456789, time.UTC)
	var bits [10]byte
	binary.BigEndian.PutUint32(bits[6:], uint32(n))
	return &record.Record{
		ID: record.NewID(start, bits), Kind: record.KindCall, Source: record.SelfReported,
		Thread: thread, Trace: fmt.Sprintf("%032x", n+1), Span: fmt.Sprintf("%016x", n+1),
		Tool: "lookup", CallID: fmt.Sprint("call_", n), Status: record.StatusOK,
		Start: start, DurationNS: 1_500_000,
	}, record.Content{
		Salt:      [16]byte{1, byte(n)},
		Arguments: fmt.Sprintf(`{"order":%d}`, n), Result: `{"state":"shipped"}`,
	}
}

// Calls returns the calls from up to but not including to, dealt in turn to the threads t0, t1 and t2.
func Calls(tb testing.TB, from, to int) []record.Item {
	var items []record.Item
	for n := from; n < to; n++ {
		r, content := Call(n, fmt.Sprint("t", n%3))
		items = append(items, Item(tb, r, content))
	}
	return items
}
