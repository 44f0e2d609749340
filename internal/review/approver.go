package review

import (
	"context"
	"errors"
	"time"
)

// An Approver is what one person decided in a period.
type Approver struct {
	ID     string `json:"approver"`
	Period Period `json:"period"`
	Calls  int64  `json:"calls"`
	// First and Last are the start times of their first and last call.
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
	return nil, errors.ErrUnsupported
}
