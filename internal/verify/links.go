package verify

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"uuid"

	"github.com/toolledger/toolledger/internal/chain"
)

const (
	// maxChains is how many chains are followed in memory, at about 100 bytes each.
	maxChains = 200_000
	spillWays = 64
)

// A link is what the check of a chain needs of one entry.
type link struct {
	Chain    [16]byte
	Seq      int64
	RecordID uuid.UUID
	// Before is what the entry says of its predecessor, and After what its successor must say.
	Before, After chain.Link
}

func newLink(id chain.ID, e *chain.Entry, hash chain.Hash, call bool) link {
	name := sha256.Sum256([]byte(id.Trace + "/" + id.Thread))
	return link{[16]byte(name[:]), e.Seq, e.RecordID, e.Before(call), chain.Link{Hash: hash, Calls: e.Calls}}
}

const linkBytes = 16 + 8 + 16 + 2*(32+8)

func (l *link) append(b []byte) []byte {
	b = binary.BigEndian.AppendUint64(append(append(b, l.Chain[:]...), l.RecordID[:]...), uint64(l.Seq))
	for _, end := range [...]chain.Link{l.Before, l.After} {
		b = binary.BigEndian.AppendUint64(append(b, end.Hash[:]...), uint64(end.Calls))
	}
	return b
}

func parseLink(b *[linkBytes]byte) link {
	end := func(b []byte) chain.Link {
		return chain.Link{Hash: chain.Hash(b), Calls: int64(binary.BigEndian.Uint64(b[32:]))}
	}
	return link{[16]byte(b[:]), int64(binary.BigEndian.Uint64(b[32:])), uuid.UUID(b[16:]), end(b[40:]), end(b[80:])}
}

// links checks that each entry follows the last of its chain. Chains past the limit
// are dealt to temporary files by their names, and each file is checked in the same way.
type links struct {
	limit, depth int
	broken       func(l link, first bool)
	last         map[[16]byte]chain.Link
	// forgiven are the hashes of entries that were already found to be damaged.
	forgiven map[chain.Hash]bool
	spills   [spillWays]*spill
}

type spill struct {
	file *os.File
	*bufio.Writer
}

func newLinks(limit int, broken func(l link, first bool)) *links {
	return &links{limit: limit, broken: broken, last: map[[16]byte]chain.Link{}, forgiven: map[chain.Hash]bool{}}
}

func (ls *links) forgive(hashes ...chain.Hash) {
	for _, h := range hashes {
		if len(ls.forgiven) < 2*maxFindings && !h.IsZero() {
			ls.forgiven[h] = true
		}
	}
}

func (ls *links) add(l link) error {
	last, known := ls.last[l.Chain]
	if !known && len(ls.last) >= ls.limit {
		return ls.spill(l)
	}
	if l.Before != last && !ls.forgiven[l.Before.Hash] {
		ls.broken(l, !known)
	}
	ls.last[l.Chain] = l.After
	return nil
}

func (ls *links) spill(l link) error {
	s := &ls.spills[l.Chain[ls.depth%len(l.Chain)]%spillWays]
	if *s == nil {
		f, err := os.CreateTemp("", "toolledger-verify-")
		if err != nil {
			return err
		}
		*s = &spill{f, bufio.NewWriterSize(f, 32<<10)}
		// With no name, it goes when the process does, however that ends.
		if err := os.Remove(f.Name()); err != nil {
			return err
		}
	}
	_, err := (*s).Write(l.append((*s).AvailableBuffer()))
	return err
}

// finish checks the chains that were spilled.
func (ls *links) finish() error {
	for _, s := range ls.spills {
		if s != nil {
			clear(ls.last)
			if err := ls.replay(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (ls *links) replay(s *spill) error {
	deeper := &links{limit: ls.limit, depth: ls.depth + 1, broken: ls.broken, last: ls.last, forgiven: ls.forgiven}
	defer deeper.close()
	if err := s.Flush(); err != nil {
		return err
	}
	r := bufio.NewReaderSize(io.NewSectionReader(s.file, 0, 1<<62), 256<<10)
	var b [linkBytes]byte
	for {
		_, err := io.ReadFull(r, b[:])
		if errors.Is(err, io.EOF) {
			return deeper.finish()
		}
		if err == nil {
			err = deeper.add(parseLink(&b))
		}
		if err != nil {
			return err
		}
	}
}

func (ls *links) close() {
	for _, s := range ls.spills {
		if s != nil {
			_ = s.file.Close() // it has been read, or is not wanted
		}
	}
}
