package guard

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const (
	// maxBacklogBytes is room for some 30,000 usual calls.
	maxBacklogBytes = 64 << 20
	backlogPause    = time.Second
)

// A backlog delivers, in order, the requests that the collector missed.
// It runs a goroutine only while it holds some.
type backlog struct {
	collector *collector
	log       *slog.Logger
	open      context.Context
	cancel    context.CancelFunc

	mu       sync.Mutex
	requests [][]byte
	size     int
	lost     int
	// drained is closed when the goroutine ends, and nil while there is none.
	drained chan struct{}
}

func newBacklog(c *collector, log *slog.Logger) *backlog {
	open, cancel := context.WithCancel(context.Background())
	return &backlog{collector: c, log: log, open: open, cancel: cancel}
}

func (b *backlog) add(request []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.size+len(request) > maxBacklogBytes {
		b.lose(errors.New("64 MiB of spans are waiting for the collector already"))
		return
	}
	b.requests = append(b.requests, request)
	b.size += len(request)
	if b.drained == nil {
		b.drained = make(chan struct{})
		go b.drain(request)
	}
}

func (b *backlog) drain(request []byte) {
	for request != nil {
		err := b.collector.send(b.open, request)
		if err == nil || errors.Is(err, errUnacceptable) || !sleep(b.open, backlogPause) {
			request = b.advance(err)
		}
	}
}

// advance drops the first request, which ended with err, and returns the next if there is one.
func (b *backlog) advance(err error) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil {
		b.lose(err)
	}
	b.size -= len(b.requests[0])
	b.requests[0] = nil
	b.requests = b.requests[1:]
	if len(b.requests) > 0 {
		return b.requests[0]
	}
	close(b.drained)
	b.drained = nil
	return nil
}

func (b *backlog) lose(cause error) {
	b.lost++
	b.log.Error("guard: gave up on recording part of a call", "error", cause)
}

func (b *backlog) close(ctx context.Context) error {
	defer b.collector.client.CloseIdleConnections()
	defer b.cancel()
	defer context.AfterFunc(ctx, b.cancel)()
	b.mu.Lock()
	defer b.mu.Unlock()
	if drained := b.drained; drained != nil {
		b.mu.Unlock()
		<-drained
		b.mu.Lock()
	}
	if b.lost > 0 {
		return fmt.Errorf("guard: %d reports never reached the collector, so calls are missing from the ledger or unfinished in it", b.lost)
	}
	return nil
}
