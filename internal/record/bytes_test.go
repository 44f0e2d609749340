package record

import (
	"encoding/json/v2"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
)

var typical = Record{
	Agent: "support", Arguments: "jcs:e45c25ca8fb19742b5356f9a539bffd3", CallID: "call_db565d91fe92d24f", Content: chain.Hash{1}, Dialect: "genai",
	DurationNS: 4e7, ID: NewID(time.Unix(1.8e9, 0), [10]byte{1}), Key: "af65d5a9", Kind: KindCall, Parent: "adc2cb49c01a42d8",
	Result: "jcs:1348b04695765bd2f2ced9de892aa74c", Service: "café", Source: SelfReported, Span: "a4a1760c604ede7e",
	Start: time.Unix(1.8e9, 5).UTC(), Status: StatusOK, Thread: "daa67b1f-13eb-43d6-a366-1e3ca10882ce", Tool: "search_orders",
	Trace: "ce8208a13c1e6623913afbe3611d934f", User: "u-1383", Version: Version,
}

// The JSON library is the reference, for any choice of fields and for damaged bytes.
func TestBytesAndParseAgreeWithTheLibrary(t *testing.T) {
	const damage = "\"\\,:{}[]0-1e. a\x00\xff"
	var awkward Record
	fill(reflect.ValueOf(&awkward).Elem())
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		var r Record
		for i := range members {
			from := []Record{{}, typical, awkward}[random.IntN(3)]
			reflect.ValueOf(&r).Elem().Field(i).Set(reflect.ValueOf(from).Field(i))
		}
		r.Version = Version
		want, err := json.Marshal(r, json.Deterministic(true))
		require.NoError(t, err)
		data, err := r.Bytes()
		require.NoError(t, err)
		require.Equal(t, string(want), string(data))
		parsed, err := Parse(data)
		require.NoError(t, err)
		require.Equal(t, &r, parsed)

		at := random.IntN(len(data))
		data = slices.Replace(data, at, at+random.IntN(2), damage[random.IntN(len(damage))])
		if random.IntN(10) == 0 {
			data = data[:at]
		}
		if parsed, err = Parse(data); err == nil {
			var reference Record
			require.NoError(t, json.Unmarshal(data, &reference), "%s", data)
			require.Equal(t, &reference, parsed)
			accepted++
		}
	}
	require.Positive(t, accepted)
}

func TestBytesRefusesInvalidText(t *testing.T) {
	_, err := (&Record{Tool: "\xff"}).Bytes()
	require.Error(t, err)
}

func BenchmarkBytes(b *testing.B) {
	for b.Loop() {
		if _, err := typical.Bytes(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	data, err := typical.Bytes()
	for err == nil && b.Loop() {
		_, err = Parse(data)
	}
	require.NoError(b, err)
}
