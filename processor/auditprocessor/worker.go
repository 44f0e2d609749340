package auditprocessor

import (
	"crypto/sha256"
	"errors"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// A worker processes one request at a time, and keeps its memory for the next.
type worker struct {
	*settings
	scrubber scrubber
	deriver  *derive.Deriver

	// Of the request.
	sender string
	made   map[recordClass]int64
	err    error

	// Of the resource: a copy as it came, and hashes of its origin as it came and as it leaves.
	resource            pcommon.Resource
	originIn, originOut [sha256.Size]byte

	// Of the carrier.
	observations   []dialect.Observation
	records        []derive.Derived
	items          []record.Item
	buffer, sealed []byte
}

type recordClass struct {
	dialect string
	kind    record.Kind
}

func newWorker(s *settings) *worker {
	return &worker{
		settings: s, scrubber: newScrubber(s), deriver: derive.New(&s.Settings),
		made: make(map[recordClass]int64), resource: pcommon.NewResource(),
	}
}

func (w *worker) reset() {
	clear(w.made)
	w.scrubber.reset()
}

func (w *worker) enterResource(group resourceGroup) {
	resource := group.Resource()
	w.reader.Resource(w.resource, resource)
	w.originIn = hashOrigin(resource)
	w.scrubber.resource(group)
	w.originOut = hashOrigin(resource)
}

// process redacts c, and leaves on it the records that it gives or that an earlier tier made of it.
func process[C carrier[C]](w *worker, c C) {
	earlier, fingerprint := takeSeal(w, c)
	w.observations = w.observations[:0]
	if !unchanged(w, c, fingerprint) {
		w.observations = c.observe(w.observations, w.reader, w.resource)
	}
	w.scrubber.enterCarrier(w.observations)
	c.scrub(&w.scrubber)
	done := w.scrubber.leaveCarrier()

	var err error
	if w.records, err = w.deriver.Derive(w.records[:0], w.sender, w.observations, done); err != nil {
		w.err = errors.Join(w.err, err)
		return
	}
	for i := range w.records {
		w.made[recordClass{w.records[i].Record.Dialect, w.records[i].Record.Kind}]++
	}
	w.records = merge(w.records, earlier)
	// An excluded tool gets an empty seal, which tells later tiers and the exporter that it was seen.
	if len(w.observations) > 0 || fingerprint != nil {
		seal(w, c)
	}
}

// merge appends to records the earlier ones that are not among them.
func merge(records, earlier []derive.Derived) []derive.Derived {
	if len(records) == 0 || len(earlier) == 0 {
		return append(records, earlier...)
	}
	fresh := make(map[[16]byte]bool, len(records))
	for i := range records {
		fresh[records[i].Record.ID] = true
	}
	for i := range earlier {
		if !fresh[earlier[i].Record.ID] {
			records = append(records, earlier[i])
		}
	}
	return records
}
