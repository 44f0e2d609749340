package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"
)

// A load is a set of senders that write to the same few threads through any of
// several collectors, and remember which calls were acknowledged.
type load struct {
	stop func()

	mu           sync.Mutex
	sent         map[string]bool // call id to whether it was acknowledged
	acknowledged int
}

const (
	loadSenders = 6
	loadThreads = 8
	loadPause   = 40 * time.Millisecond
)

func startLoad(t *testing.T, seed uint64, collectors []*Collector) *load {
	ctx, cancel := context.WithCancel(t.Context())
	var senders sync.WaitGroup
	l := &load{sent: map[string]bool{}, stop: func() { cancel(); senders.Wait() }}
	for sender := range uint64(loadSenders) {
		senders.Go(func() { l.send(ctx, sender, rand.New(rand.NewPCG(seed, sender)), collectors) })
	}
	t.Cleanup(l.stop)
	return l
}

// send behaves as SDKs do: it mostly retries a failure, elsewhere perhaps, and
// sometimes gives up. It also repeats some successes, as after a lost answer.
func (l *load) send(ctx context.Context, sender uint64, random *rand.Rand, collectors []*Collector) {
	var ids []string
	var traces ptrace.Traces
	for batch := 0; ctx.Err() == nil; batch++ {
		if ids == nil {
			calls := make([]Call, 1+random.IntN(12))
			for i := range calls {
				ids = append(ids, fmt.Sprintf("call_%d_%d_%d", sender, batch, i))
				calls[i] = Call{
					Thread: fmt.Sprint("thread-", random.IntN(loadThreads)), Tool: "lookup", ID: ids[i],
					Arguments: fmt.Sprintf(`{"order":%d}`, batch), Result: `{"email":"ada@example.com"}`,
				}
			}
			traces = Traces(calls...)
		}
		err := collectors[random.IntN(len(collectors))].Send(traces)
		l.note(ids, err == nil)
		if rarely := random.IntN(10) == 0; (err == nil) != rarely {
			ids = nil
		}
		time.Sleep(loadPause)
	}
}

func (l *load) note(ids []string, acknowledged bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, id := range ids {
		if acknowledged && !l.sent[id] {
			l.acknowledged++
		}
		l.sent[id] = l.sent[id] || acknowledged
	}
}

// A tally compares the ledger with what a stopped load sent.
type tally struct{ Lost, Doubled, NeverSent int }

func (l *load) tally(t *testing.T, ledger *Ledger) (result tally) {
	stored := map[string]bool{}
	for _, id := range Column[string](t, ledger.Admin, "SELECT tool_call_id FROM audit.records WHERE tool_name = 'lookup'") {
		if stored[id] {
			result.Doubled++
		}
		if _, sent := l.sent[id]; !sent {
			result.NeverSent++
		}
		stored[id] = true
	}
	for id, acknowledged := range l.sent {
		if acknowledged && !stored[id] {
			result.Lost++
		}
	}
	return result
}
