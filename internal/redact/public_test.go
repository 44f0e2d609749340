//go:build publicdata

package redact

import (
	"flag"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// These tests measure on other people's data, which is not in the repository. See docs/redaction.md.
var publicDir = flag.String("public", "", "the directory that holds tool-calls.jsonl and presidio-synth.jsonl")

func publicCalls(tb testing.TB) (texts []string) {
	type call struct {
		Arguments string `json:"arguments"`
		Result    string `json:"result"`
	}
	for _, c := range readLines[call](tb, filepath.Join(*publicDir, "tool-calls.jsonl")) {
		texts = append(texts, c.Arguments, c.Result)
	}
	return texts
}

func TestPublicCalls(t *testing.T) {
	r := newRedactor(t, Config{})
	hide := []string{"first_name", "last_name", "dob", "address1", "email", "phone_number"}
	keep := []string{"order_id", "item_ids", "new_item_ids", "product_id", "reservation_id", "reservations", "flight_number", "flight_id"}
	member := regexp.MustCompile(`"(` + strings.Join(slices.Concat(hide, keep), "|") + `)\\*": ?(\\*"[^"\\]+|\[[^\]]+)`)
	all, right := map[string]int{}, map[string]int{}
	for _, in := range publicCalls(t) {
		out := r.Text(in, nil)
		checkProperties(t, r, in)
		for _, m := range member.FindAllStringSubmatch(in, -1) {
			n := 1
			if m[2][0] == '[' {
				n += strings.Count(m[2], ",")
			}
			if all[m[1]] += n; strings.Contains(out, m[2]) == slices.Contains(keep, m[1]) {
				right[m[1]] += n
			}
		}
	}
	for _, key := range slices.Concat(hide, keep) {
		t.Logf("%s: %d of %d right", key, right[key], all[key])
		assert.Positive(t, all[key], key)
		assert.Equal(t, all[key], right[key], key)
	}
}

func TestPublicSentences(t *testing.T) {
	type sentence struct {
		Text  string `json:"text"`
		Spans []struct {
			Kind  string `json:"kind"`
			Value string `json:"value"`
		} `json:"spans"`
	}
	r := newRedactor(t, Config{})
	all, gone := map[string]int{}, map[string]int{}
	for _, s := range readLines[sentence](t, filepath.Join(*publicDir, "presidio-synth.jsonl")) {
		out := r.Text(s.Text, nil)
		checkProperties(t, r, s.Text)
		for _, span := range s.Spans {
			if all[span.Kind]++; !strings.Contains(out, span.Value) {
				gone[span.Kind]++
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		t.Logf("%s: %d of %d gone", kind, gone[kind], all[kind])
	}
	for _, kind := range []string{"EMAIL_ADDRESS", "US_SSN", "IBAN_CODE", "IP_ADDRESS", "CREDIT_CARD"} {
		assert.Positive(t, all[kind], kind)
		assert.Equal(t, all[kind], gone[kind], kind)
	}
}

func BenchmarkPublicCalls(b *testing.B) { benchmarkTexts(b, publicCalls(b)...) }
