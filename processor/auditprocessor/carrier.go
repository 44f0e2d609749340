package auditprocessor

import (
	"cmp"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/dialect"
)

// A carrier is a span or a log record: what gives records, and then carries them.
type carrier[Self any] interface {
	TraceID() pcommon.TraceID
	SpanID() pcommon.SpanID
	Attributes() pcommon.Map

	observe(dst []dialect.Observation, r *dialect.Reader, resource pcommon.Resource) []dialect.Observation
	// scrub redacts every text in the carrier.
	scrub(s *scrubber)
	// removeOwnEvents removes the toolledger.* events, and returns their number.
	removeOwnEvents() int
	// annotate adds the readable pointers to records, with their digests if asked.
	annotate(records []derive.Derived, digests bool)

	extent() extent
	// appendState appends what a fingerprint covers besides the attributes.
	appendState(b []byte, e extent) []byte
	// prefix returns a copy without the attributes and events past e.
	prefix(e extent) Self
}

type span struct{ ptrace.Span }

func (s span) observe(dst []dialect.Observation, r *dialect.Reader, resource pcommon.Resource) []dialect.Observation {
	return r.Span(dst, resource, s.Span)
}

func (s span) scrub(sc *scrubber) {
	s.SetName(sc.text(s.Name()))
	sc.traceState(s.TraceState())
	s.Status().SetMessage(sc.message(s.Status().Message()))
	sc.attributes(s.Attributes())
	for _, event := range s.Events().All() {
		event.SetName(sc.text(event.Name()))
		sc.attributes(event.Attributes())
	}
	for _, link := range s.Links().All() {
		sc.traceState(link.TraceState())
		sc.attributes(link.Attributes())
	}
}

func (s span) removeOwnEvents() int {
	before := s.Events().Len()
	s.Events().RemoveIf(func(e ptrace.SpanEvent) bool { return isOwn(e.Name()) })
	return before - s.Events().Len()
}

func (s span) extent() extent { return extent{s.Attributes().Len(), s.Events().Len()} }

func (s span) appendState(b []byte, e extent) []byte {
	parent := s.ParentSpanID()
	b = append(b, parent[:]...)
	b = appendNumbers(b, uint64(s.Kind()), uint64(s.StartTimestamp()), uint64(s.EndTimestamp()), uint64(s.Status().Code()))
	b = appendText(appendText(b, s.Name()), s.Status().Message())
	for i := range e.events {
		event := s.Events().At(i)
		b = appendText(appendNumbers(b, uint64(event.Timestamp())), event.Name())
		b = appendAttributes(b, event.Attributes(), event.Attributes().Len())
	}
	return b
}

func (s span) prefix(e extent) span {
	out := span{ptrace.NewSpan()}
	s.CopyTo(out.Span)
	keepFirst(out.Attributes(), e.attributes)
	out.Events().RemoveIf(func(ptrace.SpanEvent) bool { e.events--; return e.events < 0 })
	return out
}

type logRecord struct{ plog.LogRecord }

func (l logRecord) observe(dst []dialect.Observation, r *dialect.Reader, resource pcommon.Resource) []dialect.Observation {
	return r.Log(dst, resource, l.LogRecord)
}

func (l logRecord) scrub(sc *scrubber) {
	l.SetEventName(sc.text(l.EventName()))
	l.SetSeverityText(sc.text(l.SeverityText()))
	sc.attributes(l.Attributes())
	sc.body(l.Body())
}

// removeOwnEvents takes only the name from a log record that poses as one of our events.
func (l logRecord) removeOwnEvents() int {
	before := l.Attributes().Len()
	l.Attributes().RemoveIf(func(key string, v pcommon.Value) bool { return key == "event.name" && isOwn(v.Str()) })
	removed := before - l.Attributes().Len()
	if isOwn(l.EventName()) {
		l.SetEventName("")
		removed++
	}
	return removed
}

func (l logRecord) extent() extent { return extent{attributes: l.Attributes().Len()} }

func (l logRecord) appendState(b []byte, _ extent) []byte {
	b = appendNumbers(b, uint64(cmp.Or(l.Timestamp(), l.ObservedTimestamp())), uint64(l.SeverityNumber()))
	return appendValue(appendText(b, l.EventName()), l.Body())
}

func (l logRecord) prefix(e extent) logRecord {
	out := logRecord{plog.NewLogRecord()}
	l.CopyTo(out.LogRecord)
	keepFirst(out.Attributes(), e.attributes)
	return out
}

func keepFirst(m pcommon.Map, n int) {
	m.RemoveIf(func(string, pcommon.Value) bool { n--; return n < 0 })
}
