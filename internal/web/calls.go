package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/toolledger/toolledger/internal/review"
)

func (s *site) calls(ctx context.Context, f *frame) (_ *review.CallList, err error) {
	q := f.Query
	if f.Subject, err = s.subjects.lift(q.Get("subject")); err != nil {
		return nil, err
	}
	filter := review.Filter{
		Thread: q.Get("thread"), Run: q.Get("run"), Case: q.Get("case"), Trace: q.Get("trace"),
		Tool: q.Get("tool"), Agent: q.Get("agent"), User: q.Get("user"), Approver: q.Get("approver"),
		Decision: q.Get("decision"), Status: q.Get("status"), Subject: f.Subject, Dates: q.period(),
	}
	switch human := q.Get("human"); human {
	case "":
	case "true", "false":
		filter.Human = new(human == "true")
	default:
		return nil, &problem{http.StatusBadRequest, "The filter human takes true or false."}
	}
	return s.desk.Calls(ctx, filter, q.page())
}

// filterCalls turns the posted form into an address that has no empty fields and names no person.
func (s *site) filterCalls(w http.ResponseWriter, r *http.Request) {
	q := query(r.PostForm)
	seeOther(w, r, q.With("calls", "subject", s.subjects.cover(q.Get("subject"))))
}

// find leads to whatever the text in the search box names.
func (s *site) find(w http.ResponseWriter, r *http.Request) {
	to, err := s.locate(r.Context(), query(r.PostForm).Get("q"))
	if err != nil {
		s.fail(w, r, err)
		return
	}
	seeOther(w, r, to)
}

// locate puts text in the link that it returns only if the ledger holds that text as an id.
func (s *site) locate(ctx context.Context, text string) (string, error) {
	if text == "" {
		return "calls", nil
	}
	one := review.Page{Limit: 1}
	calls := func(f review.Filter) func() (bool, error) {
		return func() (bool, error) {
			list, err := s.desk.Calls(ctx, f, one)
			return err == nil && len(list.Calls) > 0, err
		}
	}
	for _, place := range []struct {
		link  string
		holds func() (bool, error)
	}{
		{link("record", "id", text), func() (bool, error) { _, err := s.desk.Record(ctx, text); return err == nil, err }},
		{link("thread", "id", text), calls(review.Filter{Thread: text})},
		{link("calls", "trace", text), calls(review.Filter{Trace: text})},
		{link("finding", "id", text), func() (bool, error) { _, err := s.desk.Trace(ctx, text, one); return err == nil, err }},
		{link("calls", "case", text), calls(review.Filter{Case: text})},
		{link("calls", "run", text), calls(review.Filter{Run: text})},
		{link("calls", "subject", s.subjects.cover(text)), calls(review.Filter{Subject: text})},
	} {
		found, err := place.holds()
		if found || err != nil && !errors.Is(err, review.ErrInvalid) && !errors.Is(err, review.ErrNotFound) {
			return place.link, err
		}
	}
	person := "To search for a person, start the server with --key."
	if len(s.desk.AuditKeys) > 0 {
		person = "No call holds it as a person's pseudonym either."
	}
	return "", &problem{http.StatusNotFound, "No record, thread, trace, finding, case or run has exactly that id. " + person +
		" For a tool, an agent or an approver, use the filters under Calls."}
}
