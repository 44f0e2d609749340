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
		{"calls", "calls"},
		{"calls_of_tool", link("calls", "tool", "tool_3")},
		{"calls_of_user", link("calls", "user", l.Sample.User)},
		{"approver_day", day.With("approver", "id", "approver-3")},
		{"summary_day", day.With("summary")},
		{"incidents_day", day.With("incidents")},
		{"overview_day", day.With("")},
	} {
		b.Run(question.name, func(b *testing.B) {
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
