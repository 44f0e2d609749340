package e2e

import "testing"

// A statement that one command left prepared on a pooled connection would fail a later one.
func TestQuestionsThroughPgBouncer(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(t)
	dsn := throughPgBouncer(t, ledger.Reader)
	for range 3 {
		ledger.Toolledger(t, "calls", "--thread", "any", "--dsn", dsn).OK(t)
	}
}
