package record_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/record"
)

var (
	sealCarrier  = record.Carrier{Trace: [16]byte{1}, Span: [8]byte{2}}
	sealEnvelope = record.Envelope{Fingerprint: []byte("print"), Items: []record.Item{
		{
			Record: []byte("first"), Original: []byte("age"),
			Content: record.Content{Salt: record.Salt{3}, Arguments: "arguments", Result: "r", Error: "e", Reason: "w", Summary: "s", Labels: "l"},
		},
		{Record: []byte("second")},
	}}
)

func TestSealOpensUnderAnyKeyOfTheRing(t *testing.T) {
	key := keyOf(t, "k")
	ring := record.Keyring{keyOf(t, "o"), key}
	for _, want := range []record.Envelope{sealEnvelope, {Fingerprint: []byte("print")}, {}} {
		seal, appended := bytes.CutPrefix(key.AppendSeal([]byte("before"), sealCarrier, want), []byte("before"))
		require.True(t, appended)
		assert.NotContains(t, string(seal), "arguments")
		assert.NotEqual(t, seal, key.AppendSeal(nil, sealCarrier, want), "a nonce was used twice")

		hasItems, err := ring.Check(sealCarrier, seal)
		require.NoError(t, err)
		assert.Equal(t, len(want.Items) > 0, hasItems)

		got, err := ring.Open(sealCarrier, seal)
		require.NoError(t, err)
		key.AppendSeal(nil, sealCarrier, record.Envelope{Fingerprint: make([]byte, 100)})
		assert.Equal(t, want, got, "the envelope must not live in a reused buffer")
	}
}

func TestSealRefusesAnyChange(t *testing.T) {
	key := keyOf(t, "k")
	seal := key.AppendSeal(nil, sealCarrier, sealEnvelope)
	open := func(key *record.Key, c record.Carrier, seal []byte) error {
		_, err := record.Keyring{key}.Open(c, bytes.Clone(seal))
		require.Error(t, err)
		_, checked := record.Keyring{key}.Check(c, seal)
		require.Equal(t, err, checked)
		return err
	}
	const header = 5 // the version and the key's id
	for i := range seal {
		changed := bytes.Clone(seal)
		changed[i] ^= 1
		assert.Equal(t, i >= header, errors.Is(open(key, sealCarrier, changed), record.ErrSealDamaged), i)
		assert.ErrorIs(t, open(key, sealCarrier, seal[:i]), record.ErrSealDamaged)
	}
	assert.ErrorIs(t, open(key, record.Carrier{Trace: sealCarrier.Trace}, seal), record.ErrSealDamaged)
	assert.ErrorIs(t, open(key, record.Carrier{Span: sealCarrier.Span}, seal), record.ErrSealDamaged)
	assert.ErrorContains(t, open(keyOf(t, "o"), sealCarrier, seal), key.ID())
}
