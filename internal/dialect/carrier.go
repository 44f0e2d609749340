package dialect

import (
	"math/bits"
	"strings"
	"sync"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

type source uint8

const (
	fromSpan source = iota
	fromEvent
	fromLog
)

// A carrier is the span, event or log record being read.
type carrier struct {
	reader *Reader
	// dst[first:] are the observations so far.
	dst   []Observation
	first int

	source     source
	name       string
	resource   pcommon.Resource
	attributes pcommon.Map
	// span is the span, or the one that holds the event.
	span       ptrace.Span
	trace      pcommon.TraceID
	id, parent pcommon.SpanID
	start, end pcommon.Timestamp
	dialect    string

	// What one pass over the attributes found.
	values                  [fieldCount]pcommon.Value
	ranks                   [fieldCount]uint8
	found                   uint64
	marks                   shapeSet
	hasLabels, unknownInput bool

	readResource bool
	// paused says that an event made the span's call pending, which a later event may undo.
	paused bool
}

// Shapes' functions make a carrier escape, and it is too large to allocate for every span.
var carriers = sync.Pool{New: func() any { return new(carrier) }}

func (r *Reader) newCarrier(dst []Observation, resource pcommon.Resource, attributes pcommon.Map) *carrier {
	c := carriers.Get().(*carrier)
	c.reader, c.dst, c.first, c.resource, c.attributes = r, dst, len(dst), resource, attributes
	for key, value := range attributes.All() {
		m := r.keys[key]
		switch {
		case m != nil:
			c.note(m, value)
		case strings.HasPrefix(key, labelPrefix):
			c.hasLabels = true
		case strings.HasPrefix(key, auditPrefix):
			c.unknownInput = true
		}
	}
	return c
}

func (r *Reader) spanCarrier(dst []Observation, resource pcommon.Resource, span ptrace.Span) *carrier {
	c := r.newCarrier(dst, resource, span.Attributes())
	c.enter(span)
	c.name = span.Name()
	return c
}

func (c *carrier) enter(span ptrace.Span) {
	c.span, c.trace, c.id, c.parent = span, span.TraceID(), span.SpanID(), span.ParentSpanID()
	c.start, c.end = span.StartTimestamp(), span.EndTimestamp()
}

func (c *carrier) release() {
	*c = carrier{}
	carriers.Put(c)
}

func (c *carrier) note(m *meaning, value pcommon.Value) {
	for rest := m.marks; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(uint64(rest)); shapes[i].value == "" || shapes[i].value == value.Str() {
			c.marks |= 1 << i
		}
	}
	if m.field != noField && (!c.has(m.field) || m.rank < c.ranks[m.field]) {
		c.set(m.field, value, m.rank)
	}
}

// set ignores a value that says nothing, so that the next spelling gets its turn.
func (c *carrier) set(f field, value pcommon.Value, rank uint8) {
	switch value.Type() {
	case pcommon.ValueTypeEmpty:
		return
	case pcommon.ValueTypeStr:
		if text := value.Str(); text == "" || identifies(f) && isPlaceholder(text) {
			return
		}
	default:
		if isInherited(f) { // encoded once, however many observations take it
			value = pcommon.NewValueStr(textOf(value))
		}
	}
	c.values[f], c.ranks[f] = value, rank
	c.found |= 1 << f
}

func isInherited(f field) bool { return fService <= f && f <= fCase }

func identifies(f field) bool { return f == fCallID || f == fActionID || f == fThread || f == fUser }

// isPlaceholder reports whether text is what a producer writes for want of an id.
func isPlaceholder(text string) bool {
	for _, word := range [...]string{"unknown", "<not specified>", "n/a", "none", "null", "undefined"} {
		if len(text) == len(word) && strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}

// shape returns the first shape that c has, or nil.
func (c *carrier) shape() *shape {
	for rest := c.marks | c.reader.names[c.name]; rest != 0; rest &= rest - 1 {
		s := &shapes[bits.TrailingZeros64(uint64(rest))]
		if s.fits(c.source) && (s.operation == "" || s.operation == c.text(fOperation)) {
			return s
		}
	}
	if c.source == fromSpan {
		return c.unmarkedShape()
	}
	return nil
}

// fill takes the fields that are still missing from a producer's own keys.
func (c *carrier) fill(keys keys) {
	for f, key := range keys {
		if value, ok := c.attributes.Get(key); ok && !c.has(f) {
			c.set(f, value, rankSpelling)
		}
	}
}

// fillFromResource takes no thread from session.id, which on a resource is the life of a process.
func (c *carrier) fillFromResource() {
	if c.readResource {
		return
	}
	c.readResource = true
	own := c.found
	for key, value := range c.resource.Attributes().All() {
		m := c.reader.keys[key]
		if m == nil || !isInherited(m.field) || m.field == fThread && m.rank > rankSpelling {
			continue
		}
		if m.field == fService || own&(1<<m.field) == 0 && (!c.has(m.field) || m.rank < c.ranks[m.field]) {
			c.set(m.field, value, m.rank)
		}
	}
}

func (c *carrier) has(f field) bool { return c.found&(1<<f) != 0 }

func (c *carrier) text(f field) string {
	if !c.has(f) {
		return ""
	}
	return textOf(c.values[f])
}

// attribute returns the text of an attribute that only one producer has.
func (c *carrier) attribute(key string) string { return attribute(c.attributes, key) }

func attribute(m pcommon.Map, key string) string {
	if value, ok := m.Get(key); ok {
		return textOf(value)
	}
	return ""
}

// eventAttribute returns an attribute of the span's first event that has it and the given name.
func (c *carrier) eventAttribute(name, key string) string {
	for _, event := range c.span.Events().All() {
		if event.Name() != name {
			continue
		}
		if value, ok := event.Attributes().Get(key); ok {
			return textOf(value)
		}
	}
	return ""
}
