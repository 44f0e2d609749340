package derive

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"filippo.io/age"
	"github.com/go-json-experiment/json"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

const maxLabels = 32

func (d *Deriver) setContent(c *record.Content, o *dialect.Observation, done []Redaction) {
	c.Arguments = d.text("gen_ai.tool.call.arguments", o.Arguments.Text, done)
	c.Result = d.text("gen_ai.tool.call.result", o.Result.Text, done)
	c.Error = d.text("error.message", o.Error, done)
	c.Reason = d.text("audit.decision.reason", o.Approval.Reason, done)
	c.Summary = d.text("audit.approval.summary", o.Approval.Summary, done)
	c.Labels = d.labels(o.Labels)
}

// text returns raw, redacted as the value of key and then bounded.
func (d *Deriver) text(key, raw string, done []Redaction) string {
	if raw == "" {
		return ""
	}
	for i := range done {
		if done[i].Raw == raw {
			d.hidden.Add(&done[i].Counts)
			return d.bound(done[i].Text, d.MaxContent, record.FlagContentTruncated)
		}
	}
	return d.bound(d.Redactor.Field(key, d.echoes.Hide(raw), &d.hidden), d.MaxContent, record.FlagContentTruncated)
}

// labels returns the labels as a JSON object. Of two with one name the first is kept.
func (d *Deriver) labels(labels []dialect.Label) string {
	if len(labels) == 0 {
		return ""
	}
	object := make(map[string]string)
	for _, label := range limit(d, labels, maxLabels) {
		name := d.bound(d.Redactor.Text(label.Name, &d.hidden), record.MaxID, record.FlagIDTruncated)
		if _, taken := object[name]; taken {
			d.flag(record.FlagDuplicateKeys)
			continue
		}
		object[name] = d.bound(d.Redactor.Field(label.Name, d.echoes.Hide(label.Value), &d.hidden), record.MaxID, record.FlagIDTruncated)
	}
	text, _ := json.Marshal(object, json.Deterministic(true)) // valid UTF-8 always encodes
	return string(text)
}

// original returns the call's text, less credentials, as an age file, or nil if none is wanted.
func (d *Deriver) original(o *dialect.Observation) ([]byte, error) {
	if len(d.Recipients) == 0 || o.Arguments.Text == "" && o.Result.Text == "" {
		return nil, nil
	}
	original := record.Original{
		Arguments: d.bound(d.Secrets.Text(d.echoes.Hide(o.Arguments.Text), nil), d.MaxContent, record.FlagContentTruncated),
		Result:    d.bound(d.Secrets.Text(d.echoes.Hide(o.Result.Text), nil), d.MaxContent, record.FlagContentTruncated),
	}
	var file bytes.Buffer
	w, err := age.Encrypt(&file, d.Recipients...)
	if err != nil {
		return nil, err
	}
	err = errors.Join(json.MarshalWrite(w, original), w.Close())
	return file.Bytes(), err
}

// bound returns text as Postgres can store it, in at most size bytes. A cut gets the flag.
func (d *Deriver) bound(text string, size int, flag record.Flag) string {
	text, replaced := storable(text)
	if replaced {
		d.flag(record.FlagInvalidText)
	}
	if len(text) > size {
		d.flag(flag)
		return cut(text, size)
	}
	return text
}

// storable replaces NUL and invalid UTF-8 with U+FFFD.
func storable(text string) (_ string, replaced bool) {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text, false
	}
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD"), true
}

// cut returns the whole characters in the first size bytes of a longer text.
func cut(text string, size int) string {
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
