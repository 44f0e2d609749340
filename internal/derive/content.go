package derive

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"strings"
	"unicode/utf8"

	"filippo.io/age"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// Together these keep a record within one line of an export, though escaping may grow text sixfold.
const (
	// LargestContent is the most that [Settings.MaxContent] may be.
	LargestContent = 4 << 20
	// maxRemark bounds the error, the reason and the summary.
	maxRemark   = 1 << 20
	maxOriginal = 16 << 20
	maxLabels   = 32
)

func (d *Deriver) setContent(c *record.Content, o *dialect.Observation, done []Redaction) {
	set := func(field *string, key, raw string, size int) {
		if raw != "" {
			*field = d.bound(d.redacted(key, raw, done), size, record.FlagContentTruncated)
		}
	}
	remark := min(d.MaxContent, maxRemark)
	set(&c.Arguments, "gen_ai.tool.call.arguments", o.Arguments.Text, d.MaxContent)
	set(&c.Result, "gen_ai.tool.call.result", o.Result.Text, d.MaxContent)
	set(&c.Error, "error.message", o.Error, remark)
	set(&c.Reason, "audit.decision.reason", o.Approval.Reason, remark)
	set(&c.Summary, "audit.approval.summary", o.Approval.Summary, remark)
	c.Labels = d.labels(o.Labels)
}

// redacted returns raw as the caller redacted it, or else redacted as the value of key.
func (d *Deriver) redacted(key, raw string, done []Redaction) string {
	for i := range done {
		if done[i].Raw == raw {
			d.hidden.Add(&done[i].Counts)
			return done[i].Text
		}
	}
	return d.Redactor.Field(key, d.echoes.Hide(raw), &d.hidden)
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
	return string(marshal(object))
}

// original returns the call's text, less credentials, as an age file, or nil if none is wanted.
func (d *Deriver) original(o *dialect.Observation) ([]byte, error) {
	if len(d.Recipients) == 0 || o.Arguments.Text == "" && o.Result.Text == "" {
		return nil, nil
	}
	arguments, result := d.Secrets.Text(d.echoes.Hide(o.Arguments.Text), nil), d.Secrets.Text(d.echoes.Hide(o.Result.Text), nil)
	var plain []byte
	for size := d.MaxContent; plain == nil || len(plain) > maxOriginal; size /= 2 {
		plain = marshal(record.Original{
			Arguments: d.bound(arguments, size, record.FlagContentTruncated),
			Result:    d.bound(result, size, record.FlagContentTruncated),
		})
	}
	var file bytes.Buffer
	w, err := age.Encrypt(&file, d.Recipients...)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(plain)
	err = errors.Join(err, w.Close())
	return file.Bytes(), err
}

// marshal encodes a value that is made of valid UTF-8, which cannot fail.
func marshal[T record.Original | map[string]string](v T) []byte {
	text, _ := json.Marshal(v, json.Deterministic(true))
	return text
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
