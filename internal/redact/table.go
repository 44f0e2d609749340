package redact

import "strings"

// columns holds what the head of each column says about its cells.
type columns struct {
	means [64]meaning
	n     int
}

// read takes the heads from a list. It leaves no columns unless the list
// is all short names, of which one is sensitive.
func (c *columns) read(keys *keyReader, list string, separator byte) {
	n, telling := 0, false
	c.n = 0
	for i := 0; i <= len(list) && n < len(c.means); n++ {
		end := cellEnd(list, i, separator)
		head := strings.Trim(list[i:end], " \t\r\n\"'`])")
		if at(head, 0) == '[' && is(head, 1, upper) { // SQL Server's quotes, and no marker
			head = head[1:]
		}
		if len(head) > maxLabelSize || !only(head, nameByte|blank|high) || count(head, blank) > 3 || head == "" && separator == ',' && n > 0 {
			return
		}
		c.means[n] = keys.meaning(head).asLabel()
		telling = telling || c.means[n].telling()
		i = end + 1
	}
	if telling && n > 1 {
		c.n = n
	}
}

// cellEnd returns the offset of the separator after the cell at i, or len(line).
func cellEnd(line string, i int, separator byte) int {
	if first := skip(line, i, blank); at(line, first) == '"' && separator != '\t' {
		i = first
		for at(line, i) == '"' {
			i, _ = stringEnd(line, i)
			i = min(i+1, len(line))
		}
	}
	if k := strings.IndexByte(line[i:], separator); k >= 0 {
		return i + k
	}
	return len(line)
}

// table hides the cells of a CSV, TSV or Markdown table, if the line that ends at i is its header.
func (p *prose) table(i int) {
	const maxHeader = 1024
	t := p.t
	header := t[min(p.lineStart, i):i]
	p.lineStart = i + 1
	if i < p.tableEnd || len(header) > maxHeader {
		return
	}
	k := skip(header, 0, nameByte|high|quote)
	for at(header, k) == ' ' {
		k = skip(header, k+1, nameByte|high|quote)
	}
	if !oneOf(header, k, ",|\t;") {
		return
	}
	var c columns
	if c.read(p.keys, header, header[k]); c.n == 0 {
		return
	}
	for i < len(t) {
		end := i + 1 + strings.IndexByte(t[i+1:], '\n')
		if end == i {
			end = len(t)
		}
		if line := t[i+1 : end]; strings.Trim(line, "-+|: \r") != "" && !p.tableRow(t[:end], i+1, header[k], &c) || line == "" {
			return
		}
		i, p.tableEnd = end, end+1
	}
}

// tableRow hides the cells of the row at t[i:], and reports whether it is one.
func (p *prose) tableRow(t string, i int, separator byte, c *columns) bool {
	cells := strings.Count(t[i:], string(rune(separator))) + 1
	if cells < c.n && len(t) < len(p.t) || cells == 1 {
		return false
	}
	for n := 0; n < c.n && i <= len(t); n++ {
		end := cellEnd(t, i, separator)
		cell := span{skip(t[:end], i, blank|quote), end}
		cell.end = max(cell.start, skipBack(t, end, space|quote))
		if m := c.means[n]; m.kind != kindNone {
			p.keyed(t, cell, m)
		}
		i = end + 1
	}
	return true
}

// insert reads the rows of INSERT INTO t (a, b) VALUES (...), given the word VALUES.
func (p *prose) insert(word span) int {
	t := p.t
	closing, i := skipBack(t, word.start, space)-1, skip(t, word.end, space)
	if at(t, closing) != ')' || at(t, i) != '(' {
		return word.end
	}
	from := max(0, closing-4*lookahead)
	rows := parser{scanner: p.scanner, t: t}
	rows.columns.read(p.keys, t[from+strings.LastIndexByte(t[from:closing], '(')+1:closing], ',')
	end := word.end
	for c, ok := rows.columns, true; ok && c.n > 0 && at(t, i) == '('; {
		rows.columns = c
		end, ok = rows.container(i, meaning{}, true)
		p.parsed(span{i, end})
		if i = skip(t, end, space); at(t, i) == ',' {
			i = skip(t, i+1, space)
		}
	}
	return end
}
