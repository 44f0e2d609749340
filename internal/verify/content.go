package verify

import (
	"math/bits"
	"sort"
	"uuid"
)

const (
	pageWords = 64
	pageBits  = pageWords * 64
	// maxNamed bounds the record ids that are kept. Past it, a finding gives only the seq.
	maxNamed = 100_000
)

// missingContent is the set of entries that lack their content and await an erasure
// record, which always comes later. It takes about a bit an entry.
type missingContent struct {
	// pages are in order, as entries are added in order.
	pages []*page
	ids   map[int64]uuid.UUID
}

type page struct {
	first int64
	words [pageWords]uint64
}

func (m *missingContent) add(seq int64, id uuid.UUID) {
	first := seq - seq%pageBits
	if len(m.pages) == 0 || m.pages[len(m.pages)-1].first != first {
		m.pages = append(m.pages, &page{first: first})
	}
	m.pages[len(m.pages)-1].words[seq%pageBits/64] |= 1 << (seq % 64)
	if m.ids == nil {
		m.ids = map[int64]uuid.UUID{}
	}
	if len(m.ids) < maxNamed {
		m.ids[seq] = id
	}
}

// excuse removes the entries from first to last, and returns how many there were.
func (m *missingContent) excuse(first, last int64) (n int64) {
	start := sort.Search(len(m.pages), func(i int) bool { return m.pages[i].first+(pageBits-1) >= first })
	for _, p := range m.pages[start:] {
		if p.first > last {
			break
		}
		for i := max(first, p.first) - p.first; i <= min(last-p.first, pageBits-1); i++ {
			if word, bit := &p.words[i/64], uint64(1)<<(i%64); *word&bit != 0 {
				*word &^= bit
				delete(m.ids, p.first+i)
				n++
			}
		}
	}
	return n
}

// each visits what remains, in order, with the record's id if it is known.
func (m *missingContent) each(visit func(seq int64, id uuid.UUID)) {
	for _, p := range m.pages {
		for i, word := range p.words {
			for ; word != 0; word &= word - 1 {
				seq := p.first + int64(i*64+bits.TrailingZeros64(word))
				visit(seq, m.ids[seq])
			}
		}
	}
}
