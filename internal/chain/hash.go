package chain

import (
	"encoding/hex"
	"fmt"
)

// A Hash is a SHA-256 value. As text it is 64 lower-case hex digits.
type Hash [32]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// IsZero reports whether h is all zeros, which stands for no hash.
func (h Hash) IsZero() bool { return h == Hash{} }

// AppendText implements [encoding.TextAppender].
func (h Hash) AppendText(b []byte) ([]byte, error) { return hex.AppendEncode(b, h[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hash) UnmarshalText(text []byte) error { return DecodeHex(h[:], text) }

// DecodeHex fills dst from exactly as many hex digits as that takes.
func DecodeHex(dst, text []byte) error {
	if want := hex.EncodedLen(len(dst)); len(text) != want {
		return fmt.Errorf("want %d hex digits, have %d", want, len(text))
	}
	_, err := hex.Decode(dst, text)
	return err
}
