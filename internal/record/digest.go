package record

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Form says which bytes of a value were hashed.
type Form string

const (
	// Canonical is the RFC 8785 form of a JSON value: key order and spacing do not count.
	Canonical Form = "jcs"
	// Verbatim is the bytes as they came. It serves for plain text, for cut-off JSON, and
	// for JSON whose meaning RFC 8785 would change: numbers that a double cannot hold,
	// duplicate keys and bad Unicode.
	Verbatim Form = "raw"
	// Partial is the bytes of something that the producer shortened or reshaped.
	// It says nothing about the whole.
	Partial Form = "part"
)

// A Sum is an unkeyed hash of raw data. It must never be stored or forwarded:
// beside the redacted text it gives the hidden values away. [Key.Digest] makes it safe.
type Sum struct {
	Form   Form
	SHA256 [sha256.Size]byte
}

// SumOf hashes a value, in its canonical form if that keeps its meaning.
func SumOf(value string) Sum {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = append((*buf)[:0], value...)
	if (*jsontext.Value)(buf).Canonicalize() == nil && numbersSurvive(value) {
		return Sum{Canonical, sha256.Sum256(*buf)}
	}
	return SumAs(Verbatim, value)
}

// SumAs hashes the bytes of value as they are.
func SumAs(form Form, value string) Sum { return Sum{form, sha256.Sum256([]byte(value))} }

// A Digest is a keyed hash of raw data: a [Form], a colon and 32 hex digits.
// Equal digests show equal values. Unequal ones show different values only if
// both are [Canonical] and were made under the same key.
type Digest string

// Digest returns the keyed digest of s.
func (k *Key) Digest(s Sum) Digest {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = append(append((*buf)[:0], s.SHA256[:]...), s.Form...)
	sum := k.digests.sum(*buf)
	*buf = hex.AppendEncode(append(append((*buf)[:0], s.Form...), ':'), sum[:16])
	return Digest(*buf)
}

// Matches reports whether d is k's digest of the value in a file, to which an
// editor may have added a last line ending, or given others.
func (k *Key) Matches(d Digest, file string) bool {
	if d.Form() == Canonical {
		return k.Digest(SumOf(file)) == d
	}
	for _, text := range []string{file, strings.ReplaceAll(file, "\r\n", "\n")} {
		if k.Digest(SumAs(d.Form(), text)) == d || k.Digest(SumAs(d.Form(), strings.TrimSuffix(text, "\n"))) == d {
			return true
		}
	}
	return false
}

// Form returns the form of the value behind d.
func (d Digest) Form() Form {
	form, _, _ := strings.Cut(string(d), ":")
	return Form(form)
}

// Differs reports whether d and other, made under one key, are known to be of different values.
func (d Digest) Differs(other Digest) bool {
	return d != other && d.Form() == Canonical && other.Form() == Canonical
}
