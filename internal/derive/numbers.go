package derive

import (
	"math"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// maxExact is the largest integer that every JSON reader keeps.
const maxExact = 1<<53 - 1

// A start outside these years comes from an unset clock or a wrong unit.
var (
	earliestStart = pcommon.NewTimestampFromTime(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC))
	latestStart   = pcommon.NewTimestampFromTime(time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC))
)

func (d *Deriver) setTimes(r *record.Record, o *dialect.Observation) {
	if o.Start < earliestStart || o.Start >= latestStart {
		d.flag(record.FlagInvalidTime)
		return
	}
	r.Start = o.Start.AsTime()
	if o.End < o.Start || o.End-o.Start > maxExact {
		d.flag(record.FlagInvalidTime)
		return
	}
	r.DurationNS = int64(o.End - o.Start)
}

func (d *Deriver) setNumbers(r *record.Record, o *dialect.Observation) {
	if o.Step != nil && d.isCount(*o.Step) {
		r.Step = o.Step
	}
	if d.isCount(o.TokensIn) {
		r.TokensIn = o.TokensIn
	}
	if d.isCount(o.TokensOut) {
		r.TokensOut = o.TokensOut
	}
	switch {
	case math.IsNaN(o.Cost) || math.Abs(o.Cost) > maxExact:
		d.flag(record.FlagInvalidValue)
	case o.Cost != 0: // RFC 8785 has no negative zero
		r.Cost = o.Cost
	}
}

// isCount reports whether a record can hold n as a count, and flags it if not.
func (d *Deriver) isCount(n int64) bool {
	if n < 0 || n > maxExact {
		d.flag(record.FlagInvalidValue)
		return false
	}
	return true
}

// expiry returns t in UTC if RFC 3339 and Postgres can both hold it, and flags it if not.
func (d *Deriver) expiry(t time.Time) time.Time {
	if t = t.UTC(); t.IsZero() || t.Year() < 1 || t.Year() > 9999 {
		d.flag(record.FlagInvalidValue)
		return time.Time{}
	}
	return t
}
