package record

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/toolledger/toolledger/internal/jcs"
)

// A Form says which bytes of a value were hashed.
type Form string

const (
	// Canonical is the RFC 8785 form of a JSON value: key order and spacing do not count.
	Canonical Form = "jcs"
	// Inexact is for JSON whose meaning RFC 8785 would change: numbers that a double cannot
	// hold, duplicate keys and bad Unicode. It is the canonical form with those left as they came.
	Inexact Form = "json"
	// Verbatim is the bytes as they came. It serves for plain text and for cut-off JSON.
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
	// Rounded is, for [Inexact] JSON, the hash that a lenient RFC 8785 library would give.
	Rounded [sha256.Size]byte
}

// SumOf hashes a value, in its canonical form if it is JSON.
func SumOf(value string) Sum {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	var fit jcs.Fit
	if *buf, fit = jcs.Append((*buf)[:0], value, jcs.Keep); fit == jcs.NotJSON {
		return SumAs(Verbatim, value)
	}
	sum := Sum{Form: Canonical, SHA256: sha256.Sum256(*buf)}
	if fit == jcs.Inexact {
		*buf, _ = jcs.Append((*buf)[:0], value, jcs.Round)
		sum.Form, sum.Rounded = Inexact, sha256.Sum256(*buf)
	}
	return sum
}

// SumAs hashes the bytes of value as they are.
func SumAs(form Form, value string) Sum { return Sum{Form: form, SHA256: sha256.Sum256([]byte(value))} }

// A Digest is a keyed hash of raw data: a [Form], a colon and 32 hex digits.
// Equal digests show equal values; [Digest.Differs] says what unequal ones show.
//
// An [Inexact] digest has two such hashes with a tilde between, both keyed as [Canonical]:
// of the value as it is, and as rounded. A sender's approval may name either, and if it
// names neither then it was for other arguments. Were such values not comparable at all,
// one long number among the arguments would switch the comparison off.
type Digest string

// Digest returns the keyed digest of s.
func (k *Key) Digest(s Sum) Digest {
	text := append(append(make([]byte, 0, 80), s.Form...), ':')
	if s.Form != Inexact {
		return Digest(k.appendKeyed(text, s.SHA256, s.Form))
	}
	text = append(k.appendKeyed(text, s.SHA256, Canonical), '~')
	return Digest(k.appendKeyed(text, s.Rounded, Canonical))
}

func (k *Key) appendKeyed(dst []byte, hash [sha256.Size]byte, form Form) []byte {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = append(append((*buf)[:0], hash[:]...), form...)
	sum := k.digests.sum(*buf)
	return hex.AppendEncode(dst, sum[:16])
}

// Matches reports whether d is k's digest of the value in a file, to which an
// editor may have added a last line ending, or given others.
func (k *Key) Matches(d Digest, file string) bool {
	if d.isJSON() {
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

func (d Digest) isJSON() bool { return d.Form() == Canonical || d.Form() == Inexact }

// Differs reports whether d and other, made under one key, are known to be of different
// values: both are of JSON, and they share no hash.
func (d Digest) Differs(other Digest) bool {
	if !d.isJSON() || !other.isJSON() {
		return false
	}
	_, hashes, _ := strings.Cut(string(d), ":")
	for hash := range strings.SplitSeq(hashes, "~") {
		if strings.Contains(string(other), hash) {
			return false
		}
	}
	return true
}
