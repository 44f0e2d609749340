package chain

import (
	"crypto/sha256"
	"errors"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// A Tree is the state of a log: its number of entries and their RFC 6962 root.
type Tree struct {
	Size int64
	Root Hash
}

// A Frontier is the right edge of a tree: enough to extend it and to compute its root.
// The zero Frontier is that of the empty tree.
type Frontier struct {
	size int64
	// roots are those of the tree's perfect subtrees, largest first.
	roots []Hash
}

// ParseFrontier decodes the [Frontier.Bytes] of a tree of the given size.
func ParseFrontier(size int64, data []byte) (*Frontier, error) {
	if size < 0 || len(data) != bits.OnesCount64(uint64(size))*len(Hash{}) {
		return nil, errors.New("the frontier does not fit the tree's size")
	}
	return &Frontier{size, SplitHashes(data)}, nil
}

// ReadFrontier returns the frontier that the stored hashes give for the first size entries.
// Nothing vouches for it until its [Frontier.Tree] has been compared with a signed one.
func ReadFrontier(size int64, read HashReader) (*Frontier, error) {
	var seqs []int64
	for rest := size; rest > 0; rest &= rest - 1 {
		seqs = append(seqs, rest-1)
	}
	stored, err := read(seqs)
	if err != nil {
		return nil, err
	}
	f := &Frontier{size: size}
	for _, seq := range slices.Backward(seqs) {
		f.roots = append(f.roots, stored.node(seq, bits.TrailingZeros64(uint64(seq+1))))
	}
	return f, nil
}

// Bytes returns the frontier's hashes, one after another.
func (f *Frontier) Bytes() []byte {
	b := make([]byte, 0, len(f.roots)*len(Hash{}))
	for _, h := range f.roots {
		b = append(b, h[:]...)
	}
	return b
}

// Size returns the number of entries in the tree.
func (f *Frontier) Size() int64 { return f.size }

// Clone returns a copy of f that can be extended apart from it.
func (f *Frontier) Clone() *Frontier { return &Frontier{f.size, slices.Clone(f.roots)} }

// Append adds a leaf to the tree. It appends to subtrees the roots of the perfect
// subtrees that the leaf completes, lowest first: one hash a leaf on average.
// Stored with the leaf, they are all that proofs need.
func (f *Frontier) Append(subtrees []byte, leaf Hash) []byte {
	node := leaf
	for n := f.size; n&1 == 1; n >>= 1 {
		last := len(f.roots) - 1
		node = nodeHash(f.roots[last], node)
		f.roots = f.roots[:last]
		subtrees = append(subtrees, node[:]...)
	}
	f.roots = append(f.roots, node)
	f.size++
	return subtrees
}

// Tree returns the size and the root of the tree.
func (f *Frontier) Tree() Tree {
	if f.size == 0 {
		return Tree{Root: sha256.Sum256(nil)}
	}
	root := f.roots[len(f.roots)-1]
	for _, left := range slices.Backward(f.roots[:len(f.roots)-1]) {
		root = nodeHash(left, root)
	}
	return Tree{f.size, root}
}

func nodeHash(left, right Hash) Hash { return Hash(tlog.NodeHash(tlog.Hash(left), tlog.Hash(right))) }

// SplitHashes cuts data into hashes, and ignores any odd bytes at its end.
func SplitHashes(data []byte) []Hash {
	hashes := make([]Hash, len(data)/len(Hash{}))
	for i := range hashes {
		copy(hashes[i][:], data[i*len(Hash{}):])
	}
	return hashes
}
