package record

import (
	"strconv"
	"strings"
)

// exactDigits is how many decimal digits a double always holds.
const exactDigits = 15

// numbersSurvive reports whether RFC 8785 keeps the value of every number in a valid JSON text.
func numbersSurvive(text string) bool {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '0' <= c && c <= '9':
			start, exponent := i, false
			for ; i < len(text) && strings.IndexByte("0123456789.+-eE", text[i]) >= 0; i++ {
				exponent = exponent || text[i] > '9'
			}
			if (exponent || i-start > exactDigits) && !survives(text[start:i]) {
				return false
			}
		}
	}
	return true
}

// survives reports whether an unsigned number reads back from a double as the same decimal.
func survives(number string) bool {
	f, err := strconv.ParseFloat(number, 64)
	// Two decimals that round to one double and have the same digits are equal.
	return err == nil && significant(number) == significant(strconv.FormatFloat(f, 'e', -1, 64))
}

func significant(number string) string {
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		number = number[:i]
	}
	return strings.Trim(strings.Replace(number, ".", "", 1), "0")
}
