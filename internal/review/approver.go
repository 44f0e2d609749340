package review

import (
	"context"
	"time"

	"github.com/toolledger/toolledger/internal/ledger"
)

// An Approver is what one person decided in a period.
type Approver struct {
	ID     string `json:"approver"`
	Period Period `json:"period"`
	Calls  int64  `json:"calls"`
	// First and Last are the times of their first and last decision.
	First     time.Time `json:"first_seen,omitzero"`
	Last      time.Time `json:"last_seen,omitzero"`
	Decisions []Count   `json:"decisions"`
	// Tools are the commonest [DefaultLimit] of DistinctTools.
	Tools         []ToolDecisions `json:"tools"`
	DistinctTools int             `json:"distinct_tools"`
}

// ToolDecisions are one approver's decisions on one tool.
type ToolDecisions struct {
	Count
	Decisions []Count `json:"decisions"`
}

// Approver totals the calls on which a person decided.
func (d *Desk) Approver(ctx context.Context, id string, dates Dates) (*Approver, error) {
	if err := checkID("approver", id); err != nil {
		return nil, err
	}
	period, err := dates.Period(time.Now())
	if err != nil {
		return nil, err
	}
	a := &Approver{ID: id, Period: period, Tools: []ToolDecisions{}}
	decisions, tools, byTool := counter{}, counter{}, map[string]counter{}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		return snap.Tally(ctx, &ledger.CallFilter{Approver: id, Period: period}, week, func(t *ledger.Tally) {
			a.Calls += t.Calls
			a.see(t.FirstDecided)
			a.see(t.LastDecided)
			if byTool[t.Tool] == nil {
				byTool[t.Tool] = counter{}
			}
			decisions[string(t.Decision)] += t.Calls
			tools[t.Tool] += t.Calls
			byTool[t.Tool][string(t.Decision)] += t.Calls
		})
	})
	if err == nil && a.Calls == 0 && period == (Period{}) {
		return nil, notFound("no call names %q as its approver: a summary lists the commonest", id)
	}
	ranking := tools.rank(DefaultLimit)
	a.Decisions, a.DistinctTools = decisions.sorted(), ranking.Distinct
	for _, tool := range ranking.Top {
		a.Tools = append(a.Tools, ToolDecisions{tool, byTool[tool.Name].sorted()})
	}
	return a, err
}

func (a *Approver) see(t time.Time) {
	if a.First.IsZero() || !t.IsZero() && t.Before(a.First) {
		a.First = t
	}
	if t.After(a.Last) {
		a.Last = t
	}
}
