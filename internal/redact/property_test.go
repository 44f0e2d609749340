package redact

import (
	"encoding/json/jsontext"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func isJSONDocument(s string) bool {
	v := jsontext.Value(s)
	return strings.ContainsRune(`{["`, rune(v.Kind())) && v.IsValid(jsontext.AllowDuplicateNames(true))
}

// checkProperties asserts what holds for any text at all.
func checkProperties(t *testing.T, r *Redactor, in string) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("panic on %q", in)
			panic(fault)
		}
	}()
	var counts Counts
	out := r.Text(in, &counts)
	if counts.Total() == 0 && out != in {
		t.Errorf("changed with nothing counted\n in: %q\nout: %q", in, out)
	}
	if isJSONDocument(in) && !isJSONDocument(out) {
		t.Errorf("JSON broken\n in: %q\nout: %q", in, out)
	}
	counts.Reset()
	if again := r.Text(out, &counts); again != out || counts.Total() != 0 {
		t.Errorf("second pass\n   in: %q\n  out: %q\nagain: %q", in, out, again)
	}
}

var splinters = []string{
	`"`, `'`, `\`, `\"`, `\n`, `\u0040`, `\ud83d`, "{", "}", "[", "]", "(", ")", ":", ": ", "=", ",", " ", "\n", "@", "%", "%40", "&", ";", "-", "--", ".", "/",
	"+", "<", ">", "\x00", "\xff", "密码", "：", "1", "[secret]", "[email:0123456789ab]", "[name]", "password", "name", "value", "://",
}

// mangle splices pieces of real cases and of syntax.
func mangle(rng *rand.Rand, inputs []string) string {
	s := inputs[rng.IntN(len(inputs))]
	for range 1 + rng.IntN(3) {
		i := rng.IntN(len(s) + 1)
		switch other := inputs[rng.IntN(len(inputs))]; rng.IntN(5) {
		case 0:
			s = s[:i] + other[rng.IntN(len(other)):]
		case 1:
			s = s[:i] + s[min(len(s), i+rng.IntN(8)):]
		case 2:
			s = s[:i]
		default:
			s = s[:i] + splinters[rng.IntN(len(splinters))] + s[i:]
		}
	}
	return s
}

func randomJSON(rng *rand.Rand, inputs []string, depth int) string {
	quoted := func(s string) string {
		b, _ := jsontext.AppendQuote(nil, strings.ToValidUTF8(s, "?"))
		return string(b)
	}
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	keys := []string{"name", "value", "key", "password", "phone", "address", "customer", "cookie", "dob", "columns", "card", "--token", "x", "a@example.com"}
	var parts []string
	switch choice := rng.IntN(7); {
	case depth == 0 || choice == 0:
		return pick("4111111111111111", "-13800000417", "4.155550134e+9", "null", "true", "19840317", `"Maria Keller"`, quoted(pick(keys...)))
	case choice == 1:
		return quoted(mangle(rng, inputs))
	case choice == 2:
		return quoted(randomJSON(rng, inputs, depth-1))
	case choice == 3:
		for range rng.IntN(4) {
			parts = append(parts, randomJSON(rng, inputs, depth-1))
		}
		return "[" + strings.Join(parts, pick(",", ", ")) + "]"
	}
	for range rng.IntN(4) {
		parts = append(parts, quoted(pick(keys...))+pick(":", " : ")+randomJSON(rng, inputs, depth-1))
	}
	return "{" + strings.Join(parts, pick(",", ",\n ")) + "}"
}

func redactorsUnderTest(tb testing.TB) []*Redactor {
	own := Config{Keys: map[string]Kind{"x": "customer_id"}, Patterns: []Pattern{{"case_id", `\b\d{4}\b`}}, AllowedKeys: []string{"to"}}
	r := newRedactor(tb, Config{})
	return []*Redactor{r, r.SecretsOnly(), newRedactor(tb, Config{PlainMasks: true}), newRedactor(tb, own)}
}

const propertyRounds = 20_000

func TestPropertiesOfMangledText(t *testing.T) {
	rng, inputs, redactors := rand.New(rand.NewPCG(1, 1)), allInputs(t), redactorsUnderTest(t)
	for i := range propertyRounds {
		checkProperties(t, redactors[i%len(redactors)], mangle(rng, inputs))
	}
}

func TestPropertiesOfRandomJSON(t *testing.T) {
	rng, inputs, redactors := rand.New(rand.NewPCG(2, 2)), allInputs(t), redactorsUnderTest(t)
	for i := range propertyRounds {
		in := "[" + randomJSON(rng, inputs, 4) + "]"
		require.True(t, isJSONDocument(in), in)
		checkProperties(t, redactors[i%len(redactors)], in)
	}
}

func TestCleanTextComesBackAsItWas(t *testing.T) {
	r, rng := newRedactor(t, Config{}), rand.New(rand.NewPCG(3, 3))
	clean := []string{
		"refund", "the order", "42", "19.99", "2027-01-02T09:30:00Z", "v1.2.3", "/var/log/app.log", "交易已提交", "naïve", "\xff", "\x00",
		`{"sku":"KT-2210","qty":3}`, `{'ok': True}`, `"a \"quoted\" word"`, `C:\temp`, "100%", "a%20b", "[1, 2]", "x=1", "#W2378156",
	}
	for range propertyRounds / 4 {
		var in strings.Builder
		for range rng.IntN(12) {
			fmt.Fprint(&in, clean[rng.IntN(len(clean))], []string{", ", "\n", "; "}[rng.IntN(3)])
		}
		assert.Equal(t, in.String(), r.Text(in.String(), nil))
	}
}

func FuzzText(f *testing.F) {
	for _, input := range allInputs(f) {
		f.Add(input)
	}
	r := newRedactor(f, Config{})
	f.Fuzz(func(t *testing.T, in string) { checkProperties(t, r, in) })
}
