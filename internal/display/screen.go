package display

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// A Tone is a colour with a meaning.
type Tone string

// The tones, as SGR parameters.
const (
	Plain   Tone = ""
	Strong  Tone = "1"
	Quiet   Tone = "2"
	Bad     Tone = "31"
	Good    Tone = "32"
	Caution Tone = "33"
)

// narrowest is the least room that a value gets, however narrow the screen.
const narrowest = 20

// A Screen gathers text for a terminal, a pipe or a file. All that it is given passes through [Line].
type Screen struct {
	// Width is the number of columns to fit, or 0 for any.
	Width  int
	Colour bool
	text   strings.Builder
}

// NewScreen returns a screen that suits w. It honours COLUMNS, NO_COLOR and TERM=dumb.
func NewScreen(w io.Writer) *Screen {
	s := new(Screen)
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		s.Width, _, _ = term.GetSize(int(f.Fd()))
		s.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.Width = columns
	}
	return s
}

// String returns what was gathered.
func (s *Screen) String() string { return s.text.String() }

// Gap leaves a blank line after what is there.
func (s *Screen) Gap() {
	if text := s.String(); text != "" && !strings.HasSuffix(text, "\n\n") {
		s.text.WriteByte('\n')
	}
}

// Say adds a sentence.
func (s *Screen) Say(tone Tone, format string, a ...any) {
	s.hang("", 0, Cell{fmt.Sprintf(format, a...), tone})
}

// A Field is a value under a name.
type Field struct {
	Name string
	Cell
}

// Fields adds those of fields that have a value, whole. The lines of a value are
// indented, so that none can pass for another field.
func (s *Screen) Fields(fields ...Field) {
	indent := 0
	for _, f := range fields {
		if f.Text != "" {
			indent = max(indent, widthOf(Line(f.Name))+len(gutter))
		}
	}
	for _, f := range fields {
		if name := Line(f.Name); f.Text != "" {
			s.hang(s.paint(Quiet, name)+strings.Repeat(" ", indent-widthOf(name)), indent, f.Cell)
		}
	}
}

// Brief returns f with its value cut to what fits on one line after a short name.
func (s *Screen) Brief(f Field) Field {
	const name, unbounded = 15, 200
	f.Text = shorten(Line(f.Text), max(cmp.Or(s.Width, unbounded)-name, narrowest))
	return f
}

// hang adds c after a label of the given width, and wraps it under itself.
func (s *Screen) hang(label string, indent int, c Cell) {
	for rest := Line(c.Text); rest != ""; label = strings.Repeat(" ", indent) {
		line := rest
		if s.Width > 0 {
			line = prefix(rest, max(s.Width-indent, narrowest))
		}
		if space := strings.LastIndexByte(line, ' '); len(line) < len(rest) && space > len(line)/2 {
			line = line[:space+1]
		}
		rest = rest[len(line):]
		s.text.WriteString(label + s.paint(c.Tone, strings.TrimRight(line, " ")) + "\n")
	}
}

func (s *Screen) paint(tone Tone, text string) string {
	if !s.Colour || tone == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(tone) + "m" + text + "\x1b[0m"
}

func runeWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func widthOf(text string) (columns int) {
	for _, r := range text {
		columns += runeWidth(r)
	}
	return columns
}

func shorten(text string, columns int) string {
	if widthOf(text) <= columns {
		return text
	}
	return prefix(text, columns-1) + Ellipsis
}

// prefix returns as much of text as fits in the given columns.
func prefix(text string, columns int) string {
	for i, r := range text {
		if columns -= runeWidth(r); columns < 0 {
			return text[:i]
		}
	}
	return text
}
