package review

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/ledger"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// A Period runs from Since up to but not including Until. A zero time leaves that end open.
type Period = ledger.Period

// Dates are the ends of a period as people type them. Either may be empty.
type Dates struct {
	Since string `json:"since,omitempty" jsonschema:"start of the period: a date (2027-01-02), an RFC 3339 time, or an age (24h, 7d); UTC unless it has an offset"`
	Until string `json:"until,omitempty" jsonschema:"end of the period, written like since; a date includes that whole day"`
}

// Period reads the dates. Times are UTC unless they have an offset, ages count
// back from now, and a day given as Until is included whole.
func (d Dates) Period(now time.Time) (Period, error) {
	if err := checkText(d.Since, d.Until); err != nil {
		return Period{}, err
	}
	since, _, err := parseTime("since", d.Since, now)
	if err != nil {
		return Period{}, err
	}
	until, length, err := parseTime("until", d.Until, now)
	if err != nil {
		return Period{}, err
	}
	p := Period{Since: since.Truncate(time.Millisecond), Until: until.Add(length).Truncate(time.Millisecond)}
	if !p.Until.IsZero() && !p.Since.Before(p.Until) {
		return Period{}, invalid("since (%s) is not before until (%s): give the earlier time as since",
			p.Since.Format(time.RFC3339), p.Until.Format(time.RFC3339))
	}
	return p, nil
}

var (
	dateLayouts = []string{"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	zoneLayouts = []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " Z0700 MST", " UTC"}

	ageText  = regexp.MustCompile(`^-?((?:\d+(?:\.\d+)? ?[A-Z]+ ?)+?)(?:AGO)?$`)
	agePart  = regexp.MustCompile(`([\d.]+) ?([A-Z]+)`)
	months   = regexp.MustCompile(`^\W*[\d.]+ ?M\b`)
	dayFirst = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d`)

	units = map[string]time.Duration{
		"S": time.Second, "SEC": time.Second, "SECOND": time.Second,
		"M": time.Minute, "MIN": time.Minute, "MINUTE": time.Minute,
		"H": time.Hour, "HR": time.Hour, "HOUR": time.Hour,
		"D": day, "DAY": day, "W": week, "WEEK": week,
	}
)

// parseTime returns the time that typed names and, if it names a whole day, that length.
func parseTime(name, typed string, now time.Time) (time.Time, time.Duration, error) {
	now = now.UTC()
	text := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, ", ", " ")), " "))
	switch text {
	case "":
		return time.Time{}, 0, nil
	case "NOW":
		return now, 0, nil
	case "TODAY":
		return now.Truncate(day), day, nil
	case "YESTERDAY":
		return now.Truncate(day).Add(-day), day, nil
	}
	if t, length, ok := parseDate(text); ok {
		// The zero time means no limit, and JSON has no year 10000.
		if t.Year() < 1970 || t.Year() > 9998 {
			return time.Time{}, 0, invalid("%s: %q is before 1970 or after 9998: leave it out to have no limit", name, typed)
		}
		return t.UTC(), length, nil
	}
	if months.MatchString(typed) {
		return time.Time{}, 0, invalid("%s: %q could mean minutes or months: write m for minutes, or days, as in 30d", name, typed)
	}
	if d, ok := parseAge(text); ok {
		return now.Add(-d), 0, nil
	}
	if dayFirst.MatchString(text) {
		return time.Time{}, 0, invalid("%s: %q could have the day or the month first: write the year first, as in 2027-01-02", name, typed)
	}
	return time.Time{}, 0, invalid("%s: %q is not a time: write a date (2027-01-02), a time (2027-01-02T15:04:05Z) or an age (90m, 24h, 7d)", name, typed)
}

func parseDate(text string) (t time.Time, length time.Duration, ok bool) {
	for _, date := range dateLayouts {
		if t, err := time.Parse(date, text); err == nil {
			return t, day, true
		}
		for _, clock := range []string{"T15:04:05", " 15:04:05", "T15:04", " 15:04"} {
			for _, zone := range zoneLayouts {
				if t, err := time.Parse(date+clock+zone, text); err == nil {
					return t, 0, true
				}
			}
		}
	}
	return t, 0, false
}

func parseAge(text string) (time.Duration, bool) {
	m := ageText.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	var total float64
	for _, part := range agePart.FindAllStringSubmatch(m[1], -1) {
		unit, ok := units[part[2]]
		if !ok && len(part[2]) > 2 {
			unit, ok = units[strings.TrimSuffix(part[2], "S")]
		}
		n, err := strconv.ParseFloat(part[1], 64)
		if !ok || err != nil {
			return 0, false
		}
		total += n * float64(unit)
	}
	// A Duration holds 292 years, which is before any record.
	return time.Duration(min(total, 1<<62)), true
}
