package evidence

import (
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

// The settings of the table in docs/evidence.md. Both keys are rotated at once.
const (
	bothKeys = `
processors::audit::previous_keys: ["${file:keys/2/audit.key}"]
exporters::audit: {previous_keys: ["${file:keys/2/audit.key}"], signing_key: "${file:keys/2/signing.key}", previous_signing_keys: ["${file:keys/signing.key}"]}`
	newKeysInUse = `
processors::audit: {key: "${file:keys/2/audit.key}", previous_keys: ["${file:keys/audit.key}"]}
exporters::audit: {key: "${file:keys/2/audit.key}", previous_keys: ["${file:keys/audit.key}"], signing_key: "${file:keys/2/signing.key}"}`
	newKeysOnly = `
processors::audit::key: ${file:keys/2/audit.key}
exporters::audit: {key: "${file:keys/2/audit.key}", signing_key: "${file:keys/2/signing.key}"}`
)

// A fleet is two collectors under load, of which one at a time may be taken out of service.
type fleet struct {
	collectors [2]*e2e.Collector
	inService  [2]sync.RWMutex
	sent       atomic.Int64
}

// send fails the test at any refusal. The same spans go to both collectors, as a retry would.
func (f *fleet) send(t *testing.T, thread string, stop *atomic.Bool) {
	for n := 0; !stop.Load(); n++ {
		traces := e2e.Traces(e2e.Call{Thread: thread, Tool: "lookup", ID: fmt.Sprint("call_", n), Arguments: refundArguments})
		delivered := false
		for i, c := range f.collectors {
			if f.inService[i].TryRLock() {
				delivered = assert.NoError(t, c.Send(traces)) || delivered
				f.inService[i].RUnlock()
			}
		}
		if delivered {
			f.sent.Add(1)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (f *fleet) awaitMore(t *testing.T) {
	enough := f.sent.Load() + 6
	e2e.Await(t, "more calls", func() bool { return f.sent.Load() >= enough })
}

func (f *fleet) restart(t *testing.T, keys string) {
	for i, c := range f.collectors {
		f.inService[i].Lock()
		c.Stop(t)
		c.Configs = append(c.Configs[:2], keys)
		c.Start(t)
		f.inService[i].Unlock()
		f.awaitMore(t)
	}
}

func TestRotationUnderLoad(t *testing.T) {
	t.Parallel()
	l, checkpoints := e2e.NewLedger(t), t.TempDir()
	settings := fmt.Sprintf("exporters::audit::checkpoints: {interval: 1s, directory: %q}", checkpoints)
	f := &fleet{collectors: [2]*e2e.Collector{l.Collector(t, settings), l.Collector(t, settings)}}
	var stop atomic.Bool
	var senders sync.WaitGroup
	finish := func() { stop.Store(true); senders.Wait() }
	defer finish()
	for _, thread := range []string{"a", "b"} {
		senders.Go(func() { f.send(t, thread, &stop) })
	}
	f.awaitMore(t)

	run(t, l, "keygen --dir keys/2 --name", ledgerName(t, l)).OK(t)
	f.restart(t, bothKeys)
	l.Verify(t, "--checkpoint", checkpoints)
	run(t, l, "rotate --signing-key keys/signing.key --new-signing-key keys/2/signing.key --dsn", l.Writer).OK(t)
	f.awaitMore(t)
	l.Verify(t, "--checkpoint", checkpoints)
	f.restart(t, newKeysInUse)
	f.restart(t, newKeysOnly)
	finish()
	for _, c := range f.collectors {
		c.Stop(t)
		for _, complaint := range regexp.MustCompile(`\t(warn|error)\t.*`).FindAllString(c.Log(), -1) {
			assert.Contains(t, complaint, "There is no persistent queue")
		}
	}

	assert.Regexp(t, `(?s)Changes of signing key: 1.*anchors every entry`, l.Verify(t, "--checkpoint", checkpoints))
	run(t, l, "verify --public-key keys/2/signing.pub --checkpoint", checkpoints).OK(t)
	require.Len(t, e2e.Column[string](t, l.Reader, "SELECT DISTINCT key_id FROM audit.records WHERE kind = 'call'"), 2)
	assert.Greater(t, int64(l.Calls(t)), f.sent.Load(), "a span that is retried across the change is stored twice")
	assert.Equal(t, []int64{f.sent.Load()}, e2e.Column[int64](t, l.Reader, "SELECT count(*) FROM audit.calls"))
	assert.Empty(t, e2e.Column[string](t, l.Reader, "SELECT type FROM audit.incidents"))
}
