// Package display shows recorded text to people. That text was written by a party
// that nobody trusts, so nothing in it may move a cursor, reorder or hide its
// neighbours, or run as a spreadsheet formula.
package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// hidden reports whether r acts on its surroundings or cannot be seen: controls,
// bidirectional and zero-width formats, odd spaces, fillers and variation selectors.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return !unicode.IsPrint(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Line returns s as one line in which every character can be seen. The others
// are spelled out, as in \n, \x1b and \u202e. HTML still needs its own escaping.
func Line(s string) string { return spellOut(s, "") }

// Text is [Line] for a block of text: it keeps line feeds and tabs.
func Text(s string) string { return spellOut(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

func spellOut(s, keep string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, hidden) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if hidden(r) && !strings.ContainsRune(keep, r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// JSON returns a JSON text with the same value in which every character can be seen.
// Encoders escape only the controls below U+0020, and terminals obey others too.
func JSON(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r < ' ' || !hidden(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
