package ledger

import (
	"context"
	"encoding/binary"
	"time"
	"uuid"

	"github.com/jackc/pgx/v5"
)

// A Period runs from Since up to but not including Until. A zero time leaves that end open.
// It is exact to the millisecond, and is of the times that senders gave.
type Period struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// An idRange holds the record ids from "from" up to but not including "to".
// An id begins with its record's start time, so this is how a period reaches an index.
type idRange struct{ from, to uuid.UUID }

func (p Period) ids() idRange {
	if p.Until.IsZero() {
		return idRange{firstID(p.Since), uuid.Max()}
	}
	return idRange{firstID(p.Since), firstID(p.Until)}
}

// upTo drops the milliseconds after that of a cursor. The zero cursor is the start of a list.
func (r idRange) upTo(cursor uuid.UUID) idRange {
	if to := firstID(timeOf(cursor).Add(time.Millisecond)); cursor != uuid.Nil() && to.Compare(r.to) < 0 {
		r.to = to
	}
	return r
}

func (r idRange) conditions() []condition {
	return []condition{{"record_id >= ?", r.from}, {"record_id < ?", r.to}}
}

func firstID(t time.Time) (id uuid.UUID) {
	binary.BigEndian.PutUint64(id[:], uint64(min(max(t.UnixMilli(), 0), 1<<48-1))<<16)
	return id
}

func timeOf(id uuid.UUID) time.Time {
	return time.UnixMilli(int64(binary.BigEndian.Uint64(id[:]) >> 16)).UTC()
}

// Extent returns the start times of the first and the last record in p that have one, or zero times.
func (s *Snapshot) Extent(ctx context.Context, p Period) (first, last time.Time, err error) {
	if dated := time.UnixMilli(1); p.Since.Before(dated) {
		p.Since = dated
	}
	var args params
	inPeriod := `SELECT record_id FROM {schema}.records WHERE ` + args.all(p.ids().conditions()...) + ` ORDER BY record_id`
	ends, err := pgx.CollectRows(s.query(ctx, `(`+inPeriod+` LIMIT 1) UNION ALL (`+inPeriod+` DESC LIMIT 1) ORDER BY 1`, args), pgx.RowTo[uuid.UUID])
	if err != nil || len(ends) == 0 {
		return first, last, err
	}
	return timeOf(ends[0]), timeOf(ends[1]), nil
}
