package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/review"
)

// verify presses the button, and returns the text of the page once the pass has ended.
func (f *fixture) verify() string {
	page := f.post("verification", url.Values{})
	for strings.Contains(page.body, `http-equiv="refresh"`) {
		time.Sleep(50 * time.Millisecond)
		page = f.get("verification")
	}
	return page.says(http.StatusOK)
}

func TestVerificationSpeaksOnlyOfWhatItRead(t *testing.T) {
	f := newFixture(t)
	f.ledger.Append(t, ledgertest.Calls(t, 0, 3)...)
	assert.Contains(t, f.get("").says(http.StatusOK), "Not verified.")
	assert.Contains(t, f.verify(), "3 entries verified")

	f.ledger.Append(t, ledgertest.Calls(t, 3, 5)...)
	overview := f.get("").says(http.StatusOK)
	assert.Contains(t, overview, "3 entries verified as of")
	assert.Contains(t, overview, "Nothing written or changed since then is covered")
	assert.Contains(t, overview, "a rollback to an earlier state would not show")
	assert.Contains(t, f.verify(), "5 entries verified")
}

func TestAFailedCheckWithdrawsACleanResult(t *testing.T) {
	f := newFixture(t).withStory()
	require.Contains(t, f.verify(), "entries verified")
	assert.Contains(t, f.get("thread?id=refund-4712").says(http.StatusOK), "Checked just now")
	f.tamper(`UPDATE audit.contents SET arguments = replace(arguments, '5000', '50')`)

	timeline := f.get("thread?id=refund-4712")
	assert.NotContains(t, timeline.says(http.StatusOK), "Checked just now")
	assert.Contains(t, timeline.says(http.StatusOK), "content edited")
	assert.Contains(t, timeline.body, `">Record</a></li>`, "a fault links to its record")
	assert.Contains(t, timeline.texts("article")[0], "failed its check")
	assert.Contains(t, f.get(timeline.link("Record")).says(http.StatusOK), "Failed its check")
	overview := f.get("").says(http.StatusOK)
	assert.Contains(t, overview, "A check failed")
	assert.NotContains(t, overview, "entries verified")

	assert.Regexp(t, "Tampering found .* 2 faults.* content edited", f.verify())
	assert.Contains(t, f.get("calls").says(http.StatusOK), "This ledger has failed a check")
}

func TestWithoutAPublicKeyNothingIsCalledChecked(t *testing.T) {
	f := newFixture(t, withoutKeys).withStory()
	assert.Contains(t, f.verify(), "no public key")
	for _, link := range []string{"thread?id=refund-4711", f.get("calls").link("send_email")} {
		text := f.get(link).says(http.StatusOK)
		assert.Contains(t, text, "Not checked.")
		assert.NotContains(t, text, "Checked just now")
	}
}

func TestCheckerKeepsTheWorseNews(t *testing.T) {
	c := newChecker(&review.Desk{PublicKeys: make([]chain.PublicKey, 1)})
	pass := func(during func(), result *review.Verification, err error) status {
		c.ask()
		<-c.ask() // A second request starts no second pass.
		<-c.asks
		during()
		c.finish(result, err)
		return c.status()
	}
	nothing, broke := func() {}, errors.New("the connection broke")
	clean, tampered := &review.Verification{Verified: true}, &review.Verification{Tampered: true}

	assert.True(t, pass(func() { c.noteFailure("thread?id=t") }, clean, nil).Alarming(), "the pass read an earlier state")
	assert.False(t, pass(nothing, clean, nil).Alarming())
	assert.Nil(t, pass(nothing, nil, broke).Result)
	assert.True(t, pass(nothing, tampered, nil).Alarming())
	assert.True(t, pass(nothing, nil, broke).Alarming())
}

func TestThePageWaitsForAPassUnderWay(t *testing.T) {
	c := newChecker(&review.Desk{PublicKeys: make([]chain.PublicKey, 1)})
	c.ask()
	var page strings.Builder
	require.NoError(t, templates()["verification"].Execute(&page, view[struct{}]{Status: c.status()}))
	assert.Regexp(t, `(?s)http-equiv="refresh".*Not verified.*Verifying since`, page.String())
}

func TestStatusNamesWhatItLeavesOut(t *testing.T) {
	for want, result := range map[string]review.Verification{
		"cover all of them":                         {Verified: true, Anchored: true, Entries: 9},
		"No outside checkpoint covers the newest 4": {Verified: true, Anchored: true, Entries: 9, Unanchored: 4},
		"admitted a loss":                           {Verified: true, Gaps: []review.Gap{{Log: "main", Epoch: 1}}},
		"The content of 1 entry was erased":         {Verified: true, Erased: 1},
		"only a later release can check":            {},
	} {
		var page strings.Builder
		require.NoError(t, templates()["verification"].Execute(&page, view[struct{}]{Status: status{HasKey: true, Result: &result}}))
		assert.Contains(t, page.String(), want)
		assert.Equal(t, result.Verified && result.Gaps == nil, strings.Contains(page.String(), "status good"), want)
	}
}
