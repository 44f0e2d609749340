package web

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strings"
)

// A veil encrypts the person that a search names, so that addresses, and with them
// the browser's history, can keep the search. Its key ends with the process.
type veil struct{ aead cipher.AEAD }

func newVeil() veil {
	key := make([]byte, 32)
	_, _ = rand.Read(key)
	// Neither call fails for a key of this size.
	block, _ := aes.NewCipher(key)
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return veil{aead}
}

func (v veil) cover(subject string) string {
	// Padding hides the length, which could tell the few likely people apart.
	const unit = 48
	if subject == "" {
		return ""
	}
	padded := subject + strings.Repeat(" ", unit-len(subject)%unit)
	return base64.RawURLEncoding.EncodeToString(v.aead.Seal(nil, nil, []byte(padded), nil)) //nolint:gosec // this AEAD draws its own nonce
}

func (v veil) lift(covered string) (string, error) {
	if covered == "" {
		return "", nil
	}
	data, err := base64.RawURLEncoding.DecodeString(covered)
	if err == nil {
		data, err = v.aead.Open(nil, nil, data, nil)
	}
	if err != nil {
		return "", &problem{http.StatusBadRequest, "A search for a person starts in the form, and lasts until the server stops. Enter the person again."}
	}
	return strings.TrimRight(string(data), " "), nil
}
