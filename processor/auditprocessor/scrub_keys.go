package auditprocessor

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata"

	"github.com/toolledger/toolledger/internal/dialect"
)

// The cache of keys holds at most maxKeys, none longer than maxKeySize.
const maxKeys, maxKeySize = 4096, 256

// A keyInfo is what a key says of its attribute.
type keyInfo struct {
	class dialect.Class
	// removed is set if the attribute is never forwarded, and renamed if the key itself has something to hide.
	removed, renamed bool
}

func (s *scrubber) classify(key string) keyInfo {
	info, known := s.keys[key]
	if known {
		return info
	}
	info = keyInfo{class: s.reader.Class(key), renamed: s.Redactor.Text(key, nil) != key}
	info.removed = info.class == dialect.Secret || !s.keepsContent() && holdsContent(key, info.class)
	if !info.renamed && len(key) <= maxKeySize {
		if len(s.keys) == maxKeys {
			clear(s.keys)
		}
		s.keys[key] = info
	}
	return info
}

// renameKeys gives each entry of m a new key. Entries keep their order, and none is lost if two keys agree.
func renameKeys(m pcommon.Map, rename func(i int, key string) string) {
	var renamed xpdata.MapBuilder
	renamed.EnsureCapacity(m.Len())
	i := 0
	for key, v := range m.All() {
		v.MoveTo(renamed.AppendEmpty(rename(i, key)))
		i++
	}
	renamed.UnsafeIntoMap(m)
}
