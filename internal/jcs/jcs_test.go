package jcs

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func canonical(text string, mode Mode) (string, Fit) {
	out, fit := Append([]byte("kept"), text, mode)
	return strings.TrimPrefix(string(out), "kept"), fit
}

var exact = map[string]string{
	"\n{\"b\" : [ 1 , {\"d\":null,\"c\":true} ] ,\r\n\t\"a\":{ } }\n": `{"a":{},"b":[1,{"c":true,"d":null}]}`,
	`{"a":{"z":1,"y":2},"b":[{"x":1},{"x":1,"w":2}]}`:                 `{"a":{"y":2,"z":1},"b":[{"x":1},{"w":2,"x":1}]}`,
	// Keys are ordered by their UTF-16 code units, not by their bytes or their escapes.
	`{"\ufb33":1,"\ud83d\ude00":2,"é":3,"#":4,"\"":5,"\n":6,"":7}`: "{\"\":7,\"\\n\":6,\"\\\"\":5,\"#\":4,\"é\":3,\"😀\":2,\"\ufb33\":1}",
	`"\u0041\/\u000A\u001F\u007f\u2028\\u0041"`:                    "\"A/\\n\\u001f\x7f\u2028\\\\u0041\"",
	`[0,-0,-0.0,0.0,100,100.0,4.50,0.50,-0.5,1E3,2e-3]`:            `[0,0,0,0,100,100,4.5,0.5,-0.5,1000,0.002]`,
	`[0.000001,0.0000001,1e20,1e21,9007199254740992,5e-324]`:       `[0.000001,1e-7,100000000000000000000,1e+21,9007199254740992,5e-324]`,
}

func TestExact(t *testing.T) {
	for text, want := range exact {
		for _, mode := range []Mode{Keep, Round} {
			got, fit := canonical(text, mode)
			assert.Equal(t, Exact, fit, text)
			assert.Equal(t, want, got)
		}
	}
}

var inexact = map[string]struct{ kept, rounded string }{
	`{"b": 1.0, "a": 9007199254740993}`: {`{"a":9007199254740993,"b":1}`, `{"a":9007199254740992,"b":1}`},
	`0.10000000000000000001`:            {`0.10000000000000000001`, `0.1`},
	`[-1e999, 1e-999]`:                  {`[-1e999,1e-999]`, `[-1.7976931348623157e+308,0]`},
	`{"b":2, "a":0, "\u0062":1}`:        {`{"a":0,"b":2,"b":1}`, `{"a":0,"b":1}`},
	`[ "\ud800", "\u0041" ]`:            {`["\ud800","A"]`, "[\"\uFFFD\",\"A\"]"},
	"[ \"\xff\xfe\" ]":                  {"[\"\xff\xfe\"]", "[\"\uFFFD\uFFFD\"]"},
}

func TestInexact(t *testing.T) {
	for text, want := range inexact {
		for mode, want := range map[Mode]string{Keep: want.kept, Round: want.rounded} {
			got, fit := canonical(text, mode)
			assert.Equal(t, Inexact, fit, text)
			assert.Equal(t, want, got)
		}
	}
}

func TestDepthIsBounded(t *testing.T) {
	for depth, want := range map[int]Fit{MaxDepth: Exact, MaxDepth + 1: NotJSON} {
		for open, shut := range map[string]string{"[": "]", `{"b":`: `,"a":0}`} {
			_, fit := canonical(strings.Repeat(open, depth)+"1"+strings.Repeat(shut, depth), Keep)
			assert.Equal(t, want, fit)
		}
	}
}

// numbersSurvive compares each number with its shortest double, as fractions.
func numbersSurvive(t *testing.T, text string) bool {
	in := jsontext.NewDecoder(strings.NewReader(text))
	for token, err := in.ReadToken(); err == nil; token, err = in.ReadToken() {
		if token.Kind() != '0' {
			continue
		}
		f, err := strconv.ParseFloat(token.String(), 64)
		mantissa, _, _ := strings.Cut(strings.ToLower(token.String()), "e")
		if err != nil || f == 0 && strings.Trim(mantissa, "-0.") != "" {
			return false
		}
		if f == 0 {
			continue
		}
		written, ok := new(big.Rat).SetString(token.String())
		require.True(t, ok)
		if shortest, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64)); written.Cmp(shortest) != 0 {
			return false
		}
	}
	return true
}

