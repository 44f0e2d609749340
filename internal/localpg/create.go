package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/toolledger/toolledger/internal/tether"
)

// open finds the programs and the password of the cluster in c.dir, and creates
// the cluster if there is none.
func (c *Cluster) open(ctx context.Context) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	if err := os.Chmod(c.dir, 0o700); err != nil { //nolint:gosec // a directory needs its x bit
		return err
	}
	major, err := readNumber(filepath.Join(c.path(dataDir), "PG_VERSION"))
	if err != nil {
		return err
	}
	if c.bin, err = findPrograms(ctx, major); err != nil {
		return err
	}
	if major == 0 {
		if err := c.create(ctx); err != nil {
			return fmt.Errorf("create a Postgres cluster in %s: %w", c.dir, err)
		}
	}
	// The server of a run that was killed may still hold the port.
	claim, err := tether.Claim(ctx, c.path(dataDir), tether.Linger)
	if err != nil {
		return err
	}
	defer claim.Close()
	password, err := os.ReadFile(c.path(passwordFile))
	c.password = strings.TrimSpace(string(password))
	return err
}

// create runs initdb under another name, so that an interrupted run leaves
// nothing that looks like a cluster.
func (c *Cluster) create(ctx context.Context) error {
	draft, passwordPath := c.path(dataDir+".new"), c.path(passwordFile)
	if err := errors.Join(
		os.RemoveAll(draft), os.Mkdir(draft, 0o700), c.handOver(draft),
		os.WriteFile(passwordPath, []byte(rand.Text()+"\n"), 0o600), c.handOver(passwordPath),
	); err != nil {
		return err
	}
	password, err := os.Open(passwordPath)
	if err != nil {
		return err
	}
	defer password.Close()

	args := []string{"--username=" + superuser, "--pwfile=/dev/stdin", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"}
	if c.options.Disposable {
		args = append(args, "--no-sync")
	}
	initdb, err := c.launch(ctx, draft, password, "initdb", args...)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		_ = initdb.Stop(stopPatience)
		return ctx.Err()
	case <-initdb.Done():
	}
	if err := initdb.Wait(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, c.Log())
	}
	return errors.Join(password.Sync(), os.Rename(draft, c.path(dataDir)))
}

// readNumber returns 0 for a file that does not exist.
func readNumber(path string) (int, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}
