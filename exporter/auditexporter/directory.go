package auditexporter

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/chain"
)

const checkpointSuffix = ".checkpoint"

// saveCheckpoint writes one file for each tree, named so that a log's files sort by age.
// The root is in the name, so that a fork's checkpoint cannot replace the evidence of it.
func saveCheckpoint(dir string, c chain.Checkpoint, signed string) error {
	path := filepath.Join(dir, fmt.Sprintf("%s.%04d.%015d.%x%s", c.Origin.Log, c.Origin.Epoch, c.Size, c.Root[:4], checkpointSuffix))
	// A longer note has more cosignatures.
	if info, err := os.Stat(path); err == nil && info.Size() >= int64(len(signed)) {
		return nil
	}
	f, err := os.CreateTemp(dir, ".partial")
	if err != nil {
		return err
	}
	_, err = f.WriteString(signed)
	if err = errors.Join(err, f.Chmod(0o644), f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return os.Rename(f.Name(), path)
}

// latestCheckpoint creates dir if need be, and returns the log's last checkpoint there, or "".
func latestCheckpoint(dir, log string) (string, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	files, err := os.ReadDir(dir)
	for _, file := range slices.Backward(files) {
		if name := file.Name(); strings.HasPrefix(name, log+".") && strings.HasSuffix(name, checkpointSuffix) {
			signed, err := os.ReadFile(filepath.Join(dir, name))
			return string(signed), err
		}
	}
	return "", err
}
