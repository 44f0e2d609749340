package record

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"golang.org/x/crypto/chacha20poly1305"
	"golang.org/x/crypto/cryptobyte"
)

// SealAttribute is the attribute, of type bytes, in which a seal rides on a span or log record.
const SealAttribute = "toolledger.sealed"

const (
	sealVersion = 1
	sealHeader  = 1 + 4 // version and key id
	sealPrefix  = sealHeader + chacha20poly1305.NonceSizeX
)

// An Item is a record on its way to the ledger, with what is stored beside it.
type Item struct {
	// Record is the record's canonical bytes.
	Record  []byte
	Content Content
	// Original is an age file that holds an [Original], or nil.
	Original []byte
}

// An Original is a call's text before redaction, less credentials.
// It is stored only as JSON inside an age file.
type Original struct {
	Arguments string `json:"arguments,omitzero"`
	Result    string `json:"result,omitzero"`
}

// An Envelope is what a seal holds.
type Envelope struct {
	// Fingerprint lets a later processor tell whether the carrier has changed.
	Fingerprint []byte
	Items       []Item
}

// A Carrier identifies the span or log record to which a seal is bound.
type Carrier struct {
	Trace [16]byte
	Span  [8]byte
}

func (c Carrier) additionalData(header []byte) []byte {
	return bytes.Join([][]byte{header, c.Trace[:], c.Span[:]}, nil)
}

// Seal encrypts and authenticates e for the carrier c.
func (k *Key) Seal(c Carrier, e Envelope) []byte {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	plain := appendField((*buf)[:0], e.Fingerprint)
	for i := range e.Items {
		item := &e.Items[i]
		plain = appendField(item.Content.append(appendField(plain, item.Record)), item.Original)
	}
	*buf = plain

	seal := make([]byte, sealPrefix, sealPrefix+len(plain)+k.seals.Overhead())
	seal[0] = sealVersion
	copy(seal[1:], k.id[:])
	nonce := seal[sealHeader:]
	rand.Read(nonce)
	return k.seals.Seal(seal, nonce, plain, c.additionalData(seal[:sealHeader]))
}

// A Keyring is the current audit key followed by earlier ones.
type Keyring []*Key

// Find returns the key with the given [Key.ID], or nil.
func (ring Keyring) Find(id string) *Key {
	for _, k := range ring {
		if k.name == id {
			return k
		}
	}
	return nil
}

// Open checks and decrypts a seal that rode on the carrier c.
func (ring Keyring) Open(c Carrier, seal []byte) (Envelope, error) {
	if len(seal) < sealPrefix || seal[0] != sealVersion {
		return Envelope{}, errors.New("the seal is malformed or comes from a later release")
	}
	id := seal[1:sealHeader]
	k := ring.Find(hex.EncodeToString(id))
	if k == nil {
		return Envelope{}, fmt.Errorf("the seal was made with the audit key %x, which is neither key nor one of previous_keys", id)
	}
	plain, err := k.seals.Open(nil, seal[sealHeader:sealPrefix], seal[sealPrefix:], c.additionalData(seal[:sealHeader]))
	if err != nil {
		return Envelope{}, errors.New("the seal was changed, or moved to another span")
	}
	return parseEnvelope(plain)
}

func parseEnvelope(in cryptobyte.String) (Envelope, error) {
	ok := true
	field := func() (b []byte) {
		var n uint32
		if ok = ok && in.ReadUint32(&n) && in.ReadBytes(&b, int(n)); n == 0 {
			return nil
		}
		return b
	}
	e := Envelope{Fingerprint: field()}
	for ok && !in.Empty() {
		item := Item{Record: field()}
		ok = ok && in.CopyBytes(item.Content.Salt[:])
		for _, text := range item.Content.Texts() {
			*text = string(field())
		}
		item.Original = field()
		e.Items = append(e.Items, item)
	}
	if !ok {
		return Envelope{}, errors.New("the seal's contents are malformed")
	}
	return e, nil
}
