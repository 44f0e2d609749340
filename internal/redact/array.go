package redact

import "strings"

// array reads elements from i, just past the bracket. Each stands under the
// array's own key, unless an earlier element or a header says more.
func (p *parser) array(i int, under meaning, isRow bool) (int, bool) {
	var first, last span
	more, ok, inKey := true, true, false
	i = skip(p.t, i, space)
	for n := 0; more && ok; n++ {
		if oneOf(p.t, i, "])") {
			return i + 1, true
		}
		start, m := i, under
		switch before := p.insideOf(last); {
		case inKey || opensPrivateKey(before):
			m, inKey = meaning{kind: kindSecret, test: anyValue}, !strings.HasPrefix(before, "-----END")
		case isRow && n < p.columns.n && p.columns.means[n].kind != kindNone:
			m = p.columns.means[n]
		case at(p.t, i+1) == '-' && at(p.t, i+2) == 'p' && !is(p.t, i+3, quote) && strings.HasPrefix(p.insideOf(first), "mysql"):
			m = meaning{kind: kindSecret, test: anyValue}
		case at(before, 0) == '-':
			m = p.afterFlag(p.t[first.start:last.end], before, i, under)
		case n == 1 && before != "" && p.columns.n == 0:
			m = p.afterLabel(before, i, under, isRow)
		}
		if oneOf(p.t, i, "[(") {
			i, ok = p.row(i, m, n == 0)
		} else {
			i, ok = p.element(i, m)
		}
		if last = (span{start, i}); n == 0 {
			first = last
		}
		if ok {
			i, more, ok = p.afterElement(i)
		}
	}
	return i, ok
}

// row reads an array in an array. The first may be a table's header.
func (p *parser) row(i int, m meaning, isFirst bool) (int, bool) {
	if isFirst && p.columns.n == 0 && is(p.t, skip(p.t, i+1, space), quote) {
		if end, ok := containerEnd(ahead(p.t, i), i); ok {
			var header columns
			if header.read(p.keys, p.t[i+1:end], ','); header.n > 2 || header.n == 2 && header.means[1].telling() && only(strings.Trim(p.t[i:end], "[]()"), letter|joiner|quote|space|other) {
				end, ok = p.container(i, m, false)
				p.columns = header
				return end, ok
			}
		}
	}
	return p.container(i, m, true)
}

// afterFlag returns the meaning of the argument at i, which follows flag in a command line.
func (p *parser) afterFlag(command, flag string, i int, under meaning) meaning {
	if !is(p.t, i, quote|digit) || at(p.t, i+1) == '-' {
		return under
	}
	if is(p.t, i, quote) && isUserFlag(command, flag) {
		if end, _ := stringEnd(p.t, i); passwordStart(p.t[i+1:end]) > 0 {
			return meaning{kind: kindSecret, test: anyValue}
		}
	}
	if m := p.flagMeaning(command, flag); m.kind != kindNone {
		return m
	}
	return under
}

// afterLabel returns the meaning of the element at i, if it is the second of
// a pair such as ('X-Api-Key', '...') and not one more name in a list of fields.
func (p *parser) afterLabel(label string, i int, under meaning, isRow bool) meaning {
	if !is(p.t, i, quote) || under.role == descriptive || under.role == columnList && !isRow {
		return under
	}
	m := p.labelMeaning(label)
	if !m.telling() {
		return under
	}
	end, _ := stringEnd(p.t, i)
	value := p.t[i+1 : end]
	isField := only(value, lower|underscore) && (!isRow || p.keys.meaning(value) != meaning{})
	if isField || at(p.t, skip(p.t, end+1, space)) == ',' || only(value, letter|joiner) && p.keys.meaning(value).kind.personal() {
		return under
	}
	return m
}
