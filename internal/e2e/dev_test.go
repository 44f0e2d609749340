package e2e

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/devstack"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/tether"
)

func devCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	Binary(t, "otelcol-audit")
	return exec.Command(Binary(t, "toolledger"), append([]string{"dev", "--dir", dir, "--grpc", "0", "--http", "0"}, args...)...)
}

func startDev(t *testing.T, dir string, args ...string) (*tether.Process, io.Reader) {
	output, input, err := os.Pipe()
	require.NoError(t, err)
	defer input.Close()
	cmd := devCommand(t, dir, args...)
	cmd.Stdout, cmd.Stderr = input, os.Stderr
	process, err := tether.Start(cmd, syscall.SIGINT)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = process.Stop(patience), output.Close() })
	return process, output
}

func TestDevKeepsItsDataAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my agent's ledger")
	var stack devstack.Stack
	for run, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL, syscall.SIGHUP} {
		dev, output := startDev(t, dir, "--json")
		require.NoError(t, json.UnmarshalDecode(jsontext.NewDecoder(output), &stack))
		require.NoError(t, (&Collector{HTTP: stack.HTTP}).Send(Traces(Call{Thread: "t", Tool: "search"})))
		ledger := &Ledger{Dir: dir, Admin: stack.OwnerDSN, Reader: stack.DSN}
		ledger.AwaitCalls(t, run+1)
		ledger.Verify(t)
		assert.Equal(t, []string{"collector: audit_writer", "reviewer: audit_reader"}, Column[string](t, stack.OwnerDSN,
			"SELECT member::regrole || ': ' || roleid::regrole FROM pg_auth_members JOIN pg_roles r ON r.oid = member WHERE rolcanlogin AND NOT rolsuper ORDER BY 1"))

		family := descendants(t, dev.Pid())
		require.GreaterOrEqual(t, len(family), 4, "Postgres, the collector and their watchdogs")
		require.NoError(t, syscall.Kill(-dev.Pid(), signal))
		if err := dev.Wait(); signal != syscall.SIGKILL {
			require.NoError(t, err)
		}
		Await(t, "dev's processes to end", func() bool {
			living := parents(t)
			for _, pid := range family {
				if _, ok := living[pid]; ok {
					return false
				}
			}
			return true
		})
	}
	require.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && path != stack.PublicKey {
			assert.Zero(t, info.Mode().Perm()&0o077, path)
		}
		return err
	}))
}

func TestDevPrintsLinesThatWork(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "it's $HOME & more")
	killed, output := startDev(t, dir)
	_, err := output.Read(make([]byte, 1))
	require.NoError(t, err)
	second := Run(t, devCommand(t, dir))
	assert.Equal(t, 2, second.Code)
	assert.Contains(t, second.Stderr, "another `toolledger dev` is running")

	// The next run starts while the children of this one are still stopping.
	killed.Signal(syscall.SIGKILL)
	require.Error(t, killed.Wait())
	_, output = startDev(t, dir)
	var script []string
	for lines := bufio.NewScanner(output); lines.Scan() && !strings.HasPrefix(lines.Text(), "That role"); {
		if strings.HasPrefix(lines.Text(), "  ") {
			script = append(script, lines.Text())
		}
	}
	shell := exec.Command("sh", "-ec", strings.Join(append(script, `echo "$TOOLLEDGER_DSN"`), "\n"))
	shell.Env = []string{"PATH=" + Path(t, "bin")}
	printed := strings.Split(strings.TrimSpace(Run(t, shell).OK(t)), "\n")
	assert.Contains(t, strings.ToLower(strings.Join(printed, "\n")), "verified")

	withoutPassword, _, found := strings.Cut(printed[len(printed)-1], "&passfile=")
	require.True(t, found)
	assert.ErrorContains(t, localpg.Exec(t.Context(), withoutPassword, "SELECT 1"), "password authentication failed")
}

func TestDevExplainsWhatIsWrong(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", FreeAddr(t))
	require.NoError(t, err)
	defer taken.Close()
	keyless := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(keyless, "postgres"), 0o700))
	config := filepath.Join(t.TempDir(), "extra.yaml")
	require.NoError(t, os.WriteFile(config, []byte("processors: {audit: {contnet: none}}"), 0o600))

	for message, cmd := range map[string]*exec.Cmd{
		"choose another port":         devCommand(t, t.TempDir(), "--http", taken.Addr().String()),
		"is not a port":               devCommand(t, t.TempDir(), "--grpc", "localhost"),
		"put this ledger's keys back": devCommand(t, keyless),
		"contnet":                     devCommand(t, t.TempDir(), "--config", config),
	} {
		result := Run(t, cmd)
		assert.Equal(t, 2, result.Code, message)
		assert.Contains(t, result.Stderr, message)
	}
}

func TestDemo(t *testing.T) {
	t.Parallel()
	Binary(t, "otelcol-audit")
	Binary(t, "toolledger")
	capture := Path(t, "testdata/captures/mastra.jsonl")
	output := Run(t, exec.Command(Build(t, "internal/demo"), Path(t, "bin"), capture)).OK(t)
	assert.Regexp(t, `(?s)lookup_customer.*"email".*\nverified.*\nTAMPERED`, output)
	for _, personal := range []string{"maria.keller@example.com", "555 0134", "1111 1111"} {
		assert.NotContains(t, output, personal)
	}
}

// parents maps each living process to its parent.
func parents(t *testing.T) map[int]int {
	all := map[int]int{}
	for line := range strings.Lines(Run(t, exec.Command("ps", "-A", "-o", "pid=,ppid=,stat=")).OK(t)) {
		if fields := strings.Fields(line); !strings.HasPrefix(fields[2], "Z") {
			pid, _ := strconv.Atoi(fields[0])
			all[pid], _ = strconv.Atoi(fields[1])
		}
	}
	return all
}

func descendants(t *testing.T, ancestor int) (pids []int) {
	all := parents(t)
	for pid, parent := range all {
		for parent > 1 && parent != ancestor {
			parent = all[parent]
		}
		if parent == ancestor {
			pids = append(pids, pid)
		}
	}
	return pids
}
