package review

import (
	"cmp"
	"slices"
)

// A Count is the number of calls with one value. Lists of them are largest first.
type Count struct {
	Name  string `json:"name"`
	Calls int64  `json:"calls"`
}

// A Ranking gives the number of distinct values and the commonest of them.
type Ranking struct {
	Distinct int     `json:"distinct"`
	Top      []Count `json:"top"`
}

type counter map[string]int64

func (c counter) sorted() []Count {
	counts := make([]Count, 0, len(c))
	for name, n := range c {
		counts = append(counts, Count{name, n})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Name, b.Name)) })
	return counts
}

func (c counter) rank(top int) Ranking { return Ranking{len(c), c.sorted()[:min(top, len(c))]} }
