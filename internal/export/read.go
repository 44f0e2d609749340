package export

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/parallel"
	"github.com/toolledger/toolledger/internal/record"
)

// ErrNotExport reports a file that does not begin as an export or a receipt does.
var ErrNotExport = errors.New("this is not an export or a receipt: their first line is a JSON object with the member \"export\" (if it was reformatted, undo that with `jq -c`)")

// A LineError reports a line that is not an entry. Reading can go on after it.
type LineError struct {
	Line int64
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d is not an entry: %v", e.Line, e.Err) }

type rawLine struct {
	number int64
	text   []byte
}

// A parsedLine is a header, a row or an error.
type parsedLine struct {
	header *header
	row    *ledger.Row
	err    error
}

// Read yields the sections of a file. Each one's rows must be read, to their end, before the next.
// Rows yields a [*LineError] for a damaged line; any other error is final.
func Read(r io.Reader) iter.Seq2[ledger.Section, error] {
	return func(yield func(ledger.Section, error) bool) {
		next, stop := iter.Pull2(parallel.Map(lines(r), func(l rawLine) int { return len(l.text) }, parseLine))
		defer stop()
		first, err, _ := next()
		if _, damaged := errors.AsType[*LineError](first.err); err == nil && first.header == nil && (damaged || first.err == nil) {
			err = ErrNotExport
		}
		if err = errors.Join(err, versionError(first.err)); err != nil {
			yield(ledger.Section{}, err)
			return
		}
		for following := first.header; following != nil; {
			h := following
			following = nil
			rows := func(yield func(*ledger.Row, error) bool) {
				for line, err, ok := next(); ok; line, err, ok = next() {
					if following = line.header; following != nil {
						return
					}
					if line.row != nil {
						line.row.Log = h.Log
					}
					if !yield(line.row, errors.Join(err, line.err)) {
						return
					}
				}
			}
			section := ledger.Section{
				Log: h.Log, Scope: h.Scope, Note: h.Head, Handovers: h.Handovers, WithContent: h.Content,
				Rows: func(int64) iter.Seq2[*ledger.Row, error] { return rows },
			}
			if !yield(section, nil) {
				return
			}
		}
	}
}

func versionError(err error) error {
	if errors.Is(err, record.ErrVersion) {
		return err
	}
	return nil
}

// lines yields the lines that are not blank.
func lines(r io.Reader) iter.Seq2[rawLine, error] {
	return func(yield func(rawLine, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 256<<10), MaxLine)
		var number int64
		for scanner.Scan() {
			number++
			if text := bytes.TrimSpace(scanner.Bytes()); len(text) > 0 && !yield(rawLine{number, bytes.Clone(text)}, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(rawLine{}, fmt.Errorf("line %d is longer than %d MiB, which no export's is", number+1, MaxLine>>20))
		} else if err != nil {
			yield(rawLine{}, err)
		}
	}
}

var strict = json.RejectUnknownMembers(true)

func parseLine(raw rawLine) parsedLine {
	var line struct {
		Export   jsontext.Value  `json:"export"`
		Entry    jsontext.Value  `json:"entry"`
		Hash     chain.Hash      `json:"hash"`
		Record   jsontext.Value  `json:"record"`
		Content  *record.Content `json:"content"`
		Original []byte          `json:"original"`
		Proof    chain.Proof     `json:"proof"`
	}
	var p parsedLine
	switch p.err = json.Unmarshal(raw.text, &line, strict); {
	case p.err != nil:
	case line.Export != nil && line.Entry == nil && line.Record == nil && line.Content == nil:
		p.header, p.err = parseHeader(line.Export)
	case line.Export != nil || line.Entry == nil || line.Record == nil:
		p.err = errors.New(`it needs "entry" and "record"`)
	default:
		r := &ledger.Row{Hash: line.Hash, Proof: line.Proof, HasContent: line.Content != nil}
		if r.Original = line.Original; r.HasContent {
			r.Content = *line.Content
		}
		if r.Entry, p.err = parseEntry(line.Entry); p.err == nil {
			r.Record, p.row = canonical(line.Record, func(b []byte) bool { return record.Hash(b) == r.Entry.RecordHash }), r
		}
	}
	if p.err != nil && !errors.Is(p.err, record.ErrVersion) {
		p.err = &LineError{raw.number, p.err}
	}
	return p
}

func parseHeader(text jsontext.Value) (*header, error) {
	var h header
	var peek struct {
		Version int `json:"v"`
	}
	if json.Unmarshal(text, &peek) == nil && peek.Version > version {
		return nil, fmt.Errorf("%w %d: use a later toolledger", record.ErrVersion, peek.Version)
	}
	if err := json.Unmarshal(text, &h, strict); err != nil {
		return nil, err
	}
	scopes := []ledger.Scope{ledger.ScopeLedger, ledger.ScopeLog, ledger.ScopeThread, ledger.ScopeRecord}
	if h.Version != version || !slices.Contains(scopes, h.Scope) {
		return nil, errors.New("its version or scope is wrong")
	}
	return &h, nil
}

// parseEntry accepts only the text that will be hashed, so that what a reader sees is what was proved.
func parseEntry(text jsontext.Value) (e chain.Entry, err error) {
	if err := json.Unmarshal(text, &e); err != nil {
		return e, err
	}
	want := e.AppendBytes(make([]byte, 0, len(text)))
	if !bytes.Equal(canonical(text, func(b []byte) bool { return bytes.Equal(b, want) }), want) {
		return e, errors.New("its entry is not in the form that is hashed")
	}
	return e, nil
}

// canonical returns text in its RFC 8785 form, which a tool such as jq may have disturbed.
// It spares the work when the text is right as it stands.
func canonical(text jsontext.Value, right func([]byte) bool) []byte {
	if !right(text) {
		_ = text.Canonicalize() // text is valid JSON
	}
	return text
}
