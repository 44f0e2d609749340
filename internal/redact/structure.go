package redact

// A parser reads JSON and Python literals. It accepts text that is cut short,
// and stops where the syntax ends, so that no byte is parsed twice.
// Its methods return where they stopped, and whether what they read was complete.
type parser struct {
	*scanner
	t       string
	path    string  // the key of the last member read
	columns columns // what the cells of rows mean, after a header
}

// element reads the value at t[i:], which stands under a key that means m.
func (p *parser) element(i int, m meaning) (int, bool) {
	if i >= len(p.t) {
		return i, false
	}
	switch c := p.t[i]; c {
	case '"', '\'':
		return p.quoted(i, m)
	case '{', '[', '(':
		return p.container(i, m, false)
	case 'b', 'u':
		if is(p.t, i+1, quote) {
			return p.quoted(i+1, m)
		}
	}
	return p.bare(i, m)
}

func (p *parser) container(i int, m meaning, isRow bool) (end int, ok bool) {
	if _, size := p.markerAt(p.t, i); size > 0 {
		return i + size, true
	}
	if p.depth == MaxDepth {
		end, ok = containerEnd(p.t, i)
		p.hits = append(p.hits, hit{span: span{i, end}, kind: kindTooDeep, quoted: true})
		return end, ok
	}
	p.depth++
	if p.t[i] == '{' {
		end, ok = p.object(i+1, m)
	} else {
		end, ok = p.array(i+1, m, isRow || p.t[i] == '(')
	}
	p.depth--
	if m.role == allowedKey {
		p.spare(span{i, end})
	}
	return end, ok
}

// containerEnd skips from an opening bracket to just past its partner.
func containerEnd(t string, i int) (int, bool) {
	for depth := 0; i < len(t); i++ {
		switch t[i] {
		case '"', '\'':
			i, _ = stringEnd(t, i)
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			if depth--; depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(t), false
}

// stringEnd returns the offset of the quote that closes the one at i, or len(t),
// and the classes of the bytes between them.
func stringEnd(t string, i int) (end int, seen class) {
	q := t[i]
	for i++; i < len(t); i++ {
		c := classes[t[i]]
		if c&(quote|backslash) != 0 {
			if t[i] == q && (q == '"' || at(t, i+1) != q) {
				return i, seen
			}
			if t[i] == q || t[i] == '\\' { // SQL doubles a quote
				i++
			}
		}
		seen |= c
	}
	return len(t), seen
}

func (p *parser) quoted(i int, m meaning) (int, bool) {
	end, seen := stringEnd(p.t, i)
	if end == len(p.t) && m.kind != kindNone && m.test == shapeOfKind {
		m.test = anyValue // what is cut short has lost its shape
	}
	if !p.surelyClean(end-i-1, seen, m) {
		p.inQuotes(p.t, span{i + 1, end}, seen, m)
	}
	return min(end+1, len(p.t)), end < len(p.t)
}

// inQuotes reads the inside of a string, whose opening quote is just before it.
func (s *scanner) inQuotes(t string, inside span, seen class, m meaning) {
	first := len(s.hits)
	switch {
	case seen&backslash == 0 && t[inside.start-1] == '\'':
		s.value(inside.of(t), m)
	case seen&backslash == 0:
		s.value(inside.of(t), m)
		for i := first; i < len(s.hits); i++ {
			s.hits[i].escapes = 2*s.hits[i].escapes + 1
		}
	case t[inside.start-1] == '"':
		s.readDecoded(inside.of(t), doubleQuoted, m)
	default:
		s.readDecoded(inside.of(t), singleQuoted, m)
	}
	s.shift(first, inside.start)
}

// bare reads a number, a constant, or a call such as Decimal('1.5').
func (p *parser) bare(i int, m meaning) (int, bool) {
	t := p.t
	end := skip(t, i, nameByte)
	if at(t, end) == '+' && at(t, end-1)|0x20 == 'e' {
		end = skip(t, end+1, digit)
	}
	if end > i && at(t, end) == '(' {
		end, _ = containerEnd(ahead(t, end), end)
	}
	if next := skip(t, end, space); end == i || next < len(t) && !oneOf(t, next, ",}])") {
		return i, false
	}
	v := t[i:end]
	if p.surelyClean(len(v), classesIn(v), m) || placeholders.has(v) {
		return end, true
	}
	if m.kind == kindNone && m.role.inherits() && m.role != pairValue {
		m.role = identifier // a bare number is no phone unless its key says so
	}
	first := len(p.hits)
	p.value(v, m)
	if p.settle(first); len(p.hits) > first && is(v, 0, digit|hyphen) {
		p.hits = p.hits[:first+1]
		p.hits[first].span, p.hits[first].quoted = span{0, len(v)}, true
	}
	p.shift(first, i)
	return end, true
}

// afterElement skips a comma or a closing bracket, and reports whether more may follow.
func (p *parser) afterElement(i int) (next int, more, ok bool) {
	switch next = skip(p.t, i, space); at(p.t, next) {
	case ',':
		return skip(p.t, next+1, space), true, true
	case '}', ']', ')':
		return next + 1, false, true
	}
	return i, false, false
}

// insideOf returns the inside of the element at v if it is a string, or "".
func (p *parser) insideOf(v span) string {
	if v.end-v.start < 2 || !is(p.t, v.start, quote) {
		return ""
	}
	return p.t[v.start+1 : v.end-1]
}
