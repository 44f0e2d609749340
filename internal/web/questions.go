package web

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/toolledger/toolledger/internal/review"
)

// latest is how many calls and incidents the overview lists.
const latest = 6

type overview struct {
	*review.Summary
	Incidents *review.IncidentList
	Latest    *review.CallList
}

func (s *site) overview(ctx context.Context, f *frame) (*overview, error) {
	if err := s.defaultPeriod(ctx, f.Query); err != nil {
		return nil, err
	}
	o, dates, few := new(overview), f.Query.period(), review.Page{Limit: latest}
	var (
		asking sync.WaitGroup
		errs   [3]error
	)
	asking.Go(func() { o.Summary, errs[0] = s.desk.Summary(ctx, dates) })
	asking.Go(func() { o.Incidents, errs[1] = s.desk.Incidents(ctx, review.IncidentFilter{Dates: dates}, few) })
	asking.Go(func() { o.Latest, errs[2] = s.desk.Calls(ctx, review.Filter{Dates: dates}, few) })
	asking.Wait()
	return o, cmp.Or(errs[:]...)
}

// defaultPeriod gives a query that names no period the last 24 hours or, if the
// ledger has been quiet for longer, the day of its newest call.
func (s *site) defaultPeriod(ctx context.Context, q query) error {
	values := url.Values(q)
	if values.Has("since") || values.Has("until") {
		return nil
	}
	newest, err := s.desk.Calls(ctx, review.Filter{Dates: review.Dates{Until: "now"}}, review.Page{Limit: 1})
	if err != nil {
		return err
	}
	values.Set("since", "24h")
	if len(newest.Calls) > 0 && !newest.Calls[0].Started.IsZero() && time.Since(newest.Calls[0].Started) > 24*time.Hour {
		day := newest.Calls[0].Started.UTC().Format(time.DateOnly)
		values.Set("since", day)
		values.Set("until", day)
	}
	return nil
}

func (s *site) summary(ctx context.Context, f *frame) (*review.Summary, error) {
	if err := s.defaultPeriod(ctx, f.Query); err != nil {
		return nil, err
	}
	return s.desk.Summary(ctx, f.Query.period())
}

func (s *site) incidents(ctx context.Context, f *frame) (*review.IncidentList, error) {
	q := f.Query
	if err := s.defaultPeriod(ctx, q); err != nil {
		return nil, err
	}
	return s.desk.Incidents(ctx, review.IncidentFilter{Type: q.Get("type"), Thread: q.Get("thread"), Dates: q.period()}, q.page())
}

func (s *site) thread(ctx context.Context, f *frame) (*review.Timeline, error) {
	id := f.Query.Get("id")
	timeline, err := s.desk.Timeline(ctx, id, f.Query.page())
	if err == nil && timeline.Check == review.Failed {
		s.checker.noteFailure(link("thread", "id", id))
	}
	return timeline, err
}

// approver and finding have no answer, only their form, until they are given an id.
func (s *site) approver(ctx context.Context, f *frame) (*review.Approver, error) {
	if !f.Query.Any("id") {
		return nil, nil
	}
	return s.desk.Approver(ctx, f.Query.Get("id"), f.Query.period())
}

func (s *site) finding(ctx context.Context, f *frame) (*review.Trail, error) {
	if !f.Query.Any("id") {
		return nil, nil
	}
	return s.desk.Trace(ctx, f.Query.Get("id"), f.Query.page())
}

type recordPage struct {
	Stored    *review.Record
	TraceLink string
}

func (s *site) record(ctx context.Context, f *frame) (*recordPage, error) {
	r, err := s.desk.Record(ctx, f.Query.Get("id"))
	if err != nil {
		return nil, err
	}
	if r.Check == review.Failed {
		s.checker.noteFailure(link("record", "id", r.ID.String()))
	}
	return &recordPage{r, s.traceURL.fill(r.Record.Trace, r.Record.Span)}, nil
}

// receipt is written whole before it is sent, so that a failure cannot leave a file that looks like proof.
func (s *site) receipt(w http.ResponseWriter, r *http.Request) {
	id, err := uuid.Parse(query(r.URL.Query()).Get("id"))
	if err != nil {
		s.fail(w, r, &problem{http.StatusBadRequest, "That is not a record's id. Open the record, and download its receipt from there."})
		return
	}
	var receipt bytes.Buffer
	if err := s.desk.Receipt(r.Context(), &receipt, id.String()); err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", `attachment; filename="receipt-`+id.String()+`.jsonl"`)
	_, _ = receipt.WriteTo(w)
}
