package display

import (
	"strconv"
	"time"
)

// Count returns n with commas between its thousands.
func Count[T int | int64](n T) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Counted returns n and the noun, which takes an s in the plural.
func Counted[T int | int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Duration returns milliseconds to about three digits, or "" for nil.
func Duration(ms *float64) string {
	switch {
	case ms == nil:
		return ""
	case *ms < 100:
		return strconv.FormatFloat(*ms, 'f', 1, 64) + " ms"
	case *ms < 1000:
		return strconv.FormatFloat(*ms, 'f', 0, 64) + " ms"
	case *ms < 60_000:
		return strconv.FormatFloat(*ms/1000, 'f', 1, 64) + " s"
	}
	return time.Duration(*ms * float64(time.Millisecond)).Round(time.Second).String()
}

// Time returns t in UTC to the second, or "" for the zero time.
func Time(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateTime)
}
