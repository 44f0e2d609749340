package console

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
)

// Record shows one record, its content, its place in the log and its call.
func Record(s *display.Screen, r *review.Record) {
	s.Say(display.Strong, "Record %s", r.ID)
	s.Fields(slices.Concat(recordFields(r.Record), ownFields(r.Record))...)
	if r.Content != nil || r.Missing {
		s.Gap()
		s.Say(display.Strong, "Content")
		s.Fields(contentFields(r)...)
	}
	for _, e := range r.Entries {
		s.Gap()
		s.Say(display.Strong, "Entry %d of the log %s", e.Seq, e.Log)
		s.Fields(field("  recorded", utc(e.RecordedAt)), field("  record hash", e.RecordHash.String()),
			field("  previous", unlessZero(e.PrevHash)), field("  hash", e.Hash.String()))
	}
	if c := r.Call; c != nil {
		s.Gap()
		s.Say(display.Strong, "Call #%d of %s", c.Position, threadCell(c.Thread, c.Trace).Text)
		s.Fields(slices.Concat([]display.Field{
			field("  tool", c.Tool), {Name: "  status", Cell: statusCell(c.Status)}, field("  source", c.Source), field("  user", c.User), field("  agent", c.Agent),
		}, approvalFields(c), recordList(c))...)
	}
	s.Gap()
	incidentFields(s, r.Incidents)
	s.Gap()
	check(s, r.Check, r.Verification, "`toolledger timeline` checks all that a call rests on.")
}

func recordList(c *call) []display.Field {
	fields := make([]display.Field, len(c.Records))
	for i, id := range c.Records {
		fields[i] = field("", id.String())
	}
	fields[0].Name = "  records"
	if c.MoreRecords > 0 {
		fields = append(fields, field("", "and "+display.Count(c.MoreRecords)+" more"))
	}
	return fields
}

func recordFields(r *record.Record) []display.Field {
	var redacted, flags []string
	for _, kind := range slices.Sorted(maps.Keys(r.Redacted)) {
		redacted = append(redacted, fmt.Sprint(r.Redacted[kind], " ", kind))
	}
	for _, flag := range r.Flags {
		flags = append(flags, string(flag))
	}
	var duration *float64
	if r.DurationNS > 0 {
		duration = new(float64(r.DurationNS) / 1e6)
	}
	a := &r.Approval
	return []display.Field{
		field("  kind", r.Kind), field("  role", r.Role), field("  tool", r.Tool), field("  call id", r.CallID), field("  action", r.ActionID),
		field("  started", utc(r.Start)), field("  duration", display.Duration(duration)), field("  step", optional(r.Step)),
		{Name: "  decision", Cell: decisionCell(r.Decision)},
		field("  approver", a.Approver), field("  basis", a.Basis), field("  channel", a.Channel), field("  expires", utc(a.Expires)),
		{Name: "  status", Cell: statusCell(r.Status)},
		field("  error type", r.ErrorType), field("  thread", r.Thread), field("  run", r.Run), field("  case", r.Case),
		field("  findings", strings.Join(r.Findings, ", ")), field("  user", r.User), field("  agent", r.Agent),
		field("  credential", r.Credential), field("  claims to be for", r.OnBehalfOf.Subject),
		field("  source", r.Source), field("  sender", r.Sender), field("  service", r.Service), field("  dialect", r.Dialect),
		field("  trace", r.Trace), field("  span", r.Span),
		field("  tokens in", unlessZero(r.TokensIn)), field("  tokens out", unlessZero(r.TokensOut)), field("  cost", unlessZero(r.Cost)),
		field("  arguments digest", r.Arguments), field("  approved digest", a.Arguments), field("  edited digest", a.Edited), field("  result digest", r.Result),
		field("  redacted", strings.Join(redacted, ", ")), field("  flags", strings.Join(flags, ", ")),
	}
}

// ownFields are those of the ledger's own kinds of record.
func ownFields(r *record.Record) []display.Field {
	if e := r.Erasure; e != nil {
		var entries int64
		for _, span := range e.Entries {
			entries += span[1] - span[0] + 1
		}
		return []display.Field{field("  by", e.By), field("  reason", e.Reason), field("  selector", e.Selector), field("  entries", display.Count(entries))}
	}
	if e := r.Epoch; e != nil {
		return []display.Field{field("  epoch", fmt.Sprint(e.Number)), field("  by", e.By), field("  reason", e.Reason)}
	}
	return []display.Field{field("  handover", r.Handover)}
}

func contentFields(r *review.Record) []display.Field {
	c := r.Content
	if c == nil {
		return []display.Field{field("  gone", "erased, or removed by someone who should not have: a check tells which")}
	}
	fields := []display.Field{
		field("  arguments", c.Arguments), field("  result", c.Result), field("  error", c.Error),
		field("  reason", c.Reason), field("  summary", c.Summary), field("  labels", c.Labels),
	}
	if c.Original != nil {
		return append(fields, field("  original arguments", c.Original.Arguments), field("  original result", c.Original.Result))
	}
	if c.HasOriginal {
		return append(fields, field("  original", "encrypted: add --identity FILE to read it"))
	}
	return fields
}
