package auditprocessor

import (
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata/entity"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/redact"
)

// maxDone bounds the search for a payload among a carrier's redacted texts.
const maxDone = 8

// A scrubber makes telemetry fit to forward, in place.
type scrubber struct {
	*settings
	// keys caches the keys that have nothing to hide themselves.
	keys map[string]keyInfo

	// Of the request.
	hidden redact.Counts
	forged int

	// done holds the carrier's content for its records, if it has any, so that it is redacted once.
	done     []derive.Redaction
	observed bool
	echoes   derive.Echoes
}

func newScrubber(s *settings) scrubber {
	return scrubber{settings: s, keys: make(map[string]keyInfo)}
}

func (s *scrubber) reset() {
	s.hidden.Reset()
	s.forged = 0
}

// enterCarrier uses the memory of done again.
func (s *scrubber) enterCarrier(observations []dialect.Observation, done []derive.Redaction) {
	s.done, s.observed = slices.Grow(done[:0], maxDone), len(observations) > 0
	s.echoes = s.echoes.Collect(observations)
}

// leaveCarrier returns the carrier's content.
func (s *scrubber) leaveCarrier() []derive.Redaction {
	s.observed, s.echoes = false, s.echoes[:0]
	return s.done
}

// schemaHolder is what resources' and scopes' groups share, for spans and for logs.
type schemaHolder interface {
	SchemaUrl() string
	SetSchemaUrl(string)
}

type resourceGroup interface {
	schemaHolder
	Resource() pcommon.Resource
}

type scopeGroup interface {
	schemaHolder
	Scope() pcommon.InstrumentationScope
}

func (s *scrubber) resource(group resourceGroup) {
	s.schema(group)
	s.attributes(group.Resource().Attributes())
	for _, ref := range entity.ResourceEntityRefs(group.Resource()).All() {
		s.schema(ref)
		ref.SetType(s.text(ref.Type()))
		for _, keys := range []pcommon.StringSlice{ref.IdKeys(), ref.DescriptionKeys()} {
			for i, key := range keys.All() {
				keys.SetAt(i, s.text(key))
			}
		}
	}
}

func (s *scrubber) scope(group scopeGroup) {
	s.schema(group)
	scope := group.Scope()
	scope.SetName(s.text(scope.Name()))
	scope.SetVersion(s.field(s.Redactor, "otel.scope.version", scope.Version(), &s.hidden))
	s.attributes(scope.Attributes())
}

func (s *scrubber) schema(h schemaHolder) { h.SetSchemaUrl(s.text(h.SchemaUrl())) }

func (s *scrubber) traceState(state pcommon.TraceState) { state.FromRaw(s.text(state.AsRaw())) }

// message returns what may be forwarded of a status message, which often quotes a tool.
func (s *scrubber) message(text string) string {
	if !s.keepsContent() || text == "" {
		return ""
	}
	return s.classified("error.message", dialect.Content, text)
}

func (s *scrubber) body(v pcommon.Value) {
	if !s.keepsContent() {
		pcommon.NewValueEmpty().CopyTo(v)
		return
	}
	s.value("", dialect.Content, v)
}

func (s *scrubber) attributes(m pcommon.Map) {
	rename := false
	m.RemoveIf(func(key string, v pcommon.Value) bool {
		if isOwn(key) {
			s.forged++
			return true
		}
		info := s.classify(key)
		if info.removed || !s.keepsContent() && !isLabel(v) {
			return true
		}
		rename = rename || info.renamed
		s.value(key, info.class, v)
		return false
	})
	if rename {
		renameKeys(m, func(_ int, key string) string { return s.text(key) })
	}
}

func (s *scrubber) value(key string, class dialect.Class, v pcommon.Value) {
	var raw string
	switch v.Type() {
	case pcommon.ValueTypeEmpty, pcommon.ValueTypeBool:
		return
	case pcommon.ValueTypeMap, pcommon.ValueTypeSlice:
		// As JSON, the redactor sees each value with its key and its neighbours.
		pruneDeep(v, 0)
		raw = string(dialect.AppendJSON(nil, v))
		if text := s.classified(key, class, raw); text != raw {
			applyJSON(v, text)
		}
		return
	default:
		raw = scalarText(v)
	}
	if text := s.classified(key, class, raw); text != raw {
		setText(v, text)
	}
}

func (s *scrubber) classified(key string, class dialect.Class, raw string) string {
	switch {
	case class == dialect.Approver:
		return s.field(s.Secrets, key, raw, &s.hidden)
	case class != dialect.Content || !s.observed || len(s.done) == maxDone:
		return s.field(s.Redactor, key, raw, &s.hidden)
	}
	s.done = s.done[:len(s.done)+1]
	done := &s.done[len(s.done)-1]
	done.Counts.Reset()
	done.Raw, done.Text = raw, s.field(s.Redactor, key, raw, &done.Counts)
	s.hidden.Add(&done.Counts)
	return done.Text
}

func (s *scrubber) text(raw string) string { return s.field(s.Redactor, "", raw, &s.hidden) }

func (s *scrubber) field(r *redact.Redactor, key, raw string, hidden *redact.Counts) string {
	if raw == "" {
		return ""
	}
	return r.Field(key, s.echoes.Hide(raw), hidden)
}
