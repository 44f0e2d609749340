package safequeue

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/extension/xextension/storage"
)

func TestItemsAreStoredInPieces(t *testing.T) {
	d := &disk{data: map[string][]byte{}}
	s := pieceStore{d}
	get := func(key string) []byte {
		op := storage.GetOperation(key)
		require.NoError(t, s.batch(t.Context(), op))
		return op.Value
	}
	for _, c := range []struct{ size, pieces int }{
		{1, 1}, {minPiece, 1}, {minPiece + 1, 2}, {maxPieces * minPiece, maxPieces}, {5<<20 + 1, maxPieces}, {3 * minPiece, 3}, {7, 1},
	} {
		value := make([]byte, c.size)
		_, _ = rand.NewChaCha8([32]byte{byte(c.size)}).Read(value)
		require.NoError(t, s.batch(t.Context(), storage.SetOperation("7", value), storage.SetOperation("metadata", value)))
		assert.Len(t, d.data, c.pieces+1)
		assert.Equal(t, value, get("7"))
		assert.Equal(t, value, get("metadata"))
	}

	d.data = map[string][]byte{"7": []byte("a"), "7.1": []byte("b"), "7.2": []byte("c"), "7.31": []byte("d"), "71": []byte("e")}
	assert.Equal(t, "abcd", string(get("7")))
	require.NoError(t, s.batch(t.Context(), storage.DeleteOperation("7")))
	assert.Nil(t, get("7"))
	assert.Equal(t, map[string][]byte{"71": []byte("e")}, d.data)
}
