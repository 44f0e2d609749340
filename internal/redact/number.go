package redact

import "strings"

// number reads the digits at i. They start a word, or follow the + or ( at start.
func (p *prose) number(start, i int) int {
	t := p.t
	first := skip(t, i, digit)
	if first-i < minNumeralSize && (!oneOf(t, first, " -./()") || !oneOf(t, first+1, "0123456789 -/(")) {
		return i
	}
	if at(t, first) == '.' {
		if end := ipv4End(t, i); end > i {
			return p.ipv4(span{i, end})
		}
	}
	if start == i && isDate(t, i) {
		for range 2 { // slashes may go on into a path
			i = skip(t, i, digit) + 1
		}
		return skip(t, i, digit|hyphen|dot)
	}
	if end := residentIDEnd(t, i); end > i {
		return p.found(span{i, end}, kindNationalID)
	}
	var n numeral
	if n.parse(t, i); n.n == 0 || n.last().total < minNumeralSize || n.last().total == n.n {
		return i
	}
	if kind, g := p.identify(&n, start, i); g != nil {
		if kind != kindPhone {
			return p.found(span{i, g.end}, kind)
		}
		return p.found(phoneSpan(t, start, i, g.end), kind)
	}
	return i
}

// identify returns what the numeral at i is, and its last group, or nil.
func (p *prose) identify(n *numeral, start, i int) (kindID, *group) {
	t := p.t
	// The tail of a decimal or of a longer id is nothing by itself.
	attached := start == i && (is(t, i-1, wordByte) || is(t, i-1, hyphen|dot) && is(t, i-2, alnum))
	if attached && is(t, i-2, digit) {
		return kindNone, nil
	}
	c := p.cueBefore(start)
	if t[start] == '+' {
		if g := n.international(c); g != nil {
			return kindPhone, g
		}
	}
	// %B starts a card's magnetic track.
	if g := n.card(c); g != nil && (!attached || c.kind == kindCard || g != &n.groups[0] || strings.HasSuffix(t[:i], "%B")) {
		return kindCard, g
	}
	if c.role.isReference() && c.adjacent || attached && (!c.adjacent || c.kind == kindNone) {
		return kindNone, nil
	}
	if g := n.shaped(0x324); g != nil && !g.mixed && g.joins == '-' && n.upTo(g)[:3] != "000" {
		return kindSSN, g
	}
	if g := n.shaped(0x3332); g != nil && n.groups[1].joins == '.' && g.joins == '-' { // Brazil's CPF
		return kindNationalID, g
	}
	if g := n.shaped(0x9, 0x324); g != nil && c.kind == kindSSN {
		return kindSSN, g
	}
	return kindPhone, p.national(n, start, c)
}

// numberInWord reads the digits that end a word, as in card_4111111111111111 or id330199200304027908.
func (p *prose) numberInWord(w span) int {
	t := p.t
	end := w.end
	if at(t, end-1)|0x20 == 'x' {
		end--
	}
	i := skipBack(t, end, digit)
	if end-i >= 11 && (t[i-1] == '_' || only(t[w.start:i], letter|underscore)) {
		return p.number(i, i)
	}
	return w.end
}

// A cue is what the words before a number say about it.
type cue struct {
	meaning
	adjacent bool // only fillers stand between them
	verb     bool // it is "call" or the like, which says less than "phone"
}

var (
	phoneVerbs = setOf(`call called calling callback dial dialed dialled ring reach reached text texted sms contact contacted voicemail desk office`)
	cardWords  = setOf(`visa mastercard amex maestro discover unionpay jcb diners`)
)

// cueBefore returns the nearest telling word of the few before i, or else the key above the text.
func (p *prose) cueBefore(i int) cue {
	const reach, maxWords = 48, 5
	t := p.t[max(0, i-reach):i]
	end, adjacent := len(t), true
	fallback := cue{meaning: p.under, adjacent: i == 0 || p.under.kind != kindNone}
	for range maxWords {
		for end > 0 && !is(t, end-1, alnum|high) && t[end-1] != ']' {
			end--
		}
		start := skipBack(t, end, wordByte)
		if is(t, end-1, high) {
			start = skipBack(t, end, high)
		}
		word := t[start:end]
		if word == "" {
			break
		}
		if is(word, 0, digit) { // in a table of numbers, look none of them up
			end, adjacent = start, false
			continue
		}
		switch m := p.cueWord(word); {
		case phoneVerbs.has(word):
			return cue{meaning{kind: kindPhone}, adjacent, true}
		case m.kind == kindPhone, m.kind == kindCard, m.kind == kindSSN, m.kind == kindIP, m.role.isReference(), m.role == version:
			return cue{m, adjacent, false}
		case adjacent && m.role == person && p.under.kind == kindNone:
			fallback = cue{meaning: m}
		case m.role == party && at(t, end) == '=' && len(t)-end <= len(`="`):
			return cue{meaning: m, adjacent: true}
		case word == "number" && possessives.has(keyBefore(t, start).of(t)):
			return cue{meaning{kind: kindPhone}, adjacent, true}
		case m.role == identifier && adjacent && start > 0:
			if before := p.keys.meaning(keyBefore(t, start).of(t)); before.role == reference || before.role == ware {
				return cue{before, true, false}
			}
		}
		end, adjacent = start, adjacent && fillers.has(word)
	}
	return fallback
}

func (p *prose) cueWord(word string) meaning {
	if cardWords.has(word) {
		return meaning{kind: kindCard}
	}
	if is(word, 0, high) {
		word = strings.TrimRight(word, "是为為：")
		if strings.HasSuffix(word, "拨打") || strings.HasSuffix(word, "致电") || strings.HasSuffix(word, "联系") {
			return meaning{kind: kindPhone}
		}
	}
	return p.keys.meaning(word)
}
