package record

import (
	"encoding/json/jsontext"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
)

// fill gives every field of v an awkward value, so that a new field is tested without being named.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("<é\u2028\"\\\x1f\x7f😀>")
	case reflect.Int, reflect.Int64:
		v.SetInt(1<<53 - 1)
	case reflect.Uint8:
		v.SetUint(0xab)
	case reflect.Float64:
		v.SetFloat(1e-7)
	case reflect.Map:
		v.Set(reflect.ValueOf(map[string]int{"phone": 1, "card": 2, "email": 3}))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i))
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.Date(2027, 1, 2, 3, 4, 5, 600, time.UTC)))
			return
		}
		for _, field := range v.Fields() {
			fill(field)
		}
	default:
		panic("no value for " + v.Type().String())
	}
}

func TestBytesAreCanonical(t *testing.T) {
	full, zero := new(Record), int64(0)
	fill(reflect.ValueOf(full).Elem())
	for _, r := range []*Record{full, {Kind: KindCall, Step: &zero}} {
		r.Version = Version
		data, err := r.Bytes()
		require.NoError(t, err)
		canonical := jsontext.Value(data).Clone()
		require.NoError(t, canonical.Canonicalize())
		require.Equal(t, string(canonical), string(data))
		parsed, err := Parse(data)
		require.NoError(t, err)
		require.Equal(t, r, parsed)
	}
}

func TestParseErrors(t *testing.T) {
	for data, later := range map[string]bool{
		`{"v":2}`: true, `{"id":7,"v":2}`: true,
		`{"id":7,"v":1}`: false, `{"v":1,"v":1}`: false, `[]`: false, `{"v":1}x`: false, ``: false,
	} {
		_, err := Parse([]byte(data))
		require.Error(t, err, data)
		assert.Equal(t, later, strings.Contains(err.Error(), ErrVersion.Error()), data)
	}
}

func TestNewID(t *testing.T) {
	start := time.Date(2027, 1, 2, 3, 4, 5, 6e6, time.UTC)
	id := NewID(start, [10]byte{0xff, 0xff, 0xff})
	assert.Equal(t, "01a2d45a-b88e-7fff-bf00-000000000000", id.String(), "milliseconds, version 7 and RFC 9562's variant")
	for _, absurd := range []time.Time{{}, time.Unix(1<<50, 0)} {
		assert.Equal(t, "00000000-0000-7000-8000-000000000000", NewID(absurd, [10]byte{}).String())
	}
}

func TestContentDigest(t *testing.T) {
	assert.True(t, (&Content{Salt: Salt{1}}).Digest().IsZero())
	seen := map[chain.Hash]bool{}
	for _, c := range []Content{{Arguments: "ab"}, {Arguments: "ab", Salt: Salt{1}}, {Arguments: "a", Result: "b"}, {Result: "ab"}, {Error: "ab"}, {Reason: "ab"}, {Summary: "ab"}, {Labels: "ab"}} {
		require.False(t, seen[c.Digest()], "%+v", c)
		seen[c.Digest()] = true
	}
}

func TestParseKey(t *testing.T) {
	text := GenerateKey()
	key, err := ParseKey(text)
	require.NoError(t, err)
	saved, err := ParseKey("\ufeff" + text + "\r\n")
	require.NoError(t, err)
	assert.Equal(t, key.ID(), saved.ID())
	other, err := ParseKey(GenerateKey())
	require.NoError(t, err)
	assert.NotEqual(t, key.ID(), other.ID())

	private, public, err := chain.GenerateKey("example.com/agents")
	require.NoError(t, err)
	for _, wrong := range []string{"", "hunter2", private, public, "/etc/toolledger/production/keys/audit.key"} {
		_, err := ParseKey(wrong)
		require.Error(t, err, wrong)
	}
}
