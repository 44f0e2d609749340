package auditprocessor

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/redact"
)

// maxDepth is how deep maps and slices may nest in a forwarded value.
const maxDepth = 64

const tooDeep = "[" + string(redact.TooDeep) + "]"

// pruneDeep masks the maps and slices in v that are nested past maxDepth.
func pruneDeep(v pcommon.Value, depth int) {
	switch {
	case !isStructured(v):
	case depth == maxDepth:
		v.SetStr(tooDeep)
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

// appendJSON appends v as JSON, as far as maxDepth, with its order and any duplicate keys.
func appendJSON(b []byte, v pcommon.Value, depth int) []byte {
	if depth == maxDepth && isStructured(v) {
		return appendQuoted(b, tooDeep)
	}
	switch v.Type() {
	case pcommon.ValueTypeMap:
		b = append(b, '{')
		for key, child := range v.Map().All() {
			b = append(appendJSON(append(appendQuoted(b, key), ':'), child, depth+1), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), '}')
	case pcommon.ValueTypeSlice:
		b = append(b, '[')
		for _, child := range v.Slice().All() {
			b = append(appendJSON(b, child, depth+1), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), ']')
	case pcommon.ValueTypeEmpty:
		return append(b, "null"...)
	case pcommon.ValueTypeBool:
		return strconv.AppendBool(b, v.Bool())
	case pcommon.ValueTypeInt:
		return strconv.AppendInt(b, v.Int(), 10)
	case pcommon.ValueTypeDouble:
		if f := v.Double(); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return append(b, v.AsString()...)
		}
	}
	return appendQuoted(b, scalarText(v))
}

func appendQuoted(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // invalid UTF-8 is replaced
	return b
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
	if bytes.Equal(literal, appendJSON(nil, v, 0)) {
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
