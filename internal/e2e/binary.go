// Package e2e drives the built programs as a user would, and holds the tests
// that need all of them.
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		ledger := e2e.NewLedger(t)
//		collector := ledger.Collector(t)
//		require.NoError(t, collector.Send(e2e.Traces(e2e.Call{Thread: "t", Tool: "refund"})))
//		ledger.Verify(t)
//	}
package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/tether"
)

var root = sync.OnceValues(func() (string, error) {
	gomod, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/toolledger/toolledger").Output()
	return strings.TrimSpace(string(gomod)), err
})

// Path returns the absolute form of a path within the repository.
func Path(tb testing.TB, path string) string {
	tb.Helper()
	dir, err := root()
	require.NoError(tb, err)
	return filepath.Join(dir, path)
}

var builds sync.Map // package path to func() error

// Binary returns the path of "otelcol-audit" or "toolledger", up to date with the source.
func Binary(tb testing.TB, name string) string {
	tb.Helper()
	return Build(tb, "cmd/"+name)
}

// Build brings bin/ up to date with the main package in a folder of the
// repository, once in each test process, and returns the program's path.
func Build(tb testing.TB, folder string) string {
	tb.Helper()
	dir := Path(tb, ".")
	once, _ := builds.LoadOrStore(folder, sync.OnceValue(func() error { return build(dir, folder) }))
	require.NoError(tb, once.(func() error)())
	return filepath.Join(dir, "bin", filepath.Base(folder))
}

// build uses the Makefile's flags, so after `make build` it finds nothing to do.
// The lock keeps other packages' tests from running a half-written program.
func build(dir, folder string) error {
	lock, err := tether.Claim(context.Background(), filepath.Join(dir, folder), time.Hour)
	if err != nil {
		return err
	}
	defer lock.Close()
	cmd := exec.Command("go", "build", "-o", "bin/", "./"+folder)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=false")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build %s: %w\n%s", folder, err, out)
	}
	return nil
}

// A Result is what a finished command printed, and its exit code.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// OK fails the test unless the command exited 0, and returns its standard output.
func (r Result) OK(tb testing.TB) string {
	tb.Helper()
	require.Zero(tb, r.Code, "%s%s", r.Stdout, r.Stderr)
	return r.Stdout
}

// Run runs cmd to its end.
func Run(tb testing.TB, cmd *exec.Cmd) Result {
	tb.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(tb, err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}
