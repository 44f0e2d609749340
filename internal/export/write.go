// Package export writes and reads the JSON Lines form of a ledger: for each log
// a header line, and then one line an entry. Exports and receipts share it.
//
// The format is specified in docs/format.md. Files written by one release stay
// readable in every later one.
package export

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/parallel"
)

const version = 1

// MaxLine is the most bytes that a line may have.
const MaxLine = 128 << 20

type header struct {
	Version   int          `json:"v"`
	Log       string       `json:"log"`
	Scope     ledger.Scope `json:"scope"`
	Content   bool         `json:"content"`
	Head      string       `json:"head"`
	Handovers []string     `json:"handovers,omitempty"`
}

// Write writes sections to w, and returns the number of entries. It checks nothing:
// what is wrong in the database is wrong in the file, for the verifier to find.
func Write(w io.Writer, sections []ledger.Section) (entries int64, err error) {
	out := bufio.NewWriterSize(w, 256<<10)
	for _, s := range sections {
		line, err := json.Marshal(map[string]header{"export": {version, s.Log, s.Scope, s.WithContent, s.Note, s.Handovers}})
		if err != nil {
			return entries, err
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return entries, err
		}
		for line, err := range parallel.Map(s.Rows(0), (*ledger.Row).Size, encodeRow) {
			if err == nil && len(line) > MaxLine {
				err = fmt.Errorf("an entry of the log %q takes more than %d MiB: export without content", s.Log, MaxLine>>20)
			}
			if err == nil {
				_, err = out.Write(line)
			}
			if err != nil {
				return entries, err
			}
			entries++
		}
	}
	return entries, out.Flush()
}

// encodeRow ignores the errors of Marshal, which has none for these types with invalid UTF-8 allowed.
func encodeRow(r *ledger.Row) []byte {
	const framing = 700
	size := r.Size()
	b := r.Entry.AppendBytes(append(make([]byte, 0, framing+size+size/4), `{"entry":`...))
	b, _ = r.Hash.AppendText(append(b, `,"hash":"`...))
	b = append(b, `","record":`...)
	if jsontext.Value(r.Record).IsValid() && !bytes.ContainsAny(r.Record, "\r\n") {
		b = append(b, r.Record...)
	} else {
		// Bytes that a writer never made must not break out of their line.
		b, _ = jsontext.AppendQuote(b, r.Record)
	}
	line := bytes.NewBuffer(b)
	if r.HasContent {
		line.WriteString(`,"content":`)
		_ = json.MarshalWrite(line, &r.Content, jsontext.AllowInvalidUTF8(true))
	}
	if r.Original != nil {
		fmt.Fprintf(line, `,"original":"%s"`, base64.StdEncoding.EncodeToString(r.Original))
	}
	if r.Proof != nil {
		line.WriteString(`,"proof":`)
		_ = json.MarshalWrite(line, r.Proof)
	}
	line.WriteString("}\n")
	return line.Bytes()
}
