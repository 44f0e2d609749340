package redact

import (
	"cmp"
	"encoding/json/jsontext"
	"hash"
	"slices"
	"strings"
)

// A span is a range of the text being read.
type span struct{ start, end int }

func (s span) of(t string) string { return t[s.start:s.end] }

// A hit is a span to replace. One of kindNone instead spares the personal hits inside it.
type hit struct {
	span
	fingerprint fingerprint
	kind        kindID
	quoted      bool   // it was a bare JSON value, so the marker needs quotes
	escapes     uint16 // the backslashes before each of those quotes
}

// A scanner holds the state and the reusable memory of one call.
// Each reader leaves its hits relative to the text that it was given.
type scanner struct {
	*Redactor
	hits      []hit
	personal  int  // values seen so far that describe a person, hidden or not
	unsettled bool // a hit may have changed how the text beside it reads
	rereading bool
	depth     int
	encodings int
	decoded   [MaxEncodings][]byte
	scratch   []byte
	mac       hash.Hash
}

func (r *Redactor) scanner() *scanner {
	if s, ok := r.scanners.Get().(*scanner); ok {
		return s
	}
	return &scanner{Redactor: r, mac: r.newMAC()}
}

// release keeps s for reuse, unless a huge text made it grow.
func (r *Redactor) release(s *scanner) {
	const maxBytes, maxHits = 4 << 20, 1 << 16
	if cap(s.decoded[0]) <= maxBytes && cap(s.scratch) <= maxBytes && cap(s.hits) <= maxHits {
		r.scanners.Put(s)
	}
}

// value reads v, the whole of what stands under a key that means m.
func (s *scanner) value(v string, m meaning) {
	if m.role == allowedKey {
		s.spare(span{0, len(v)})
	}
	if m.kind == kindNone && (m.role == place || m.role == party) && isStreet(v) {
		m.kind = kindAddress
	}
	if m.kind == kindNone || isJSONContainer(v) {
		s.text(v, m)
	} else if first := len(s.hits); !s.keyed(v, span{0, len(v)}, m) {
		s.text(v, m)
		s.unsettled = s.unsettled || len(s.hits) > first && s.hits[first].span != span{0, len(v)}
	}
}

func isJSONContainer(v string) bool {
	return oneOf(v, skip(v, 0, space), "{[") && oneOf(v, skipBack(v, len(v), space)-1, "}]") &&
		jsontext.Value(v).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// keyed hides v if it is what its key says, and reports whether v is dealt with.
func (s *scanner) keyed(t string, v span, m meaning) bool {
	v.start = skip(t[:v.end], v.start, space)
	v.end = max(v.start, skipBack(t, v.end, space))
	switch {
	case m.test == cookieList && s.cookies(t[:v.end], v.start) == v.end:
		return true
	case m.test == authorization:
		if after := afterScheme(t[:v.end], v.start); after > v.start {
			v.start, m.test = after, anyValue
		}
	}
	value := v.of(t)
	if kind, size := s.markerAt(value, 0); size > 0 && size == len(value) {
		s.note(kind)
		return true
	}
	return m.fits(value) && s.hide(v, refine(m.kind, value), value)
}

func (s *scanner) note(kind kindID) {
	if kind.describesPerson() {
		s.personal++
	}
}

// hide records a hit, unless the settings keep the value.
func (s *scanner) hide(where span, kind kindID, value string) bool {
	s.note(kind)
	if s.off[kind] {
		return false
	}
	h := hit{span: where, kind: kind}
	if kind.personal() || len(s.allowed) > 0 {
		s.scratch = appendCanonical(s.scratch[:0], kind, value)
		if s.allows(kind, s.scratch) {
			return false
		}
	}
	if kind.personal() && !s.plain {
		h.fingerprint = fingerprintOf(s.mac, s.scratch)
	}
	s.hits = append(s.hits, h)
	return true
}

// secret hides a span of t, unless it is empty or hidden already.
func (s *scanner) secret(t string, where span) {
	if v := where.of(t); v != "" && v != "["+string(Secret)+"]" {
		s.hide(where, kindSecret, v)
	}
}

func (s *scanner) spare(where span) { s.hits = append(s.hits, hit{span: where}) }

// shift moves the hits from index first on, once a part of a text has been read.
func (s *scanner) shift(first, by int) {
	for i := first; i < len(s.hits); i++ {
		s.hits[i].start += by
		s.hits[i].end += by
	}
}

// settle orders the hits from index first on, and joins those that overlap.
func (s *scanner) settle(first int) {
	hits := s.hits[first:]
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	kept, spared := hits[:0], 0
	for _, h := range hits {
		switch {
		case h.kind == kindNone:
			spared = max(spared, h.end)
		case h.kind.personal() && h.end <= spared:
		case len(kept) > 0 && h.start < kept[len(kept)-1].end:
			kept[len(kept)-1].absorb(h)
		default:
			kept = append(kept, h)
		}
	}
	s.hits = s.hits[:first+len(kept)]
}

// absorb widens h over a hit that starts inside it. No secret gets a pseudonym that way.
func (h *hit) absorb(inner hit) {
	if inner.kind == kindSecret && inner.end >= h.end {
		h.kind = kindSecret
	}
	h.end = max(h.end, inner.end)
}

// replace returns t with a marker for each hit, and forgets the hits.
func (s *scanner) replace(t string, counts *Counts) string {
	if s.settle(0); len(s.hits) == 0 {
		return t
	}
	const markerSize = 28
	size := len(t)
	for _, h := range s.hits {
		size += markerSize - (h.end - h.start)
	}
	var out strings.Builder
	out.Grow(size)
	done := 0
	for _, h := range s.hits {
		out.WriteString(t[done:h.start])
		s.scratch = h.appendQuote(s.appendMarker(h.appendQuote(s.scratch[:0]), h.kind, h.fingerprint))
		out.Write(s.scratch)
		counts.add(s.kinds[h.kind], 1)
		done = h.end
	}
	out.WriteString(t[done:])
	s.hits = s.hits[:0]
	return out.String()
}

func (h *hit) appendQuote(b []byte) []byte {
	if !h.quoted {
		return b
	}
	for range h.escapes {
		b = append(b, '\\')
	}
	return append(b, '"')
}
