package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
)

func stepCall(s *review.Step) *call { return &s.Call }

// StepCSV has the columns of a timeline in CSV.
var StepCSV = append(embedded(stepCall, CallCSV...),
	column("check", func(s *review.Step) string { return string(s.Check) }),
	column("incidents", func(s *review.Step) string { return strings.Join(s.Incidents, " ") }),
)

var stepColumns = embedded(stepCall,
	callColumn{Title: "#", Right: true, Cell: func(c *call) display.Cell { return plain(fmt.Sprint(c.Position)) }},
	callColumn{Title: "STEP", Right: true, Spare: 2, Cell: func(c *call) display.Cell { return plain(optional(c.Step)) }},
	startedColumn, toolColumn, decisionColumn, approverColumn, statusColumn, mismatchColumn,
	callColumn{Title: "DURATION", Right: true, Spare: 2, Cell: func(c *call) display.Cell { return plain(display.Duration(c.DurationMS)) }},
	recordColumn,
)

var checkCells = map[review.Check]display.Cell{
	review.Checked:   {Text: "checked", Tone: display.Good},
	review.Unchecked: {Text: "unchecked", Tone: display.Caution},
	review.Failed:    {Text: "FAILED", Tone: display.Bad},
}

// Timeline shows a thread's calls, what was approved beside what ran, its incidents, and how far it was checked.
func Timeline(s *display.Screen, t *review.Timeline) {
	if t.Thread == "" {
		s.Say(display.Strong, "Trace %s: %s without a thread", t.Trace, display.Counted(t.Total, "call"))
	} else {
		s.Say(display.Strong, "Thread %s: %s", t.Thread, display.Counted(t.Total, "call"))
	}
	s.Gap()
	columns := slices.Clone(stepColumns)
	if t.Verification != nil {
		columns = append(columns, display.Column[review.Step]{Title: "CHECK", Cell: func(s *review.Step) display.Cell { return checkCells[s.Check] }})
	}
	display.Table(s, columns, t.Steps)

	for i := range t.Steps {
		details(s, &t.Steps[i].Call)
	}
	s.Gap()
	incidentFields(s, t.Incidents)
	s.Gap()
	check(s, t.Check, t.Verification, "Only `toolledger verify` shows that none is missing.")
}

// details gives each text a line, but shows whole what someone was asked to approve and what then ran.
func details(s *display.Screen, c *call) {
	fields := []display.Field{s.Brief(field("  arguments", c.Arguments)), s.Brief(field("  reason", c.Reason))}
	if c.Human || c.Binding != "" || c.Summary != "" {
		fields = approvalFields(c)
	} else if c.CallText == (ledger.CallText{}) {
		return
	}
	s.Gap()
	s.Say(display.Strong, "#%d %s", c.Position, c.Tool)
	s.Fields(append(fields, s.Brief(field("  result", c.Result)), s.Brief(field("  error", c.Error)))...)
}

var bindingCells = map[ledger.Binding]display.Cell{
	ledger.Matches:       {Text: "the arguments are those approved", Tone: display.Good},
	ledger.Differs:       {Text: "the arguments are NOT those approved", Tone: display.Bad},
	ledger.NotComparable: {Text: "the arguments cannot be compared with those approved", Tone: display.Caution},
}

func approvalFields(c *call) []display.Field {
	binding := bindingCells[c.Binding]
	if c.Binding == ledger.Matches && c.Decision == record.Edit {
		binding.Text = "the arguments are as the approver edited them"
	} else if c.Binding == ledger.Matches && c.Decision != record.Approve && c.Decision != record.Allow {
		binding = plain("the arguments are those that were shown")
	}
	called := "ran with"
	if c.Status != record.StatusOK {
		called = "called with"
	}
	return []display.Field{
		field("  decision", decisionText(c)), field("  reason", c.Reason), field("  summary", c.Summary),
		field("  shown", c.Shown), field("  "+called, c.Arguments),
		{Name: "  binding", Cell: binding},
		field("  note", shortened(c)),
	}
}

func decisionText(c *call) string {
	text := string(c.Decision)
	if c.Approver != "" {
		text += " by " + c.Approver
	}
	notes := []string{string(c.DecisionSource), c.Channel}
	if c.Inferred {
		notes = append(notes, "inferred")
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

func shortened(c *call) string {
	if !c.Shortened {
		return ""
	}
	return "long text is cut here: `toolledger show` has each record whole"
}

// check says how a check went. caveat says what a passed one leaves open.
func check(s *display.Screen, c review.Check, v *review.Verification, caveat string) {
	switch {
	case v == nil:
		s.Say(display.Caution, "Unchecked: add --public-key signing.pub to check this against the ledger's signature.")
		return
	case c == review.Checked:
		s.Say(display.Good, "Checked: %s as signed. %s", display.Counted(v.Entries, "record"), caveat)
	case c == review.Failed:
		s.Say(display.Bad, "FAILED: %s. Do not rely on this; run `toolledger verify`.", display.Counted(v.FaultCount, "fault"))
	default:
		s.Say(display.Caution, "Unchecked: only a later release of toolledger can check these records.")
	}
	var notes []display.Field
	for _, f := range v.Faults {
		notes = append(notes, field("  "+f.Verdict, cmp.Or(unlessZero(f.Record), f.Log, "schema")+": "+f.Detail))
	}
	for _, g := range v.Gaps {
		notes = append(notes, field("  gap", fmt.Sprintf("on %s %s continued the log %s after a loss: %s", display.Time(g.Time), g.By, g.Log, g.Reason)))
	}
	s.Fields(notes...)
}
