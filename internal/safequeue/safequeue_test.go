package safequeue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configoptional"
	"go.opentelemetry.io/collector/config/configretry"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

var storageID = component.MustNewID("disk")

// A disk is a host, a storage extension and its client. It fails the transactions that fails picks.
type disk struct {
	component.StartFunc
	component.ShutdownFunc
	storage.Client

	mu           sync.Mutex
	data         map[string][]byte
	transactions int
	fails        func(transaction int, writes bool) bool
}

func (d *disk) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{storageID: d}
}

func (d *disk) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return d, nil
}

func (d *disk) Get(ctx context.Context, key string) ([]byte, error) {
	op := storage.GetOperation(key)
	err := d.Batch(ctx, op)
	return op.Value, err
}

func (d *disk) Batch(_ context.Context, ops ...*storage.Operation) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.transactions++
	writes := slices.ContainsFunc(ops, func(op *storage.Operation) bool { return op.Type != storage.Get })
	if d.fails != nil && d.fails(d.transactions, writes) {
		return storage.ErrStorageFull
	}
	for _, op := range ops {
		switch op.Type {
		case storage.Get:
			op.Value = d.data[op.Key]
		case storage.Set:
			d.data[op.Key] = op.Value
		case storage.Delete:
			delete(d.data, op.Key)
		}
	}
	return nil
}

type starter func(context.Context, component.Component, component.Host) error

func unguarded(ctx context.Context, exporter component.Component, host component.Host) error {
	return exporter.Start(ctx, host)
}

// A world runs exporterhelper's own queue, and knows which accepted spans are still owed.
type world struct {
	t     *testing.T
	start starter
	disk  *disk
	mu    sync.Mutex
	next  int
	// A span may be delivered before its sender hears that it was accepted.
	accepted, delivered map[string]bool
}

// run starts an exporter, sends it spans, lets it work and shuts it down.
func (w *world) run(spans int, reachable bool) {
	queue := exporterhelper.NewDefaultQueueConfig()
	queue.StorageID, queue.NumConsumers = configoptional.Some(configstorage.ID(storageID)), 2
	retry := configretry.NewDefaultBackOffConfig()
	retry.MaxElapsedTime = 0
	push := func(_ context.Context, traces ptrace.Traces) error {
		if !reachable {
			return errors.New("down")
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		for _, resource := range traces.ResourceSpans().All() {
			w.delivered[resource.SchemaUrl()] = true
		}
		return nil
	}
	ctx := w.t.Context()
	exporter, err := exporterhelper.NewTraces(ctx, exportertest.NewNopSettings(exportertest.NopType), &queue, push,
		exporterhelper.WithQueue(configoptional.Some(queue)), exporterhelper.WithRetry(retry))
	require.NoError(w.t, err)
	if w.start(ctx, exporter, w.disk) != nil {
		spans = 0
	}
	for range spans {
		synctest.Wait()
		w.next++
		traces := ptrace.NewTraces()
		resource := traces.ResourceSpans().AppendEmpty()
		resource.SetSchemaUrl(fmt.Sprint(w.next))
		resource.ScopeSpans().AppendEmpty().Spans().AppendEmpty()
		if exporter.ConsumeTraces(ctx, traces) == nil {
			w.accepted[fmt.Sprint(w.next)] = true
		}
	}
	time.Sleep(time.Second)
	require.NoError(w.t, exporter.Shutdown(ctx))
}

// lost plays an outage, a restart with items in flight and more traffic on a
// failing disk, then restarts on a sound one. It counts what never arrived.
func lost(t *testing.T, start starter, fails func(int, bool) bool) (count int, d *disk) {
	d = &disk{Client: storage.NewNopClient(), data: map[string][]byte{}, fails: fails}
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, start: start, disk: d, accepted: map[string]bool{}, delivered: map[string]bool{}}
		w.run(4, false)
		w.run(3, true)
		d.fails = nil
		w.run(0, true)
		for span := range w.accepted {
			if !w.delivered[span] {
				count++
			}
		}
	})
	return count, d
}

func TestNoFailureOfTheDiskLosesAnAcceptedItem(t *testing.T) {
	count, sound := lost(t, Start, nil)
	require.Zero(t, count)
	assert.Len(t, slices.Collect(maps.Keys(sound.data)), 1, "only the queue's metadata is left")

	for name, fails := range map[string]func(at, now int, writes bool) bool{
		"one error":      func(at, now int, _ bool) bool { return now == at },
		"two errors":     func(at, now int, _ bool) bool { return now == at || now == at+1 },
		"a full disk":    func(at, now int, writes bool) bool { return now >= at && writes },
		"full for a bit": func(at, now int, writes bool) bool { return now >= at && now < at+4 && writes },
		"a crash":        func(at, now int, _ bool) bool { return now >= at },
	} {
		stockLosses := 0
		for at := 1; at <= 2*sound.transactions; at++ {
			failsNow := func(now int, writes bool) bool { return fails(at, now, writes) }
			count, _ := lost(t, Start, failsNow)
			assert.Zero(t, count, "%s at transaction %d", name, at)
			count, _ = lost(t, unguarded, failsNow)
			stockLosses += count
		}
		assert.Positive(t, stockLosses, "exporterhelper now survives %s by itself", name)
	}
}
