package auditprocessor

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"reflect"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// An extent is how many attributes and events a carrier has, ours apart.
type extent struct{ attributes, events int }

const fingerprintSize = 4 + 4 + sha256.Size

// fingerprintOf returns e, and a hash of c as far as e, for a seal that holds records. It is valid until w's next one.
func fingerprintOf[C carrier[C]](w *worker, c C, e extent, origin [sha256.Size]byte, records []derive.Derived) []byte {
	var sealed record.Content
	if len(records) > 0 {
		sealed = records[0].Item.Content
	}
	b := c.appendState(appendAttributes(append(w.buffer[:0], origin[:]...), c.Attributes(), e.attributes, sealed.Arguments, sealed.Result), e)
	sum := sha256.Sum256(b)
	b = binary.BigEndian.AppendUint32(b[:0], uint32(e.attributes))
	w.buffer = append(binary.BigEndian.AppendUint32(b, uint32(e.events)), sum[:]...)
	return w.buffer
}

// unchanged reports whether c says what it said when it was sealed: it is the same,
// or has only gained attributes and events that change nothing that it observes.
func unchanged[C carrier[C]](w *worker, c C, fingerprint []byte, records []derive.Derived) bool {
	if len(fingerprint) != fingerprintSize {
		return false
	}
	then := extent{int(binary.BigEndian.Uint32(fingerprint)), int(binary.BigEndian.Uint32(fingerprint[4:]))}
	now := c.extent()
	if now.attributes < then.attributes || now.events < then.events ||
		!bytes.Equal(fingerprint, fingerprintOf(w, c, then, w.originIn, records)) {
		return false
	}
	return now == then || reflect.DeepEqual(c.observe(nil, w.reader, w.resource), c.prefix(then).observe(nil, w.reader, w.resource))
}

// originKeys are the attributes of a resource that say whose its calls are.
// Collectors between tiers may change all the others.
var originKeys = []string{
	"service.name", "user.id", "enduser.id", "gen_ai.agent.name", "gen_ai.conversation.id", "audit.run.id", "audit.case.id",
}

func hashOrigin(resource pcommon.Resource) [sha256.Size]byte {
	b := make([]byte, 0, 128)
	for _, key := range originKeys {
		if v, ok := resource.Attributes().Get(key); ok {
			b = appendValue(appendText(b, key), v)
		}
	}
	return sha256.Sum256(b)
}

func appendNumbers(b []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, n)
	}
	return b
}

func appendText(b []byte, text string) []byte {
	return append(appendNumbers(b, uint64(len(text))), text...)
}

// appendAttributes appends the first n attributes of m. A text that the seal holds anyway goes by its place in sealed.
func appendAttributes(b []byte, m pcommon.Map, n int, sealed ...string) []byte {
	const noType = 0xff
	b = appendNumbers(b, uint64(n))
	for key, v := range m.All() {
		if n--; n < 0 {
			break
		}
		b = appendText(b, key)
		if i := slices.Index(sealed, v.Str()); i >= 0 && sealed[i] != "" {
			b = append(b, noType, byte(i))
		} else {
			b = appendValue(b, v)
		}
	}
	return b
}

func appendValue(b []byte, v pcommon.Value) []byte {
	b = append(b, byte(v.Type()))
	if v.Type() == pcommon.ValueTypeStr {
		return appendText(b, v.Str())
	}
	return append(dialect.AppendJSON(b, v), 0) // JSON holds no NUL
}
