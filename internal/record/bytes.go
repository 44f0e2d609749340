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
	"unsafe"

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
	index    int
	offset   uintptr
	isString bool
	// plain is set for the other types whose own text never needs escaping.
	plain bool
}

var members = func() (all []member) {
	for field := range reflect.TypeFor[Record]().Fields() {
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",")
		all = append(all, member{
			label: `"` + name + `":`, optional: optional, index: len(all), offset: field.Offset, isString: field.Type.Kind() == reflect.String,
			plain: reflect.PointerTo(field.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()),
		})
	}
	return all
}()

func (m *member) value(r *Record) reflect.Value { return reflect.ValueOf(r).Elem().Field(m.index) }

// text is value for a string, which most members are, at a fraction of the cost.
func (m *member) text(r *Record) *string {
	return (*string)(unsafe.Add(unsafe.Pointer(r), m.offset)) //nolint:gosec // the offset is that of a string in a Record
}

// Bytes returns r in the canonical form of RFC 8785.
func (r *Record) Bytes() (_ []byte, err error) {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	b := (*buf)[:0]
	b = append(b, '{')
	for i := range members {
		if b, err = members[i].append(b, r); err != nil {
			return nil, err
		}
	}
	if b[len(b)-1], *buf = '}', b; !utf8.Valid(b) {
		return nil, errors.New("it holds text that is not UTF-8")
	}
	return bytes.Clone(b), nil
}

// append appends the member and a comma, or nothing if it is left out.
func (m *member) append(b []byte, r *Record) (_ []byte, err error) {
	if m.isString {
		if s := *m.text(r); s == "" && m.optional {
			return b, nil
		} else if jcs.SkipPlain(s, 0) == len(s) {
			return append(append(append(append(b, m.label...), '"'), s...), '"', ','), nil
		}
	}
	v := m.value(r)
	if m.optional && isEmpty(v) {
		return b, nil
	}
	b, err = m.appendValue(append(b, m.label...), v)
	return append(b, ','), err
}

func isEmpty(v reflect.Value) bool {
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

func (m *member) appendValue(b []byte, v reflect.Value) ([]byte, error) {
	switch {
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
	text := string(data)
	at, before := 0, byte('{')
	for i := range members {
		m := &members[i]
		if rest := text[at:]; len(rest) < 3 || rest[2] != m.label[1] || rest[0] != before || !strings.HasPrefix(rest[1:], m.label) {
			continue
		}
		at, before = at+1+len(m.label), ','
		size, err := m.parse(r, text[at:], data[at:])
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

// parse sets the member to the value that starts text, of which data is a copy, and returns its size.
func (m *member) parse(r *Record, text string, data []byte) (int, error) {
	if end := jcs.SkipPlain(text, 1); strings.HasPrefix(text, `"`) && strings.HasPrefix(text[end:], `"`) {
		if m.isString {
			*m.text(r) = text[1:end]
			return end + 1, nil
		} else if m.plain {
			return end + 1, m.value(r).Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(data[1:end])
		}
	}
	v := m.value(r)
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
