package safequeue

import (
	"context"
	"slices"
	"strconv"

	"go.opentelemetry.io/collector/extension/xextension/storage"
)

const (
	// maxPieces is part of what is stored: no release may look for fewer.
	maxPieces = 32
	minPiece  = 16 << 10
)

// A pieceStore keeps each item in pieces. With every change, file_storage writes up to four
// neighbouring values again, so that whole requests would each reach the disk a dozen times.
type pieceStore struct{ disk storage.Client }

// pieceKeys returns all the keys that may hold part of key's value. The queue numbers its items.
func pieceKeys(key string) []string {
	keys := []string{key}
	if _, err := strconv.ParseUint(key, 10, 64); err == nil {
		for n := 1; n < maxPieces; n++ {
			keys = append(keys, key+"."+strconv.Itoa(n))
		}
	}
	return keys
}

// split returns the operations that carry out op. A Set also deletes what is left of a longer value.
func split(op *storage.Operation) []*storage.Operation {
	keys, rest := pieceKeys(op.Key), op.Value
	size := max(minPiece, (len(rest)+len(keys)-1)/len(keys))
	ops := make([]*storage.Operation, len(keys))
	for i, key := range keys {
		switch {
		case op.Type == storage.Get:
			ops[i] = storage.GetOperation(key)
		case op.Type == storage.Set && (i == 0 || len(rest) > 0):
			n := min(size, len(rest))
			ops[i], rest = storage.SetOperation(key, rest[:n]), rest[n:]
		default:
			ops[i] = storage.DeleteOperation(key)
		}
	}
	return ops
}

// batch runs ops in one transaction.
func (s pieceStore) batch(ctx context.Context, ops ...*storage.Operation) error {
	pieces := make([][]*storage.Operation, len(ops))
	for i, op := range ops {
		pieces[i] = split(op)
	}
	if err := s.disk.Batch(ctx, slices.Concat(pieces...)...); err != nil {
		return err
	}
	for i, op := range ops {
		if op.Type == storage.Get {
			op.Value = join(pieces[i])
		}
	}
	return nil
}

// join returns nil if the item is not there.
func join(pieces []*storage.Operation) []byte {
	values := make([][]byte, len(pieces))
	for i, piece := range pieces {
		values[i] = piece.Value
	}
	return slices.Concat(values...)
}
