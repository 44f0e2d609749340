package redact

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newRedactor(tb testing.TB, c Config) *Redactor {
	tb.Helper()
	c.Key = []byte("a key for the tests alone")
	r, err := New(c)
	require.NoError(tb, err)
	return r
}

// whole removes the dots that keep secret-shaped strings from looking like secrets in the repository.
func whole(s string) string { return strings.ReplaceAll(s, "·", "") }

func readLines[T any](tb testing.TB, path string) []T {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	var all []T
	for line := range bytes.Lines(data) {
		var v T
		require.NoError(tb, json.Unmarshal([]byte(whole(string(line))), &v))
		all = append(all, v)
	}
	require.NotEmpty(tb, all)
	return all
}

// A labelled case is a text with what must go and what must stay.
type labelled struct {
	ID    string   `json:"id"`
	Input string   `json:"input"`
	Hide  []string `json:"hide"`
	Keep  []string `json:"keep"`
}

func caseFiles(tb testing.TB) []string {
	paths, err := filepath.Glob("testdata/*.jsonl")
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	return paths
}

func allInputs(tb testing.TB) (inputs []string) {
	for _, path := range caseFiles(tb) {
		for _, c := range readLines[labelled](tb, path) {
			inputs = append(inputs, c.Input)
		}
	}
	return inputs
}

var jsonEscape = regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|["\\nrt])`)

// readings returns s as it is, after up to three JSON unescapes, and each of those percent-decoded.
func readings(s string) string {
	all := []string{s}
	for i := range 3 {
		all = append(all, jsonEscape.ReplaceAllStringFunc(all[i], func(e string) string {
			plain, _ := strconv.Unquote(`"` + e + `"`)
			return plain
		}))
	}
	for _, v := range slices.Clone(all) {
		if plain, err := url.PathUnescape(v); err == nil {
			all = append(all, plain)
		}
	}
	return strings.Join(all, "\x00")
}

// leaks reports whether hide, or eight characters in a row that only hidden values held, is in after.
func (c labelled) leaks(hide, after string) bool {
	var rest []string
	for reading := range strings.SplitSeq(readings(c.Input), "\x00") {
		if !slices.ContainsFunc(c.Hide, func(h string) bool { return !strings.Contains(reading, h) }) {
			for _, h := range c.Hide {
				reading = strings.ReplaceAll(reading, h, "\x00")
			}
			rest = append(rest, reading)
		}
	}
	runes, others := []rune(hide), strings.Join(rest, "\x00")
	for i := 0; i+8 <= len(runes); i++ {
		if piece := string(runes[i : i+8]); strings.Contains(after, piece) && !strings.Contains(others, piece) {
			return true
		}
	}
	return strings.Contains(after, hide)
}

// knownMisses are the cases that the rules get wrong, and why that is the lesser evil.
var knownMisses = map[string]string{
	"query_secret-b4": "appid is a public id at most services",
	"pair-c8":         "under content, a message named after a tool would be hidden whole",
	"cli-c10":         "the password is known only by its position",
	"cli-c11":         "user%password is one program's syntax",
	"secret_key-c4":   "a seed is mostly a random number's",
	"neg_amount-c5":   "written exactly as a North American phone number",
	"neg_version-c2":  "written exactly as a public IP address",
	"neg_code-c2":     "a password may start with an asterisk",
	"nested_json-e69": "a member of a secret may be one under any key",
}

func TestLabelledCases(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, path := range caseFiles(t) {
		var hide, leaked, keep, lost int
		for _, c := range readLines[labelled](t, path) {
			out := r.Text(c.Input, nil)
			after, faults := readings(out), leaked+lost
			for _, h := range c.Hide {
				if hide++; c.leaks(h, after) {
					leaked++
				}
			}
			for _, k := range c.Keep {
				if keep++; !strings.Contains(after, k) {
					lost++
				}
			}
			wrong := leaked+lost > faults || len(c.Hide) == 0 && out != c.Input
			assert.Equal(t, knownMisses[c.ID] != "", wrong, "%s\n in: %s\nout: %s", c.ID, c.Input, out)
			checkProperties(t, r, c.Input)
		}
		t.Logf("%s: %d of %d hidden with no fragment, %d of %d kept", path, hide-leaked, hide, keep-lost, keep)
	}
}

// What is hidden in a text must be hidden wherever a model span repeats that text.
func TestCasesInsideMessages(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, input := range allInputs(t) {
		want := r.Text(input, nil)
		for depth := range 3 {
			input, want = inMessage(t, input), inMessage(t, want)
			require.Equal(t, want, r.Text(input, nil), "depth %d", depth)
		}
	}
}

func inMessage(tb testing.TB, text string) string {
	quoted, err := jsontext.AppendQuote(nil, text)
	require.NoError(tb, err)
	return `[{"role":"tool","name":"lookup_customer","content":` + string(quoted) + `}]`
}
