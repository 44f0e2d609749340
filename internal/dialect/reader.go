package dialect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

// A Mapping sends a user's own attribute keys to an audit.* input, or to thread, user,
// agent, arguments or result. Such a key wins over any that a producer defines.
type Mapping map[string]string

// A Reader finds observations in telemetry. It is safe for concurrent use.
type Reader struct {
	keys  map[string]*meaning
	names map[string]shapeSet
}

// A meaning is all that is known of one attribute key.
type meaning struct {
	field field
	// rank settles which key fills the field: the lowest.
	rank  uint8
	class Class
	// marks are the shapes that have this key.
	marks shapeSet
}

const (
	rankMapped = iota
	rankInput
	rankSpelling
)

// NewReader returns a Reader that knows every producer, and the keys in mapping.
func NewReader(mapping Mapping) (*Reader, error) {
	r := standardReader()
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		f, err := target(key, mapping[key])
		if err != nil {
			return nil, err
		}
		r.learn(key, f, rankMapped)
	}
	return r, nil
}

func target(key, to string) (field, error) {
	f := cmp.Or(inputs[to], targets[to])
	switch {
	case f == noField && cmp.Or(inputs[key], targets[key]) != noField:
		return f, fmt.Errorf("%q: %q is the wrong way round: write your own key first, as in %s: %s", key, to, to, key)
	case f == noField:
		known := slices.Concat(slices.Sorted(maps.Keys(targets)), slices.Sorted(maps.Keys(inputs)))
		return f, fmt.Errorf("%q cannot be mapped to %q: use one of %s", key, to, strings.Join(known, ", "))
	case key == "" || inputs[key] != noField || strings.HasPrefix(key, "toolledger."):
		return f, fmt.Errorf("%q cannot be mapped: name an attribute that your own code sets", key)
	}
	return f, nil
}

func standardReader() *Reader {
	r := &Reader{keys: map[string]*meaning{}, names: map[string]shapeSet{}}
	for i, s := range shapes {
		if s.key == "" {
			r.names[s.name] |= 1 << i
		} else {
			r.meaning(s.key).marks |= 1 << i
		}
		for f, key := range s.keys {
			r.meaning(key).class = classes[f]
		}
	}
	for _, key := range histories {
		r.meaning(key).class = Content
	}
	for f, keys := range spellings {
		for i, key := range keys {
			r.learn(key, f, rankSpelling+uint8(i))
		}
	}
	for key, f := range inputs {
		r.learn(key, f, rankInput)
	}
	return r
}

func (r *Reader) learn(key string, f field, rank uint8) {
	m := r.meaning(key)
	m.field, m.rank, m.class = f, rank, cmp.Or(classes[f], m.class)
}

func (r *Reader) meaning(key string) *meaning {
	if r.keys[key] == nil {
		r.keys[key] = new(meaning)
	}
	return r.keys[key]
}

// Class returns the class of an attribute key, on a span, an event or a log record.
func (r *Reader) Class(key string) Class {
	if m := r.keys[key]; m != nil {
		return m.class
	}
	return Plain
}

// Resource makes dst a copy of the little that r reads of src. Reading each
// of many spans against that takes no longer if src is large.
func (r *Reader) Resource(dst, src pcommon.Resource) {
	kept := dst.Attributes()
	kept.Clear()
	for key, value := range src.Attributes().All() {
		if m := r.keys[key]; m != nil && isInherited(m.field) {
			if _, seen := kept.Get(key); !seen {
				kept.PutStr(key, textOf(value))
			}
		}
	}
}

// Span appends to dst what span and its events observed.
func (r *Reader) Span(dst []Observation, resource pcommon.Resource, span ptrace.Span) []Observation {
	c := r.spanCarrier(dst, resource, span)
	defer c.release()
	c.read(c.shape())
	c.readEvents()
	return c.dst
}

// Log appends to dst what a log record observed.
func (r *Reader) Log(dst []Observation, resource pcommon.Resource, log plog.LogRecord) []Observation {
	c := r.newCarrier(dst, resource, log.Attributes())
	defer c.release()
	c.source, c.trace, c.id = fromLog, log.TraceID(), log.SpanID()
	c.start = cmp.Or(log.Timestamp(), log.ObservedTimestamp())
	c.end = c.start
	// Codex puts a source location in the event name, and its real name in the attribute.
	if c.name = cmp.Or(c.text(fEvent), log.EventName()); c.name == "" && log.Body().Type() == pcommon.ValueTypeStr {
		c.name = log.Body().Str()
	}
	c.read(c.shape())
	return c.dst
}

var (
	standard   = sync.OnceValue(standardReader)
	noResource = pcommon.NewResource()
)

// IsToolSpan reports whether span is a tool call's, in any dialect.
func IsToolSpan(span ptrace.Span) bool {
	c := standard().spanCarrier(nil, noResource, span)
	defer c.release()
	s := c.shape()
	if s == nil || s.kind != record.KindCall {
		return false
	}
	c.read(s)
	return len(c.dst) > 0
}
