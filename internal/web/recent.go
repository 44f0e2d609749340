package web

import (
	"cmp"
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/toolledger/toolledger/internal/review"
)

// dayPatience is how long a page that was given no period may work on a whole day.
const dayPatience = 8 * time.Second

// recent serves a question about a period, whose cost grows with that period.
func recent[T any](s *site, ask func(context.Context, query) (T, error)) func(context.Context, *frame) (T, error) {
	return func(ctx context.Context, f *frame) (none T, _ error) {
		if values := url.Values(f.Query); values.Has("since") || values.Has("until") {
			return ask(ctx, f.Query)
		}
		list, err := s.desk.Calls(ctx, review.Filter{Until: "now"}, review.Page{Limit: 1})
		if err != nil {
			return none, err
		}
		var newest time.Time
		if len(list.Calls) > 0 {
			newest = list.Calls[0].Started.UTC()
		}
		return lastDay(ctx, f, newest, dayPatience, ask)
	}
}

// lastDay asks about the last 24 hours or, if the ledger has been quiet for longer, the day of its newest call.
// If that is too much to answer soon, it asks about the last hour of it. The page's form shows which.
func lastDay[T any](ctx context.Context, f *frame, newest time.Time, patience time.Duration, ask func(context.Context, query) (T, error)) (T, error) {
	newest = cmp.Or(newest, time.Now())
	if date := newest.Format(time.DateOnly); time.Since(newest) > 24*time.Hour {
		f.Query = f.Query.And("since", date, "until", date)
	} else {
		f.Query = f.Query.And("since", "24h")
	}
	soon, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if answer, err := ask(soon, f.Query); err == nil || soon.Err() == nil {
		return answer, err
	}
	f.Query, f.Narrowed = f.Query.And("since", newest.Add(-time.Hour).Format(time.RFC3339)), true
	return ask(ctx, f.Query)
}

type overview struct {
	*review.Summary
	Incidents *review.IncidentList
	Latest    *review.CallList
}

func (s *site) overview(ctx context.Context, q query) (*overview, error) {
	var (
		o      overview
		few    = review.Page{Limit: 6}
		asking sync.WaitGroup
		errs   [3]error
	)
	asking.Go(func() { o.Summary, errs[0] = s.summary(ctx, q) })
	asking.Go(func() { o.Incidents, errs[1] = s.desk.Incidents(ctx, review.IncidentFilter{Dates: q.period()}, few) })
	asking.Go(func() { o.Latest, errs[2] = s.desk.Calls(ctx, review.Filter{Dates: q.period()}, few) })
	asking.Wait()
	return &o, cmp.Or(errs[:]...)
}

func (s *site) summary(ctx context.Context, q query) (*review.Summary, error) {
	return s.desk.Summary(ctx, q.period())
}

func (s *site) incidents(ctx context.Context, q query) (*review.IncidentList, error) {
	return s.desk.Incidents(ctx, review.IncidentFilter{Type: q.Get("type"), Thread: q.Get("thread"), Dates: q.period()}, q.page())
}
