package display

import (
	"cmp"
	"slices"
	"strings"
)

const (
	gutter = "  "
	// Ellipsis ends a cell that was cut to fit.
	Ellipsis = "…"
)

// A Cell is text in a tone.
type Cell struct {
	Text string
	Tone Tone
}

// A Column says how to show one value of each row.
type Column[T any] struct {
	Title string
	Cell  func(*T) Cell
	Right bool
	// Min is the width to which the column may be cut. Zero keeps it whole.
	Min int
	// Spare, if positive, lets the column be left out where cutting is not enough: the highest first.
	Spare int
}

// A strip is a column's title and cells, ready to print.
type strip struct {
	cells             []Cell
	right             bool
	width, min, spare int
}

// Table adds rows, aligned and fitted to the screen. It leaves out columns that are empty.
func Table[T any](s *Screen, columns []Column[T], rows []T) {
	var strips []*strip
	for _, c := range columns {
		st := &strip{cells: []Cell{{c.Title, Quiet}}, right: c.Right, spare: c.Spare}
		for i := range rows {
			cell := c.Cell(&rows[i])
			cell.Text = Line(cell.Text)
			st.width = max(st.width, widthOf(cell.Text))
			st.cells = append(st.cells, Cell{cmp.Or(cell.Text, "-"), cell.Tone})
		}
		if st.width > 0 {
			st.width = max(st.width, len(c.Title))
			st.min = min(cmp.Or(c.Min, st.width), st.width)
			strips = append(strips, st)
		}
	}
	var dropped []string
	if s.Width > 0 {
		strips, dropped = fit(strips, s.Width)
	}
	for row := 0; row <= len(rows) && len(strips) > 0; row++ {
		cells := make([]string, len(strips))
		for i, st := range strips {
			cells[i] = st.format(s, row)
		}
		s.text.WriteString(strings.TrimRight(strings.Join(cells, gutter), " ") + "\n")
	}
	if dropped != nil {
		s.Say(Quiet, "(A wider terminal also shows %s.)", strings.Join(dropped, ", "))
	}
}

func (st *strip) format(s *Screen, row int) string {
	c := st.cells[row]
	c.Text = shorten(c.Text, st.width)
	padding := strings.Repeat(" ", st.width-widthOf(c.Text))
	if st.right {
		return padding + s.paint(c.Tone, c.Text)
	}
	return s.paint(c.Tone, c.Text) + padding
}

// fit drops spare strips until the rest could fit, and then cuts those that have most to give.
// It returns the titles of those that it dropped.
func fit(strips []*strip, columns int) (kept []*strip, dropped []string) {
	excess := func(size func(*strip) int) int {
		total := -len(gutter)
		for _, st := range strips {
			total += size(st) + len(gutter)
		}
		return total - columns
	}
	for excess(func(st *strip) int { return st.min }) > 0 {
		sparest := slices.MaxFunc(strips, func(a, b *strip) int { return a.spare - b.spare })
		if sparest.spare == 0 {
			break
		}
		dropped = append(dropped, sparest.cells[0].Text)
		strips = slices.DeleteFunc(strips, func(st *strip) bool { return st == sparest })
	}
	for range excess(func(st *strip) int { return st.width }) {
		loosest := slices.MaxFunc(strips, func(a, b *strip) int { return (a.width - a.min) - (b.width - b.min) })
		loosest.width = max(loosest.width-1, loosest.min)
	}
	return strips, dropped
}
