package review

import (
	"context"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/ledger"
)

// An Incident is something in the records that a reviewer should look at.
type Incident struct {
	ledger.Incident
	// Sentence says what happened. It quotes the tool's name and holds no content.
	Sentence string `json:"sentence"`
}

// An IncidentFilter chooses incidents.
type IncidentFilter struct {
	// Type is one of [IncidentTypes], or several with commas between.
	Type   string `json:"type,omitempty" jsonschema:"a type of incident, or several with commas between"`
	Thread string `json:"thread,omitempty"`
	Dates
	// RecordedSince is by the collector's clock, so it also finds what arrived late or was backdated.
	RecordedSince string `json:"recorded_since,omitempty" jsonschema:"only incidents with a record that was stored since this time, whatever time its sender gave it"`
}

// An IncidentList is a page of incidents, newest first.
type IncidentList struct {
	Incidents []Incident `json:"incidents"`
	Next      string     `json:"next,omitzero"`
	// Totals count all that match, by type, gravest first. Only the first page has them. Since
	// counting folds every call, they are left out of a longer list that has neither a start nor a thread.
	Totals []IncidentTotal `json:"totals,omitempty"`
}

// An IncidentTotal is the number of incidents of one type.
type IncidentTotal struct {
	Type  string `json:"type"`
	Count int64  `json:"count"`
}

// Incidents lists the incidents that match f.
func (d *Desk) Incidents(ctx context.Context, f IncidentFilter, page Page) (*IncidentList, error) {
	id, lastType, _ := strings.Cut(page.Cursor, ".")
	l, err := d.listing(Page{page.Limit, id})
	if err != nil {
		return nil, err
	}
	filter, err := f.parse()
	if err != nil {
		return nil, err
	}
	if filter.After.Type, err = parseWord("cursor", lastType, IncidentTypes()); err != nil {
		return nil, page.badCursor()
	}
	filter.After.ID = l.Before

	var (
		found  []ledger.Incident
		counts map[string]int64
	)
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) (err error) {
		if page.Cursor == "" && (f.Thread != "" || !filter.Period.Since.IsZero() || !filter.RecordedSince.IsZero()) {
			found, counts, err = snap.CountIncidents(ctx, filter, l.Limit)
		} else {
			found, err = snap.Incidents(ctx, filter, l.Limit)
		}
		return err
	})
	list := new(IncidentList)
	found, list.Next = cut(found, l, func(i ledger.Incident) string { return i.ID.String() + "." + i.Type })
	if counts == nil && page.Cursor == "" && list.Next == "" {
		counts = counter{}
		for _, i := range found {
			counts[i.Type]++
		}
	}
	list.Incidents, list.Totals = describe(found), totals(counts)
	return list, err
}

func (f *IncidentFilter) parse() (*ledger.IncidentFilter, error) {
	if err := checkText(f.Thread, f.Type, f.RecordedSince); err != nil {
		return nil, err
	}
	period, err := f.Period(time.Now())
	if err != nil {
		return nil, err
	}
	parsed := &ledger.IncidentFilter{Period: period}
	if parsed.RecordedSince, _, err = parseTime("recorded since", f.RecordedSince, time.Now()); err != nil {
		return nil, err
	}
	if f.Thread != "" {
		parsed.Scope = &f.Thread
	}
	for typed := range strings.SplitSeq(f.Type, ",") {
		word, err := parseWord("type", typed, IncidentTypes())
		if err != nil {
			return nil, err
		}
		if word != "" {
			parsed.Types = append(parsed.Types, word)
		}
	}
	return parsed, nil
}

func totals(counts map[string]int64) (totals []IncidentTotal) {
	for _, name := range IncidentTypes() {
		if counts[name] > 0 {
			totals = append(totals, IncidentTotal{name, counts[name]})
		}
	}
	return totals
}
