package redact

import "strings"

// siblings is what the members of one object say about each other.
type siblings struct {
	nameGuess
	path  string // the key above them
	name  span   // the value of a bare "name"
	label meaning
	// labels and value are the halves of a pair, which may come in either order.
	labels  [4]span
	value   span
	parts   [2]span // the values of "first" and "last"
	ofThing bool    // they describe a hotel or the like
	number  span    // the value of a bare "number"
}

// object reads members from i, just past the brace.
func (p *parser) object(i int, parent meaning) (int, bool) {
	sib := siblings{path: p.path, ofThing: parent.role.isThing()}
	more, ok := true, true
	for i = skip(p.t, i, space); more && ok; {
		if at(p.t, i) == '}' {
			i++
			break
		}
		if i, ok = p.member(i, parent, &sib); ok {
			i, more, ok = p.afterElement(i)
		}
	}
	if sib.name.end > 0 || sib.value.end > 0 || sib.number.end > 0 || sib.parts[0].end > 0 {
		p.finish(&sib)
	}
	p.columns.n, p.path = 0, sib.path
	return i, ok
}

func (p *parser) member(i int, parent meaning, sib *siblings) (int, bool) {
	key, colon, ok := p.key(i)
	if !ok {
		return colon, false
	}
	m := key.inside(parent)
	if p.keys.hasSettings() {
		p.path = p.t[i:colon]
		if own, ok := p.keys.nested(strings.Trim(sib.path, `"' `), p.path); ok && sib.path != "" {
			m = own
		}
	}
	if key.role == pairValue {
		sib.label = p.labelOf(sib)
		m = sib.label.over(m)
	}
	start, personal := skip(p.t, colon+1, space), p.personal
	end, ok := p.element(start, m)
	if end == start {
		return colon, false // the prose reader takes the key and what follows it
	}
	if key != (meaning{}) {
		p.remember(sib, key, span{start, end}, p.personal > personal)
	}
	return end, ok
}

// key reads a member's key, which may itself be personal, and returns the offset of the colon.
func (p *parser) key(i int) (m meaning, colon int, ok bool) {
	t := p.t
	if at(t, i) == 'u' {
		i++
	}
	if !is(t, i, quote) {
		end := skip(t, i, digit) // a Python dict may have numbers for keys
		if ok = end > i && end-i < minNumeralSize && at(t, end) == ':'; ok {
			return m, end, true
		}
		return m, skipBack(t, i, letter), false
	}
	end, seen := stringEnd(t, i)
	if colon = skip(t, end+1, space); at(t, colon) != ':' {
		return m, i, false
	}
	inside := span{i + 1, end}
	if !p.surelyClean(end-i-1, seen, m) {
		p.inQuotes(t, inside, seen, m)
	}
	if seen&(backslash|trigger) != 0 {
		return p.escapedKey(inside.of(t)), colon, true
	}
	return p.keys.meaning(inside.of(t)), colon, true
}

// escapedKey returns the meaning of a key that may hold escapes.
// An address or a marker that serves as a key says nothing about its value.
func (s *scanner) escapedKey(raw string) meaning {
	if _, size := s.markerAt(raw, 0); size > 0 || isEmailValue(raw) {
		return meaning{}
	}
	s.scratch = decode(s.scratch[:0], raw, looseEscapes)
	return s.keys.meaning(view(s.scratch))
}

func (p *parser) remember(sib *siblings, key meaning, value span, foundPersonal bool) {
	sib.see(key, foundPersonal)
	switch key.role {
	case bareName:
		if sib.name.end > 0 { // a second name must not push the first out of sight
			p.hideName(sib.name, nameGuess{hinted: true, proven: sib.proven})
		}
		sib.name, sib.labels[0] = value, value
	case pairLabel:
		sib.labels[1] = value
	case typeLabel:
		sib.labels[2] = value
	case identifier:
		sib.labels[3] = value
	case pairValue:
		sib.value = value
	case namePart:
		sib.parts = [2]span{sib.parts[1], value}
	case bareNumber:
		sib.number = value
	case columnList:
		p.unsettled = p.unsettled || len(p.hits) > 0 && p.hits[len(p.hits)-1].start >= value.start
		if at(p.t, value.start) == '[' && is(p.t, skip(p.t, value.start+1, space), quote) {
			p.columns.read(p.keys, p.t[value.start+1:value.end], ',')
		}
	}
}

const maxLabelSize = 64

// labelOf returns what the other half of a pair says about its value.
func (p *parser) labelOf(sib *siblings) meaning {
	for _, v := range sib.labels {
		if m := p.labelMeaning(p.insideOf(v)).asLabel(); m.kind != kindNone || m.role == allowedKey {
			return m
		}
	}
	return meaning{}
}

// labelMeaning returns the meaning of a value that may be the name of another.
func (s *scanner) labelMeaning(v string) meaning {
	if v == "" || len(v) > maxLabelSize || classesIn(v)&trigger != 0 && strings.ContainsAny(v, "[@={") {
		return meaning{}
	}
	return s.escapedKey(v)
}

// finish acts on what only the whole object shows.
func (p *parser) finish(sib *siblings) {
	if sib.number.end > 0 {
		if m := p.labelOf(sib); m.kind.isNumber() {
			p.reread(sib.number, m)
		}
	}
	if sib.value.end > 0 {
		if m := p.labelOf(sib); m.kind != kindNone {
			if m != sib.label {
				p.reread(sib.value, m)
			}
			return
		}
	}
	if !sib.ofThing || sib.hinted {
		p.hideName(sib.name, sib.nameGuess)
	}
	if first := p.insideOf(sib.parts[0]); isNameLike(first) && (sib.hinted || givenNames.has(first)) {
		for _, part := range sib.parts {
			p.hideName(part, nameGuess{hinted: true, proven: true})
		}
	}
}

func (p *parser) hideName(v span, guess nameGuess) {
	name := p.insideOf(v)
	if v.end == len(p.t) && name != "" && !is(p.t, v.end-1, quote) { // cut short
		name = p.t[v.start+1:]
	}
	if len(name) > 6*maxNameSize || !guess.hinted && !is(name, 0, upper) {
		return
	}
	p.scratch = decode(p.scratch[:0], name, doubleQuoted)
	if guess.isPerson(view(p.scratch)) {
		inside := span{v.start + 1, v.start + 1 + len(name)}
		p.inQuotes(p.t, inside, classesIn(name), meaning{kind: kindName})
	}
}

// reread reads a value again, now that its label is known.
// A large container is hidden whole, so that nested pairs cannot multiply the work.
func (p *parser) reread(v span, m meaning) {
	const maxReread = 1024
	switch {
	case p.rereading:
	case v.end-v.start > maxReread && oneOf(p.t, v.start, "{[("):
		if p.hide(v, m.kind, v.of(p.t)) {
			p.hits[len(p.hits)-1].quoted = true
		}
	default:
		p.rereading = true
		p.element(v.start, m)
		p.rereading = false
	}
}
