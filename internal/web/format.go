package web

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
)

// formats are the functions of the templates. None returns HTML, so all that they give is escaped.
var formats = template.FuncMap{
	"line":     display.Line,
	"time":     display.Time,
	"duration": display.Duration,
	"count":    display.Count[int64],
	"counted":  display.Counted[int64],
	"int64":    func(n int) int64 { return int64(n) },
	"millis":   func(ns int64) *float64 { return new(float64(ns) / float64(time.Millisecond)) },
	"cost":     func(c float64) string { return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.6f", c), "0"), ".") },
	"share":    share,
	"words":    func(name string) string { return strings.ReplaceAll(display.Line(name), "_", " ") },
	"sentence": sentence,
	"preview":  preview,
	"tone":     func(name string) string { return tones[name] },
	"ran":      ran,
	"list":     list,
	"compare":  compare,
	"chart":    newChart,

	"noID":     uuid.Nil,
	"link":     link,
	"stepLink": stepLink,
	"fact":     func(name, value string) fact { return fact{Name: name, Value: value} },
	"linked":   func(name, value, page, key string) fact { return fact{name, value, link(page, key, value)} },
	"facet": func(q query, key string, counts []review.Count, total int64) facet {
		return facet{q, key, counts, total}
	},
	"totals": func(q query, list *review.IncidentList) totals { return totals{q, list} },
	"field":  newField,

	"maxLimit":   func() int { return review.MaxLimit },
	"scriptHash": func() string { return scriptHash },
}

// tones colours only the decisions, statuses and incidents that deserve a second look.
var tones = map[string]string{
	"approve": "person", "edit": "person", "respond": "person",
	"deny": "warn", "reject": "warn", "pending": "warn", "not_executed": "warn", "unfinished": "warn", "tool_error": "warn", "step_gap": "warn",
	"error": "bad", "timed_out": "bad", "transport_error": "bad", "executor_error": "bad", "args_mismatch": "bad",
	"unreported": "quiet", "unknown": "quiet",
}

// ran reports whether a status says that the tool was run. Of the others a page says only what was asked for.
func ran(s record.Status) bool { return s == record.StatusOK || s == record.StatusError }

// A fact is a row of a description list. It is left out if it has no Value.
type fact struct{ Name, Value, Link string }

// A facet is the counts of one filter's values.
type facet struct {
	Query  query
	Key    string
	Counts []review.Count
	Total  int64
}

// totals are the counts of a list's incidents, which link to those of one type.
type totals struct {
	Query query
	List  *review.IncidentList
}

// A field is a form's input, or its menu if it has Choices.
type field struct {
	Name, Label, Value string
	Choices            []string
}

func newField(q query, name, label string) field {
	f := field{Name: name, Label: label, Value: q.Typed(name)}
	switch name {
	case "decision":
		f.Choices = names(review.Decisions)
	case "status":
		f.Choices = names(review.Statuses)
	case "type":
		f.Choices = names(review.IncidentTypes())
	}
	// The menu must not say "any" while an address filters by something that it does not offer.
	if f.Choices != nil && f.Value != "" && !slices.Contains(f.Choices, f.Value) {
		f.Choices = append(f.Choices, f.Value)
	}
	return f
}

func names[T ~string](values []T) (names []string) {
	for _, v := range values {
		names = append(names, string(v))
	}
	return names
}

// stepLink links to a call in its timeline.
func stepLink(c review.Call) string {
	cursor := review.CursorAt(c.Position, review.DefaultLimit)
	return fmt.Sprint(link("thread", "id", cmp.Or(c.Thread, c.Trace), "cursor", cursor), "#call-", c.Position)
}

// sentence gives an error's text a capital and a full stop.
func sentence(text string) string {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(display.Line(text), ".") + "."
}

// preview returns more of text than a table's cell can show, and no more than that.
func preview(text string) string { return display.Line(fmt.Sprintf("%.160s", text)) }
