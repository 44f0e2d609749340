package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"uuid"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
)

// TestLinksSpill finds the same broken links whether chains fit in memory, or spill one or more levels deep.
func TestLinksSpill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	last := map[chain.ID]chain.Link{}
	var all []link
	var want []int64
	for seq := range int64(3000) {
		id, call := chain.ID{Thread: fmt.Sprint(random.IntN(400))}, random.IntN(4) > 0
		e := chain.Entry{Seq: seq, RecordID: uuid.UUID{byte(seq)}}
		e.Follow(last[id], call, nil)
		if random.IntN(50) == 0 {
			e.PrevHash[0]++
			want = append(want, seq)
		}
		last[id] = chain.Link{Hash: e.Hash(), Calls: e.Calls}
		all = append(all, newLink(id, &e, e.Hash(), call))
	}
	for _, limit := range []int{maxChains, 100, 3} {
		var got []int64
		ls := newLinks(limit, func(l link, _ bool) {
			require.Equal(t, all[l.Seq], l)
			got = append(got, l.Seq)
		})
		for _, l := range all {
			require.NoError(t, ls.add(l))
			require.LessOrEqual(t, len(ls.last), limit)
		}
		require.NoError(t, ls.finish())
		ls.close()
		slices.Sort(got)
		require.Equal(t, want, got)
	}
}

func TestMissingContent(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var m missingContent
	want := map[int64]bool{}
	for seq := int64(0); seq < 10*pageBits; seq += 1 + random.Int64N(7) {
		m.add(seq, uuid.UUID{1})
		want[seq] = true
		if random.IntN(500) == 0 {
			first, before := random.Int64N(seq+1)-10, len(want)
			last := first + random.Int64N(pageBits*2)
			for s := first; s <= last; s++ {
				delete(want, s)
			}
			require.EqualValues(t, before-len(want), m.excuse(first, last))
		}
	}
	got := map[int64]bool{}
	m.each(func(seq int64, id uuid.UUID) { got[seq] = id == uuid.UUID{1} })
	require.NotEmpty(t, want)
	require.Equal(t, want, got)
	require.EqualValues(t, len(want), m.excuse(-1<<63, 1<<63-1))
}
