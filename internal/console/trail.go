package console

import (
	"cmp"
	"fmt"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// EvidenceCSV has the columns of a trail in CSV.
var EvidenceCSV = append(embedded(func(e *review.Evidence) *call { return &e.Call }, CallCSV...),
	column("supports", func(e *review.Evidence) string { return fmt.Sprint(e.Supports) }),
	column("arguments_digest", func(e *review.Evidence) string { return string(e.ArgumentsDigest) }),
	column("result_digest", func(e *review.Evidence) string { return string(e.ResultDigest) }),
)

// Trail shows the calls behind a finding.
func Trail(s *display.Screen, t *review.Trail) {
	s.Say(display.Strong, "Finding %s, latest call first", t.Finding)
	for i := range t.Calls {
		e := &t.Calls[i]
		part, tone := "led up to it", display.Plain
		if e.Supports {
			part, tone = "supports it", display.Strong
		}
		s.Gap()
		s.Say(tone, "%s: #%d %s", part, e.Position, e.Tool)
		s.Fields(
			field("  thread", cmp.Or(e.Thread, e.Trace)), field("  started", utc(e.Started)),
			field("  decision", decisionText(&e.Call)), display.Field{Name: "  status", Cell: statusCell(e.Status)},
			field("  arguments", e.Arguments), field("  arguments digest", e.ArgumentsDigest), field("  result digest", e.ResultDigest),
			field("  record", e.ID.String()), field("  note", shortened(&e.Call)),
		)
	}
}
