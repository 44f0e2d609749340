//go:build bench

package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/bench/load"
	"github.com/toolledger/toolledger/internal/e2e"
)

// A workload is what is sent, and how. Its name is that of its stock figure.
type workload struct {
	name string
	load.Shape
	// fixed requests, if any, are sent in place of the shape's.
	fixed []load.Request
	// connections, if not zero, overrides the flag.
	connections int
	grpc        bool
}

// distinctBytes of content are built beforehand: more than a processor's cache holds.
const distinctBytes = 16 << 20

// A sender is a closed loop: each connection sends as soon as it has its last answer.
type sender struct {
	sequence    load.Sequence
	connections []*connection
}

type connection struct {
	export   exporter
	requests []load.Request
	next     int
}

func newSender(t *testing.T, w workload, c *e2e.Collector) *sender {
	s := &sender{sequence: load.Sequence{Shape: w.Shape}}
	w.connections = cmp.Or(w.connections, *senders)
	for i := range w.connections {
		requests := slices.Clone(w.fixed)
		for j := range requests {
			requests[j].Body = slices.Clone(requests[j].Body)
		}
		if requests == nil {
			var err error
			n := distinctBytes / (w.connections * w.Batch * max(w.Content, load.Standard.Content))
			requests, err = w.Requests(*seed<<8+uint64(i), max(n, 1))
			require.NoError(t, err)
		}
		s.connections = append(s.connections, &connection{export: dial(t, w, c), requests: requests})
	}
	return s
}

// A limit says whether to go on, given the items sent so far and the time taken.
type limit func(items int, elapsed time.Duration) bool

func lasting(d time.Duration) limit {
	return func(_ int, elapsed time.Duration) bool { return elapsed < d }
}

func atLeast(n int) limit {
	return func(items int, _ time.Duration) bool { return items < n }
}

// traffic is what was acknowledged. A latency includes the request's retries.
type traffic struct {
	items, refusals int
	latencies       []time.Duration
}

func (s *sender) send(t *testing.T, more limit) (total traffic) {
	var (
		mu      sync.Mutex
		wg      sync.WaitGroup
		failure error
	)
	start := time.Now()
	for _, c := range s.connections {
		wg.Go(func() {
			for again := true; again; {
				request := c.requests[c.next%len(c.requests)]
				c.next++
				s.sequence.Refresh(request)
				sent := time.Now()
				refusals, err := c.deliver(t.Context(), request.Body)
				latency := time.Since(sent)

				mu.Lock()
				total.items += request.Items
				total.refusals += refusals
				total.latencies = append(total.latencies, latency)
				failure = errors.Join(failure, err)
				again = failure == nil && more(total.items, time.Since(start))
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	require.NoError(t, failure)
	slices.Sort(total.latencies)
	return total
}

// deliver sends a body until it is accepted, for a minute at most.
func (c *connection) deliver(ctx context.Context, body []byte) (refusals int, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		if err := c.export(ctx, body); !errors.Is(err, errRefused) {
			return refusals, err
		}
		refusals++
		time.Sleep(100 * time.Millisecond)
	}
}
