package keyfiles

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

func read(t *testing.T, dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

func TestGenerate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "keys")
	public, err := Generate(dir, "")
	require.NoError(t, err)
	require.Equal(t, public+"\n", read(t, dir, Public))
	key, err := chain.ParseSigningKey(read(t, dir, Signing))
	require.NoError(t, err)
	require.Equal(t, public, key.Public.String())
	_, err = record.ParseKey(read(t, dir, Audit))
	require.NoError(t, err)
	for _, secret := range []string{".", Audit, Signing} {
		info, err := os.Stat(filepath.Join(dir, secret))
		require.NoError(t, err)
		require.Zero(t, info.Mode().Perm()&0o077, secret)
	}

	other, err := Generate(t.TempDir(), "")
	require.NoError(t, err)
	require.NotContains(t, other, key.Public.Name())
}

func TestGenerateWritesAllOrNothing(t *testing.T) {
	for _, name := range []string{Audit, Signing, Public} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("in use"), 0o600))
		_, err := Generate(dir, "example.com/agents")
		require.ErrorIs(t, err, fs.ErrExist)
		require.Equal(t, "in use", read(t, dir, name))
		files, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, files, 1)
	}
}
