package jcs

import (
	"encoding/json/jsontext"
	"math/bits"
	"strings"
)

// quoted reads a string, and reports whether it has escapes.
func (w *writer) quoted(start int) (end int, escaped bool) {
	canonical := true
	for i := start + 1; ; i += 2 {
		switch i = SkipPlain(w.text, i); w.at(i) {
		case '"':
			if !canonical {
				w.requote(start, i+1)
			}
			return i + 1, escaped
		case '\\':
			switch escaped = true; w.at(i + 1) {
			case '"', '\\', 'b', 'f', 'n', 'r', 't':
			case '/':
				canonical = false
			case 'u':
				if canonical = false; i+6 > len(w.text) || strings.Trim(w.text[i+2:i+6], "0123456789abcdefABCDEF") != "" {
					return -1, false
				}
			default:
				return -1, false
			}
		default:
			return -1, false
		}
	}
}

// requote gives a well-formed string the shortest escapes.
func (w *writer) requote(start, end int) {
	text, ok := unquote(w.text[start:end])
	if !ok {
		if w.fit = Inexact; w.mode == Keep {
			return
		}
	}
	w.replace(start, end)
	w.draft, _ = jsontext.AppendQuote(w.draft, text) // text is valid UTF-8
}

// unquote returns the text of a well-formed string, with U+FFFD for bad Unicode, and whether it had none.
func unquote(literal string) (string, bool) {
	text, err := jsontext.AppendUnquote(make([]byte, 0, len(literal)), literal)
	return string(text), err == nil
}

// SkipPlain returns the offset of the first quote, backslash or control character from i on, or the length of s.
func SkipPlain(s string, i int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		x := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Each subtraction sets the top bit of the lowest byte that it looks for, and of none below it.
		if found := (((x ^ ones*'"') - ones) | ((x ^ ones*'\\') - ones) | (x - ones*' ')) &^ x & tops; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] >= ' ' && s[i] != '"' && s[i] != '\\' {
		i++
	}
	return i
}
