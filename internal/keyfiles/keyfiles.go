// Package keyfiles makes a ledger's key files, and reads the settings that hold their contents.
package keyfiles

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// The names of the files.
const (
	Audit   = "audit.key"
	Signing = "signing.key"
	Public  = "signing.pub"
)

// Generate writes new keys for the named ledger to dir, and returns the public key.
// An empty name stands for a random one. It writes all three files or none; if one
// exists, its error matches [fs.ErrExist].
func Generate(dir, name string) (public string, err error) {
	if name == "" {
		name = "toolledger/" + strings.ToLower(rand.Text()[:12])
	}
	private, public, err := chain.GenerateKey(name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	var written []string
	for _, file := range []struct {
		name, text string
		mode       fs.FileMode
	}{{Audit, record.GenerateKey(), 0o600}, {Signing, private, 0o600}, {Public, public, 0o644}} {
		path := filepath.Join(dir, file.name)
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.mode)
		if err == nil {
			written = append(written, path)
			_, err = fmt.Fprintln(f, file.text)
			err = errors.Join(err, f.Sync(), f.Close())
		} else if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%w: a ledger may depend on it, so choose another folder", err)
		}
		if err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return "", err
		}
	}
	return public, nil
}
