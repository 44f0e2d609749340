// Package jcs writes JSON in the canonical form of RFC 8785, and says when that form
// would change the meaning: for numbers that a double cannot hold, duplicate keys and
// bad Unicode.
//
// It reads a text once, copying it with canonical tokens, and notes the objects whose
// members are out of order. A second copy then follows those notes. No byte is moved more
// than twice however deep it lies, so the time is linear but for the sorting of keys.
package jcs

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// MaxDepth is the most objects and arrays that may enclose a value.
const MaxDepth = 10_000

// A Mode says what to do with the parts of a text that RFC 8785 would change in meaning.
type Mode bool

const (
	// Keep writes such numbers and strings as they came, and duplicate keys in their order.
	Keep Mode = false
	// Round does what lenient readers do: it takes the nearest double, the last of
	// duplicate keys, and U+FFFD for bad Unicode.
	Round Mode = true
)

// A Fit says how a text relates to RFC 8785.
type Fit int

const (
	// NotJSON is anything but one complete JSON value, nested within [MaxDepth].
	NotJSON Fit = iota
	// Exact JSON has a canonical form with the same meaning, and both modes give it.
	Exact
	// Inexact JSON has none.
	Inexact
)

// Append appends the canonical form of text to dst, or nothing if it is not JSON.
func Append(dst []byte, text string, mode Mode) ([]byte, Fit) {
	fit := Exact
	if !utf8.ValidString(text) {
		if fit = Inexact; mode == Round {
			text = strings.Map(func(r rune) rune { return r }, text)
		}
	}
	w := writers.Get().(*writer)
	defer w.release()
	w.text, w.mode, w.fit = text, mode, fit

	end := w.value(w.space(0), 0)
	if end < 0 || w.space(end) != len(text) {
		return dst, NotJSON
	}
	w.replace(len(text), len(text))
	return w.arrange(dst, stretch{end: len(w.draft), lastObject: len(w.objects)}), w.fit
}

// A writer's methods that read take an offset into text, and return the offset
// after what they read, or a negative one if that was malformed.
type writer struct {
	text string
	mode Mode
	fit  Fit

	// draft is text[:copied] with canonical tokens and no space, its members still in their first order.
	draft  []byte
	copied int

	// open holds the members of the objects being read.
	open []member
	// objects are those that are or hold one out of order, as they begin. Their members are in sorted.
	objects []object
	sorted  []stretch
	ranks   []int
}

var writers = sync.Pool{New: func() any { return new(writer) }}

func (w *writer) release() {
	*w = writer{draft: w.draft[:0], open: w.open[:0], objects: w.objects[:0], sorted: w.sorted[:0], ranks: w.ranks}
	writers.Put(w)
}

// replace leaves text[from:to] out of the draft, to which the caller may append its replacement.
func (w *writer) replace(from, to int) {
	w.draft, w.copied = append(w.draft, w.text[w.copied:from]...), to
}

// place returns where text[i], which is not yet copied, will be in the draft.
func (w *writer) place(i int) int { return len(w.draft) + i - w.copied }

// at returns text[i], or NUL past the end.
func (w *writer) at(i int) byte {
	if uint(i) < uint(len(w.text)) {
		return w.text[i]
	}
	return 0
}

func (w *writer) space(i int) int {
	if w.at(i) > ' ' {
		return i
	}
	return w.dropSpace(i)
}

func (w *writer) dropSpace(from int) int {
	i := from
	for c := w.at(i); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = w.at(i) {
		i++
	}
	if i > from {
		w.replace(from, i)
	}
	return i
}

func (w *writer) value(i, depth int) int {
	switch w.at(i) {
	case '"':
		end, _ := w.quoted(i)
		return end
	case '{':
		return w.object(i, depth+1)
	case '[':
		return w.array(i, depth+1)
	case 't':
		return w.word(i, "true")
	case 'f':
		return w.word(i, "false")
	case 'n':
		return w.word(i, "null")
	}
	return w.number(i)
}

func (w *writer) word(i int, word string) int {
	if !strings.HasPrefix(w.text[i:], word) {
		return -1
	}
	return i + len(word)
}

func (w *writer) array(i, depth int) int {
	if depth > MaxDepth {
		return -1
	}
	if i = w.space(i + 1); w.at(i) == ']' {
		return i + 1
	}
	for {
		i = w.space(w.value(i, depth))
		switch w.at(i) {
		case ',':
			i = w.space(i + 1)
		case ']':
			return i + 1
		default:
			return -1
		}
	}
}
