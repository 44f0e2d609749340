// Package derive turns raw observations into redacted, bounded records.
//
// A record depends on its observation, its sender and the settings alone: there is no
// clock, counter or state. No observation is refused. What does not fit the invariants
// of [record.Record] and [record.Content] is cut, replaced or left out, and flagged.
package derive

import (
	"encoding/hex"
	"fmt"
	"slices"

	"filippo.io/age"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// Settings say which records to make, and what they keep.
type Settings struct {
	Key *record.Key
	// Redactor hides personal values and secrets, and Secrets only the latter.
	Redactor, Secrets *redact.Redactor
	// PlainMasks says that Redactor's markers do not tell values apart.
	PlainMasks bool
	// Mapping is the reader's. A rule for one of its keys also covers the field that the key fills.
	Mapping dialect.Mapping

	// Include, if not empty, and Exclude choose the tools that get records.
	Include, Exclude, RequireApproval Tools
	// Executors are the senders whose records are attested.
	Executors []string

	// MaxContent is the most bytes kept of each text. Zero keeps digests only.
	MaxContent int
	// Recipients, if any, can read the originals.
	Recipients []age.Recipient
}

// A Derived is a record, both as fields and as it travels.
type Derived struct {
	Record record.Record
	Item   record.Item
}

// A Redaction is a text that the caller has already redacted.
type Redaction struct {
	Raw, Text string
	Counts    redact.Counts
}

// A Deriver makes records. It reuses its memory, so it serves one goroutine at a time.
type Deriver struct {
	*Settings
	names  [nameCount]field
	buffer []byte
	echoes Echoes

	// What the record in the making has gathered.
	flags  []record.Flag
	hidden redact.Counts
}

// New returns a Deriver that works by s, which must not change afterwards.
func New(s *Settings) *Deriver {
	d := &Deriver{Settings: s}
	for i := range d.names {
		d.names[i].rule = newRule(nameField(i), s)
	}
	return d
}

// Derive appends to dst the records of all that one span or log record observed.
// The sender is the authenticated principal, if any. Payloads found in done are not redacted again.
//
// An error means that the system's randomness failed, or a fault in this package.
func (d *Deriver) Derive(dst []Derived, sender string, observations []dialect.Observation, done []Redaction) ([]Derived, error) {
	first := len(dst)
	d.echoes = d.echoes.Collect(observations)
	for part := range observations {
		o := &observations[part]
		if !d.Wants(o.Tool) {
			continue
		}
		dst = append(dst, Derived{})
		if err := d.derive(&dst[len(dst)-1], sender, part, o, done); err != nil {
			return nil, err
		}
	}
	made := dst[first:]
	flagMismatches(made)
	for i := range made {
		r := &made[i].Record
		slices.Sort(r.Flags)
		r.Flags = slices.Compact(r.Flags)
		var err error
		if made[i].Item.Record, err = r.Bytes(); err != nil {
			return nil, fmt.Errorf("encoding record %s: %w", r.ID, err)
		}
	}
	return dst, nil
}

// Wants reports whether a tool gets records. An observation that names none may belong to any.
func (s *Settings) Wants(tool string) bool {
	return tool == "" || (s.Include.IsEmpty() || s.Include.Has(tool)) && !s.Exclude.Has(tool)
}

func (d *Deriver) derive(out *Derived, sender string, part int, o *dialect.Observation, done []Redaction) error {
	d.flags = append(d.flags[:0], o.Flags...)
	d.hidden.Reset()

	r := &out.Record
	r.Version, r.Key, r.Part = record.Version, d.Key.ID(), part
	r.Kind, r.Role, r.Dialect, r.Decision, r.Status = o.Kind, o.Role, o.Dialect, o.Decision, o.Status
	r.Source = record.SelfReported
	if sender != "" && slices.Contains(d.Executors, sender) {
		r.Source = record.Attested
	}
	if (o.Kind == record.KindCall || o.Kind == record.KindStarted) && d.RequireApproval.Has(o.Tool) {
		d.flag(record.FlagApprovalRequired)
	}
	setSpanIDs(r, o)
	d.setNames(r, sender, o)
	d.setTimes(r, o)
	d.setNumbers(r, o)
	d.setApproval(&r.Approval, &o.Approval)
	d.setOnBehalfOf(&r.OnBehalfOf, o.Token)

	arguments, result := sumOf(o.Arguments), sumOf(o.Result)
	r.Arguments, r.Result = d.digest(arguments), d.digest(result)
	id, salt := d.Key.Identify(d.encode(part, o, arguments, result))
	r.ID = record.NewID(r.Start, id)

	if d.MaxContent > 0 {
		d.setContent(&out.Item.Content, o, done)
		if !out.Item.Content.IsEmpty() {
			out.Item.Content.Salt = salt
			r.Content = out.Item.Content.Digest()
		}
	}
	var err error
	out.Item.Original, err = d.original(o)
	d.finish(r)
	return err
}

func (d *Deriver) flag(f record.Flag) { d.flags = append(d.flags, f) }

// finish gives r the flags and counts that were gathered for it.
func (d *Deriver) finish(r *record.Record) {
	if d.hidden.TooDeep() {
		d.flag(record.FlagTooDeep)
	}
	r.Flags = append(r.Flags, d.flags...)
	if d.hidden.Total() == 0 {
		return
	}
	r.Redacted = make(map[string]int)
	for kind, n := range d.hidden.All() {
		r.Redacted[string(kind)] = n
	}
}

func setSpanIDs(r *record.Record, o *dialect.Observation) {
	// One allocation serves all three.
	var buf [64]byte
	all := string(hex.AppendEncode(hex.AppendEncode(hex.AppendEncode(buf[:0], o.Trace[:]), o.Span[:]), o.Parent[:]))
	if !o.Trace.IsEmpty() {
		r.Trace = all[:32]
	}
	if !o.Span.IsEmpty() {
		r.Span = all[32:48]
	}
	if !o.Parent.IsEmpty() {
		r.Parent = all[48:]
	}
}
