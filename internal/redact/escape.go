package redact

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// An encoding says which escapes a text holds.
type encoding uint8

const (
	doubleQuoted encoding = iota // the inside of a JSON string
	singleQuoted                 // the inside of a Python string
	// looseEscapes is free text: backslash and percent escapes, HTML entities,
	// full-width forms, and bytes that show as nothing.
	looseEscapes
)

// dropped is what an escape decodes to if it stands for nothing.
const dropped rune = -1

// readDecoded reads raw with its escapes undone, and maps the hits back onto raw.
func (s *scanner) readDecoded(raw string, enc encoding, m meaning) {
	if s.encodings == MaxEncodings {
		s.hits = append(s.hits, hit{span: span{0, len(raw)}, kind: kindTooDeep})
		return
	}
	buf := decode(s.decoded[s.encodings][:0], raw, enc)
	s.decoded[s.encodings] = buf
	text := view(buf) // the buffer is this level's alone, and hits keep no text
	first := len(s.hits)
	s.encodings++
	switch {
	case enc != looseEscapes:
		s.value(text, m)
	case text != raw:
		s.text(text, m)
	}
	s.encodings--
	if len(s.hits) > first {
		s.settle(first)
		mapBack(s.hits[first:], raw, enc)
	}
}

// view returns b as a string, which is good only until b changes.
func view(b []byte) string {
	return unsafe.String(unsafe.SliceData(b), len(b)) //nolint:gosec // saves a copy of every nested document
}

// mapBack turns ordered offsets in decoded text into offsets in raw.
func mapBack(hits []hit, raw string, enc encoding) {
	escaped := enc == doubleQuoted || enc == looseEscapes && strings.Contains(raw, `\"`)
	c := cursor{raw: raw, enc: enc}
	for i := range hits {
		h := &hits[i]
		h.start = c.seek(h.start)
		for h.start < len(raw) && enc == looseEscapes {
			r, size := escapeAt(raw, h.start, enc)
			if r != dropped {
				break
			}
			h.start += size
		}
		h.end = c.seek(h.end)
		if h.escapes *= 2; escaped {
			h.escapes++
		}
	}
}

// A cursor walks a text and its decoded form together.
type cursor struct {
	raw        string
	enc        encoding
	in, offset int // in raw, and in the decoded form
}

func (c *cursor) seek(target int) int {
	raw, stop, in, offset := c.raw, c.enc.leaders(), c.in, c.offset
	for offset < target && in < len(raw) {
		if classes[raw[in]]&stop == 0 {
			in, offset = in+1, offset+1
		} else if raw[in] == '\\' && at(raw, in+1) == '"' {
			in, offset = in+2, offset+1
		} else if r, size := escapeAt(raw, in, c.enc); size > 0 {
			in, offset = in+size, offset+max(0, utf8.RuneLen(r))
		} else {
			in, offset = in+1, offset+1
		}
	}
	c.in, c.offset = in, offset
	return in
}

// leaders returns the classes of the bytes that may start an escape.
func (enc encoding) leaders() class {
	if enc == looseEscapes {
		return trigger | high
	}
	return backslash
}

func decode(b []byte, raw string, enc encoding) []byte {
	stop := enc.leaders()
	for i := 0; i < len(raw); {
		if c := raw[i]; classes[c]&stop == 0 {
			end := until(raw, i, stop)
			b, i = append(b, raw[i:end]...), end
		} else if c == '\\' && at(raw, i+1) == '"' {
			b, i = append(b, '"'), i+2
		} else if r, size := escapeAt(raw, i, enc); size == 0 {
			b, i = append(b, c), i+1
		} else if i += size; r != dropped {
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}

// escapeAt returns the rune that the escape at t[i:] stands for and its size, or a size of zero.
func escapeAt(t string, i int, enc encoding) (r rune, size int) {
	switch c := t[i]; {
	case c == '\\':
		return backslashEscape(t, i)
	case enc != looseEscapes:
		return 0, 0
	case c == '%':
		return percentEscape(t, i)
	case c == '&':
		return entity(t, i)
	case c == 0:
		return dropped, 1
	case c >= utf8.RuneSelf:
		r, size = utf8.DecodeRuneInString(t[i:])
		return plainForm(r), size
	}
	return 0, 0
}

func backslashEscape(t string, i int) (r rune, size int) {
	const letters, meanings = `\"'/nrtbf`, "\\\"'/\n\r\t\b\f"
	c := at(t, i+1)
	if k := strings.IndexByte(letters, c); k >= 0 {
		return rune(meanings[k]), 2
	}
	if r, ok := hexAt(t, i+2, 2); ok && c == 'x' {
		return r, 4
	}
	r, ok := hexAt(t, i+2, 4)
	if !ok || c != 'u' {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	if low, ok := hexAt(t, i+8, 4); ok && t[i+6:i+8] == `\u` && utf16.DecodeRune(r, low) != utf8.RuneError {
		return utf16.DecodeRune(r, low), 12
	}
	return utf8.RuneError, 6
}

func percentEscape(t string, i int) (r rune, size int) {
	var buf [utf8.UTFMax]byte
	for n := range buf {
		b, ok := hexAt(t, i+3*n+1, 2)
		if !ok || t[i+3*n] != '%' {
			break
		}
		if buf[n] = byte(b); utf8.FullRune(buf[:n+1]) {
			if r, size = utf8.DecodeRune(buf[:n+1]); r != utf8.RuneError {
				return r, 3 * size
			}
			break
		}
	}
	return 0, 0
}

var entities = map[string]rune{
	"quot": '"', "#34": '"', "apos": '\'', "#39": '\'', "#x27": '\'', "amp": '&', "lt": '<', "gt": '>',
	"nbsp": ' ', "commat": '@', "#64": '@', "#064": '@', "#x40": '@', "#46": '.', "#43": '+',
}

func entity(t string, i int) (r rune, size int) {
	if end := skip(t, min(i+2, len(t)), alnum); at(t, end) == ';' {
		if r, ok := entities[t[i+1:end]]; ok {
			return r, end + 1 - i
		}
	}
	return 0, 0
}

// plainForm returns the ASCII that r looks like, dropped if it shows as nothing, or else r.
func plainForm(r rune) rune {
	switch {
	case r >= '０' && r <= '：', r >= '＠' && r <= 'Ｚ', r >= 'ａ' && r <= 'ｚ', r == '＋', r == '－', r == '．', r == '＝':
		return r - '０' + '0'
	case r == 0xA0, r >= 0x2000 && r <= 0x200A, r == 0x202F, r == 0x3000:
		return ' '
	case r >= 0x2010 && r <= 0x2013, r == 0x2212:
		return '-'
	case r == 0xAD, r >= 0x200B && r <= 0x200F, r >= 0x202A && r <= 0x202E, r == 0x2060, r == 0xFEFF, r == utf8.RuneError:
		return dropped
	}
	return r
}

func hexAt(t string, i, size int) (r rune, ok bool) {
	for k := range size {
		c := at(t, i+k)
		if !isHex(c) {
			return 0, false
		}
		r = r<<4 | rune(c&0xF+c>>6*9)
	}
	return r, true
}
