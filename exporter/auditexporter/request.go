package auditexporter

import (
	"context"
	"encoding/binary"
	"slices"
	"time"

	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/exporter/exporterhelper/xexporterhelper"
	"golang.org/x/crypto/cryptobyte"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// A parcel is the seal of one span or log record, and nothing else of it.
type parcel struct {
	accepted time.Time
	carrier  record.Carrier
	// size is that of the seal, which opening replaces with its records.
	size    int
	seal    []byte
	records []ledger.Pending
	opened  bool
	err     error
}

// open uses the seal up, and so remembers its outcome for the next attempt.
func (p *parcel) open(keys record.Keyring) error {
	if p.opened {
		return p.err
	}
	var envelope record.Envelope
	envelope, p.err = keys.Open(p.carrier, p.seal)
	p.seal, p.opened, p.records = nil, true, make([]ledger.Pending, len(envelope.Items))
	for i := 0; i < len(p.records) && p.err == nil; i++ {
		p.records[i], p.err = ledger.Prepare(envelope.Items[i])
	}
	return p.err
}

// A request is what exporterhelper queues, batches and retries, for traces and logs alike.
type request struct {
	parcels []parcel
	bytes   int
	// keys are set on one that comes from the persistent queue.
	keys record.Keyring
}

// openAhead takes work off the one consumer that commits. Each parcel keeps its error for push.
func (r *request) openAhead() {
	for i := 0; r.keys != nil && i < len(r.parcels); i++ {
		_ = r.parcels[i].open(r.keys)
	}
	r.keys = nil
}

func (r *request) add(parcels ...parcel) {
	r.parcels = append(r.parcels, parcels...)
	for i := range parcels {
		r.bytes += parcels[i].size
	}
}

func (r *request) ItemsCount() int { return len(r.parcels) }

func (r *request) BytesSize() int { return r.bytes }

// MergeSplit runs while the last batch commits. It splits by items only: Validate refuses a limit in bytes.
func (r *request) MergeSplit(_ context.Context, maxSize int, _ exporterhelper.RequestSizerType, other xexporterhelper.Request) ([]xexporterhelper.Request, error) {
	r.openAhead()
	if other, ok := other.(*request); ok {
		other.openAhead()
		r.add(other.parcels...)
	}
	if maxSize == 0 || len(r.parcels) <= maxSize {
		return []xexporterhelper.Request{r}, nil
	}
	var parts []xexporterhelper.Request
	for parcels := range slices.Chunk(r.parcels, maxSize) {
		part := new(request)
		part.add(parcels...)
		parts = append(parts, part)
	}
	return parts, nil
}

// queueEncoding is a request's form on the persistent queue, which every later release
// must read: a version byte, and for each parcel the time in nanoseconds, the trace id,
// the span id, and the seal after its length. Nothing of the context is kept, so no header is.
type queueEncoding struct{ keys record.Keyring }

const (
	queueVersion = 1
	parcelHeader = 8 + 16 + 8 + 4
)

func (queueEncoding) Marshal(_ context.Context, req xexporterhelper.Request) ([]byte, error) {
	r := req.(*request)
	b := append(make([]byte, 0, 1+r.bytes+len(r.parcels)*parcelHeader), queueVersion)
	for i := range r.parcels {
		p := &r.parcels[i]
		b = binary.BigEndian.AppendUint64(b, uint64(p.accepted.UnixNano()))
		b = append(append(b, p.carrier.Trace[:]...), p.carrier.Span[:]...)
		b = append(binary.BigEndian.AppendUint32(b, uint32(len(p.seal))), p.seal...)
	}
	return b, nil
}

func (e queueEncoding) Unmarshal(data []byte) (context.Context, xexporterhelper.Request, error) {
	// Opening changes a seal's bytes, and the queue may write these ones back.
	in := cryptobyte.String(slices.Clone(data))
	var version uint8
	ok := in.ReadUint8(&version) && version == queueVersion
	r := &request{keys: e.keys}
	// Damage leaves a parcel with no seal, which push reports. On an error the queue would drop the item in silence.
	for more := true; more; more = ok && !in.Empty() {
		var p parcel
		var accepted uint64
		var size uint32
		ok = ok && in.ReadUint64(&accepted) && in.CopyBytes(p.carrier.Trace[:]) && in.CopyBytes(p.carrier.Span[:]) &&
			in.ReadUint32(&size) && in.ReadBytes(&p.seal, int(size))
		p.accepted, p.size = time.Unix(0, int64(accepted)), len(p.seal)
		r.add(p)
	}
	return context.Background(), r, nil
}
