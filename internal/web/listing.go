package web

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"
)

const (
	// oneLine is the length up to which JSON reads well without indenting.
	oneLine = 72
	// maxListing bounds the bytes of one recorded text on a page.
	maxListing = 256 << 10
	// Indenting costs lines times depth, so larger or deeper JSON is shown as it is stored.
	maxIndented = 16 << 10
	maxDepth    = 16
)

// A listing is recorded text in a block. JSON is indented, and otherwise stays exactly as it is.
type listing struct {
	Runs []run
	// Cut is the number of bytes left out.
	Cut int64
	// Long text may scroll, so the keyboard must be able to reach it.
	Long bool
}

// A run is some text, Marked if the other side of a comparison lacks it.
type run struct {
	Text   string
	Marked bool
}

func list(text string) listing {
	if len(text) <= oneLine && !strings.Contains(text, "\n") {
		return listing{Runs: []run{{Text: text}}}
	}
	return compare(text, "")
}

// compare lists text, and marks the JSON values that other does not have in the same place.
// That only guides the eye: the verdict comes from digests of the unredacted arguments.
func compare(text, other string) listing {
	if len(text) > maxListing {
		return listing{Runs: []run{{Text: text[:maxListing]}}, Cut: int64(len(text) - maxListing), Long: true}
	}
	text, ours := indent(text)
	_, theirs := indent(other)
	known := map[string]bool{}
	for _, v := range theirs {
		known[v.identity] = true
	}
	l := listing{Long: len(text) > 4*oneLine || strings.Count(text, "\n") > 12}
	done := 0
	for _, v := range ours {
		if len(theirs) > 0 && !known[v.identity] {
			l.Runs = append(l.Runs, run{Text: text[done:v.start]}, run{text[v.start:v.end], true})
			done = v.end
		}
	}
	l.Runs = append(l.Runs, run{Text: text[done:]})
	return l
}

// A leaf is a JSON value with none inside it. Its identity is its pointer and its text.
type leaf struct {
	identity   string
	start, end int
}

// indent returns JSON indented, with its leaves, and any other text as it is.
func indent(text string) (string, []leaf) {
	value := jsontext.Value(text)
	if len(text) > maxIndented || leaves(value) == nil || value.Indent(jsontext.WithIndent("  ")) != nil {
		return text, nil
	}
	return string(value), leaves(value)
}

// leaves returns nil unless value is JSON of a modest depth.
func leaves(value jsontext.Value) (found []leaf) {
	d := jsontext.NewDecoder(bytes.NewReader(value), jsontext.AllowDuplicateNames(true))
	var previous jsontext.Kind
	for {
		token, err := d.ReadToken()
		if err != nil || d.StackDepth() > maxDepth {
			return nil
		}
		kind, end := token.Kind(), int(d.InputOffset())
		within, count := d.StackIndex(d.StackDepth())
		isName := within == '{' && count%2 == 1
		isEmpty := previous == '{' && kind == '}' || previous == '[' && kind == ']'
		if isEmpty || !isName && !strings.ContainsRune("{}[]", rune(kind)) {
			// An indented leaf is alone on its line, with its name.
			start := bytes.LastIndexByte(value[:end], '\n') + 1
			start = end - len(bytes.TrimLeft(value[start:end], " "))
			found = append(found, leaf{string(d.StackPointer()) + "\x00" + kind.String() + token.String(), start, end})
		}
		if previous = kind; d.StackDepth() == 0 {
			return found
		}
	}
}
