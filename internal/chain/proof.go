package chain

import (
	"errors"
	"maps"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// ErrProof reports a proof that does not hold.
var ErrProof = errors.New("the proof does not hold")

// StoredHashes maps an entry's seq to the hashes stored with it: its own, and
// then the subtrees that it completed (see [Frontier.Append]).
type StoredHashes map[int64][]Hash

// node returns the root of the subtree of the given height that ends at seq.
// What is missing reads as zero, so that a proof through it fails.
func (s StoredHashes) node(seq int64, level int) Hash {
	if hashes := s[seq]; level < len(hashes) {
		return hashes[level]
	}
	return Hash{}
}

// A HashReader reads the stored hashes of some entries. It need not be trusted.
type HashReader func(seqs []int64) (StoredHashes, error)

// A Proof is an RFC 6962 inclusion or consistency proof.
type Proof []Hash

// ProveEntries returns, for each of seqs, the proof that it is in the tree of the
// given size. It calls read once.
func ProveEntries(size int64, seqs []int64, read HashReader) ([]Proof, error) {
	proofs := make([]Proof, len(seqs))
	err := withHashes(read, func(r tlog.HashReader) error {
		for i, seq := range seqs {
			p, err := tlog.ProveRecord(size, seq, r)
			if err != nil {
				return ErrProof
			}
			proofs[i] = convert[Hash](p)
		}
		return nil
	})
	return proofs, err
}

// CheckEntry checks that p proves the entry with the given hash to be at seq in t.
func (t Tree) CheckEntry(p Proof, seq int64, entry Hash) error {
	if tlog.CheckRecord(convert[tlog.Hash](p), t.Size, tlog.Hash(t.Root), seq, tlog.Hash(entry)) != nil {
		return ErrProof
	}
	return nil
}

// ProveTree returns the proof that the tree of the given size extends that of oldSize.
func ProveTree(size, oldSize int64, read HashReader) (Proof, error) {
	if oldSize == 0 || oldSize == size {
		return nil, nil
	}
	var proof Proof
	err := withHashes(read, func(r tlog.HashReader) error {
		p, err := tlog.ProveTree(size, oldSize, r)
		if err != nil {
			return ErrProof
		}
		proof = convert[Hash](p)
		return nil
	})
	return proof, err
}

// CheckTree checks that p proves t to extend old.
func (t Tree) CheckTree(p Proof, old Tree) error {
	if old == t || old == new(Frontier).Tree() {
		return nil
	}
	if tlog.CheckTree(convert[tlog.Hash](p), t.Size, tlog.Hash(t.Root), old.Size, tlog.Hash(old.Root)) != nil {
		return ErrProof
	}
	return nil
}

// Extends checks that t extends old. It returns [ErrProof] if not, or read's error.
func (t Tree) Extends(old Tree, read HashReader) error {
	p, err := ProveTree(t.Size, old.Size, read)
	if err != nil {
		return err
	}
	return t.CheckTree(p, old)
}

// withHashes runs prove twice: to learn which hashes it wants, and then with them.
// Many proofs thus cost one read.
func withHashes(read HashReader, prove func(tlog.HashReader) error) error {
	wanted := map[int64]struct{}{}
	var stored StoredHashes
	reader := tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes := make([]tlog.Hash, len(indexes))
		for i, index := range indexes {
			level, n := tlog.SplitStoredHashIndex(index)
			seq := (n+1)<<level - 1
			wanted[seq] = struct{}{}
			hashes[i] = tlog.Hash(stored.node(seq, level))
		}
		return hashes, nil
	})
	err := prove(reader)
	if err != nil {
		return err
	}
	if stored, err = read(slices.Sorted(maps.Keys(wanted))); err != nil {
		return err
	}
	return prove(reader)
}

func convert[To, From ~[32]byte](hashes []From) []To {
	out := make([]To, len(hashes))
	for i, h := range hashes {
		out[i] = To(h)
	}
	return out
}
