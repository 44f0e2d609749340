package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"slices"
)

// A fingerprint is the hex part of a pseudonym. It is never all digits, so a
// number that a sender dresses as a marker is not taken for one.
type fingerprint [12]byte

func (r *Redactor) newMAC() hash.Hash { return hmac.New(sha256.New, r.key) }

// fingerprintOf overwrites canonical.
func fingerprintOf(mac hash.Hash, canonical []byte) (f fingerprint) {
	mac.Reset()
	mac.Write(canonical)
	sum := mac.Sum(canonical[:0])
	hex.Encode(f[:], sum[:len(f)/2])
	if slices.Max(f[:]) <= '9' {
		f[0] = 'a' + sum[len(f)]%6
	}
	return f
}

func (r *Redactor) appendMarker(b []byte, kind kindID, f fingerprint) []byte {
	b = append(append(b, '['), r.kinds[kind]...)
	if kind.personal() && !r.plain {
		b = append(append(b, ':'), f[:]...)
	}
	return append(b, ']')
}

// markerAt returns the kind and size of the marker at t[i:], or a size of zero.
func (r *Redactor) markerAt(t string, i int) (kind kindID, size int) {
	if at(t, i) != '[' {
		return kindNone, 0
	}
	end := skip(t, i+1, lower|digit|underscore)
	if !oneOf(t, end, ":]") {
		return kindNone, 0
	}
	kind = r.id(Kind(t[i+1 : end]))
	if t[end] == ':' && kind.personal() {
		if next := skipHex(t, end+1); next-end-1 == len(fingerprint{}) && classesIn(t[end+1:next])&letter == lower {
			end = next
		}
	}
	if kind == kindNone || at(t, end) != ']' {
		return kindNone, 0
	}
	return kind, end + 1 - i
}

// Fingerprints returns the hex parts of the pseudonyms that value, as a person
// would type it, could have become. They do not depend on a kind's name, so a
// search for ":" + fingerprint + "]" also finds the kinds that users named.
func (r *Redactor) Fingerprints(value string) []string {
	var all []string
	for _, form := range canonicalForms(value) {
		f := fingerprintOf(r.newMAC(), []byte(form))
		all = append(all, string(f[:]))
	}
	return all
}

// Pseudonyms returns every marker that value could have become under the kinds
// that r knows. With plain masks there are none.
func (r *Redactor) Pseudonyms(value string) []string {
	var all []string
	for id := range r.kinds {
		if kind := kindID(id); kind.personal() && !r.plain && couldBe(kind, value) {
			f := fingerprintOf(r.newMAC(), appendCanonical(nil, kind, value))
			all = append(all, string(r.appendMarker(nil, kind, f)))
		}
	}
	return all
}
