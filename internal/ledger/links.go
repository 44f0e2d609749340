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
	chain chainKey
	era   uint64
	link  chain.Link
}

// A chainKey stands for a chain's id.
type chainKey [sha256.Size]byte

func keyOf(id chain.ID) chainKey {
	// Neither id can hold a NUL.
	return sha256.Sum256(append(append(append(make([]byte, 0, 128), id.Thread...), 0), id.Trace...))
}

func (c *linkCache) slot(key chainKey) *linkSlot {
	if c.slots == nil {
		c.slots = make([]linkSlot, linkSlots)
	}
	return &c.slots[binary.LittleEndian.Uint32(key[:])%linkSlots]
}

// get finds nothing in a nil cache.
func (c *linkCache) get(key chainKey) (chain.Link, bool) {
	if c != nil {
		if s := c.slot(key); s.chain == key && s.era == c.era {
			return s.link, true
		}
	}
	return chain.Link{}, false
}

func (c *linkCache) put(key chainKey, link chain.Link) { *c.slot(key) = linkSlot{key, c.era, link} }

func (c *linkCache) clear() { c.era++ }
