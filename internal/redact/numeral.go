package redact

// minNumeralSize is the least size of a number that is hidden with no key: 1.2.3.4, or seven digits.
const minNumeralSize = 7

// A numeral is groups of digits with separators between. A value may be any of its prefixes.
type numeral struct {
	groups [8]group
	n      int
	digits [24]byte
}

// A group describes a numeral up to and including one run of digits.
type group struct {
	end   int
	total int    // digits so far
	shape uint32 // the size of each group so far, as a hex digit: 0x324 for an SSN
	joins byte   // the separator before this group
	mixed bool   // the separators so far differ
	final bool   // a value may end here
}

func (n *numeral) parse(t string, i int) {
	var g group
	for n.n < len(n.groups) {
		end := skip(t, i, digit)
		if end == i || g.total+end-i > len(n.digits) {
			return
		}
		copy(n.digits[g.total:], t[i:end])
		g.end, g.total, g.shape = end, g.total+end-i, g.shape<<4|uint32(min(end-i, 0xF))
		g.final = !is(t, end, wordByte) && (!oneOf(t, end, "-.") || !is(t, end+1, digit)) || at(t, end) == 'x' && is(t, end+1, digit)
		n.groups[n.n] = g
		n.n++
		separator, size := separatorAt(t, end)
		if size == 0 {
			return
		}
		g.mixed = g.mixed || n.n > 1 && separator != g.joins
		g.joins, i = separator, end+size
	}
}

func separatorAt(t string, i int) (separator byte, size int) {
	switch c, next := at(t, i), at(t, i+1); {
	case c == ')' && (next == ' ' || next == '-'), c == ' ' && next == '(':
		return ')', 2
	case c == ' ' && (next == '-' || next == '/') && at(t, i+2) == ' ':
		return ' ', 3
	case c == '(':
		return ')', 1
	case c == ' ', c == '-', c == '.', c == '/', c == ')':
		return c, 1
	}
	return 0, 0
}

func (n *numeral) last() *group { return &n.groups[n.n-1] }

// upTo returns the digits up to g.
func (n *numeral) upTo(g *group) string { return view(n.digits[:g.total]) }

// shaped returns the prefix of n that has one of the shapes, or nil.
func (n *numeral) shaped(shapes ...uint32) *group {
	for k := n.n - 1; k >= 0; k-- {
		for _, shape := range shapes {
			if g := &n.groups[k]; g.shape == shape && g.final {
				return g
			}
		}
	}
	return nil
}

// isDate reports whether t[i:] starts with a year, month and day in any usual order.
func isDate(t string, i int) bool {
	a := skip(t, i, digit)
	if a-i > 4 || a == i || !oneOf(t, a, "-/.") {
		return false
	}
	b := skip(t, a+1, digit)
	if b-a > 3 || b == a+1 || at(t, b) != t[a] {
		return false
	}
	c := skip(t, b+1, digit)
	if at(t, c) == t[a] && is(t, c+1, digit) {
		return false
	}
	return isYear(t[i:a]) && c-b <= 3 || a-i <= 2 && isYear(t[b+1:c])
}

func isYear(v string) bool { return len(v) == 4 && (v[:2] == "19" || v[:2] == "20") }

const uuidSize = 36

func isUUID(t string, i int) bool {
	for k, size := range [...]int{8, 4, 4, 4, 12} {
		end := skipHex(t, i)
		if end-i != size || k < 4 && at(t, end) != '-' {
			return false
		}
		i = end + 1
	}
	return !is(t, i-1, letter)
}
