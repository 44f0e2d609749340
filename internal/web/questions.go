package web

import (
	"bytes"
	"context"
	"net/http"
	"uuid"

	"github.com/toolledger/toolledger/internal/review"
)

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
