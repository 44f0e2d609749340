// Package load makes the benchmark's OTLP requests. They are encoded once, and
// given fresh ids in place, so that sending costs little beside what it measures.
package load

import (
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// A Shape describes synthetic tool calls. A third of them hold a sensitive value.
type Shape struct {
	// Batch is the number of calls in a request, and Content the bytes of JSON in a call.
	Batch, Content int
	// Threads conversations are open at once. They take turns, and each ends after Length calls.
	Threads, Length int
	// Logs reports the calls as log records, not spans.
	Logs bool
}

// Standard is the load that the headline figures use.
var Standard = Shape{Batch: 512, Content: 1035, Threads: 1000, Length: 20}

// A Request is the protobuf body of one export.
type Request struct {
	Body []byte
	// Items is the number of spans or log records.
	Items int
	slots []slot
}

// Requests builds n requests. The same seed gives the same content.
func (s Shape) Requests(seed uint64, n int) ([]Request, error) {
	w := writer{rand.New(rand.NewPCG(seed, 0))}
	requests := make([]Request, n)
	for i := range requests {
		calls := make([]Call, s.Batch)
		for j := range calls {
			c := &calls[j]
			c.Tool, c.Arguments, c.Result = w.call(s.Content, (i*s.Batch+j)%3 == 0)
		}
		var err error
		if requests[i], err = encode(calls, s.Logs); err != nil {
			return nil, err
		}
	}
	return requests, nil
}

// A Sequence hands out ids that never repeat. It is safe for concurrent use.
type Sequence struct {
	Shape Shape
	calls atomic.Uint64
}

// callsPerTrace is the length of an agent's turn.
const callsPerTrace = 5

// Refresh makes the calls in r new ones, which started just now.
func (s *Sequence) Refresh(r Request) {
	threads, length := uint64(s.Shape.Threads), uint64(s.Shape.Length)
	count := uint64(len(r.slots))
	first := s.calls.Add(count) - count
	now := uint64(time.Now().UnixNano())
	for i, slot := range r.slots {
		n := first + uint64(i)
		round := n / threads
		thread := round/length*threads + n%threads
		slot.write(r.Body, identity{call: n, thread: thread, turn: round % length / callsPerTrace, start: now + uint64(i)})
	}
}
