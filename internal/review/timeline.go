package review

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"uuid"

	"github.com/toolledger/toolledger/internal/ledger"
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
	// Check is for the whole thread. Verification is nil without a public key.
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
	if err := checkID("thread", thread); err != nil {
		return nil, err
	}
	limit, err := page.limit()
	if err != nil {
		return nil, err
	}
	offset, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(page.Cursor), "0"), 10, 31)
	if err != nil {
		return nil, page.badCursor()
	}
	t := &Timeline{Thread: thread, Steps: []Step{}, Check: Unchecked}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		found, err := snap.ScopeCalls(ctx, thread, int(offset), limit, !d.NoContent)
		if err != nil {
			return err
		}
		t.fill(found)
		if found.More {
			t.Next = strconv.Itoa(int(offset) + limit)
		}
		if len(d.PublicKeys) == 0 {
			return nil
		}
		return d.checkTimeline(ctx, snap, thread, t)
	})
	switch {
	case err != nil || len(t.Steps) > 0 || t.Check == Failed:
		return t, err
	case offset > 0:
		return nil, page.badCursor()
	}
	return nil, notFound("there are no calls in the thread %q: a list of calls shows the threads' ids, in which personal data is a pseudonym", thread)
}

// CursorAt returns the cursor of the timeline's page that holds a position, with pages of the given size.
func CursorAt(position int64, limit int) string {
	if offset := (position - 1) / int64(limit) * int64(limit); offset > 0 {
		return strconv.FormatInt(offset, 10)
	}
	return ""
}

func (t *Timeline) fill(found *ledger.Sequence) {
	calls, incidents := found.Calls, found.Incidents
	types := map[uuid.UUID][]string{}
	for _, i := range incidents {
		types[i.ID] = append(types[i.ID], i.Type)
	}
	for _, c := range calls {
		t.Steps = append(t.Steps, Step{c, Unchecked, types[c.ID]})
	}
	t.Total, t.Incidents = found.Total, describe(incidents[:min(len(incidents), MaxLimit)])
	if len(calls) > 0 && calls[0].Thread == "" {
		t.Thread, t.Trace = "", t.Thread
	}
}
