package redact

import (
	"strings"
	"unicode/utf8"
)

// prose reads free text: sentences, logs, code, shell, SQL, URLs and YAML.
// Its methods take the offset of something that may start or end a value,
// and return where to go on.
type prose struct {
	*scanner
	t     string
	under meaning // of the key that holds the whole text

	stretch    int  // where the text after the last parsed literal starts
	stretchHit int  // the index of its first hit
	encoded    bool // it holds escapes

	lineStart, tableEnd int
	neighbours
}

// text reads t, which stands under a key that means m.
func (s *scanner) text(t string, m meaning) {
	p := prose{scanner: s, t: t, under: m, stretchHit: len(s.hits)}
	i := skip(t, 0, space)
	if c := at(t, i); c == '{' || c == '[' || c == '"' && isWholeString(t, i) {
		i = p.literal(i, m)
	}
	p.read(i)
	p.endStretch(len(t))
}

func isWholeString(t string, i int) bool {
	end, _ := stringEnd(t, i)
	return end == len(t) || skip(t, end+1, space) == len(t)
}

func (p *prose) read(i int) {
	t := p.t
	for i < len(t) {
		seen := classes[t[i]]
		if seen&wordByte == 0 {
			if seen&(trigger|hyphen|high) == 0 {
				i++
			} else {
				i = max(i+1, p.punctuation(i))
			}
			continue
		}
		start := i
		for i++; i < len(t) && classes[t[i]]&wordByte != 0; i++ {
			seen |= classes[t[i]]
		}
		if seen&(digit|underscore) != 0 || starters.mayHave(t, start, i) {
			i = max(i, p.word(span{start, i}, seen))
		}
	}
}

// word looks at a word that has a digit, or that may start a token or introduce a value.
func (p *prose) word(w span, seen class) int {
	t := p.t
	if end := p.tokenIn(w, seen); end > w.start {
		return end
	}
	switch size := w.end - w.start; {
	case seen&digit == 0 && (size != 4 || at(t, w.end) != ':'):
		return p.introduction(w)
	case size == 8 && isUUID(t, w.start):
		return w.start + uuidSize
	case size == 4 && at(t, w.end) == ':':
		if end := p.ipv6(w.start); end > w.start {
			return end
		}
	}
	if is(t, w.start, digit) {
		return p.number(w.start, w.start)
	}
	if hasPrefixFold(w.of(t), "iban") {
		w.start += len("iban")
	}
	if end := ibanEnd(t, w.start); end > w.start {
		return p.found(span{w.start, end}, kindIBAN)
	}
	return p.numberInWord(w)
}

func (p *prose) punctuation(i int) int {
	t := p.t
	switch t[i] {
	case '@':
		return p.atSign(i)
	case ':', '=':
		if strings.HasPrefix(t[i:], "://") {
			return p.url(i)
		}
		return p.assignment(i)
	case '{', '[', '(':
		return p.bracket(i)
	case '<':
		return p.tag(i)
	case '-':
		return p.dash(i)
	case '$':
		return p.passwordHash(i)
	case '+':
		digits := i + 1
		if at(t, digits) == '(' {
			digits++
		}
		if is(t, digits, digit) && !is(t, i-1, digit) {
			return p.number(i, digits)
		}
	case '\n':
		p.table(i)
	case '\\', '%', '&', 0:
		_, size := escapeAt(t, i, looseEscapes)
		p.encoded = p.encoded || size > 0 && (t[i:i+size] != `\\` || is(t, i+size, letter|quote))
		return i + size
	default:
		return p.nonASCII(i)
	}
	return i
}

func (p *prose) bracket(i int) int {
	t := p.t
	if kind, size := p.markerAt(t, i); size > 0 {
		p.note(kind)
		return i + size
	}
	switch next := skip(t, i+1, space); {
	case t[i] == '(' && is(t, i+1, digit):
		return p.number(i, i+1)
	case is(t, next, quote), t[i] == '[' && oneOf(t, next, "{[("), at(t, next) == 'u' && is(t, next+1, quote):
		return p.literal(i, p.setterBefore(i))
	}
	return i
}

// setterBefore returns what the arguments at i mean, in a call such as setPassword("...").
func (p *prose) setterBefore(i int) meaning {
	name := p.t[skipBack(p.t, i, wordByte):i]
	if strings.HasPrefix(name, "set") || strings.HasPrefix(name, "with") {
		if m := p.keys.meaning(name); m.telling() && m.test != cookieList {
			return m
		}
	}
	if strings.HasSuffix(name, "Version") {
		return meaning{role: version}
	}
	return meaning{}
}

// nonASCII skips a run of runes, which in CJK text may end with the label of a value.
func (p *prose) nonASCII(i int) int {
	start := i
	for is(p.t, i, high) {
		r, size := utf8.DecodeRuneInString(p.t[i:])
		p.encoded = p.encoded || plainForm(r) != r
		i += size
	}
	if p.t[start] < 0xE3 || i-start < 6 {
		return i
	}
	return p.unspacedIntroduction(span{start, i})
}

// literal hands the JSON or Python value at i to the parser.
func (p *prose) literal(i int, m meaning) int {
	first := len(p.hits)
	parser := parser{scanner: p.scanner, t: p.t}
	end, ok := parser.element(i, m)
	p.unsettled = p.unsettled || !ok && len(p.hits) > first
	if until(p.t[:end], i, quote|alnum) < end || len(p.hits) > first { // else it was brackets alone, as before an escaped quote
		p.parsedAfter(span{i, end}, first)
	}
	return end
}

func (p *prose) parsed(literal span) { p.parsedAfter(literal, len(p.hits)) }

// parsedAfter ends the stretch before a literal, whose hits start at index first.
func (p *prose) parsedAfter(literal span, first int) {
	p.unsettled = p.unsettled || first > p.stretchHit && literal.start > 0
	p.stretchHit = len(p.hits)
	p.endStretch(literal.start)
	p.stretch, p.stretchHit, p.lineStart = literal.end, len(p.hits), literal.end
}

// endStretch reads the text since the last literal with the user's patterns, and again decoded.
func (p *prose) endStretch(end int) {
	if end <= p.stretch {
		return
	}
	stretch, first := p.t[p.stretch:end], len(p.hits)
	if len(p.patterns) > 0 {
		p.matchPatterns(stretch)
	}
	if p.encoded {
		p.encoded = false
		p.readDecoded(stretch, looseEscapes, p.under)
	}
	p.shift(first, p.stretch)
	for _, h := range p.hits[p.stretchHit:] {
		p.unsettled = p.unsettled || !p.standsAlone(h)
	}
}

// standsAlone reports whether replacing h surely leaves the text around it to be read as before.
// Two such cases are common enough to spare a second pass.
func (p *prose) standsAlone(h hit) bool {
	if h.start == 0 && h.end == len(p.t) {
		return true
	}
	return h.kind == kindEmail && len(p.hits) == p.stretchHit+1 && p.under.kind == kindNone &&
		at(p.t, h.start-1) == ' ' && (h.end == len(p.t) || p.t[h.end] == '\n')
}

// found hides a value that was found by its shape, and returns its end.
func (p *prose) found(v span, kind kindID) int {
	p.hide(v, kind, v.of(p.t))
	return v.end
}
