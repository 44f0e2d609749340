package derive

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

var (
	sameHash  = sha256Hex(`{"amount":42,"to":"` + email + `"}`)
	otherHash = sha256Hex(`{"amount":1}`)
)

func TestArgumentsAreComparedWithTheApproval(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	for name, test := range map[string]struct {
		decision      record.Decision
		shown, edited string
		arguments     *dialect.Payload
		mismatch      bool
	}{
		"other order and spacing": {decision: record.Approve, shown: sameHash},
		"upper case":              {decision: record.Approve, shown: " " + strings.ToUpper(sameHash) + "\r\n"},
		"other arguments":         {decision: record.Approve, shown: otherHash, mismatch: true},
		"no hash":                 {decision: record.Approve},
		"malformed hash":          {decision: record.Approve, shown: otherHash[1:]},
		"as edited":               {decision: record.Edit, shown: otherHash, edited: sameHash},
		"edit ignored":            {decision: record.Edit, shown: sameHash, edited: otherHash, mismatch: true},
		"edit without its hash":   {decision: record.Edit, shown: otherHash},
		"no approval":             {decision: record.Reject, shown: otherHash},
		"cut off":                 {decision: record.Approve, shown: otherHash, arguments: new(payload(`{"amount":`))},
		"reshaped":                {decision: record.Approve, shown: otherHash, arguments: &dialect.Payload{Text: "2", Present: true, Partial: true}},
		"a long number added":     {decision: record.Approve, shown: otherHash, arguments: new(payload(`{"amount":2,"x":9007199254740993}`)), mismatch: true},
		"a key repeated":          {decision: record.Approve, shown: otherHash, arguments: new(payload(`{"amount":1,"amount":2}`)), mismatch: true},
		"a long number, kept":     {decision: record.Approve, shown: sha256Hex(`[9007199254740993]`), arguments: new(payload(`[ 9007199254740993 ]`))},
		"a long number, rounded":  {decision: record.Approve, shown: sha256Hex(`[9007199254740992]`), arguments: new(payload(`[9007199254740993]`))},
		"not sent":                {decision: record.Approve, shown: otherHash, arguments: &dialect.Payload{}},
	} {
		t.Run(name, func(t *testing.T) {
			decide := func(o *dialect.Observation) {
				o.Decision, o.Approval.ArgsSHA256, o.Approval.EditedArgsSHA256 = test.decision, test.shown, test.edited
			}
			ran := call()
			if test.arguments != nil {
				ran.Arguments = *test.arguments
			}
			event := dialect.Observation{Kind: record.KindDecision, Tool: ran.Tool, CallID: ran.CallID}
			decide(&event)
			flagged := func(observations ...dialect.Observation) bool {
				r := deriveAll(t, d, observations...)[0].Record
				assert.Equal(t, record.StatusOK, r.Status)
				return slices.Contains(r.Flags, record.FlagArgsMismatch)
			}
			assert.Equal(t, test.mismatch, flagged(ran, event), "on an event")
			allow := dialect.Observation{Kind: record.KindDecision, Tool: ran.Tool, CallID: ran.CallID, Decision: record.Allow}
			assert.Equal(t, test.mismatch, flagged(ran, event, allow), "before a policy's decision")
			event.CallID = "call_2"
			assert.False(t, flagged(ran, event), "on another call's event")
			decide(&ran)
			assert.Equal(t, test.mismatch, flagged(ran), "on the span")
		})
	}
}

func TestNoNonceHashOrTokenSurvives(t *testing.T) {
	const nonce = "q7w8e9r0t1y2"
	token := jwt(`{"sub":"svc-refunds","exp":1800000000,"role":"teller"}`)
	made := deriveOne(t, newDeriver(t, redact.Config{}), func(o *dialect.Observation) {
		o.Token = "Bearer " + token
		o.Approval = dialect.Approval{Nonce: nonce, ArgsSHA256: sameHash, Summary: "Reply " + nonce + " to allow " + sameHash}
	})
	r := made.Record
	assert.Equal(t, r.Arguments, r.Approval.Arguments)
	assert.NotEmpty(t, r.Approval.Nonce)
	assert.Equal(t, "svc-refunds", r.OnBehalfOf.Subject)
	assert.Equal(t, time.Unix(1800000000, 0).UTC(), r.OnBehalfOf.Expires)
	assert.Equal(t, "Reply [secret] to allow [secret]", made.Item.Content.Summary)
	for _, secret := range []string{nonce, sameHash[:16], sha256Hex(nonce)[:16], token[:20], "teller"} {
		assert.NotContains(t, string(made.Item.Record), secret)
	}

	opaque := deriveOne(t, newDeriver(t, redact.Config{}), func(o *dialect.Observation) { o.Token = "opaque" }).Record
	assert.NotEmpty(t, opaque.OnBehalfOf.Token)
	assert.Equal(t, []record.Flag{record.FlagInvalidValue}, opaque.Flags)
}

func TestExpirySpellings(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	for text, want := range map[string]time.Time{
		"2026-03-04T05:06:07Z": start, "2026-03-04t05:06:07z": start, "2026-03-04 06:06:07+01:00\n": start,
		"2026-03-04T05:06:07": {}, "tomorrow": {}, "9999-12-31T23:00:00-05:00": {}, "0000-06-01T00:00:00Z": {},
	} {
		r := deriveOne(t, d, func(o *dialect.Observation) { o.Approval.ExpiresAt = text }).Record
		assert.Equal(t, want, r.Approval.Expires, text)
		assert.Equal(t, want.IsZero(), slices.Contains(r.Flags, record.FlagInvalidValue), text)
	}
}
