// Package localpg runs a private Postgres from the programs on this machine.
//
// The server is a child that ends with this process. It listens on a loopback
// port, asks every client for a password, and keeps its files in a folder that
// only the caller can enter.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/toolledger/toolledger/internal/loopback"
	"github.com/toolledger/toolledger/internal/tether"
)

const (
	dataDir      = "data"
	passwordFile = "password"
	portFile     = "port"
	logFile      = "postgres.log"

	superuser = "postgres"

	// Both allow for crash recovery, or a last checkpoint, on a slow disk.
	startPatience = 5 * time.Minute
	stopPatience  = time.Minute
)

// Options adjust a cluster. The zero value is durable.
type Options struct {
	// Disposable turns fsync off. Data then survives a crash of the server, but not of the machine.
	Disposable bool
	// Settings are server settings, each as "name=value".
	Settings []string
}

// A Cluster is one server and its data. Start, stop and crash it from one goroutine at a time.
type Cluster struct {
	dir      string
	options  Options
	bin      string
	account  *syscall.Credential
	password string
	port     int
	server   *tether.Process
}

// Start starts the cluster in dir, which it creates if need be, and returns once
// it accepts connections. The port is that of the last run, if that is free.
func Start(ctx context.Context, dir string, options Options) (*Cluster, error) {
	c := &Cluster{options: options}
	var err error
	if c.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if c.account, err = serverAccount(); err != nil {
		return nil, err
	}
	if err := c.open(ctx); err != nil {
		return nil, err
	}
	if err := c.choosePort(); err != nil {
		return nil, err
	}
	if err := c.Restart(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Cluster) choosePort() (err error) {
	c.port, _ = readNumber(c.path(portFile))
	if c.port != 0 && loopback.CheckFree(c.Addr()) == nil {
		return nil
	}
	if c.port, err = loopback.FreePort(); err != nil {
		return err
	}
	return os.WriteFile(c.path(portFile), []byte(strconv.Itoa(c.port)+"\n"), 0o600)
}

// Restart stops the server if it runs, and starts it on the same port.
func (c *Cluster) Restart(ctx context.Context) error {
	if err := c.Stop(); err != nil {
		return err
	}
	settings := []string{"listen_addresses=127.0.0.1", "port=" + strconv.Itoa(c.port), "unix_socket_directories="}
	if c.options.Disposable {
		settings = append(settings, "fsync=off", "full_page_writes=off")
	}
	var args []string
	for _, setting := range append(settings, c.options.Settings...) {
		args = append(args, "-c", setting)
	}
	var err error
	if c.server, err = c.launch(ctx, c.path(dataDir), nil, "postgres", args...); err != nil {
		return fmt.Errorf("start Postgres: %w", err)
	}
	if err := c.awaitReady(ctx); err != nil {
		c.Crash()
		return fmt.Errorf("start Postgres: %w\n%s", err, c.Log())
	}
	return nil
}

// awaitReady reads the status line of postmaster.pid, as pg_ctl does.
func (c *Cluster) awaitReady(ctx context.Context) error {
	const pidLine, statusLine = 0, 7
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	for {
		text, _ := os.ReadFile(filepath.Join(c.path(dataDir), "postmaster.pid"))
		lines := strings.Split(string(text), "\n")
		if len(lines) > statusLine && lines[pidLine] == strconv.Itoa(c.Pid()) && strings.HasPrefix(lines[statusLine], "ready") {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.server.Done():
			return errors.New("the server exited")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Stop disconnects clients and shuts the server down cleanly, if it runs.
func (c *Cluster) Stop() error {
	if c.server == nil {
		return nil
	}
	err := c.server.Stop(stopPatience)
	c.server = nil
	if err != nil {
		return fmt.Errorf("stop Postgres: %w", err)
	}
	return nil
}

// Crash ends the server at once, with no checkpoint: the next start recovers from the log.
func (c *Cluster) Crash() {
	if c.server == nil {
		return
	}
	c.server.Signal(syscall.SIGQUIT)
	_ = c.server.Wait()
	c.server = nil
}

// Done is closed when the running server exits.
func (c *Cluster) Done() <-chan struct{} { return c.server.Done() }

// Pid returns the process id of the running server.
func (c *Cluster) Pid() int { return c.server.Pid() }

// Addr returns the server's host and port.
func (c *Cluster) Addr() string { return loopback.Addr(c.port) }

// Program returns the path of a program, such as pg_dump, of the server's version.
func (c *Cluster) Program(name string) string { return filepath.Join(c.bin, name) }

// Log returns what the server has logged since it last started.
func (c *Cluster) Log() string {
	text, _ := os.ReadFile(c.path(logFile))
	return strings.TrimSpace(string(text))
}

func (c *Cluster) path(name string) string { return filepath.Join(c.dir, name) }
