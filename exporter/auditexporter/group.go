package auditexporter

import (
	"sync"

	"github.com/toolledger/toolledger/internal/ledger"
)

// transactionBytes bounds the seals in one transaction, and so the time for which it holds the log's lock.
const transactionBytes = 16 << 20

// A load is records, with the size of their seals and the time, in nanoseconds, when the first was accepted.
type load struct {
	records  []ledger.Pending
	bytes    int
	accepted int64
}

// A group is the loads that share a transaction.
type group struct {
	load
	done chan struct{}
	err  error
}

// A committer runs one commit at a time, of all that arrived during the last.
// Unlike exporterhelper's batcher it has no timer, and closes a group only as its commit begins.
type committer struct {
	commit func(load) error

	mu sync.Mutex
	// last is the latest group. It takes more while open is set.
	last *group
	open bool
}

// store returns the outcome of the commit that held l. It takes l's records over.
func (c *committer) store(l load) error {
	c.mu.Lock()
	previous := c.last
	if c.open && previous.bytes+l.bytes <= transactionBytes {
		previous.records, previous.bytes = append(previous.records, l.records...), previous.bytes+l.bytes
		c.mu.Unlock()
		<-previous.done
		return previous.err
	}
	g := &group{load: l, done: make(chan struct{})}
	c.last, c.open = g, true
	c.mu.Unlock()

	defer close(g.done)
	if previous != nil {
		<-previous.done
	}
	c.mu.Lock()
	c.open = c.open && c.last != g
	l, g.load = g.load, load{}
	c.mu.Unlock()
	g.err = c.commit(l)
	return g.err
}
