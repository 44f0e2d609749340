package review

import (
	"context"
	"strings"
	"uuid"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
)

// MinIDPrefix is the fewest characters that can stand for a record id: its time and three digits more.
const MinIDPrefix = 18

// findRecord reads a record id, or finds the one whose start was copied from a narrow table.
func findRecord(ctx context.Context, snap *ledger.Snapshot, typed string) (uuid.UUID, error) {
	text := strings.TrimSuffix(strings.TrimSpace(typed), display.Ellipsis)
	if id, err := uuid.Parse(text); err == nil && id != uuid.Nil() {
		return id, nil
	}
	complete := func(filler uuid.UUID) (uuid.UUID, error) {
		return uuid.Parse(text + filler.String()[min(len(text), len(filler.String())):])
	}
	first, err := complete(uuid.Nil())
	if err != nil || first == uuid.Nil() || len(text) < MinIDPrefix {
		return uuid.Nil(), invalid("%.64q is not a record id: give one from a list of calls or a span's toolledger.record_id, or at least its first %d characters",
			typed, MinIDPrefix)
	}
	last, _ := complete(uuid.Max())
	ids, err := snap.IDsBetween(ctx, first, last, 2)
	switch {
	case err != nil:
		return uuid.Nil(), err
	case len(ids) == 0:
		return uuid.Nil(), notFound("no record's id begins with %s", text)
	case len(ids) > 1:
		return uuid.Nil(), invalid("%s begins both %s and %s: give the whole id", text, ids[0], ids[1])
	}
	return ids[0], nil
}
