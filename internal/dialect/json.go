package dialect

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"math"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// MaxDepth is how deep maps and slices are followed. TooDeep stands for what lies below.
const (
	MaxDepth = 64
	TooDeep  = "[" + string(redact.TooDeep) + "]"
)

// AppendJSON appends v as JSON, as far as [MaxDepth], with its order and any duplicate keys.
func AppendJSON(b []byte, v pcommon.Value) []byte {
	e := encoder{out: b}
	e.value(v, 0)
	return e.out
}

type encoder struct {
	out []byte
	// cut says that something was too deep, and altered that text or a number had no JSON form.
	cut, altered bool
}

func (e *encoder) value(v pcommon.Value, depth int) {
	switch t := v.Type(); {
	case depth == MaxDepth && isStructured(v):
		e.cut = true
		e.quote(TooDeep)
	case t == pcommon.ValueTypeMap:
		e.out = append(e.out, '{')
		for key, child := range v.Map().All() {
			e.quote(key)
			e.out = append(e.out, ':')
			e.element(child, depth)
		}
		e.out = append(bytes.TrimSuffix(e.out, []byte(",")), '}')
	case t == pcommon.ValueTypeSlice:
		e.out = append(e.out, '[')
		for _, child := range v.Slice().All() {
			e.element(child, depth)
		}
		e.out = append(bytes.TrimSuffix(e.out, []byte(",")), ']')
	case t == pcommon.ValueTypeEmpty:
		e.out = append(e.out, "null"...)
	case t == pcommon.ValueTypeInt:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case t == pcommon.ValueTypeBool, t == pcommon.ValueTypeDouble && !math.IsNaN(v.Double()) && !math.IsInf(v.Double(), 0):
		e.out = append(e.out, v.AsString()...)
	default:
		e.altered = e.altered || t != pcommon.ValueTypeStr
		e.quote(textOf(v))
	}
}

func (e *encoder) element(v pcommon.Value, depth int) {
	e.value(v, depth+1)
	e.out = append(e.out, ',')
}

func (e *encoder) quote(text string) {
	var err error
	e.out, err = jsontext.AppendQuote(e.out, text) // invalid UTF-8 is replaced
	e.altered = e.altered || err != nil
}

func isStructured(v pcommon.Value) bool {
	return v.Type() == pcommon.ValueTypeMap || v.Type() == pcommon.ValueTypeSlice
}

// textOf returns the text that a reader would find in v. Bytes count as text, not as base64.
func textOf(v pcommon.Value) string {
	switch {
	case v.Type() == pcommon.ValueTypeStr:
		return v.Str()
	case v.Type() == pcommon.ValueTypeBytes:
		return string(v.Bytes().AsRaw())
	case isStructured(v):
		return string(AppendJSON(nil, v))
	}
	return v.AsString()
}

func (c *carrier) payload(o *Observation, f field) Payload {
	if !c.has(f) || !isStructured(c.values[f]) {
		return whole(c.text(f))
	}
	var e encoder
	e.value(c.values[f], 0)
	if e.cut {
		o.flag(record.FlagTooDeep)
	}
	return Payload{Text: string(e.out), Present: true, Partial: e.cut || e.altered}
}

func whole(text string) Payload { return Payload{Text: text, Present: text != ""} }

// lenient keeps a model's odd arguments from spoiling the history around them.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// decode reports whether text is JSON that fits into.
func decode[T any, Text ~string | ~[]byte](text Text, into *T) bool {
	return len(text) > 0 && json.Unmarshal([]byte(text), into, lenient) == nil
}

// decodeIf spares the parsing of text that lacks a word.
func decodeIf[T any](word, text string, into *T) bool {
	return strings.Contains(text, word) && decode(text, into)
}

// unquoted returns a JSON string's text, and anything else as it is.
func unquoted[Text ~string | ~[]byte](value Text) string {
	var text string
	if len(value) > 0 && value[0] == '"' && decode(value, &text) {
		return text
	}
	return string(value)
}
