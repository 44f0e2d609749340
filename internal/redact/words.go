package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A longer key is judged by its end.
const (
	maxKeySize = 128
	maxWords   = 24
)

// words is a key in lower case with its separators removed, and where its words start.
type words struct {
	text   [maxKeySize + maxKeySize/2]byte // some runes grow in lower case
	bounds [maxWords + 1]uint8
	n      int
	cut    bool
}

// split breaks at punctuation, at changes of case, and around digits and CJK text.
func (w *words) split(key string) {
	if len(key) > maxKeySize {
		key, w.cut = key[len(key)-maxKeySize:], true
	}
	size, last := 0, class(0)
	for i, r := range key {
		if r = plainForm(r); r == dropped || r == 0 {
			continue
		}
		c := runeClass(r)
		acronymEnds := c == upper && last == upper && is(key, i+1, lower) && (key[i+1] != 's' || is(key, i+2, lower))
		if c != 0 && (c != last && (last != upper || c != lower) || acronymEnds) {
			w.begin(size)
		}
		if last = c; c != 0 {
			size += utf8.EncodeRune(w.text[size:], unicode.ToLower(r))
			w.bounds[w.n] = uint8(size)
		}
	}
}

func (w *words) begin(offset int) {
	if w.n == maxWords {
		copy(w.bounds[:], w.bounds[1:])
		w.n, w.cut = w.n-1, true
	}
	w.bounds[w.n] = uint8(offset)
	w.n++
}

func runeClass(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		return classes[r] & alnum
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLower(r):
		return lower
	case unicode.IsLetter(r):
		return high
	}
	return 0
}

// join returns words from up to, but not including, to.
func (w *words) join(from, to int) []byte { return w.text[w.bounds[from]:w.bounds[to]] }

// in reports whether there is a word i and it is in set.
func (w *words) in(i int, set wordSet) bool { return i >= 0 && set[string(w.join(i, i+1))] }

func joinWords(key string) string {
	var w words
	w.split(strings.TrimSpace(key))
	return string(w.join(0, w.n))
}
