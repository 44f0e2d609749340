// Package console lays out the reviewer's answers for a terminal and for CSV.
package console

import (
	"fmt"
	"strings"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
)

// The widths to which columns may be cut. What is left of a record id still finds its record.
const (
	minName = 11
	minText = 24
	minID   = review.MinIDPrefix + 1
)

func plain[T ~string](text T) display.Cell { return display.Cell{Text: string(text)} }

func field[T ~string](name string, text T) display.Field {
	return display.Field{Name: name, Cell: plain(text)}
}

// optional prints what v points to, if anything.
func optional[T any](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

// unlessZero prints v, unless it is the zero value.
func unlessZero[T comparable](v T) string {
	var zero T
	if v == zero {
		return ""
	}
	return fmt.Sprint(v)
}

func joinIDs(ids []uuid.UUID) string { return strings.Trim(fmt.Sprint(ids), "[]") }

// threadCell gives the trace in place of a missing thread, as a timeline takes either.
func threadCell(thread, trace string) display.Cell {
	if thread == "" {
		return display.Cell{Text: trace, Tone: display.Quiet}
	}
	return plain(thread)
}

var (
	decisionTones = map[record.Decision]display.Tone{
		record.Approve: display.Good, record.Edit: display.Good, record.Deny: display.Caution, record.Reject: display.Caution,
		record.Respond: display.Caution, record.Unreported: display.Quiet,
	}
	statusTones = map[record.Status]display.Tone{
		record.StatusError: display.Bad, record.StatusTimedOut: display.Bad, record.StatusTransportError: display.Bad,
		record.StatusExecutorError: display.Bad, record.StatusArgsMismatch: display.Bad,
		record.StatusUnfinished: display.Caution, record.StatusUnknown: display.Caution,
	}
)

func decisionCell(d record.Decision) display.Cell {
	return display.Cell{Text: string(d), Tone: decisionTones[d]}
}

func statusCell(s record.Status) display.Cell {
	return display.Cell{Text: string(s), Tone: statusTones[s]}
}

// embedded turns columns of calls into columns of rows that each hold one.
func embedded[T any](call func(*T) *review.Call, columns ...callColumn) []display.Column[T] {
	lifted := make([]display.Column[T], len(columns))
	for i, c := range columns {
		lifted[i] = display.Column[T]{
			Title: c.Title, Right: c.Right, Min: c.Min, Spare: c.Spare, Cell: func(row *T) display.Cell { return c.Cell(call(row)) },
		}
	}
	return lifted
}

// column is a plain column that is never cut.
func column[T any](title string, text func(*T) string) display.Column[T] {
	return display.Column[T]{Title: title, Cell: func(row *T) display.Cell { return plain(text(row)) }}
}

func periodText(p review.Period) string {
	switch since, until := display.Time(p.Since), display.Time(p.Until); {
	case since == "" && until == "":
		return "all time"
	case until == "":
		return "since " + since + " UTC"
	case since == "":
		return "before " + until + " UTC"
	default:
		return since + " to " + until + " UTC"
	}
}

func utc(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return display.Time(t) + " UTC"
}
