package auditprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/record"
)

const namespace = "toolledger"

// isOwn reports whether name is, or would look in a trace backend like, one that only we may write.
func isOwn(name string) bool {
	n := len(namespace)
	return (len(name) == n || len(name) > n && name[n] == '.') && strings.EqualFold(name[:n], namespace)
}

func idsOf[C carrier[C]](c C) record.Carrier {
	return record.Carrier{Trace: c.TraceID(), Span: c.SpanID()}
}

// takeSeal removes c's toolledger.* attributes and events. It returns the records and
// the fingerprint of the first valid seal among them, if there is one.
func takeSeal[C carrier[C]](w *worker, c C) (records []derive.Derived, fingerprint []byte) {
	removed := c.removeOwnEvents()
	c.Attributes().RemoveIf(func(key string, v pcommon.Value) bool {
		if !isOwn(key) {
			return false
		}
		if fingerprint == nil && key == record.SealAttribute && v.Type() == pcommon.ValueTypeBytes {
			records, fingerprint = open(w.keys, idsOf(c), v.Bytes().AsRaw())
		}
		removed++
		return true
	})
	if fingerprint == nil {
		w.scrubber.forged += removed
	}
	return records, fingerprint
}

func open(keys record.Keyring, ids record.Carrier, seal []byte) (records []derive.Derived, fingerprint []byte) {
	envelope, err := keys.Open(ids, seal)
	if err != nil {
		return nil, nil
	}
	for _, item := range envelope.Items {
		r, err := record.Parse(item.Record)
		if err != nil {
			// A later release made it. The exporter decides; there is nothing to annotate with.
			r = &record.Record{}
		}
		records = append(records, derive.Derived{Record: *r, Item: item})
	}
	return records, envelope.Fingerprint
}

// seal puts p's records on c, which must be as it will be forwarded.
func seal[C carrier[C]](w *worker, c C, p *progress) {
	// An excluded tool gets an empty seal, which tells later tiers and the exporter that it was seen.
	if len(p.observations) == 0 && p.fingerprint == nil {
		return
	}
	w.items = w.items[:0]
	for i := range p.records {
		w.items = append(w.items, p.records[i].Item)
	}
	envelope := record.Envelope{Fingerprint: fingerprintOf(w, c, c.extent(), w.originOut, p.records), Items: w.items}
	w.sealed = w.Key.AppendSeal(w.sealed[:0], idsOf(c), envelope)
	if len(p.records) > 0 {
		c.annotate(p.records, !w.keepsContent())
	}
	c.Attributes().PutEmptyBytes(record.SealAttribute).FromRaw(w.sealed)
}
