package record

import (
	"bytes"
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/toolledger/toolledger/internal/jcs"
)

// Every record is encoded once and parsed at least once, which with the JSON library
// alone is a seventh of a collector's work. Canonical bytes allow less: members come in
// a known order, and most hold plain text. The library still does all other values.

// ErrVersion reports a record in a format that this release does not know.
var ErrVersion = errors.New("unknown record format version")

// A member is a field of [Record], as its tag describes it.
type member struct {
	// label is the quoted name and the colon.
	label    string
	optional bool
	// plain is set for the types whose own text never needs escaping.
	plain bool
}

var members = func() (all []member) {
	for field := range reflect.TypeFor[Record]().Fields() {
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",")
		all = append(all, member{`"` + name + `":`, optional, reflect.PointerTo(field.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())})
	}
	return all
}()

// Bytes returns r in the canonical form of RFC 8785.
func (r *Record) Bytes() (_ []byte, err error) {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	b, fields := (*buf)[:0], reflect.ValueOf(r).Elem()
	b = append(b, '{')
	for i, m := range members {
		v := fields.Field(i)
		if m.optional && isEmpty(v) {
			continue
		}
		if b, err = m.appendValue(append(b, m.label...), v); err != nil {
			return nil, err
		}
		b = append(b, ',')
	}
	b[len(b)-1], *buf = '}', b
	return bytes.Clone(b), nil
}

func isEmpty(v reflect.Value) bool {
	if kind := v.Kind(); kind == reflect.String || kind == reflect.Slice || kind == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

func (m member) appendValue(b []byte, v reflect.Value) ([]byte, error) {
	switch {
	case v.Kind() == reflect.String:
		if s := v.String(); jcs.SkipPlain(s, 0) == len(s) && utf8.ValidString(s) {
			return append(append(append(b, '"'), s...), '"'), nil
		}
	case v.CanInt():
		return strconv.AppendInt(b, v.Int(), 10), nil
	case m.plain:
		if text, ok := reflect.TypeAssert[encoding.TextAppender](v.Addr()); ok {
			b, err := text.AppendText(append(b, '"'))
			return append(b, '"'), err
		}
		text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
		return append(append(append(b, '"'), text...), '"'), err
	}
	value, err := json.Marshal(v.Addr().Interface(), json.Deterministic(true))
	return append(b, value...), err
}

// Parse decodes a record's bytes. It returns [ErrVersion] for another format version.
func Parse(data []byte) (*Record, error) {
	r := new(Record)
	if err := r.parse(data); err != nil {
		var v struct {
			Version int `json:"v"`
		}
		if json.Unmarshal(data, &v) != nil || v.Version == Version {
			return nil, fmt.Errorf("malformed record: %w", err)
		}
		r.Version = v.Version
	}
	if r.Version != Version {
		return nil, fmt.Errorf("%w %d", ErrVersion, r.Version)
	}
	return r, nil
}

var errNotCanonical = errors.New("its members are unknown, repeated or not in canonical form")

func (r *Record) parse(data []byte) error {
	// One copy serves all the strings.
	text, fields := string(data), reflect.ValueOf(r).Elem()
	at, before := 0, "{"
	for i, m := range members {
		if rest := text[at:]; !strings.HasPrefix(rest, before) || !strings.HasPrefix(rest[1:], m.label) {
			continue
		}
		at, before = at+1+len(m.label), ","
		size, err := m.parseValue(fields.Field(i), text[at:], data[at:])
		if err != nil {
			return err
		}
		at += size
	}
	if text[at:] != "}" || !utf8.Valid(data) {
		return errNotCanonical
	}
	return nil
}

// parseValue sets v to the value that starts text, of which data is a copy, and returns its size.
func (m member) parseValue(v reflect.Value, text string, data []byte) (int, error) {
	if end := jcs.SkipPlain(text, 1); strings.HasPrefix(text, `"`) && strings.HasPrefix(text[end:], `"`) {
		if m.plain {
			return end + 1, v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(data[1:end])
		} else if v.Kind() == reflect.String {
			v.SetString(text[1:end])
			return end + 1, nil
		}
	}
	if end := strings.IndexAny(text, ",}"); v.CanInt() && end > 0 && text[0] >= '1' {
		n, err := strconv.ParseInt(text[:end], 10, v.Type().Bits())
		v.SetInt(n)
		return end, err
	}
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(data))
	err := json.UnmarshalDecode(decoder, v.Addr().Interface())
	return int(decoder.InputOffset()), err
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}
