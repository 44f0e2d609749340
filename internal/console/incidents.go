package console

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

type incident = review.Incident

// IncidentCSV has the columns of an incident in CSV.
var IncidentCSV = []display.Column[incident]{
	column("type", func(i *incident) string { return i.Type }),
	column("occurred_at", func(i *incident) string { return csvTime(i.At) }),
	column("thread_id", func(i *incident) string { return i.Thread }),
	column("trace_id", func(i *incident) string { return i.Trace }),
	column("tool_name", func(i *incident) string { return i.Tool }),
	column("sentence", func(i *incident) string { return i.Sentence }),
	column("record_id", func(i *incident) string { return i.ID.String() }),
	column("record_ids", func(i *incident) string { return joinIDs(i.Records) }),
}

// Incidents shows a list of incidents by type, gravest first.
func Incidents(s *display.Screen, list *review.IncidentList) {
	if len(list.Incidents) == 0 {
		s.Say(display.Plain, "No incidents.")
	}
	byType, totals, types := map[string][]incident{}, map[string]int64{}, review.IncidentTypes()
	for _, i := range list.Incidents {
		if byType[i.Type] = append(byType[i.Type], i); !slices.Contains(types, i.Type) {
			types = append(types, i.Type)
		}
	}
	for _, t := range list.Totals {
		totals[t.Type] = t.Count
	}
	for _, name := range types {
		listed := int64(len(byType[name]))
		if listed == 0 && totals[name] == 0 {
			continue
		}
		s.Gap()
		switch {
		case totals[name] > listed:
			s.Say(display.Strong, "%s: %s, of which %d here (see --type %[1]s)", name, display.Count(totals[name]), listed)
		case totals[name] == 0:
			s.Say(display.Strong, "%s: %d here", name, listed)
		default:
			s.Say(display.Strong, "%s: %d", name, listed)
		}
		for _, i := range byType[name] {
			where := fmt.Sprintf("record %s in %s", i.ID, cmp.Or(i.Thread, i.Trace, "no thread"))
			s.Fields(field("  "+display.Time(i.At), i.Sentence), display.Field{Text: where, Tone: display.Quiet})
		}
	}
}

// incidentFields shows the incidents of one thread or call.
func incidentFields(s *display.Screen, incidents []incident) {
	if len(incidents) == 0 {
		return
	}
	s.Say(display.Strong, "Incidents")
	fields := make([]display.Field, len(incidents))
	for n, i := range incidents {
		fields[n] = display.Field{Name: "  " + i.Type, Text: i.Sentence, Tone: display.Bad}
	}
	s.Fields(fields...)
}
