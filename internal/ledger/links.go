package ledger

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/toolledger/toolledger/internal/chain"
)

// linkSlots takes 40 MB, which is resident only where it is used. Being free of pointers
// it costs the garbage collector nothing, and being live it halves the number of its runs.
const linkSlots = 1 << 19

// A linkCache remembers the ends of chains. Each chain has one slot, which another may take.
type linkCache struct {
	slots []linkSlot
	// era is that of the slots that still hold.
	era uint64
}

type linkSlot struct {
	chain [sha256.Size]byte
	era   uint64
	link  chain.Link
}

func (c *linkCache) slot(id chain.ID) (*linkSlot, [sha256.Size]byte) {
	if c.slots == nil {
		c.slots = make([]linkSlot, linkSlots)
	}
	// Neither id can hold a NUL.
	key := sha256.Sum256(append(append(append(make([]byte, 0, 128), id.Thread...), 0), id.Trace...))
	return &c.slots[binary.LittleEndian.Uint32(key[:])%linkSlots], key
}

// get finds nothing in a nil cache.
func (c *linkCache) get(id chain.ID) (chain.Link, bool) {
	if c != nil {
		if s, key := c.slot(id); s.chain == key && s.era == c.era {
			return s.link, true
		}
	}
	return chain.Link{}, false
}

func (c *linkCache) put(id chain.ID, link chain.Link) {
	s, key := c.slot(id)
	*s = linkSlot{key, c.era, link}
}

func (c *linkCache) clear() { c.era++ }
