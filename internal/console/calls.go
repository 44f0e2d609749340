package console

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/review"
)

type (
	call       = review.Call
	callColumn = display.Column[call]
)

var (
	startedColumn  = callColumn{Title: "STARTED (UTC)", Spare: 3, Cell: func(c *call) display.Cell { return plain(display.Time(c.Started)) }}
	threadColumn   = callColumn{Title: "THREAD", Min: minName, Cell: func(c *call) display.Cell { return threadCell(c.Thread, c.Trace) }}
	toolColumn     = callColumn{Title: "TOOL", Min: minName, Cell: func(c *call) display.Cell { return plain(c.Tool) }}
	decisionColumn = callColumn{Title: "DECISION", Cell: func(c *call) display.Cell { return decisionCell(c.Decision) }}
	approverColumn = callColumn{Title: "APPROVER", Min: minName, Spare: 1, Cell: func(c *call) display.Cell { return plain(c.Approver) }}
	statusColumn   = callColumn{Title: "STATUS", Cell: func(c *call) display.Cell { return statusCell(c.Status) }}
	recordColumn   = callColumn{Title: "RECORD", Min: minID, Spare: 4, Cell: func(c *call) display.Cell { return plain(c.ID.String()) }}
)

// mismatchColumn keeps a call that ran with other arguments from reading as approved and ok. It is nearly always empty.
var mismatchColumn = callColumn{Title: "ARGS", Cell: func(c *call) display.Cell {
	if c.Binding != ledger.Differs {
		return display.Cell{}
	}
	return display.Cell{Text: "DIFFER", Tone: display.Bad}
}}

// Calls shows a list of calls.
func Calls(s *display.Screen, list *review.CallList) {
	if len(list.Calls) == 0 {
		s.Say(display.Plain, "No calls match.")
	}
	display.Table(s, []callColumn{startedColumn, threadColumn, toolColumn, decisionColumn, approverColumn, statusColumn, mismatchColumn, recordColumn}, list.Calls)
}

// CallCSV has the columns of a call in CSV, which are named as in JSON.
var CallCSV = []callColumn{
	column("started_at", func(c *call) string { return csvTime(c.Started) }),
	column("thread_id", func(c *call) string { return c.Thread }),
	column("position", func(c *call) string { return fmt.Sprint(c.Position) }),
	column("step", func(c *call) string { return optional(c.Step) }),
	column("tool_name", func(c *call) string { return c.Tool }),
	column("tool_call_id", func(c *call) string { return c.CallID }),
	column("decision", func(c *call) string { return string(c.Decision) }),
	column("decision_source", func(c *call) string { return string(c.DecisionSource) }),
	column("approver", func(c *call) string { return c.Approver }),
	column("human_involved", func(c *call) string { return fmt.Sprint(c.Human) }),
	column("binding", func(c *call) string { return string(c.Binding) }),
	column("status", func(c *call) string { return string(c.Status) }),
	column("duration_ms", func(c *call) string { return decimal(c.DurationMS) }),
	column("user_id", func(c *call) string { return c.User }),
	column("agent", func(c *call) string { return c.Agent }),
	column("source", func(c *call) string { return string(c.Source) }),
	column("run_id", func(c *call) string { return c.Run }),
	column("case_id", func(c *call) string { return c.Case }),
	column("finding_ids", func(c *call) string { return strings.Join(c.Findings, " ") }),
	column("trace_id", func(c *call) string { return c.Trace }),
	column("tokens_in", func(c *call) string { return fmt.Sprint(c.TokensIn) }),
	column("tokens_out", func(c *call) string { return fmt.Sprint(c.TokensOut) }),
	column("cost", func(c *call) string { return decimal(&c.Cost) }),
	column("arguments", func(c *call) string { return c.Arguments }),
	column("result", func(c *call) string { return c.Result }),
	column("error", func(c *call) string { return c.Error }),
	column("reason", func(c *call) string { return c.Reason }),
	column("summary", func(c *call) string { return c.Summary }),
	column("shown_arguments", func(c *call) string { return c.Shown }),
	column("shortened", func(c *call) string { return fmt.Sprint(c.Shortened) }),
	column("record_id", func(c *call) string { return c.ID.String() }),
	column("record_ids", func(c *call) string { return joinIDs(c.Records) }),
}

func csvTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339Nano)
}

func decimal(f *float64) string {
	if f == nil {
		return ""
	}
	return strconv.FormatFloat(*f, 'f', -1, 64)
}
