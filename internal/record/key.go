package record

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"strings"
	"sync"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/toolledger/toolledger/internal/chain"
)

const minKeyLength = 32

// A Key is an audit key. It makes ids, digests, pseudonyms and seals, each under
// a subkey of its own. It is safe for concurrent use.
type Key struct {
	id         [4]byte
	name       string
	pseudonyms []byte
	ids        *mac
	digests    *mac
	seals      cipher.AEAD
}

// GenerateKey returns the text of a new audit key.
func GenerateKey() string { return "TOOLLEDGER-AUDIT-KEY-" + rand.Text() + rand.Text() }

// ParseKey reads an audit key: any secret of 32 or more characters.
// Space and a byte order mark around it do not count.
func ParseKey(text string) (*Key, error) {
	text = chain.TrimKey(text)
	if _, err := chain.ParsePublicKey(text); err == nil || strings.HasPrefix(text, "PRIVATE+KEY+") {
		return nil, errors.New("this is a signing key or its public half, not an audit key: use audit.key from `toolledger keygen`")
	}
	if len(text) < minKeyLength {
		return nil, fmt.Errorf("an audit key has at least %d characters and this has %d: give the contents of audit.key from `toolledger keygen`, not its path",
			minKeyLength, len(text))
	}
	if strings.HasSuffix(text, ".key") {
		return nil, errors.New("this looks like a path: give the contents of the file, as in ${file:keys/audit.key}")
	}
	sub, err := hkdf.Key(sha256.New, []byte(text), nil, "toolledger audit key v1", 4*32+4)
	if err != nil {
		return nil, err
	}
	k := &Key{ids: newMAC(sub[:32]), digests: newMAC(sub[32:64]), pseudonyms: sub[64:96], id: [4]byte(sub[128:])}
	k.name = hex.EncodeToString(k.id[:])
	k.seals, err = chacha20poly1305.NewX(sub[96:128])
	return k, err
}

// ID returns the public name of k: eight hex digits.
func (k *Key) ID() string { return k.name }

// PseudonymKey returns the subkey for the redactor's pseudonyms.
func (k *Key) PseudonymKey() []byte { return k.pseudonyms }

// Identify returns the keyed bits of a record's id (see [NewID]) and its content's salt,
// given an unambiguous encoding of the raw observation.
func (k *Key) Identify(observation []byte) (id [10]byte, salt [16]byte) {
	sum := k.ids.sum(observation)
	return [10]byte(sum[:10]), [16]byte(sum[16:])
}

// A mac is an HMAC-SHA-256 whose keyed states are reused, which halves its cost on short input.
type mac struct{ states sync.Pool }

type macState struct {
	hash.Hash
	out [sha256.Size]byte
}

func newMAC(key []byte) *mac {
	return &mac{sync.Pool{New: func() any { return &macState{Hash: hmac.New(sha256.New, key)} }}}
}

func (m *mac) sum(data []byte) [sha256.Size]byte {
	s := m.states.Get().(*macState)
	defer m.states.Put(s)
	s.Reset()
	s.Write(data)
	s.Sum(s.out[:0])
	return s.out
}
