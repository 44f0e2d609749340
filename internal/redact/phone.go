package redact

import "strings"

// international returns the last group of the phone number that follows a +, or nil.
func (n *numeral) international(c cue) *group {
	if n.digits[0] == '0' || n.isSignedAmount(c) {
		return nil
	}
	most := 15
	if n.digits[0] == '1' {
		most = 11
	}
	g := n.longest(11, most)
	if g == nil || g.total < 8 || g == &n.groups[0] && g.total < 10 || n.digits[0] == '1' && g.total < 11 {
		return nil
	}
	return g
}

// isSignedAmount knows +1250000.00, +37.7749295 and +12 345 678 901.
// Many countries group phone numbers in threes too, so the rest need a word such as "total".
func (n *numeral) isSignedAmount(c cue) bool {
	lead, isMeasure := n.groups[0].total, c.role == serial && c.adjacent
	if n.n == 2 && n.groups[1].joins == '.' {
		return lead > 3 || n.last().total < 10 || isMeasure
	}
	inThousands := lead <= 3 && n.last().shape == uint32(lead)<<(4*(n.n-1))|0x3333333>>(4*(8-n.n))
	return inThousands && (isMeasure || n.digits[0] == '1' || lead == 1 || lead == 2 && n.n < 4)
}

// longest returns the longest prefix of up to most digits. Once it has enough,
// it takes no group after a space that looks like a count of something.
func (n *numeral) longest(enough, most int) (best *group) {
	for k := 0; k < n.n && n.groups[k].total <= most; k++ {
		g := &n.groups[k]
		if best != nil && best.total >= enough && (g.joins == ' ' || g.joins == '/') &&
			(best.joins != g.joins || g.shape&0xF == 1 || best.shape&0xF > 4) {
			break
		}
		if g.final {
			best = g
		}
	}
	return best
}

// national returns the last group of a phone number with no +, or nil.
// Bare digits are one only where a word or key says so.
func (p *prose) national(n *numeral, start int, c cue) *group {
	t := p.t
	if g := n.northAmerican(); g != nil {
		return g
	}
	if g := n.chineseMobile(); g != nil && (g != &n.groups[0] || p.mayBeMobile(span{start, g.end}, c)) {
		return g
	}
	g := n.longest(10, 15)
	if g == nil || g.total < minNumeralSize {
		return nil
	}
	grouped, area := g != &n.groups[0], n.groups[0].total
	if isDecimal := g.joins == '.' && (g == &n.groups[1] || n.groups[1].shape&0xF == 1); isDecimal || at(t, g.end) == ':' && is(t, g.end+1, digit) {
		return nil
	}
	trunk := grouped && n.digits[0] == '0' && area >= 2 && n.upTo(g)[:3] != "000" && n.groups[1].shape&0xF > 1 && (g.joins != '.' || area == 2)
	if trunk && n.groups[1].joins == '/' { // a path, or 07/2016
		trunk = at(t, start-1) != '/' && (area > 2 || !isYear(n.upTo(&n.groups[1])[area:]))
	}
	switch {
	case c.kind == kindPhone && c.adjacent && (!c.verb || grouped || g.total >= 10 && g.total <= 12 && !isEpoch(n.upTo(g))),
		(c.role == party || c.test == nameOrPhone) && (start == 0 && g.end == len(t) || oneOf(t, start-1, `="'`)) && !grouped && isDialable(n.upTo(g)),
		c.kind == kindPhone && (grouped && g.total >= 9 || strings.HasSuffix(t[:start], " to ") && isDialable(n.upTo(g))),
		grouped && phoneSuffixes.has(t[min(g.end+1, len(t)):skip(t, min(g.end+1, len(t)), letter)]),
		t[start] == '(' && n.groups[1].joins == ')' && area >= 2 && area <= 5 && g.total >= 9 && g.total <= 12,
		trunk && n.digits[1] == '0' && g.total >= 12 && area <= 5 && g.joins == ' ',
		trunk && area <= 5 && g.total >= 10 && g.total <= 12 && !c.role.isID() && !continuesCode(t, start):
		return g
	}
	return nil
}

// continuesCode reports whether other digits, or a prefix such as CLM, stand just before i.
func continuesCode(t string, i int) bool {
	return at(t, i-1) == ' ' && (is(t, i-2, digit) || i-1-skipBack(t, i-1, upper) == 3)
}

var phoneSuffixes = setOf(`office fax mobile cell`)

// isDialable reports whether bare digits are a North American number, or a national one after its 0.
func isDialable(digits string) bool {
	if isYear(digits[:4]) && digits[4:6] <= "12" { // a date and an hour
		return false
	}
	return len(digits) == 10 && digits[0] >= '2' && digits[3] >= '2' || (len(digits) == 10 || len(digits) == 11) && digits[0] == '0' && digits[1] != '0'
}

func isEpoch(digits string) bool { return len(digits) == 10 && digits[0] == '1' }

func (n *numeral) northAmerican() *group {
	g := n.shaped(0x334, 0x1334, 0x3334)
	if g == nil || g.joins == '/' {
		return nil
	}
	digits := n.upTo(g)
	if country := digits[:len(digits)-10]; country != "" && country != "1" && country != "001" || digits[len(digits)-10] < '2' {
		return nil
	}
	return g
}

func (n *numeral) chineseMobile() *group {
	g := n.shaped(0xB, 0x344, 0xD, 0x2B, 0x2344, 0x4B, 0x4344)
	if g == nil {
		return nil
	}
	digits := n.upTo(g)
	country, number := digits[:len(digits)-11], digits[len(digits)-11:]
	if country != "" && country != "86" && country != "0086" || number[0] != '1' || number[1] < '3' {
		return nil
	}
	return g
}

// mayBeMobile reports whether eleven bare digits stand where a Chinese mobile number would:
// in CJK text and not as a sum of money, or as a whole value whose key does not say otherwise.
func (p *prose) mayBeMobile(v span, c cue) bool {
	t := p.t
	if c.kind == kindPhone {
		return true
	}
	if v.start == 0 && v.end == len(t) {
		return !c.role.isID() && c.role != descriptive && c.role != serverSide
	}
	const reach = 12
	around := t[max(0, v.start-reach):min(len(t), v.end+reach)]
	isMoney := strings.HasPrefix(t[v.end:], "元") || strings.HasSuffix(t[:v.start], "¥") || strings.HasSuffix(t[:v.start], "￥")
	return !isMoney && (c.role == personID || c.role == party || c.role == person || strings.ContainsFunc(around, func(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }))
}

// phoneSpan widens a number's digits, from i to end, to its + or area bracket and its extension.
func phoneSpan(t string, start, i, end int) span {
	if t[start] == '(' && !strings.Contains(t[i:end], ")") {
		start = i
	}
	if at(t, end) == 'x' {
		end = skip(t, end+1, digit)
	}
	return span{start, end}
}
