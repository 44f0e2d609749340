// Package redact hides personal data and secrets in text, and leaves every
// other byte as it was.
//
// A personal value becomes a keyed pseudonym, such as [email:9f2c41d0a7b3], that
// is the same for each spelling of the value. A secret becomes [secret].
//
// Two readers call each other. The parser reads JSON and Python literals, where
// a key says what its value is, and gives up where the syntax ends. The prose
// reader takes everything else, and finds values by their shape or by the words
// before them. Either may decode a stretch of text and read the result. They
// only collect hits, as offsets, and the markers are written at the end.
package redact

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Limits of nesting. What lies deeper is replaced by [too_deep].
const (
	// MaxDepth is the most objects and arrays that may enclose a value.
	MaxDepth = 256
	// MaxEncodings is the most times that a value may have been escaped or percent-encoded.
	MaxEncodings = 10
)

// maxPasses bounds the search for text that only a marker beside it brings to light.
const maxPasses = 4

// A Redactor is safe for concurrent use.
type Redactor struct {
	key      []byte
	plain    bool
	kinds    []Kind
	off      [256]bool // by kindID
	keys     *keyReader
	patterns []pattern
	allowed  map[string]bool // canonical values, and email domains with their @
	scanners sync.Pool
}

type pattern struct {
	*regexp.Regexp
	kind kindID
}

// New returns a Redactor with the built-in rules, adjusted by c.
func New(c Config) (*Redactor, error) {
	if err := errors.Join(c.Validate(), c.checkPseudonymKey()); err != nil {
		return nil, err
	}
	r := &Redactor{key: slices.Clone(c.Key), plain: c.PlainMasks, kinds: c.kinds(), allowed: map[string]bool{}}
	own := map[string]meaning{}
	for key, kind := range c.Keys {
		own[joinWords(key)] = meaning{kind: r.id(kind), test: ownKey}
	}
	r.keys = newKeyReader(own, c.AllowedKeys)
	for _, p := range c.Patterns {
		r.patterns = append(r.patterns, pattern{regexp.MustCompile(p.Regexp), r.id(p.Kind)})
	}
	for _, value := range c.AllowedValues {
		for _, form := range canonicalForms(value) {
			r.allowed[form] = true
		}
	}
	for _, kind := range c.DisabledKinds {
		r.off[r.id(kind)] = true
	}
	return r, nil
}

// id returns kindNone for a kind that r does not know.
func (r *Redactor) id(kind Kind) kindID { return kindID(max(0, slices.Index(r.kinds, kind))) }

// SecretsOnly returns a Redactor like r that removes credentials and leaves
// personal data. Call it once and keep the result.
func (r *Redactor) SecretsOnly() *Redactor {
	only := &Redactor{key: r.key, plain: r.plain, kinds: r.kinds, off: r.off, keys: r.keys, allowed: r.allowed}
	for id := range r.kinds {
		only.off[id] = only.off[id] || kindID(id).personal()
	}
	only.patterns = slices.DeleteFunc(slices.Clone(r.patterns), func(p pattern) bool { return p.kind.personal() })
	return only
}

// Text returns s with each personal value replaced by a pseudonym and each
// secret by [secret]. A valid JSON object, array or string stays valid, clean
// text is returned as it is, and a second pass changes nothing. What was hidden
// is added to counts, which may be nil.
func (r *Redactor) Text(s string, counts *Counts) string {
	return r.redact(s, meaning{}, counts)
}

// Field is Text for a value found under an attribute or map key. Pass a number
// as its decimal text, and a structured value as JSON.
func (r *Redactor) Field(key, s string, counts *Counts) string {
	m := r.keys.meaning(key)
	if m.role == bareName { // with no keys beside it, only the value can tell
		m.kind, m.test = kindName, knownName
	}
	return r.redact(s, m, counts)
}

func (r *Redactor) redact(text string, m meaning, counts *Counts) string {
	if r.surelyClean(len(text), classesIn(text[:min(len(text), minTokenSize)]), m) {
		return text
	}
	s := r.scanner()
	for range maxPasses {
		s.unsettled = false
		s.value(text, m)
		if len(s.hits) == 0 {
			break
		}
		if text = s.replace(text, counts); !s.unsettled {
			break
		}
	}
	r.release(s)
	return text
}

// surelyClean spares short values a scan: with no telling key, nothing can be
// found in a few digits or in one short name.
func (r *Redactor) surelyClean(size int, seen class, m meaning) bool {
	if size >= minTokenSize || m.kind != kindNone || len(r.patterns) > 0 {
		return size == 0
	}
	return seen&^(letter|joiner) == 0 || size < minNumeralSize && seen&^(letter|joiner|digit) == 0
}

// allows reports whether the user listed a value, given in canonical form.
func (r *Redactor) allows(kind kindID, canonical []byte) bool {
	if len(r.allowed) == 0 {
		return false
	}
	value := string(canonical)
	return r.allowed[value] || kind == kindEmail && r.allowed[value[max(0, strings.LastIndexByte(value, '@')):]]
}
