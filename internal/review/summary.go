package review

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

const topCount = 10

// A Summary totals the calls of a period.
type Summary struct {
	Period Period `json:"period"`
	Calls  int64  `json:"calls"`
	// Human counts the calls on which a person decided, Errors those that failed or
	// timed out, and Mismatches those whose arguments differ from their approval.
	Human      int64 `json:"human"`
	Errors     int64 `json:"errors"`
	Mismatches int64 `json:"mismatches"`

	Decisions []Count `json:"decisions"`
	Statuses  []Count `json:"statuses"`
	Tools     Ranking `json:"tools"`
	Approvers Ranking `json:"approvers"`

	TokensIn  int64   `json:"tokens_in"`
	TokensOut int64   `json:"tokens_out"`
	Cost      float64 `json:"cost"`

	Activity Activity `json:"activity"`
}

// Summary totals the calls that started in a period. Its time grows with their number.
func (d *Desk) Summary(ctx context.Context, dates Dates) (*Summary, error) {
	now := time.Now()
	period, err := dates.Period(now)
	if err != nil {
		return nil, err
	}
	s := &Summary{Period: period}
	decisions, statuses, tools, approvers := counter{}, counter{}, counter{}, counter{}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		first, last, err := snap.Extent(ctx, period)
		if err != nil {
			return err
		}
		s.Activity = newActivity(period, first, last, now)
		return snap.Tally(ctx, &ledger.CallFilter{Period: period}, s.Activity.width(), func(t *ledger.Tally) {
			s.add(t)
			decisions[string(t.Decision)] += t.Calls
			statuses[string(t.Status)] += t.Calls
			tools[t.Tool] += t.Calls
			if t.Approver != "" {
				approvers[t.Approver] += t.Calls
			}
		})
	})
	s.Decisions, s.Statuses, s.Tools, s.Approvers = decisions.sorted(), statuses.sorted(), tools.rank(topCount), approvers.rank(topCount)
	// Sums of binary fractions depend on their order, in digits that no price has.
	s.Cost = math.Round(s.Cost*1e9) / 1e9
	return s, err
}

func (s *Summary) add(t *ledger.Tally) {
	s.Calls += t.Calls
	s.TokensIn, s.TokensOut = min(s.TokensIn+t.TokensIn, ledger.MaxTotal), min(s.TokensOut+t.TokensOut, ledger.MaxTotal)
	s.Cost += t.Cost
	bucket := s.Activity.bucket(t.Bucket)
	bucket.Calls += t.Calls
	if t.Human {
		s.Human += t.Calls
	}
	if t.Mismatch {
		s.Mismatches += t.Calls
	}
	if slices.Contains(failures, t.Status) {
		s.Errors += t.Calls
		bucket.Errors += t.Calls
	}
	if t.Decision == record.Deny || t.Decision == record.Reject {
		bucket.Refused += t.Calls
	}
}

var failures = []record.Status{record.StatusError, record.StatusTimedOut, record.StatusTransportError, record.StatusExecutorError}
