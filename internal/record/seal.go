package record

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/crypto/chacha20poly1305"
	"golang.org/x/crypto/cryptobyte"
)

// SealAttribute is the attribute, of type bytes, in which a seal rides on a span or log record.
const SealAttribute = "toolledger.sealed"

const (
	sealVersion = 1
	sealHeader  = 1 + 4 // version and key id
	sealPrefix  = sealHeader + chacha20poly1305.NonceSizeX
	sealBinding = sealHeader + len(Carrier{}.Trace) + len(Carrier{}.Span)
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

// appendBinding appends what a seal authenticates without holding it: its header and c.
func (c Carrier) appendBinding(b, header []byte) []byte {
	return append(append(append(b, header...), c.Trace[:]...), c.Span[:]...)
}

// AppendSeal encrypts and authenticates e for the carrier c, and appends the seal to dst.
func (k *Key) AppendSeal(dst []byte, c Carrier, e Envelope) []byte {
	dst = append(append(append(dst, sealVersion), k.id[:]...), make([]byte, sealPrefix-sealHeader)...)
	prefix := dst[len(dst)-sealPrefix:]
	rand.Read(prefix[sealHeader:])

	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	b := appendField(c.appendBinding((*buf)[:0], prefix[:sealHeader]), e.Fingerprint)
	for i := range e.Items {
		item := &e.Items[i]
		b = appendField(item.Content.append(appendField(b, item.Record)), item.Original)
	}
	*buf = b
	return k.seals.Seal(dst, prefix[sealHeader:], b[sealBinding:], b[:sealBinding])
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

// ErrSealDamaged reports a seal that no key would open, as against one that needs another key or a later release.
var ErrSealDamaged = errors.New("the seal was changed, or moved to another span")

// Open checks and decrypts a seal that rode on the carrier c. It works in place:
// seal is overwritten, and the envelope refers to it, so it must not change afterwards.
func (ring Keyring) Open(c Carrier, seal []byte) (Envelope, error) {
	plain, err := ring.decrypt(c, seal)
	if err != nil {
		return Envelope{}, err
	}
	return parseEnvelope(plain)
}

// Check authenticates a seal as [Keyring.Open] does, and reports whether it holds items.
// It leaves seal as it is, and builds nothing.
func (ring Keyring) Check(c Carrier, seal []byte) (hasItems bool, err error) {
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = append((*buf)[:0], seal...)
	plain, err := ring.decrypt(c, *buf)
	if err != nil {
		return false, err
	}
	var fingerprint uint32
	if !plain.ReadUint32(&fingerprint) || !plain.Skip(int(fingerprint)) {
		return false, ErrSealDamaged
	}
	return !plain.Empty(), nil
}

func (ring Keyring) decrypt(c Carrier, seal []byte) (cryptobyte.String, error) {
	if len(seal) > 0 && seal[0] != sealVersion {
		return nil, errors.New("the seal is malformed or comes from a later release")
	}
	if len(seal) < sealPrefix {
		return nil, ErrSealDamaged
	}
	id := [4]byte(seal[1:sealHeader])
	i := slices.IndexFunc(ring, func(k *Key) bool { return k.id == id })
	if i < 0 {
		return nil, fmt.Errorf("the seal was made with the audit key %x, which is neither key nor one of previous_keys", id)
	}
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = c.appendBinding((*buf)[:0], seal[:sealHeader])
	box := seal[sealPrefix:]
	plain, err := ring[i].seals.Open(box[:0], seal[sealHeader:sealPrefix], box, *buf)
	if err != nil {
		return nil, ErrSealDamaged
	}
	return plain, nil
}

func parseEnvelope(in cryptobyte.String) (Envelope, error) {
	ok := true
	field := func() (b []byte) {
		var n uint32
		if ok = ok && in.ReadUint32(&n) && in.ReadBytes(&b, int(n)); n == 0 {
			return nil
		}
		return slices.Clip(b)
	}
	e := Envelope{Fingerprint: field()}
	for ok && !in.Empty() {
		item := Item{Record: field()}
		ok = ok && in.CopyBytes(item.Content.Salt[:])
		for _, text := range item.Content.Texts() {
			b := field()
			*text = unsafe.String(unsafe.SliceData(b), len(b)) //nolint:gosec // Open's caller has given these bytes up
		}
		item.Original = field()
		e.Items = append(e.Items, item)
	}
	if !ok {
		return Envelope{}, ErrSealDamaged
	}
	return e, nil
}
