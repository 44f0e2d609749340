package web

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

// BenchmarkReview times each page over HTTP. Records and timelines are checked against the public key.
//
//	go test ./internal/web -run - -bench Review -timeout 2h -records 5000000 -ledger-dir /var/tmp/ledgers
func BenchmarkReview(b *testing.B) {
	l := reviewtest.Large(b)
	s := start(b, Options{Desk: &review.Desk{DB: ledgertest.Open(b, l.DSN), PublicKeys: []chain.PublicKey{l.Public}}})
	day, id := query{}.And("since", l.Date, "until", l.Date), l.Sample.ID.String()
	for _, question := range []struct{ name, link string }{
		{"record", link("record", "id", id)},
		{"receipt", link("receipt", "id", id)},
		{"timeline", link("thread", "id", l.Sample.Thread)},
		{"finding", link("finding", "id", l.Sample.Findings[0])},
		{"first-page", "calls"},
		{"page-by-tool", link("calls", "tool", "tool_3")},
		{"page-by-user", link("calls", "user", l.Sample.User)},
		{"day-approver", day.With("approver", "id", "approver-3")},
		{"day-summary", day.With("summary")},
		{"day-incidents", day.With("incidents")},
		{"day-overview", day.With("")},
	} {
		b.Run("web/"+question.name, func(b *testing.B) {
			r := request(b, s.URL+question.link, nil)
			r.Header.Set("Authorization", "Bearer "+s.Token)
			for b.Loop() {
				got := fetch(b, http.DefaultClient, r)
				require.Equal(b, http.StatusOK, got.status, got.body)
				require.NotContains(b, got.body, "panel empty")
			}
		})
	}
}
