package chain

import (
	"crypto/sha256"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/transparency-dev/merkle/proof"
	"github.com/transparency-dev/merkle/rfc6962"
	"github.com/transparency-dev/merkle/testonly"
)

const maxLeaves = 100

// A testLog stores hashes as the ledger does, and keeps every tree that it has had.
type testLog struct {
	stored    StoredHashes
	trees     []Tree
	frontiers [][]byte
}

func newTestLog() *testLog {
	l := &testLog{stored: StoredHashes{}}
	f := new(Frontier)
	for seq := int64(0); ; seq++ {
		l.trees, l.frontiers = append(l.trees, f.Tree()), append(l.frontiers, f.Bytes())
		if seq == maxLeaves {
			return l
		}
		leaf := Hash(sha256.Sum256([]byte{0, byte(seq)}))
		l.stored[seq] = append([]Hash{leaf}, SplitHashes(f.Append(nil, leaf))...)
	}
}

// upTo reads as the log did when it had so many entries, and gives only what is asked for.
func (l *testLog) upTo(size int64) HashReader {
	return func(seqs []int64) (StoredHashes, error) {
		found := StoredHashes{}
		for _, seq := range seqs {
			if seq < size {
				found[seq] = l.stored[seq]
			}
		}
		return found, nil
	}
}

func plain(p Proof) (hashes [][]byte) {
	for _, h := range p {
		hashes = append(hashes, h[:])
	}
	return hashes
}

// eachCorruption changes each of the hashes in turn, and requires that both checkers then refuse.
func eachCorruption(t *testing.T, hashes []*Hash, ours, theirs func() error) {
	require.NoError(t, ours())
	require.NoError(t, theirs())
	for _, h := range hashes {
		h[7] ^= 1
		if ours() == nil || theirs() == nil {
			t.Fatal("a corrupted hash was accepted")
		}
		h[7] ^= 1
	}
}

func pointers(p Proof, more ...*Hash) []*Hash {
	for i := range p {
		more = append(more, &p[i])
	}
	return more
}

func TestRootsAndFrontiers(t *testing.T) {
	l, reference := newTestLog(), testonly.New(rfc6962.DefaultHasher)
	for size, tree := range l.trees {
		require.Equal(t, reference.Hash(), tree.Root[:], "size %d", size)
		reference.AppendData([]byte{byte(size)})

		parsed, err := ParseFrontier(tree.Size, l.frontiers[size])
		require.NoError(t, err)
		require.Equal(t, tree, parsed.Tree())
		read, err := ReadFrontier(tree.Size, l.upTo(tree.Size))
		require.NoError(t, err)
		require.Equal(t, l.frontiers[size], read.Bytes())
		_, err = ParseFrontier(tree.Size, append(slices.Clone(l.frontiers[size]), 0))
		require.Error(t, err)
	}
}

func TestInclusionProofs(t *testing.T) {
	l := newTestLog()
	var seqs []int64
	for _, tree := range l.trees[1:] {
		seqs = append(seqs, tree.Size-1)
		proofs, err := ProveEntries(tree.Size, seqs, l.upTo(tree.Size))
		require.NoError(t, err)
		for seq, p := range proofs {
			leaf := l.stored[int64(seq)][0]
			eachCorruption(t, pointers(p, &leaf, &tree.Root),
				func() error { return tree.CheckEntry(p, int64(seq), leaf) },
				func() error {
					return proof.VerifyInclusion(rfc6962.DefaultHasher, uint64(seq), uint64(tree.Size), leaf[:], plain(p), tree.Root[:])
				})
			require.ErrorIs(t, tree.CheckEntry(p, int64(seq)+1, leaf), ErrProof)
		}
	}
}

func TestConsistencyProofs(t *testing.T) {
	l := newTestLog()
	for size, tree := range l.trees {
		require.NoError(t, tree.Extends(l.trees[0], l.upTo(tree.Size)))
		for _, old := range l.trees[1 : size+1] {
			p, err := ProveTree(tree.Size, old.Size, l.upTo(tree.Size))
			require.NoError(t, err)
			eachCorruption(t, pointers(p, &old.Root, &tree.Root),
				func() error { return tree.CheckTree(p, old) },
				func() error {
					return proof.VerifyConsistency(rfc6962.DefaultHasher, uint64(old.Size), uint64(tree.Size), plain(p), old.Root[:], tree.Root[:])
				})
		}
		if size < maxLeaves {
			require.ErrorIs(t, tree.Extends(l.trees[size+1], l.upTo(maxLeaves)), ErrProof)
		}
	}
	require.ErrorIs(t, l.trees[9].Extends(l.trees[5], l.upTo(3)), ErrProof, "missing hashes fail the proof")
	require.ErrorIs(t, l.trees[9].Extends(Tree{Root: Hash{1}}, l.upTo(9)), ErrProof, "an empty tree has one root")
}
