package derive

import (
	"encoding/json/jsontext"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

var oddTexts = []string{
	"", "", "plain", "\x00", "a\xffb", "\xed\xa0\x80", "\u2028<\x7f\"\\", email, strings.Repeat("界", 700), strings.Repeat("\x00", 200),
	strings.Repeat("[", 500), `{"a":1,"a":2}`, `{"n":9007199254740993}`, `"\u0000\ud800"`, "0001-01-01T00:00:00Z",
	jwt(`{"sub":"\u0000","exp":1e300}`), jwt(`{"exp":-1e18}`), jwt(`[]`),
}

func pick[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func oddObservation(r *rand.Rand) dialect.Observation {
	o := call()
	leaves("", reflect.ValueOf(&o).Elem(), func(path string, field reflect.Value) {
		if field.Type() == reflect.TypeFor[string]() && path != ".Dialect" && r.IntN(3) == 0 {
			field.SetString(pick(r, oddTexts...))
		}
	})
	times := []pcommon.Timestamp{0, 1, o.Start, o.End, o.Start + 1<<53, math.MaxInt64, math.MaxUint64}
	counts := []int64{0, 7, -1, maxExact, maxExact + 1, math.MinInt64}
	o.Start, o.End = pick(r, times...), pick(r, times...)
	o.Step, o.TokensIn, o.TokensOut = new(pick(r, counts...)), pick(r, counts...), pick(r, counts...)
	o.Cost = pick(r, 0.1, 1e-320, 1e21, math.Copysign(0, -1), math.NaN(), math.Inf(-1))
	for range pick(r, 0, 0, 0, 2, 150) {
		o.Findings = append(o.Findings, pick(r, oddTexts...))
		o.Labels = append(o.Labels, dialect.Label{Name: pick(r, oddTexts...), Value: pick(r, oddTexts...)})
	}
	return o
}

func TestAnyObservationGivesALawfulRecord(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	d := newDeriver(t, redact.Config{})
	d.MaxContent = 1000
	requireStorable := func(text string, size int) {
		require.True(t, utf8.ValidString(text) && !strings.Contains(text, "\x00") && len(text) <= size, "%q", text)
		require.NotContains(t, text, "maria")
	}
	for range 500 {
		o := oddObservation(r)
		made := deriveAll(t, d, o)[0]
		require.Equal(t, made, deriveAll(t, New(d.Settings), o)[0], "earlier records left a trace")

		canonical := jsontext.Value(slices.Clone(made.Item.Record))
		require.NoError(t, canonical.Canonicalize())
		require.Equal(t, string(canonical), string(made.Item.Record))

		parsed, err := record.Parse(made.Item.Record)
		require.NoError(t, err)
		leaves("", reflect.ValueOf(parsed).Elem(), func(path string, field reflect.Value) {
			if field.Kind() == reflect.String && path != ".Approval.Approver" {
				requireStorable(field.String(), record.MaxID)
			} else if field.CanInt() {
				require.True(t, 0 <= field.Int() && field.Int() <= maxExact, path)
			}
		})
		requireStorable(strings.ReplaceAll(parsed.Approval.Approver, email, ""), record.MaxID)
		require.LessOrEqual(t, len(parsed.Findings), maxFindings)
		for _, id := range parsed.Findings {
			requireStorable(id, record.MaxID)
		}
		texts := made.Item.Content.Texts()
		for _, text := range texts[:5] {
			requireStorable(*text, d.MaxContent)
		}
		requireStorable(made.Item.Content.Labels, 6*2*record.MaxID*maxLabels)
		require.Equal(t, made.Item.Content.Digest(), parsed.Content)
		require.Equal(t, slices.Compact(slices.Sorted(slices.Values(parsed.Flags))), parsed.Flags)
	}
}

func TestWhatIsAlteredIsFlagged(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	for want, changes := range map[record.Flag][]func(*dialect.Observation){
		record.FlagInvalidText: {
			func(o *dialect.Observation) { o.Tool = "a\x00" },
			func(o *dialect.Observation) { o.Error = "\xff" },
		},
		record.FlagIDTruncated: {
			func(o *dialect.Observation) { o.CallID = strings.Repeat("x ", 10_000) },
			func(o *dialect.Observation) { o.Findings = slices.Repeat([]string{"F-1"}, maxFindings+1) },
		},
		record.FlagInvalidTime: {
			func(o *dialect.Observation) { o.Start = 0 },
			func(o *dialect.Observation) { o.Start /= 1e6 },
			func(o *dialect.Observation) { o.End = o.Start - 1 },
			func(o *dialect.Observation) { o.End = math.MaxUint64 },
		},
		record.FlagInvalidValue: {
			func(o *dialect.Observation) { o.Cost = math.NaN() },
			func(o *dialect.Observation) { o.Step = new(int64(1 << 53)) },
			func(o *dialect.Observation) { o.TokensIn = -1 },
			func(o *dialect.Observation) { o.Approval.ArgsSHA256 = "abc" },
		},
		record.FlagTooDeep: {
			func(o *dialect.Observation) {
				o.Result = payload(strings.Repeat(`{"a":`, 50_000) + "1" + strings.Repeat("}", 50_000))
			},
		},
	} {
		for i, change := range changes {
			assert.Equal(t, []record.Flag{want}, deriveOne(t, d, change).Record.Flags, i)
		}
	}
}
