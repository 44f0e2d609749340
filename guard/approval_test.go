package guard_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/guard"
)

func TestAnswers(t *testing.T) {
	for _, test := range []struct {
		decision  guard.Decision
		arguments string
		ran       []string
		story     string
		err       error
	}{
		{guard.Approve, "", []string{"100"}, "pending approve started ok", nil},
		{guard.Edit, "50", []string{"50"}, "pending edit started ok", nil},
		{guard.Reject, "", nil, "pending reject not_executed", guard.ErrRejected},
		{guard.Respond, "", nil, "pending respond not_executed", guard.ErrResponded},
		{guard.Edit, "999", nil, "pending edit deny not_executed", guard.ErrDenied},
		{guard.Edit, "{", nil, "pending edit deny not_executed", guard.ErrInput},
	} {
		t.Run(test.story, func(t *testing.T) {
			r := newRig(t, guard.Config{Authorize: func(_ context.Context, c guard.Call) guard.Verdict {
				if string(c.Arguments) == "999" {
					return guard.Verdict{Decision: guard.Deny}
				}
				return guard.Verdict{Decision: guard.Ask, Summary: "Refund?"}
			}})
			answer := approve(r.hold(t, refund("100")))
			answer.Decision, answer.Arguments, answer.Text = test.decision, []byte(test.arguments), "because"
			_, err := r.Resume(t.Context(), r.tool, refund("100"), answer)
			require.ErrorIs(t, err, test.err)
			assert.Equal(t, test.ran, r.ran)
			assert.Equal(t, test.story, r.story())
			assert.Subset(t, r.spans[1], span{
				"audit.approver.id": "approver", "audit.approval.channel": "web", "audit.decision.basis": "per_call",
				"audit.decision.reason": "because", "audit.approval.summary": "Refund?", "audit.approval.nonce": answer.Nonce,
			})
			assert.Equal(t, test.decision == guard.Edit, r.spans[1]["audit.approval.edited_args_sha256"] != "")
			for _, s := range r.spans {
				assert.Subset(t, s, span{"audit.action.id": r.spans[0]["audit.action.id"], "trace": r.spans[0]["trace"]})
			}
		})
	}
}

func TestMalformedAnswerLeavesTheNonce(t *testing.T) {
	r := newRig(t, asking())
	pending := r.hold(t, refund("1"))
	for _, answer := range []guard.Answer{
		{Approver: "a"},
		{Approver: "a", Decision: guard.Allow},
		{Decision: guard.Approve},
		{Approver: "a", Decision: guard.Edit},
		{Approver: "a", Decision: guard.Approve, Arguments: []byte("2")},
	} {
		answer.Nonce = pending.Nonce
		_, err := r.Resume(t.Context(), r.tool, refund("1"), answer)
		require.Error(t, err)
	}
	assert.Empty(t, r.ran)
	_, err := r.Resume(t.Context(), r.tool, refund("1"), approve(pending))
	require.NoError(t, err)
}

func TestDrift(t *testing.T) {
	const big = `{"to":9007199254740993,"cents":1}`
	otherTool, otherUser := refund("1"), refund("1")
	otherTool.Tool, otherUser.User = "delete", "someone else"
	for name, test := range map[string]struct {
		shown     string
		presented guard.Call
		want      error
	}{
		"order and spelling":     {`{"b":1.0,"a":"é"}`, refund(`{ "a": "\u00e9", "b": 1 }`), nil},
		"order with a large id":  {big, refund(`{"cents": 1, "to": 9007199254740993}`), nil},
		"value":                  {`{"a":1}`, refund(`{"a":2}`), guard.ErrDrift},
		"extra key":              {`{"a":1}`, refund(`{"a":1,"b":null}`), guard.ErrDrift},
		"duplicate key":          {`{"a":1}`, refund(`{"a":2,"a":1}`), guard.ErrDrift},
		"large id rounded":       {big, refund(`{"to":9007199254740992,"cents":1}`), guard.ErrDrift},
		"two that round equally": {`90071992547409931`, refund(`90071992547409932`), guard.ErrDrift},
		"long fraction":          {`0.1`, refund(`0.10000000000000000001`), guard.ErrDrift},
		"tool":                   {"1", otherTool, guard.ErrDrift},
		"user":                   {"1", otherUser, guard.ErrDrift},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, asking())
			answer := approve(r.hold(t, refund(test.shown)))
			_, err := r.Resume(t.Context(), r.tool, test.presented, answer)
			require.ErrorIs(t, err, test.want)
			if test.want == nil {
				assert.Equal(t, []string{test.shown}, r.ran)
				return
			}
			assert.Equal(t, "pending approve args_mismatch", r.story())
			assert.Equal(t, string(test.presented.Arguments), r.last()["gen_ai.tool.call.arguments"])
			_, err = r.Resume(t.Context(), r.tool, refund(test.shown), answer)
			require.ErrorIs(t, err, guard.ErrNonce)
			assert.Empty(t, r.ran)
		})
	}
}

func TestNobodyIsAskedAboutKeysThatDifferInCase(t *testing.T) {
	r := newRig(t, asking())
	for _, arguments := range []string{`{"cents":1,"Cents":9999}`, `[{"x":{},"a":{"cents":1,"centſ":2}}]`, `{"k":[],"\u212a":2}`} {
		_, err := r.Do(t.Context(), r.tool, refund(arguments))
		require.ErrorIs(t, err, guard.ErrInput, arguments)
	}
	r.hold(t, refund(`{"a":"A","b":{"A":["b","B"]},"c":"a"}`))
}

