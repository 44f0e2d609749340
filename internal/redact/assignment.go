package redact

import "strings"

// neighbours is what the last few assignments in prose say about the next.
type neighbours struct {
	label    meaning // what the value of the last name= or key= means
	labelEnd int
	name     span // the value of the last bare name
	guess    nameGuess
	guessEnd int
}

// nearby is how far apart, in bytes, two assignments may be and describe one thing.
const nearby = 120

// assignment reads key=value or key: value, given the sign.
func (p *prose) assignment(sign int) int {
	t := p.t
	after := sign + 1
	for after-sign < 3 && oneOf(t, after, "=>") {
		after++
	}
	if t[sign] == ':' && (at(t, after) == ':' || at(t, sign-1) == ':' || is(t, sign-1, digit) && is(t, after, digit)) {
		return after
	}
	key := keyBefore(t, sign)
	if _, size := p.markerAt(t, key.start-1); key.start == key.end || size > 0 && !is(t, key.start-2, wordByte) {
		return after
	}
	m := p.phraseMeaning(key)
	if m.test == mixedCase && oneOf(t, key.start-1, "?&") {
		m.test = opaqueValue // in a query, key= and code= are credentials even in hex
	}
	if m.role == pairValue && p.label.kind != kindNone && key.start-p.labelEnd < nearby {
		m, p.label = p.label, meaning{}
	}
	if m.kind == kindNone && m.role != bareName && m.role != pairLabel && m.role != allowedKey && m.role != trait {
		return after
	}
	return max(after, p.assigned(site{key: key, sign: t[sign], start: skip(t, after, blank), spaced: is(t, after, blank)}, m))
}

// keyBefore returns the key that ends before the sign at i, without its quotes or brackets.
func keyBefore(t string, i int) span {
	from := max(0, i-maxLabelSize)
	t = t[from:i]
	end := skipBack(t, len(t), blank)
	if at(t, end-1) == ')' && at(t, skipBack(t, end-1, nameByte)-1) == '(' && !is(t, skipBack(t, end-1, nameByte)-2, wordByte) {
		end--
	}
	for k := 0; k < 3 && oneOf(t, end-1, "\"'`]*!\\"); k++ {
		end--
	}
	return span{from + skipBack(t, end, nameByte|high), from + end}
}

// phraseMeaning reads a key together with the words before it, as in "Date of birth".
func (p *prose) phraseMeaning(key span) meaning {
	t := p.t
	m := p.keys.meaning(key.of(t))
	start := key.start
	for k := 0; k < 2 && at(t, start-1) == ' ' && is(t, start-2, letter) && key.end-start < maxLabelSize; k++ {
		from := max(0, start-maxLabelSize)
		start = from + skipBack(t[from:], start-1-from, letter)
	}
	if start == key.start || m.role == allowedKey || !only(key.of(t), letter|dot) {
		return m
	}
	phrase := p.keys.meaning(t[start:key.end])
	if m.role == bareName && !phrase.telling() || m.role == pairLabel && phrase.test != anyValue || m.role == pairValue {
		return m
	}
	return phrase
}

// assigned reads the value at a site whose key means m.
func (p *prose) assigned(at site, m meaning) int {
	t := p.t
	if oneOf(t, at.start, "{[(") && is(t, skip(t, at.start+1, space|trigger), quote) {
		if _, size := p.markerAt(t, at.start); size == 0 {
			return p.literal(at.start, m)
		}
	}
	v := at.value(ahead(t, at.start), m)
	if m.test == authorization && afterScheme(t, at.start) > at.start {
		m.test = anyValue
	}
	personal, end := p.personal, at.start
	switch {
	case m.role == allowedKey:
		p.spare(v)
	case m.test == cookieList && !is(t, at.start, quote):
		end = p.cookies(t, at.start)
	}
	if m.kind != kindNone && end == at.start {
		end = p.hideAt(at, v, m)
	}
	p.relate(at.key, v, m, p.personal > personal)
	return end
}

// hideAt hides the value at a site, of which v is the first stretch, and returns its end.
func (p *prose) hideAt(at site, v span, m meaning) int {
	t := p.t
	if kind, size := p.markerAt(t, v.start); size > 0 && v.end <= v.start+size {
		p.note(kind)
		return v.start + size
	}
	if v.start == v.end || at.isCodeOrProse(t, v, m) {
		return at.start
	}
	// A long value is judged by its start, so that one which fails costs little.
	if v.end >= at.start+lookahead-lookahead/4 && !p.off[m.kind] && m.fits(v.of(t)) {
		if v = at.value(t, m); m.test != cookieList && m.test != authorization {
			m.test = anyValue
		}
	}
	if !p.keyed(t, v, m) {
		return at.start
	}
	return v.end
}

// relate links an assignment to those near it: a label to its value, and a name to what is personal.
func (p *prose) relate(key, v span, m meaning, foundPersonal bool) {
	t := p.t
	if (m.role == bareName || m.role == pairLabel) && v.start < len(t) {
		label := t[v.start:skip(ahead(t, v.start), v.start, nameByte)]
		p.label, p.labelEnd = p.keys.meaning(label).asLabel(), v.start+len(label)
	}
	if key.start-p.guessEnd > nearby {
		p.guess, p.name = nameGuess{}, span{}
	}
	p.guessEnd = v.end
	p.guess.see(m, foundPersonal)
	if m.role == bareName {
		p.name = v
		owner := keyBefore(t, skipBack(t[:key.start], key.start, space|trigger)) // Customer(name=, or the line above
		if p.keys.meaning(owner.of(t)).role == person {
			p.guess = nameGuess{hinted: true, proven: true}
		}
	}
	if name := p.name.of(t); p.guess.isPerson(name) && !strings.Contains(name, "=") {
		p.keyed(t, p.name, meaning{kind: kindName})
		p.name = span{}
	}
}

// tag reads <key>value</key>.
func (p *prose) tag(i int) int {
	t := ahead(p.t, i)
	key := span{i + 1, skip(t, i+1, nameByte|high)}
	if at(t, key.end) == ':' {
		key = span{key.end + 1, skip(t, key.end+1, nameByte|high)}
	}
	if key.start == key.end || !oneOf(t, key.end, "> ") {
		return i
	}
	m := p.keys.meaning(key.of(t))
	start := key.end + strings.IndexByte(t[key.end:], '>') + 1
	if m.kind == kindNone && m.role != bareName || start == key.end {
		return i
	}
	const data, dataEnd = "<![CDATA[", "]]>"
	closing := "<"
	if strings.HasPrefix(t[start:], data) {
		start, closing = start+len(data), dataEnd
	} else {
		t = p.t
	}
	v := span{start, start + strings.Index(t[start:], closing)}
	if v.end > start && (closing == dataEnd || at(t, v.end+1) == '/') {
		personal := p.personal
		if m.kind != kindNone {
			p.keyed(t, v, m)
		}
		p.relate(key, v, m, p.personal > personal)
	}
	return i
}
