package review_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolledger/toolledger/internal/review"
)

var now = time.Date(2027, 1, 10, 1, 30, 0, 0, time.FixedZone("", 3*60*60)) // 2027-01-09 22:30 UTC

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2027-01-02T00:00:00Z": {"2027-01-02", " 2027-1-2\r\n", "2027/01/02", "20270102", "2 Jan 2027", "january 2, 2027"},
		"2027-01-02T15:04:00Z": {
			"2027-01-02T15:04:00Z", "2027-01-02t15:04z", "2027-01-02 15:04", "2027-01-02 15:04:00 UTC", "2027-01-02T16:04:00+01:00",
			"2027-01-02 10:04:00-05", "2027-01-02 20:34:00 +0530", "2027-01-02T15:04:00.0004Z", "2027-01-02 15:04:00 +0000 UTC",
		},
		"2027-01-08T22:30:00Z": {"24h", "1d", "1D", "1 day", "24 hours ago", "-24h", "23h60m", "1440m"},
		"2027-01-02T22:30:00Z": {"7d", "1w", "7 days"},
		"2027-01-09T21:00:00Z": {"1.5h", "1h 30min"},
		"2027-01-09T00:00:00Z": {"today"},
		"2027-01-08T00:00:00Z": {"Yesterday"},
	} {
		for _, typed := range spellings {
			p, err := review.Dates{Since: typed}.Period(now)
			if assert.NoError(t, err, typed) {
				assert.Equal(t, want, p.Since.Format(time.RFC3339Nano), typed)
				assert.Zero(t, p.Until)
			}
		}
	}
}

func TestUntilIncludesItsDay(t *testing.T) {
	p := must(review.Dates{Since: "2027-01-02", Until: "2027-01-02"}.Period(now))(t)
	assert.Equal(t, 24*time.Hour, p.Until.Sub(p.Since))
	p = must(review.Dates{Until: "2027-01-02T00:00:00Z"}.Period(now))(t)
	assert.Equal(t, review.Period{Until: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}, p)
}

func TestDatesThatAreRefused(t *testing.T) {
	for dates, want := range map[review.Dates]string{
		{Since: "01/02/2027"}:               "the day or the month first",
		{Until: "2.1.27"}:                   "the day or the month first",
		{Since: "1M"}:                       "minutes or months",
		{Since: "2027-02-30"}:               "is not a time",
		{Since: "2027-01-02 15:04 CST"}:     "is not a time",
		{Since: "7"}:                        "is not a time",
		{Since: "5ms"}:                      "is not a time",
		{Since: "1h", Until: "2h"}:          "is not before until",
		{Until: "0001-01-01T00:00:00Z"}:     "before 1970",
		{Until: "9999-12-31"}:               "after 9998",
		{Since: strings.Repeat("1h", 1000)}: "2000 bytes",
	} {
		_, err := dates.Period(now)
		assert.ErrorIs(t, err, review.ErrInvalid, dates)
		assert.ErrorContains(t, err, want)
	}
}
