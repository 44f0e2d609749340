package review_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// newDesk returns an empty ledger and a desk that reads it as audit_reader.
func newDesk(t *testing.T) (*ledgertest.Ledger, *review.Desk) {
	l := ledgertest.New(t)
	return l, &review.Desk{DB: ledgertest.Open(t, pgtest.Login(t, l.DSN, ledger.ReaderRole)), AuditKeys: record.Keyring{l.Key}}
}

func storyDesk(t *testing.T) (*ledgertest.Ledger, *review.Desk) {
	l, d := newDesk(t)
	l.Append(t, reviewtest.Story(t, l.Key)...)
	return l, d
}

// must fails the test that it is given to on an error: must(f())(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}
