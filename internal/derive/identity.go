package derive

import (
	"encoding/binary"
	"math"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// encode returns the bytes from which a record's id and salt are made: all that was
// observed, before redaction. They are valid until the next call, and need [Deriver.setNames]
// to have run. Changing them would make a retry across an upgrade look like a new record.
func (d *Deriver) encode(part int, o *dialect.Observation, arguments, result record.Sum) []byte {
	e := encoder(d.buffer[:0])
	e = append(append(append(e, o.Trace[:]...), o.Span[:]...), o.Parent[:]...)
	e = e.numbers(uint64(part), uint64(o.Start), uint64(o.End), uint64(o.TokensIn), uint64(o.TokensOut), math.Float64bits(o.Cost))
	e = e.texts(string(o.Kind), string(o.Role), o.Event, string(o.Status), string(o.Decision), o.Error, o.Token)
	for f := sender; f <= channel; f++ {
		e = e.texts(d.names[f].current.identity)
	}
	a := &o.Approval
	e = e.texts(string(a.Basis), a.Reason, a.Summary, a.ArgsSHA256, a.EditedArgsSHA256, a.Nonce, a.ExpiresAt)
	e = e.sum(arguments).sum(result)
	if o.Step == nil {
		e = e.numbers(0)
	} else {
		e = e.numbers(1, uint64(*o.Step))
	}
	e = e.numbers(uint64(len(o.Findings))).texts(o.Findings...).numbers(uint64(len(o.Labels)))
	for _, label := range o.Labels {
		e = e.texts(label.Name, label.Value)
	}
	for _, flag := range o.Flags {
		e = e.texts(string(flag))
	}
	d.buffer = e
	return e
}

// An encoder writes values so that no two sequences of the same types give the same bytes.
type encoder []byte

func (e encoder) numbers(numbers ...uint64) encoder {
	for _, n := range numbers {
		e = binary.AppendUvarint(e, n)
	}
	return e
}

func (e encoder) texts(texts ...string) encoder {
	for _, text := range texts {
		e = append(binary.AppendUvarint(e, uint64(len(text))), text...)
	}
	return e
}

func (e encoder) sum(s record.Sum) encoder { return append(e.texts(string(s.Form)), s.SHA256[:]...) }

// sumOf hashes a payload. An absent one has the zero Sum.
func sumOf(p dialect.Payload) record.Sum {
	switch {
	case !p.Present:
		return record.Sum{}
	case p.Partial:
		return record.SumAs(record.Partial, p.Text)
	}
	return record.SumOf(p.Text)
}

func (d *Deriver) digest(s record.Sum) record.Digest {
	if s.Form == "" {
		return ""
	}
	return d.Key.Digest(s)
}
