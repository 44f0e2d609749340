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
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"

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

// Write writes sections to w. It checks nothing: what is wrong in the database is
// wrong in the file, for the verifier to find. escape, if not nil, respells each line.
func Write(w io.Writer, sections []ledger.Section, escape func([]byte) []byte) error {
	out := bufio.NewWriterSize(w, 256<<10)
	writeLine := func(line []byte) error {
		if escape != nil {
			line = escape(line)
		}
		if len(line) >= MaxLine {
			return fmt.Errorf("an entry takes more than %d MiB: export without content", MaxLine>>20)
		}
		_, err := out.Write(append(line, '\n'))
		return err
	}
	for _, s := range sections {
		line, err := json.Marshal(map[string]header{"export": {version, s.Log, s.Scope, s.WithContent, s.Note, s.Handovers}})
		if err == nil {
			err = writeLine(line)
		}
		if err != nil {
			return err
		}
		for line, err := range parallel.Map(s.Rows(0), (*ledger.Row).Size, encodeRow) {
			if err == nil {
				err = writeLine(line)
			}
			if err != nil {
				return err
			}
		}
	}
	return out.Flush()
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
	line.WriteByte('}')
	return line.Bytes()
}
