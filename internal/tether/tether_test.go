package tether

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const claimEnv = "TETHER_TEST_CLAIM"

// With claimEnv set, the test binary is a parent whose child holds a claim.
func TestMain(m *testing.M) {
	path := os.Getenv(claimEnv)
	if path == "" {
		os.Exit(m.Run())
	}
	if err := beParent(path); err != nil {
		fmt.Println(err)
	}
}

func beParent(path string) error {
	claim, err := os.Open(path)
	if err != nil {
		return err
	}
	if err := syscall.Flock(int(claim.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	cmd := exec.Command("sleep", "600")
	cmd.ExtraFiles = []*os.File{claim}
	child, err := Start(cmd, syscall.SIGTERM)
	if err != nil {
		return err
	}
	child.Signal(syscall.SIGSTOP)
	fmt.Println("started")
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func TestStoppedChildEndsWhenItsParentsGroupIsKilled(t *testing.T) {
	dir := t.TempDir()
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), claimEnv+"="+dir)
	parent.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err := parent.StdinPipe()
	require.NoError(t, err)
	out, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.Equal(t, "started\n", line)

	_, err = Claim(t.Context(), dir, 0)
	require.ErrorIs(t, err, ErrClaimed)

	require.NoError(t, syscall.Kill(-parent.Process.Pid, syscall.SIGKILL))
	require.Error(t, parent.Wait())
	claim, err := Claim(t.Context(), dir, time.Minute)
	require.NoError(t, err)
	assert.NoError(t, claim.Close())
}

func TestStopKillsAChildThatStays(t *testing.T) {
	child, err := Start(exec.Command("sleep", "600"), syscall.SIGCONT)
	require.NoError(t, err)
	assert.ErrorContains(t, child.Stop(time.Millisecond), "did not stop")
	assert.ErrorContains(t, child.Wait(), "killed")
}
