package web

import (
	"fmt"
	"math"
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
	const ticks, fill = 6, 0.8
	step, n := time.Duration(a.BucketSeconds)*time.Second, len(a.Buckets)
	c := chart{Step: span(step)}
	for _, b := range a.Buckets {
		c.Top = max(c.Top, b.Calls)
	}
	c.Top = roundUp(c.Top)
	for i, b := range a.Buckets {
		x := share(int64(i), int64(n))
		if i%((n+ticks-1)/ticks) == 0 && x < 92 {
			c.Ticks = append(c.Ticks, tick{x, b.Start.UTC().Format(tickLayout(step, n))})
		}
		if b.Calls > 0 {
			to := link("calls", "since", b.Start.UTC().Format(time.RFC3339), "until", b.Start.Add(step).UTC().Format(time.RFC3339))
			c.Bars = append(c.Bars, bar{b, to, x, fill * share(1, int64(n)), stack(b, c.Top)})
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

// roundUp returns a round, even number that is at least n.
func roundUp(n int64) int64 {
	unit := max(int64(math.Pow10(len(fmt.Sprint(n))-1))/5, 2)
	return max((n+unit-1)/unit, 1) * unit
}

func tickLayout(step time.Duration, buckets int) string {
	const day = 24 * time.Hour
	switch days := float64(step) / float64(day) * float64(buckets); {
	case days > 300:
		return "Jan 2006"
	case days > 5:
		return "2 Jan"
	case days > 1.5:
		return "Mon 15:04"
	case step < time.Minute:
		return time.TimeOnly
	}
	return "15:04"
}

// span names a bucket's width in the largest unit that divides it.
func span(d time.Duration) string {
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}} {
		if d%unit.length == 0 {
			return display.Counted(int64(d/unit.length), unit.name)
		}
	}
	return display.Counted(int64(d/time.Second), "second")
}
