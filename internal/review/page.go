package review

import (
	"strings"
	"uuid"

	"github.com/toolledger/toolledger/internal/ledger"
)

// The sizes of a page of any list.
const (
	DefaultLimit = 50
	MaxLimit     = 1000
)

// A Page asks for part of a list.
type Page struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"the most items to return: 50 by default, at most 1000"`
	Cursor string `json:"cursor,omitempty" jsonschema:"the value of next in the previous answer, to get the following page"`
}

func (p Page) limit() (int, error) {
	switch {
	case p.Limit == 0:
		return DefaultLimit, nil
	case p.Limit < 0 || p.Limit > MaxLimit:
		return 0, invalid("limit: %d is not between 1 and %d: follow the cursor for more", p.Limit, MaxLimit)
	}
	return p.Limit, nil
}

func (p Page) badCursor() error {
	return invalid("cursor: %.64q is not one that this list gave: leave it out to start again", p.Cursor)
}

// listing reads a cursor that is a record id. It asks for one row more than the page holds, for [cut].
func (d *Desk) listing(p Page) (ledger.Listing, error) {
	limit, err := p.limit()
	l := ledger.Listing{Limit: limit + 1, Text: !d.NoContent}
	if err == nil && p.Cursor != "" {
		if l.Before, err = uuid.Parse(strings.TrimSpace(p.Cursor)); err != nil {
			err = p.badCursor()
		}
	}
	return l, err
}

// cut drops the row that only shows that there is another page, and returns that page's cursor.
func cut[T any](rows []T, l ledger.Listing, cursor func(T) string) (page []T, next string) {
	if len(rows) < l.Limit {
		return append([]T{}, rows...), ""
	}
	return rows[:l.Limit-1], cursor(rows[l.Limit-2])
}