func TestSummaryHidesNothing(t *testing.T) {
	r := newRig(t, asking())
	pending := r.hold(t, refund(`{"to":9007199254740993,"note":"é\u202e\u200b\ufe01\u3164\u001b[2J\nok"}`))
	assert.Equal(t, "Run \"refund\" with {\n\t\"to\": 9007199254740993,\n\t\"note\": \"é\\u202e\\u200b\\ufe01\\u3164\\u001b[2J\\nok\"\n}", pending.Summary)
	assert.NotContains(t, pending.Error(), pending.Nonce)
}

func TestANonceRunsOnce(t *testing.T) {
	r := newRig(t, asking())
	answer := approve(r.hold(t, refund("1")))
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() {
			if _, err := r.Resume(t.Context(), r.tool, refund("1"), answer); err != nil {
				assert.ErrorIs(t, err, guard.ErrNonce)
			}
		})
	}
	wg.Wait()
	assert.Len(t, r.ran, 1)
	assert.Equal(t, 19, strings.Count(r.story(), "deny not_executed"))
}

func TestExpiry(t *testing.T) {
	for name, test := range map[string]struct {
		wait, acknowledgement time.Duration
		story                 string
		want                  error
	}{
		"just in time":        {299 * time.Second, 0, "pending approve started ok", nil},
		"late":                {300 * time.Second, 0, "pending approve not_executed", guard.ErrExpired},
		"lapsed in the queue": {299 * time.Second, 2 * time.Second, "pending approve started not_executed", guard.ErrExpired},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, asking())
				answer := approve(r.hold(t, refund("1")))
				time.Sleep(test.wait)
				r.failWith(func(*http.Request, []span) error { time.Sleep(test.acknowledgement); return nil })
				_, err := r.Resume(t.Context(), r.tool, refund("1"), answer)
				require.ErrorIs(t, err, test.want)
				assert.Equal(t, test.story, r.story())
				assert.Equal(t, test.want == nil, len(r.ran) == 1)
			})
		})
	}
}

// A sharedStore stands for a database that outlives a Guard.
type sharedStore struct {
	values sync.Map
	// damage changes what Take returns.
	damage func([]byte) ([]byte, error)
}

func (s *sharedStore) Put(_ context.Context, key string, value []byte, _ time.Time) error {
	s.values.Store(key, value)
	return nil
}

func (s *sharedStore) Take(_ context.Context, key string) ([]byte, error) {
	value, _ := s.values.LoadAndDelete(key)
	data, _ := value.([]byte)
	if s.damage != nil {
		return s.damage(data)
	}
	return data, nil
}

func TestRestart(t *testing.T) {
	for name, test := range map[string]struct {
		store     guard.Store
		presented string
		want      error
	}{
		"memory":       {nil, "1", guard.ErrNonce},
		"shared":       {&sharedStore{}, "1", nil},
		"shared drift": {&sharedStore{}, "2", guard.ErrDrift},
		"store down":   {&sharedStore{damage: func(b []byte) ([]byte, error) { return b, errors.New("down") }}, "1", guard.ErrUnavailable},
		"cut value":    {&sharedStore{damage: func(b []byte) ([]byte, error) { return b[:9], nil }}, "1", guard.ErrUnavailable},
		"empty value":  {&sharedStore{damage: func([]byte) ([]byte, error) { return []byte("{}"), nil }}, "1", guard.ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			config := asking()
			config.Store = test.store
			answer := approve(newRig(t, config).hold(t, refund("1")))
			if shared, ok := test.store.(*sharedStore); ok {
				shared.values.Range(func(key, value any) bool {
					return assert.NotContains(t, fmt.Sprintf("%s %s", key, value), answer.Nonce)
				})
			}
			// Even a policy that now lets everything through leaves the approval checked.
			r := newRig(t, guard.Config{Store: test.store})
			_, err := r.Resume(t.Context(), r.tool, refund(test.presented), answer)
			require.ErrorIs(t, err, test.want)
			assert.Equal(t, test.want == nil, len(r.ran) == 1)
		})
	}
}

func TestPendingApprovalsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, always(guard.Verdict{Decision: guard.Ask, Summary: strings.Repeat("long ", 1<<20)}))
		for range 12 {
			r.hold(t, refund("1"))
		}
		_, err := r.Do(t.Context(), r.tool, refund("1"))
		require.ErrorIs(t, err, guard.ErrUnavailable)
		time.Sleep(301 * time.Second)
		r.hold(t, refund("1"))
	})
}

func TestNotices(t *testing.T) {
	r := newRig(t, asking())
	_, err := r.Resume(t.Context(), r.tool, refund("1"), approve(r.hold(t, refund("1"))))
	require.NoError(t, err)
	approved := func(status string) guard.Notice {
		return guard.Notice{Tool: "refund", CallID: "call_1", Decision: guard.Approve, Status: status, Approver: "approver"}
	}
	assert.Equal(t, []guard.Notice{
		{Tool: "refund", CallID: "call_1", Decision: guard.Ask, Status: "pending"}, approved(""), approved("started"), approved("ok"),
	}, r.notices)
}
