package parallel

import (
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

func double(n int) int { return 2 * n }

func TestMapKeepsOrderAndEndsWithTheError(t *testing.T) {
	broken := errors.New("broken")
	for _, test := range []struct{ n, size int }{{0, 0}, {1, 0}, {10_000, 0}, {100, chunkBytes}} {
		in := func(yield func(int, error) bool) {
			for i := range test.n {
				yield(i, nil)
			}
			yield(0, broken)
		}
		var seen int
		var last error
		for v, err := range Map(in, func(int) int { return test.size }, double) {
			require.NoError(t, last)
			if last = err; err == nil {
				require.Equal(t, 2*seen, v)
				seen++
			}
		}
		require.Equal(t, test.n, seen)
		require.ErrorIs(t, last, broken)
	}
}

func TestMapStopsAnEndlessInput(t *testing.T) {
	read, returned := 0, false
	in := func(yield func(int, error) bool) {
		for yield(read, nil) {
			read++
		}
		returned = true
	}
	for _, err := range Map(in, func(int) int { return chunkBytes }, double) {
		require.NoError(t, err)
		break
	}
	require.True(t, returned)
	require.LessOrEqual(t, read, 2*runtime.GOMAXPROCS(0)+2, "it reads only a few chunks ahead")
}
