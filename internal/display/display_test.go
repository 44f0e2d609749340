package display

import (
	"bytes"
	"encoding/csv"
	"encoding/json/v2"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLineSpellsOutWhatCannotBeSeen(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 日本語 עברית 🙂":  "plain é 日本語 עברית 🙂",
		"\x1b[2J\a\x7f":        `\x1b[2J\a\x7f`,
		"a\r\nb\tc":            `a\r\nb\tc`,
		"\u009b31m\u0085":      `\u009b31m\u0085`,
		"\u202egnp\u2066":      `\u202egnp\u2066`,
		"a\u200bb\u2028\u00a0": `a\u200bb\u2028\u00a0`,
		"\u3164\ufe0f":         `\u3164\ufe0f`,
		"\U000e0041":           `\U000e0041`,
		"\x9b\xff":             "\uFFFD",
	} {
		assert.Equal(t, want, Line(text))
	}
	assert.Equal(t, "a\nb\tc\\rd", Text("a\r\nb\tc\rd"))
}

func TestNoControlGetsThrough(t *testing.T) {
	var all strings.Builder
	for r := range rune(0x20000) {
		if utf8.ValidRune(r) {
			all.WriteRune(r)
		}
	}
	controls := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }
	assert.False(t, strings.ContainsFunc(Line(all.String()), controls))

	encoded, err := json.Marshal(all.String())
	require.NoError(t, err)
	safe := JSON(encoded)
	assert.False(t, bytes.ContainsFunc(safe, controls))
	var decoded string
	require.NoError(t, json.Unmarshal(safe, &decoded))
	assert.Equal(t, all.String(), decoded)
}

func TestCSVHoldsNoFormula(t *testing.T) {
	cells := map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", "  =1": "'  =1", "\t=1": `\t=1`, "\r=1": `\r=1`, "＝1": "'＝1",
		"a;=1": "a;'=1", `a;"=1`: `a;'"=1`, "a\n=1": `a\n=1`, "-1.5": "-1.5", `{"a":-1,"b":"="}`: `{"a":-1,"b":"="}`,
	}
	for text, want := range cells {
		var out bytes.Buffer
		require.NoError(t, CSV(&out, []Column[string]{{Title: "t", Cell: func(s *string) Cell { return Cell{Text: *s} }}}, []string{text}, true))
		lines, err := csv.NewReader(&out).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"t"}, {want}}, lines)
	}
}

func table(s *Screen) string {
	cell := func(i int) func(*[4]string) Cell { return func(row *[4]string) Cell { return Cell{row[i], Bad} } }
	Table(s, []Column[[4]string]{
		{Title: "N", Right: true, Cell: cell(0)},
		{Title: "NAME", Min: 6, Cell: cell(1)},
		{Title: "EMPTY", Cell: cell(2)},
		{Title: "ID", Spare: 1, Cell: cell(3)},
	}, [][4]string{{"1", "日本語のツール", "", "abcdef"}, {"10", "e\u0301\x1b", "", ""}})
	return s.String()
}

func TestTableFits(t *testing.T) {
	assert.Equal(t, " N  NAME            ID\n 1  日本語のツール  abcdef\n10  e\u0301\\x1b           -\n", table(&Screen{}))
	assert.Equal(t, " N  NAME      ID\n 1  日本語…   abcdef\n10  e\u0301\\x1b     -\n", table(&Screen{Width: 20}))
	assert.Equal(t, " N  NAME\n 1  日本語のツ…\n10  e\u0301\\x1b\n(A wider terminal\nalso shows ID.)\n", table(&Screen{Width: 15}))
}

func TestFieldsCannotBeForged(t *testing.T) {
	s := &Screen{Width: 30}
	s.Fields(Field{"result", Cell{Text: "x\nstatus  ok" + strings.Repeat("-", 9) + "status  ok"}}, Field{"none", Cell{}}, Field{"status", Cell{Text: "error"}})
	assert.Equal(t, "result  x\\nstatus  ok---------\n        status  ok\nstatus  error\n", s.String())
}

func TestColourOnlyOnATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer terminal.Close()
	file, err := os.Create(t.TempDir() + "/out")
	require.NoError(t, err)
	defer file.Close()

	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	assert.Contains(t, table(NewScreen(terminal)), "\x1b[31mabcdef\x1b[0m")
	assert.NotContains(t, table(NewScreen(file)), "\x1b")
	t.Setenv("NO_COLOR", "1")
	assert.NotContains(t, table(NewScreen(terminal)), "\x1b")
}

func TestNumbers(t *testing.T) {
	assert.Equal(t, []string{"0", "999", "1,000", "-100", "-1,234,567"}, []string{Count(0), Count(999), Count(1000), Count(-100), Count(-1234567)})
	for ms, want := range map[float64]string{0.04: "0.0 ms", 12.5: "12.5 ms", 250: "250 ms", 1500: "1.5 s", 3_723_000: "1h2m3s"} {
		assert.Equal(t, want, Duration(&ms))
	}
}
