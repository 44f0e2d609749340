package redact

import "strings"

// array reads elements from i, just past the bracket. Each stands under the
// array's own key, unless an earlier element or a header says more.
func (p *parser) array(i int, under meaning, isRow bool) (int, bool) {
	a := list{under: under, isRow: isRow}
	more, ok := true, true
	for i = skip(p.t, i, space); more && ok; a.n++ {
		if oneOf(p.t, i, "])") {
			return i + 1, true
		}
		start, m := i, p.labelInList(&a, i).over(under)
		if oneOf(p.t, i, "[(") {
			i, ok = p.row(i, m, a.n == 0)
		} else {
			i, ok = p.element(i, m)
		}
		if a.last = (span{start, i}); a.n == 0 {
			a.first = a.last
		}
		if ok {
			i, more, ok = p.afterElement(i)
		}
	}
	return i, ok
}

// A list is what has been read of an array.
type list struct {
	under       meaning
	isRow       bool // it is a tuple, or inside another array
	inKey       bool // its elements are the lines of a private key
	n           int
	first, last span
}

// labelInList returns what a header or the elements before it say about the one at i.
func (p *parser) labelInList(a *list, i int) meaning {
	switch before := p.insideOf(a.last); {
	case a.inKey || opensPrivateKey(before):
		a.inKey = !strings.HasPrefix(before, pemEnd)
		return anySecret
	case a.isRow && a.n < p.columns.n && p.columns.means[a.n].kind != kindNone:
		return p.columns.means[a.n]
	case at(p.t, i+1) == '-' && at(p.t, i+2) == 'p' && !is(p.t, i+3, quote) && strings.HasPrefix(p.insideOf(a.first), "mysql"):
		return anySecret
	case at(before, 0) == '-':
		return p.afterFlag(p.t[a.first.start:a.last.end], before, i)
	case a.n == 1 && before != "" && p.columns.n == 0 && a.under.role != descriptive && (a.under.role != columnList || a.isRow):
		return p.afterLabel(before, i, a.isRow)
	}
	return meaning{}
}

// row reads an array in an array. The first may be a table's header.
func (p *parser) row(i int, m meaning, isFirst bool) (int, bool) {
	var header columns
	if isFirst && p.columns.n == 0 && is(p.t, skip(p.t, i+1, space), quote) {
		if end, ok := containerEnd(ahead(p.t, i), i); ok {
			header.read(p.keys, p.t[i+1:end], ',')
		}
	}
	// Two cells are a label and its value, unless the second is a label too.
	if header.n == 0 || header.n == 2 && (!header.means[1].telling() || header.means[0].kind == kindSecret) {
		return p.container(i, m, true)
	}
	first := len(p.hits)
	end, ok := p.container(i, m, false)
	p.columns, p.unsettled = header, p.unsettled || len(p.hits) > first
	return end, ok
}

// afterFlag returns the meaning of the argument at i, which follows flag in a command line.
func (p *parser) afterFlag(command, flag string, i int) meaning {
	if !is(p.t, i, quote|digit) || at(p.t, i+1) == '-' {
		return meaning{}
	}
	if is(p.t, i, quote) && isUserFlag(command, flag) {
		if end, _ := stringEnd(p.t, i); passwordStart(p.t[i+1:end]) > 0 {
			return anySecret
		}
	}
	return p.flagMeaning(command, flag)
}

// afterLabel returns the meaning of the element at i, if it is the second of
// a pair such as ('X-Api-Key', '...') and not one more name in a list of fields.
func (p *parser) afterLabel(label string, i int, isRow bool) meaning {
	m := p.labelMeaning(label)
	if !m.telling() || !is(p.t, i, quote) {
		return meaning{}
	}
	end, _ := stringEnd(p.t, i)
	value := p.t[i+1 : end]
	isField := only(value, lower|underscore) && (!isRow || p.keys.meaning(value) != meaning{})
	if isField || at(p.t, skip(p.t, end+1, space)) == ',' || only(value, letter|joiner) && p.keys.meaning(value).kind.personal() {
		return meaning{}
	}
	return m
}
