package web

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// A chart draws activity as stacked bars. Lengths are percentages, so that it fits any width with its text unscaled.
type chart struct {
	Top   int64
	Step  string
	Bars  []bar
	Ticks []tick
}

type bar struct {
	review.Bucket
	Link     string
	X, Width percent
	Parts    []barPart
}

type barPart struct {
	Class     string
	Y, Height percent
}

type tick struct {
	X     percent
	Label string
}

type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

func share(part, whole int64) percent { return percent(100 * float64(part) / float64(max(whole, 1))) }

func newChart(a review.Activity) chart {
	const fill = 0.8
	step, n := time.Duration(a.BucketSeconds)*time.Second, len(a.Buckets)
	c := chart{Step: span(a.BucketSeconds), Ticks: ticks(a)}
	for _, b := range a.Buckets {
		c.Top = max(c.Top, b.Calls)
	}
	c.Top = roundUp(c.Top)
	for i, b := range a.Buckets {
		if b.Calls > 0 {
			to := link("calls", "since", b.Start.UTC().Format(time.RFC3339), "until", b.Start.Add(step).UTC().Format(time.RFC3339))
			c.Bars = append(c.Bars, bar{b, to, share(int64(i), int64(n)), fill * share(1, int64(n)), stack(b, c.Top)})
		}
	}
	return c
}

// stack returns the parts of a bar, back to front. Each rises from the axis, and one call is enough to be seen.
func stack(b review.Bucket, top int64) (parts []barPart) {
	const least = 1.5
	add := func(class string, count, reach int64) {
		if count > 0 {
			height := max(share(min(reach, b.Calls), top), least)
			parts = append(parts, barPart{class, 100 - height, height})
		}
	}
	add("plain", b.Calls, b.Calls)
	add("warn", b.Refused, b.Errors+b.Refused)
	add("bad", b.Errors, b.Errors)
	return parts
}

// Half is the value at the middle line.
func (c chart) Half() int64 { return c.Top / 2 }

// roundUp returns a number that is at least n, and round when halved.
func roundUp(n int64) int64 {
	unit := 2 * int64(math.Pow10(len(fmt.Sprint(n/4))-1))
	return max((n+unit-1)/unit, 1) * unit
}

// Times are in seconds here, because a period may be longer than a Duration can say.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// ticks labels a few of the buckets, at round times.
func ticks(a review.Activity) (ticks []tick) {
	const most = 8
	n, step := int64(len(a.Buckets)), a.BucketSeconds
	every := step * ((n + most - 1) / most)
	rounds := []int64{5 * minute, 10 * minute, 30 * minute, hour, 2 * hour, 4 * hour, 12 * hour, (every + day - 1) / day * day}
	if i := slices.IndexFunc(rounds, func(round int64) bool { return round >= every && round%step == 0 }); i >= 0 {
		every = rounds[i]
	}
	for i, b := range a.Buckets {
		layout := "15:04"
		if every > 30*day {
			layout = "Jan 2006"
		} else if b.Start.Unix()%day == 0 {
			layout = "2 Jan"
		}
		// The last few have no room for a label.
		if x := share(int64(i), n); b.Start.Unix()/step%(every/step) == 0 && x < 94 {
			ticks = append(ticks, tick{x, b.Start.UTC().Format(layout)})
		}
	}
	return ticks
}

// span names a bucket's width.
func span(seconds int64) string {
	count, unit := seconds/minute, "minute"
	if seconds%day == 0 {
		count, unit = seconds/day, "day"
	} else if seconds%hour == 0 {
		count, unit = seconds/hour, "hour"
	}
	return strings.TrimPrefix(display.Counted(count, unit), "1 ")
}
