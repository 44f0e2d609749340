package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"

	"github.com/toolledger/toolledger/internal/tether"
)

// serverAccount returns the account that runs Postgres, which refuses to run
// as root. It is nil for any other caller.
func serverAccount() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if runtime.GOOS != "linux" {
		return nil, errors.New("a private Postgres cannot run as root on this system: run as an ordinary user")
	}
	for _, name := range []string{"postgres", "nobody"} {
		u, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(u.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(u.Gid, 10, 32)
		return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New(`a private Postgres cannot run as root, and there is no user "postgres" or "nobody": add one, or run as an ordinary user`)
}

// handOver gives path to the server's account.
func (c *Cluster) handOver(path string) error {
	if c.account == nil {
		return nil
	}
	return os.Lchown(path, int(c.account.Uid), int(c.account.Gid))
}

// launch starts a Postgres program on a data directory, with its output in the log.
func (c *Cluster) launch(ctx context.Context, data string, stdin *os.File, program string, args ...string) (*tether.Process, error) {
	claim, err := tether.Claim(ctx, data, tether.Linger)
	if err != nil {
		return nil, err
	}
	defer claim.Close()
	log, err := os.OpenFile(c.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd := exec.Command(filepath.Join(c.bin, program), args...)
	cmd.Dir = "/"
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{claim}
	if stdin != nil {
		cmd.Stdin = stdin
	}
	if c.account != nil {
		// The account may not enter the folders above its data, but it can
		// follow a descriptor that root opened.
		data = "/proc/self/fd/3"
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.account}
	}
	cmd.Env = []string{"PGDATA=" + data, "PATH=" + os.Getenv("PATH"), "LC_ALL=C", "TZ=UTC"}

	p, err := tether.Start(cmd, syscall.SIGINT)
	if c.account != nil && errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("%w: for root, Postgres runs as user %d, who must be able to read %s; install it elsewhere and set %s",
			err, c.account.Uid, c.bin, BinEnv)
	}
	return p, err
}
