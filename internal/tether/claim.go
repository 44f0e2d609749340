package tether

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// ErrClaimed reports a file or folder that another process has claimed.
var ErrClaimed = errors.New("in use by another process")

// Claim takes an exclusive lock on a file or folder, waiting up to patience for it.
// The lock lasts until the file is closed here and in every child that inherited
// it, so a new run can wait for the children of a killed one.
func Claim(ctx context.Context, path string, patience time.Duration) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			if err = ctx.Err(); err == nil && time.Now().Before(deadline) {
				continue
			} else if err == nil {
				err = ErrClaimed
			}
		}
		_ = file.Close()
		return nil, &os.PathError{Op: "lock", Path: path, Err: err}
	}
}
