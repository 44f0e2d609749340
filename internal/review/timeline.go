package review

import (
	"context"
	"errors"
)

// A Check says whether what is shown was checked against a signature.
type Check string

// Failed covers what could have been changed as well as what was.
const (
	Unchecked Check = "unchecked"
	Checked   Check = "checked"
	Failed    Check = "failed"
)

// A Timeline is a page of one thread's calls, in execution order.
type Timeline struct {
	// Thread is empty, and Trace set, for calls that belong to no thread.
	Thread string `json:"thread_id,omitzero"`
	Trace  string `json:"trace_id,omitzero"`
	// Total counts the calls on all pages.
	Total int    `json:"total"`
	Steps []Step `json:"calls"`
	Next  string `json:"next,omitzero"`
	// Incidents are those of the whole thread, up to [MaxLimit].
	Incidents []Incident `json:"incidents"`
	// Check is for the whole thread. Verification is nil if that is Unchecked.
	Check        Check         `json:"check"`
	Verification *Verification `json:"verification,omitzero"`
}

// A Step is a call in its timeline. Its Summary and Shown are what was approved,
// its Arguments what ran, and its Binding how the two compare.
type Step struct {
	Call
	Check Check `json:"check"`
	// Incidents are the types of those in which the call has a part.
	Incidents []string `json:"incidents,omitempty"`
}

// Timeline returns the calls of a thread or, given a trace id, those of that trace
// that have no thread. With [Desk.PublicKeys] it checks their records.
func (d *Desk) Timeline(ctx context.Context, thread string, page Page) (*Timeline, error) {
	return nil, errors.ErrUnsupported
}
