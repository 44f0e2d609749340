package review

import (
	"context"
	"errors"
)

// A Trail leads from an agent's finding back through its evidence.
type Trail struct {
	Finding string `json:"finding"`
	// Calls are a page, newest first, of the calls that support the finding and of
	// those that came before them in their threads.
	Calls []Evidence `json:"calls"`
	Next  string     `json:"next,omitzero"`
}

// Evidence is a call on a trail. Unless it Supports the finding, it led up to one that does.
type Evidence struct {
	Call
	Supports bool `json:"supports"`
}

// Trace returns the trail of the finding with the given id.
func (d *Desk) Trace(ctx context.Context, finding string, page Page) (*Trail, error) {
	return nil, errors.ErrUnsupported
}
