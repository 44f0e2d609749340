package redact

import (
	"strings"
	"unicode/utf8"
)

// These functions find where a value with no quotes ends.

// tokenEnd returns the end of a secret with no quotes. It may hold any
// punctuation, so that ends it only where another field plainly starts.
func tokenEnd(t string, start int) int {
	i := start
	for ; i < len(t) && !is(t, i, space); i++ {
		switch c := t[i]; {
		case c == '&' || c == ';' || c == ',' || c == '?' && is(t, i+1, lower) && (i-start >= minTokenSize || at(t, i-1) == ']'):
			if next := skip(t, i+1, nameByte); next > i+1 && oneOf(t, next, "=[") || c == ',' && is(t, i+1, quote) || c == ';' && startsSetting(t, i+1) ||
				c == '&' && (at(t, i+1) == '&' || strings.HasPrefix(t[i:], "&amp;")) {
				return i
			}
		case c == '"' || c == '\'' || c == '`':
			if !is(t, i+1, alnum) {
				return trimEnd(t, start, i)
			}
		case c == '\\' && oneOf(t, i+1, `nr"`), c == '<' && at(t, i+1) == '/', c >= 0xE3 && c < 0xF0 && i > start && !is(t, start, high):
			return i
		}
	}
	return trimEnd(t, start, i)
}

// startsSetting reports whether t[i:] is like "User Id=".
func startsSetting(t string, i int) bool { return at(t, skip(ahead(t, i), i, letter|blank)) == '=' }

// trimEnd drops the punctuation that closes a sentence or a bracket opened earlier.
func trimEnd(t string, start, end int) int {
	for unopened := true; end > start; end-- {
		if k := strings.IndexByte(")]}>", t[end-1]); k >= 0 {
			if unopened = unopened && strings.IndexByte(t[max(start, end-lookahead):end], "([{<"[k]) < 0; !unopened {
				break
			}
		} else if !oneOf(t, end-1, ",;.:\\") {
			break
		}
	}
	return end
}

// fieldEnd returns the end of a one-word value.
func fieldEnd(t string, i int) int {
	for i < len(t) && !is(t, i, space|quote|backslash) && !oneOf(t, i, "&;,|<") && t[i] < 0xE3 {
		i++
	}
	return i
}

// idEnd returns the end of an id written in groups: "QQ 71 40 26 C", "+1 (503) 555-0191".
func idEnd(t string, i int) int {
	end, start := i, i
	for oneOf(t, i, "+(") {
		i++
	}
	for {
		next := skip(t, i, alnum)
		group := classesIn(t[i:next])
		afterSpace := at(t, i-1) == ' ' && i > start
		isWord := group&digit == 0 && (group&lower != 0 || next-i > 4 || afterSpace && next-i > 2)
		isNextField := afterSpace && (oneOf(t, next, "=:") || group&lower != 0 || isDate(t, i) || end-start >= 9 && only(t[start:end], alnum))
		if next == i || isWord || isNextField {
			return end
		}
		end, i = next, next
		for i-end < 2 && oneOf(t, i, " -./()+") && (t[i] != ' ' || at(t, i-1) != '.') {
			i++
		}
		if i == end {
			return end
		}
	}
}

// dateEnd returns the end of a date in digits or words.
func dateEnd(t string, i int) int {
	end := i
	for parts := 0; parts < 3; {
		next := skip(t, i, alnum)
		switch word := t[i:next]; {
		case is(word, 0, digit), len(word) >= 3 && months.has(word[:3]):
			end, parts = next, parts+1
		case word != "of" && word != "de":
			return end
		}
		if next-i >= 6 && only(t[i:next], digit) {
			break
		}
		if i = next; startsWithRune(t[i:], "年月日") {
			end, i = i+3, i+3
		}
		for i-next < 2 && oneOf(t, i, " -./,") {
			i++
		}
	}
	return end
}

var months = setOf(`jan feb mar apr may jun jul aug sep oct nov dec`)

func startsWithRune(t, set string) bool {
	r, size := utf8.DecodeRuneInString(t)
	return size > 1 && strings.ContainsRune(set, r)
}
