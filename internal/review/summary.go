package review

import (
	"context"
	"errors"
	"time"
)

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

// A Count is the number of calls with one value. Lists of them are largest first.
type Count struct {
	Name  string `json:"name"`
	Calls int64  `json:"calls"`
}

// A Ranking gives the number of distinct values and the commonest of them.
type Ranking struct {
	Distinct int     `json:"distinct"`
	Top      []Count `json:"top"`
}

// Activity spreads calls over at most 100 consecutive buckets of one width, oldest first.
type Activity struct {
	BucketSeconds int64    `json:"bucket_seconds"`
	Buckets       []Bucket `json:"buckets"`
}

// A Bucket counts the calls that started in it, and among them those that
// failed, and those that a policy denied or a person rejected.
type Bucket struct {
	Start   time.Time `json:"start"`
	Calls   int64     `json:"calls"`
	Errors  int64     `json:"errors"`
	Refused int64     `json:"refused"`
}

// Summary totals the calls that started in a period. Its time grows with their number.
func (d *Desk) Summary(ctx context.Context, dates Dates) (*Summary, error) {
	return nil, errors.ErrUnsupported
}
