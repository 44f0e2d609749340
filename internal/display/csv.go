package display

import (
	"encoding/csv"
	"io"
	"regexp"
)

var (
	// A spreadsheet in a locale that separates by semicolons starts a cell after each of them too.
	formula = regexp.MustCompile(`(^|;)([ "]*[-=+@－＝＋＠])`)
	number  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// CSV writes rows, after the columns' titles if header is set. Each cell passes through
// [Line], and an apostrophe is put before whatever a spreadsheet would take for a formula.
func CSV[T any](w io.Writer, columns []Column[T], rows []T, header bool) error {
	var lines [][]string
	if header {
		titles := make([]string, len(columns))
		for i, c := range columns {
			titles[i] = c.Title
		}
		lines = append(lines, titles)
	}
	for row := range rows {
		cells := make([]string, len(columns))
		for i, c := range columns {
			if cells[i] = Line(c.Cell(&rows[row]).Text); !number.MatchString(cells[i]) {
				cells[i] = formula.ReplaceAllString(cells[i], "$1'$2")
			}
		}
		lines = append(lines, cells)
	}
	return csv.NewWriter(w).WriteAll(lines)
}
