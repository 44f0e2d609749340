package jcs

import (
	"encoding/json/jsontext"
	"math"
	"strconv"
	"strings"
)

// exactDigits is how many decimal digits a double always holds.
const exactDigits = 15

func (w *writer) number(start int) int {
	first := start
	if w.at(first) == '-' {
		first++
	}
	point := first + 1
	if w.at(first) != '0' {
		point = w.digits(first)
	}
	end := point
	if w.at(end) == '.' {
		end = w.digits(end + 1)
	}
	if w.at(end)|0x20 == 'e' {
		if end++; w.at(end) == '+' || w.at(end) == '-' {
			end++
		}
		return w.reformat(start, w.digits(end))
	}
	// Below 1e-6 the canonical form has an exponent, and zero has no sign.
	if end < 0 || end-first > exactDigits || w.text[first] == '0' && (first > start || strings.HasPrefix(w.text[first:end], "0.000000")) {
		return w.reformat(start, end)
	}
	if end > point && w.text[end-1] == '0' {
		fraction := strings.TrimRight(w.text[point:end], "0.")
		w.replace(point+len(fraction), end)
	}
	return end
}

// digits reads one digit or more.
func (w *writer) digits(start int) int {
	i := start
	for w.at(i)-'0' <= 9 {
		i++
	}
	if i == start {
		return -1
	}
	return i
}

// reformat writes a number as the shortest decimal that gives its double.
func (w *writer) reformat(start, end int) int {
	if end < 0 {
		return -1
	}
	literal := w.text[start:end]
	f, err := strconv.ParseFloat(literal, 64)
	// Adding zero drops the sign of a negative one.
	shortest := jsontext.AppendFloat(make([]byte, 0, 32), max(-math.MaxFloat64, min(f, math.MaxFloat64))+0, 64)
	// Two decimals that round to one double and have the same digits are equal.
	if err != nil || string(shortest) != literal && significant(literal) != significant(string(shortest)) {
		if w.fit = Inexact; w.mode == Keep {
			return end
		}
	}
	w.replace(start, end)
	w.draft = append(w.draft, shortest...)
	return end
}

func significant(number string) string {
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		number = number[:i]
	}
	return strings.Trim(strings.Replace(number, ".", "", 1), "-0")
}
