package console

import (
	"fmt"
	"strings"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// Summary shows the totals of a period.
func Summary(s *display.Screen, sum *review.Summary) {
	s.Fields(
		field("period", periodText(sum.Period)),
		field("calls", display.Count(sum.Calls)),
		field("human involved", fmt.Sprintf("%s yes, %s no", display.Count(sum.Human), display.Count(sum.Calls-sum.Human))),
		field("errors", display.Count(sum.Errors)),
		field("mismatches", display.Count(sum.Mismatches)),
		field("tools", display.Count(sum.Tools.Distinct)),
		field("approvers", display.Count(sum.Approvers.Distinct)),
		field("tokens", fmt.Sprintf("%s in, %s out", display.Count(sum.TokensIn), display.Count(sum.TokensOut))),
		field("cost", decimal(&sum.Cost)),
	)
	counts(s, "DECISION", sum.Decisions)
	counts(s, "STATUS", sum.Statuses)
	counts(s, "TOP TOOLS", sum.Tools.Top)
	counts(s, "TOP APPROVERS", sum.Approvers.Top)
}

func counts(s *display.Screen, title string, rows []review.Count) {
	if len(rows) == 0 {
		return
	}
	s.Gap()
	display.Table(s, []display.Column[review.Count]{
		{Title: "CALLS", Right: true, Cell: func(c *review.Count) display.Cell { return plain(display.Count(c.Calls)) }},
		{Title: title, Min: minName, Cell: func(c *review.Count) display.Cell { return plain(c.Name) }},
	}, rows)
}

// Approver shows what one person decided.
func Approver(s *display.Screen, a *review.Approver) {
	s.Fields(
		field("approver", a.ID),
		field("period", periodText(a.Period)),
		field("calls", display.Count(a.Calls)),
		field("decisions", inline(a.Decisions)),
		field("tools", display.Count(a.DistinctTools)),
		field("first seen", utc(a.First)),
		field("last seen", utc(a.Last)),
	)
	if len(a.Tools) == 0 {
		return
	}
	s.Gap()
	type tool = review.ToolDecisions
	display.Table(s, []display.Column[tool]{
		{Title: "CALLS", Right: true, Cell: func(t *tool) display.Cell { return plain(display.Count(t.Calls)) }},
		{Title: "TOOL", Min: minName, Cell: func(t *tool) display.Cell { return plain(t.Name) }},
		{Title: "DECISIONS", Min: minText, Cell: func(t *tool) display.Cell { return plain(inline(t.Decisions)) }},
	}, a.Tools)
}

func inline(counts []review.Count) string {
	parts := make([]string, len(counts))
	for i, c := range counts {
		parts[i] = display.Count(c.Calls) + " " + c.Name
	}
	return strings.Join(parts, ", ")
}
