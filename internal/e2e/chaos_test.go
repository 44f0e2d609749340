package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/pgtest"
)

var (
	chaosFull = flag.Bool("chaos.full", false, "run over 200 faults in each delivery mode, with a 60-second outage")
	chaosSeed = flag.Uint64("chaos.seed", 1, "seeds the order of faults, their victims and the load")
)

// modes are the overlays that choose what an acknowledgement means.
var modes = map[string]string{"committed": "{}", "queued": Queued}

// chaos is three collectors on one log, each behind a proxy of its own.
type chaos struct {
	t          *testing.T
	random     *rand.Rand
	cluster    *localpg.Cluster
	ledger     *Ledger
	collectors []*Collector
	proxies    []*proxy
	outage     time.Duration
}

// A fault returns once it has happened and what it broke has been started again.
type fault struct {
	name string
	// How often it strikes in the short run and in the full one.
	short, full int
	strike      func(c *chaos, victim int)
}

var faults = []fault{
	{"SIGKILL of a collector", 3, 50, func(c *chaos, victim int) {
		c.collectors[victim].Kill()
		c.collectors[victim].Start(c.t)
	}},
	{"SIGKILL of a collector with a commit in doubt", 1, 15, func(c *chaos, victim int) {
		awaitEvent(c.t, c.proxies[victim].arm(cutAfterCommit).sprung, "a COMMIT")
		c.collectors[victim].Kill()
		c.collectors[victim].Start(c.t)
	}},
	{"SIGTERM of a collector", 1, 10, func(c *chaos, victim int) {
		c.collectors[victim].Stop(c.t)
		c.collectors[victim].Start(c.t)
	}},
	{"Postgres crash", 1, 20, func(c *chaos, _ int) { c.crashPostgres(0) }},
	{"Postgres outage", 1, 1, func(c *chaos, _ int) { c.crashPostgres(c.outage) }},
	{string(cutBeforeCommit), 2, 50, onTheWire(cutBeforeCommit)},
	{string(cutAfterCommit), 2, 50, onTheWire(cutAfterCommit)},
	{string(freezeInCopy), 1, 12, onTheWire(freezeInCopy)},
}

func onTheWire(f wireFault) func(*chaos, int) {
	return func(c *chaos, victim int) {
		awaitEvent(c.t, c.proxies[victim].arm(f).over, "a session "+string(f)+" to end")
	}
}

func (c *chaos) crashPostgres(down time.Duration) {
	c.cluster.Crash()
	time.Sleep(down)
	require.NoError(c.t, c.cluster.Restart(c.t.Context()))
}

func awaitEvent(t *testing.T, event <-chan struct{}, what string) {
	select {
	case <-event:
	case <-time.After(patience):
		require.FailNow(t, "gave up waiting for "+what)
	}
}

func TestChaos(t *testing.T) {
	t.Parallel()
	for mode, overlay := range modes {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			c := newChaos(t, overlay)
			load := startLoad(t, *chaosSeed, c.collectors)
			struck := c.run()
			load.stop()
			c.drain()

			result := load.tally(t, c.ledger)
			t.Logf("seed %d, faults %v", *chaosSeed, struck)
			t.Logf("calls sent %d, acknowledged %d, stored %d: %+v", len(load.sent), load.acknowledged, c.ledger.Calls(t), result)
			assert.Positive(t, load.acknowledged)
			assert.Zero(t, result)
			requireStepsCountUp(t, c.ledger)
			assert.Empty(t, Column[string](t, c.ledger.Reader, "SELECT type FROM audit.incidents"))
			t.Log(c.ledger.Verify(t))
		})
	}
}

func newChaos(t *testing.T, overlay string) *chaos {
	c := &chaos{t: t, random: rand.New(rand.NewPCG(*chaosSeed, 0)), cluster: pgtest.Cluster(t), outage: time.Second}
	if *chaosFull {
		c.outage = time.Minute
	}
	c.ledger = NewLedgerAt(t, c.cluster.DSN("postgres"))
	for range 3 {
		p := newProxy(t, c.ledger.Writer)
		collector := c.ledger.NewCollector(t, Audit, overlay)
		collector.UseDSN(p.DSN)
		collector.Start(t)
		c.collectors, c.proxies = append(c.collectors, collector), append(c.proxies, p)
	}
	return c
}

// run strikes in a seeded order, and lets the ledger grow between faults.
func (c *chaos) run() map[string]int {
	var plan []fault
	for _, f := range faults {
		times := f.short
		if *chaosFull {
			times = f.full
		}
		plan = append(plan, slices.Repeat([]fault{f}, times)...)
	}
	c.random.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })

	struck := map[string]int{}
	for _, f := range plan {
		before := c.size()
		Await(c.t, "the ledger to grow before: "+f.name, func() bool { return c.size() > before })
		time.Sleep(time.Duration(c.random.IntN(100)) * time.Millisecond)
		f.strike(c, c.random.IntN(len(c.collectors)))
		struck[f.name]++
	}
	return struck
}

func (c *chaos) size() int {
	return Column[int](c.t, c.ledger.Admin, "SELECT size FROM audit.heads")[0]
}

// drain shows that no collector has halted on a false alarm, and that its queue is empty.
func (c *chaos) drain() {
	for i, collector := range c.collectors {
		// A queue delivers in order, so this call comes last.
		thread := "drained-" + string(rune('a'+i))
		last := Traces(Call{Thread: thread, Tool: "drain"})
		Await(c.t, "a collector to accept calls again", func() bool { return collector.Send(last) == nil })
		Await(c.t, "a collector's queue to empty", func() bool {
			return Column[bool](c.t, c.ledger.Admin, "SELECT count(*) > 0 FROM audit.records WHERE thread_id = $1", thread)[0]
		})
		collector.Stop(c.t)
	}
}

// requireStepsCountUp checks that each thread's calls have the steps 1, 2, 3 and so on.
func requireStepsCountUp(t *testing.T, ledger *Ledger) {
	require.Empty(t, Column[int](t, ledger.Admin, `
		SELECT seq FROM (
			SELECT seq, step, row_number() OVER (PARTITION BY thread_id ORDER BY seq) AS expected
			FROM audit.records WHERE kind = 'call') AS steps
		WHERE step IS DISTINCT FROM expected`), "entries with a wrong step")
}
