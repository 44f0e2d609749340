// Package tether starts child processes that do not outlive their parent,
// even one that is killed with SIGKILL.
package tether

import (
	"fmt"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// watchdog reads a process id, then waits for a second line, which dismisses
// it. The end of its input instead means that the parent is gone. A pipe works
// on macOS too, which has no parent-death signal.
const watchdog = `read -r pid || exit 0
read -r dismissed && exit 0
kill -"$1" "$pid"; kill -CONT "$pid"
tries=100
while kill -0 "$pid"; do
	[ $((tries -= 1)) -gt 0 ] || { kill -KILL "$pid"; break; }
	sleep 0.1
done`

// Linger is long enough for the children of a killed process to be gone.
const Linger = 15 * time.Second

// A Process is a running or finished child.
type Process struct {
	cmd  *exec.Cmd
	stop syscall.Signal
	done chan struct{}
	err  error
}

// Start starts cmd in a session of its own, where the terminal's signals do not
// reach it. If this process ends first, the child gets the stop signal, and
// SIGKILL ten seconds later.
func Start(cmd *exec.Cmd, stop syscall.Signal) (*Process, error) {
	dog := exec.Command("/bin/sh", "-c", watchdog, "watchdog", strconv.Itoa(int(stop)))
	dog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	leash, err := dog.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := dog.Start(); err != nil {
		return nil, fmt.Errorf("start the watchdog: %w", err)
	}
	release := func() {
		_ = leash.Close()
		_ = dog.Wait()
	}

	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	_, _ = fmt.Fprintln(leash, cmd.Process.Pid)

	p := &Process{cmd: cmd, stop: stop, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		p.err = cmd.Wait()
		_, _ = fmt.Fprintln(leash)
		release()
	}()
	return p, nil
}

// Pid returns the child's process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Done is closed once the child has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the child and returns what [exec.Cmd.Wait] did.
func (p *Process) Wait() error {
	<-p.done
	return p.err
}

// Signal sends sig to the child, unless it has exited.
func (p *Process) Signal(sig syscall.Signal) { _ = p.cmd.Process.Signal(sig) }

// Stop sends the stop signal and waits. A child that outstays patience is killed.
func (p *Process) Stop(patience time.Duration) error {
	p.Signal(p.stop)
	select {
	case <-p.done:
		return p.err
	case <-time.After(patience):
		p.Signal(syscall.SIGKILL)
		<-p.done
		return fmt.Errorf("killed, because it did not stop within %s", patience)
	}
}
