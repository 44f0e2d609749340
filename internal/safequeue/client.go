package safequeue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/collector/extension/xextension/storage"
)

// flushDelay is how long held writes wait for a transaction to join before they get their own.
const flushDelay = 100 * time.Millisecond

// A client stores new items at once, or refuses them. All other writes only
// record progress, so it may hold them back and add them to a later transaction.
type client struct {
	store pieceStore

	mu sync.Mutex
	// held has the last Set or Delete of each key that the disk has yet to see.
	held  map[string]*storage.Operation
	flush *time.Timer
	// starting holds back every write, which makes the queue's recovery one transaction.
	starting bool
	// frozen ends all use of the disk. After a failed read the queue has moved past
	// an item, and only a restart can bring it back.
	frozen error
}

func (c *client) Batch(ctx context.Context, ops ...*storage.Operation) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.frozen != nil {
		return c.frozen
	}
	has := func(t storage.OpType) bool {
		return slices.ContainsFunc(ops, func(op *storage.Operation) bool { return op.Type == t })
	}
	switch {
	case c.starting:
	case has(storage.Get):
		if c.commit(ctx, ops...) == nil {
			return nil
		}
	case !has(storage.Delete):
		return c.commit(ctx, ops...)
	}
	return c.hold(ctx, ops)
}

// commit applies the held writes and ops in one transaction.
func (c *client) commit(ctx context.Context, ops ...*storage.Operation) error {
	if len(c.held)+len(ops) == 0 {
		return nil
	}
	err := c.store.batch(ctx, append(slices.Collect(maps.Values(c.held)), ops...)...)
	if err == nil {
		clear(c.held)
	}
	return err
}

// hold applies ops without writing to the disk.
func (c *client) hold(ctx context.Context, ops []*storage.Operation) error {
	for _, op := range ops {
		if op.Type != storage.Get {
			c.held[op.Key] = op
		} else if write, ok := c.held[op.Key]; ok {
			op.Value = write.Value
		} else if err := c.store.batch(ctx, op); err != nil {
			c.frozen = fmt.Errorf("the queue cannot be read, and is left as it is: repair its storage and restart: %w", err)
			return c.frozen
		}
	}
	if c.flush == nil {
		c.flush = time.AfterFunc(flushDelay, c.flushHeld)
	}
	return nil
}

// flushHeld may fail: the writes then stay held, for the next transaction.
func (c *client) flushHeld() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flush = nil
	if !c.starting && c.frozen == nil {
		_ = c.commit(context.Background())
	}
}

func (c *client) started() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.starting = false
	return c.frozen
}

func (c *client) Close(ctx context.Context) error {
	c.flushHeld()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frozen = errors.New("the queue is closed")
	return c.store.disk.Close(ctx)
}

func (c *client) Get(ctx context.Context, key string) ([]byte, error) {
	op := storage.GetOperation(key)
	err := c.Batch(ctx, op)
	return op.Value, err
}

func (c *client) Set(ctx context.Context, key string, value []byte) error {
	return c.Batch(ctx, storage.SetOperation(key, value))
}

func (c *client) Delete(ctx context.Context, key string) error {
	return c.Batch(ctx, storage.DeleteOperation(key))
}
