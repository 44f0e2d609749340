package redact

import (
	"cmp"
	"iter"
	"slices"
)

// Counts tallies hidden values by kind. The zero value is ready, and a nil
// *Counts counts nothing. It is not safe for concurrent use.
type Counts struct {
	tallies []tally // sorted by kind
}

type tally struct {
	kind Kind
	n    int
}

func (c *Counts) add(kind Kind, n int) {
	if c == nil {
		return
	}
	i, found := slices.BinarySearchFunc(c.tallies, kind, func(t tally, k Kind) int { return cmp.Compare(t.kind, k) })
	if !found {
		c.tallies = slices.Insert(c.tallies, i, tally{kind: kind})
	}
	c.tallies[i].n += n
}

// Add adds other's tallies to c.
func (c *Counts) Add(other *Counts) {
	for _, t := range other.tallies {
		c.add(t.kind, t.n)
	}
}

// Reset empties c and keeps its memory.
func (c *Counts) Reset() { c.tallies = c.tallies[:0] }

// All yields each kind that was hidden and how often, in order of name.
func (c *Counts) All() iter.Seq2[Kind, int] {
	return func(yield func(Kind, int) bool) {
		for _, t := range c.tallies {
			if !yield(t.kind, t.n) {
				return
			}
		}
	}
}

// Total returns the number of values hidden.
func (c *Counts) Total() int {
	total := 0
	for _, t := range c.tallies {
		total += t.n
	}
	return total
}

// TooDeep reports whether some text was masked for being nested past the limit.
func (c *Counts) TooDeep() bool {
	return slices.ContainsFunc(c.tallies, func(t tally) bool { return t.kind == TooDeep })
}
