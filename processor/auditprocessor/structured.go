package auditprocessor

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
)

// pruneDeep masks the maps and slices in v that are nested past what [dialect.AppendJSON] shows.
func pruneDeep(v pcommon.Value, depth int) {
	switch {
	case !isStructured(v):
	case depth == dialect.MaxDepth:
		v.SetStr(dialect.TooDeep)
	case v.Type() == pcommon.ValueTypeMap:
		for _, child := range v.Map().All() {
			pruneDeep(child, depth+1)
		}
	default:
		for _, child := range v.Slice().All() {
			pruneDeep(child, depth+1)
		}
	}
}

func isStructured(v pcommon.Value) bool {
	return v.Type() == pcommon.ValueTypeMap || v.Type() == pcommon.ValueTypeSlice
}

// scalarText is the text that a reader would find in v. Bytes count as text, not as base64.
func scalarText(v pcommon.Value) string {
	if v.Type() == pcommon.ValueTypeBytes {
		return string(v.Bytes().AsRaw())
	}
	return v.AsString()
}

func setText(v pcommon.Value, text string) {
	if v.Type() == pcommon.ValueTypeBytes {
		v.Bytes().FromRaw([]byte(text))
	} else {
		v.SetStr(text)
	}
}

// applyJSON changes v to say what text, its redacted JSON, says. What was not hidden keeps its type.
func applyJSON(v pcommon.Value, text string) {
	in := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if !patch(v, in) || in.InputOffset() != int64(len(text)) {
		v.SetStr(text)
	}
}

// patch reads the next value into v. It reports false if the shapes differ too much.
func patch(v pcommon.Value, in *jsontext.Decoder) bool {
	switch kind := in.PeekKind(); {
	case kind == '{' && v.Type() == pcommon.ValueTypeMap:
		return skip(in, '{') && patchMap(v.Map(), in) && skip(in, '}')
	case kind == '[' && v.Type() == pcommon.ValueTypeSlice:
		ok := skip(in, '[')
		for _, child := range v.Slice().All() {
			ok = ok && patch(child, in)
		}
		return ok && skip(in, ']')
	}
	literal, err := in.ReadValue()
	if err != nil {
		return false
	}
	if bytes.Equal(literal, dialect.AppendJSON(nil, v)) {
		return true
	}
	text, err := jsontext.AppendUnquote(nil, literal)
	setText(v, string(text))
	return err == nil
}

func patchMap(m pcommon.Map, in *jsontext.Decoder) bool {
	keys := make([]string, 0, m.Len())
	renamed := false
	for key, child := range m.All() {
		token, err := in.ReadToken()
		if err != nil || token.Kind() != '"' {
			return false
		}
		keys = append(keys, token.String())
		renamed = renamed || keys[len(keys)-1] != key
		if !patch(child, in) {
			return false
		}
	}
	if renamed {
		renameKeys(m, func(i int, _ string) string { return keys[i] })
	}
	return true
}

func skip(in *jsontext.Decoder, kind jsontext.Kind) bool {
	token, err := in.ReadToken()
	return err == nil && token.Kind() == kind
}
