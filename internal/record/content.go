package record

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"sync"

	"github.com/toolledger/toolledger/internal/chain"
)

// Content is a record's redacted free text. It is stored apart so that it can be erased.
// Every string is valid UTF-8 without NUL; an empty one is absent.
type Content struct {
	// Salt is erased with the text, so that what remains cannot confirm a guess.
	Salt      Salt   `json:"salt"`
	Arguments string `json:"arguments,omitzero"`
	Result    string `json:"result,omitzero"`
	Error     string `json:"error,omitzero"`
	Reason    string `json:"reason,omitzero"`
	Summary   string `json:"summary,omitzero"`
	// Labels is a JSON object of the labels that the agent supplied.
	Labels string `json:"labels,omitzero"`
}

// A Salt is 32 hex digits as text.
type Salt [16]byte

// AppendText implements [encoding.TextAppender].
func (s Salt) AppendText(b []byte) ([]byte, error) { return hex.AppendEncode(b, s[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Salt) UnmarshalText(text []byte) error { return chain.DecodeHex(s[:], text) }

// Texts returns the text fields in the order in which they are hashed, sealed and stored.
func (c *Content) Texts() [6]*string {
	return [...]*string{&c.Arguments, &c.Result, &c.Error, &c.Reason, &c.Summary, &c.Labels}
}

// IsEmpty reports whether c holds no text.
func (c *Content) IsEmpty() bool { return *c == Content{Salt: c.Salt} }

// Digest returns the salted digest that binds c to its record, or zero if c is empty.
func (c *Content) Digest() chain.Hash {
	if c.IsEmpty() {
		return chain.Hash{}
	}
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = c.append((*buf)[:0])
	return sha256.Sum256(*buf)
}

func (c *Content) append(b []byte) []byte {
	b = append(b, c.Salt[:]...)
	for _, text := range c.Texts() {
		b = appendField(b, *text)
	}
	return b
}

// appendField appends field after its length, as four big-endian bytes.
func appendField[T string | []byte](b []byte, field T) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(field))), field...)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}
