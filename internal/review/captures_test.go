package review_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/review"
)

// TestRealFrameworks sends every capture through the built collector. Their calls are split in
// ways that no made-up record is, and each must still be found and must raise no false alarm.
func TestRealFrameworks(t *testing.T) {
	l := e2e.NewLedger(t)
	collector := l.Collector(t)
	for _, capture := range must(filepath.Glob(e2e.Path(t, "testdata/captures/*.jsonl")))(t) {
		collector.SendFile(t, capture)
	}
	collector.Stop(t)
	key := must(chain.ParsePublicKey(string(must(os.ReadFile(filepath.Join(l.Dir, "keys", "signing.pub")))(t))))(t)
	d := &review.Desk{DB: ledgertest.Open(t, l.Reader), PublicKeys: []chain.PublicKey{key}}

	calls := must(d.Calls(t.Context(), review.Filter{}, review.Page{Limit: review.MaxLimit}))(t).Calls
	require.Greater(t, len(calls), 50)
	require.Len(t, e2e.Column[string](t, l.Reader, `SELECT scope::text FROM audit.calls`), len(calls))
	matches, scopes := map[review.Filter]int{}, map[string]int{}
	for _, c := range calls {
		scopes[cmp.Or(c.Thread, c.Trace)]++
		for _, f := range []review.Filter{{Tool: c.Tool}, {Agent: c.Agent}, {User: c.User}, {Decision: string(c.Decision)}, {Status: string(c.Status)}} {
			matches[f]++
		}
	}
	delete(matches, review.Filter{})
	for f, n := range matches {
		assert.Len(t, must(d.Calls(t.Context(), f, review.Page{Limit: review.MaxLimit}))(t).Calls, n, "%+v", f)
	}
	for scope, n := range scopes {
		tl := must(d.Timeline(t.Context(), scope, review.Page{}))(t)
		assert.Equal(t, n, tl.Total, scope)
		assert.Equal(t, review.Checked, tl.Check, "%s: %v", scope, tl.Verification.Faults)
	}
}
