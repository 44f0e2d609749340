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

	// Carriers take each step in groups, since the code of all steps would not stay in a core's cache.
	group          [32]progress
	items          []record.Item
	buffer, sealed []byte
}

// A progress is what the steps so far have made of one carrier.
type progress struct {
	// earlier and fingerprint are from an earlier tier's seal.
	earlier      []derive.Derived
	fingerprint  []byte
	observations []dialect.Observation
	redacted     []derive.Redaction
	records      []derive.Derived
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

// process redacts n carriers, and leaves on each the records that it gives or that an earlier tier made of it.
func process[C carrier[C]](w *worker, n int, at func(int) C) {
	for first := 0; first < n; first += len(w.group) {
		group := w.group[:min(len(w.group), n-first)]
		for _, step := range [...]func(*worker, C, *progress){observe[C], scrub[C], makeRecords[C], seal[C]} {
			for i := 0; i < len(group) && w.err == nil; i++ {
				step(w, at(first+i), &group[i])
			}
		}
	}
}

func observe[C carrier[C]](w *worker, c C, p *progress) {
	p.earlier, p.fingerprint = takeSeal(w, c)
	p.observations = p.observations[:0]
	if !unchanged(w, c, p.fingerprint, p.earlier) {
		p.observations = c.observe(p.observations, w.reader, w.resource)
	}
}

func scrub[C carrier[C]](w *worker, c C, p *progress) {
	w.scrubber.enterCarrier(p.observations, p.redacted)
	c.scrub(&w.scrubber)
	p.redacted = w.scrubber.leaveCarrier()
}

func makeRecords[C carrier[C]](w *worker, _ C, p *progress) {
	var err error
	if p.records, err = w.deriver.Derive(p.records[:0], w.sender, p.observations, p.redacted); err != nil {
		w.err = errors.Join(w.err, err)
	}
	for i := range p.records {
		w.made[recordClass{p.records[i].Record.Dialect, p.records[i].Record.Kind}]++
	}
	p.records = merge(p.records, p.earlier)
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
