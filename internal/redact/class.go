package redact

import "strings"

// A class is a set of byte classes. Only ASCII makes words, so that CJK text
// beside a value never hides its boundary.
type class uint16

const (
	lower class = 1 << iota
	upper
	digit
	underscore
	hyphen
	dot
	blank     // space and tab
	lineBreak // CR and LF
	quote     // " and '
	backslash
	high    // not ASCII
	trigger // the prose reader looks closer here
	other

	letter    = lower | upper
	alnum     = letter | digit
	wordByte  = alnum | underscore
	joiner    = underscore | hyphen | dot
	nameByte  = alnum | joiner
	base64URL = wordByte | hyphen
	space     = blank | lineBreak
)

var classes = func() (table [256]class) {
	for c, members := range map[class]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		underscore: "_", hyphen: "-", dot: ".", blank: " \t", lineBreak: "\r\n", quote: `"'`, backslash: `\`,
		trigger: "@:={[(<+%&$\\\n\x00",
	} {
		for _, b := range []byte(members) {
			table[b] |= c
		}
	}
	for b := range table {
		if b >= 0x80 {
			table[b] = high
		} else if table[b] == 0 {
			table[b] = other
		}
	}
	return table
}()

// at returns t[i], or 0xFF, which is in no ASCII class, outside t.
func at(t string, i int) byte {
	if uint(i) < uint(len(t)) {
		return t[i]
	}
	return 0xFF
}

// is reports whether t has a byte of class c at i.
func is(t string, i int, c class) bool { return uint(i) < uint(len(t)) && classes[t[i]]&c != 0 }

// oneOf reports whether t has one of the ASCII bytes in set at i.
func oneOf(t string, i int, set string) bool {
	c := at(t, i)
	for k := range len(set) {
		if set[k] == c {
			return true
		}
	}
	return false
}

// skip returns the end of the run of class c that starts at i.
func skip(t string, i int, c class) int {
	for is(t, i, c) {
		i++
	}
	return i
}

// skipBack returns the start of the run of class c that ends at i.
func skipBack(t string, i int, c class) int {
	for is(t, i-1, c) {
		i--
	}
	return i
}

// until returns the first offset from i of a byte of class c, or len(t).
func until(t string, i int, c class) int {
	for i < len(t) && classes[t[i]]&c == 0 {
		i++
	}
	return i
}

func classesIn(t string) (seen class) {
	for i := range len(t) {
		seen |= classes[t[i]]
	}
	return seen
}

func only(t string, c class) bool { return skip(t, 0, c) == len(t) }

func count(t string, c class) (n int) {
	for i := range len(t) {
		if classes[t[i]]&c != 0 {
			n++
		}
	}
	return n
}

// hexDigits is a table because comparisons would guess wrong at every other digit.
var hexDigits = func() (table [256]bool) {
	for _, b := range []byte("0123456789abcdefABCDEF") {
		table[b] = true
	}
	return table
}()

func isHex(b byte) bool { return hexDigits[b] }

func skipHex(t string, i int) int {
	for isHex(at(t, i)) {
		i++
	}
	return i
}

func hasPrefixFold(t, prefix string) bool {
	return len(t) >= len(prefix) && strings.EqualFold(t[:len(prefix)], prefix)
}

// ahead cuts t a bounded way past i. Searches that may fail use it to stay linear.
func ahead(t string, i int) string { return t[:min(len(t), i+lookahead)] }

const lookahead = 256

// A wordSet holds short lower-case words.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// has ignores ASCII case.
func (set wordSet) has(word string) bool {
	var buf [24]byte
	if len(word) > len(buf) {
		return false
	}
	for i := range len(word) {
		buf[i] = toLower(word[i])
	}
	return set[string(buf[:len(word)])]
}

func toLower(b byte) byte {
	if b-'A' < 26 {
		return b | 0x20
	}
	return b
}