// check compares Append with jsontext.
func check(t *testing.T, text string) Fit {
	kept, fit := canonical(text, Keep)
	rounded, roundedFit := canonical(text, Round)
	require.Equal(t, fit, roundedFit, text)

	oracle := jsontext.Value(text)
	if !oracle.IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		require.Equal(t, NotJSON, fit, text)
		require.Empty(t, kept+rounded)
		return fit
	}
	if oracle.Canonicalize() == nil {
		require.Equal(t, string(oracle), rounded, text)
	}
	if jsontext.Value(text).IsValid() && numbersSurvive(t, text) {
		require.Equal(t, Exact, fit, text)
		require.Equal(t, rounded, kept, text)
		return fit
	}
	require.Equal(t, Inexact, fit, text)
	// What is kept is never the canonical form of another value, and has lost nothing that Round would read.
	again, againFit := canonical(kept, Round)
	require.Equal(t, Inexact, againFit, text)
	require.Equal(t, rounded, again, text)
	oracle = jsontext.Value(rounded)
	require.NoError(t, oracle.Canonicalize(), text)
	require.Equal(t, string(oracle), rounded, text)
	return fit
}

var (
	pieces = []string{
		"a", "b", "eight by", "é", "😀", "\ufb33", `\n`, `\"`, `\\`, `\/`, `\u0061`, `\u0000`, `\ud83d\ude00`, "#", " ", "!",
	}
	scalars = []string{"true", "false", "null", "0", "-0", "12", "-0.010", "0.0000005", "1.0", "1e5", "1.5E-9", "123456789012345678"}
	damage  = []string{"", "", `"`, `\`, ",", ":", "{", "}", "]", "0", ".", "e", "-", "\x00", "\x1f", "\xff", `\ud800`, `\u12`, " "}
)

func randomJSON(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	text := func() string { return `"` + pick(pieces...) + pick(pieces...) + pick("", pick(pieces...)) + `"` }
	var items []string
	switch r.IntN(3 + depth) {
	case 0:
		return text()
	case 1:
		return pick(scalars...)
	case 2:
		return strconv.FormatFloat(r.NormFloat64()*100, 'f', r.IntN(16), 64)
	case 3:
		for range r.IntN(4) {
			items = append(items, randomJSON(r, depth-1))
		}
		return "[" + strings.Join(items, pick(",", " , ")) + "]"
	}
	for range r.IntN(5) {
		items = append(items, text()+pick(":", " :\n")+randomJSON(r, depth-1))
	}
	return "{" + pick("", " ") + strings.Join(items, pick(",", "\t, ")) + pick("", " ") + "}"
}

func TestAgreesWithJSONText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	seen := map[Fit]int{}
	for range 3000 {
		text := randomJSON(r, 5)
		seen[check(t, text)]++
		i := r.IntN(len(text))
		seen[check(t, text[:i]+damage[r.IntN(len(damage))]+text[i+r.IntN(2):])]++
		seen[check(t, text[:i])]++
	}
	assert.Greater(t, min(seen[Exact], seen[Inexact], seen[NotJSON]), 300, seen)
}

func FuzzAppend(f *testing.F) {
	for text := range exact {
		f.Add(text)
	}
	for text := range inexact {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { check(t, text) })
}

func BenchmarkAppend(b *testing.B) {
	for _, times := range []int{1, 10} {
		var wide bytes.Buffer
		for i := range 50_000 * times {
			fmt.Fprintf(&wide, `"%x":0,`, uint32(i)*2654435761)
		}
		for _, input := range [][2]string{
			{"usual", "[" + strings.Repeat(`{"item": "desk lamp 123456", "price": 120.50, "id": 7, "state": "delivered"}, `, 13*times) + "0]"},
			{"wide", "{" + wide.String() + `"":0}`},
			{"deep", strings.Repeat(`{"b":`, 1000*times) + `"` + strings.Repeat("x", 100_000*times) + `"` + strings.Repeat(`,"a":0}`, 1000*times)},
			{"digits", strings.Repeat("7", 1_000_000*times)},
			{"escapes", `"` + strings.Repeat(`\u00e9`, 100_000*times) + `"`},
		} {
			b.Run(fmt.Sprintf("%s/%dx", input[0], times), func(b *testing.B) {
				b.SetBytes(int64(len(input[1])))
				var out []byte
				for b.Loop() {
					out, _ = Append(out[:0], input[1], Keep)
				}
			})
		}
	}
}
