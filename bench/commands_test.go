//go:build bench

package bench

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/tether"
)

const (
	exportFile = "export.jsonl"
	publicKey  = "--public-key=keys/signing.pub"
)

// onLedger writes -records records, and compares a command's rate on them with that of writing.
func onLedger(command func(*testing.T, *session, *e2e.Ledger) measurement) runner {
	return func(t *testing.T, s *session, name string) {
		p := s.newPipeline(t, standard)
		written := p.measure(t, atLeast(*records))
		p.finish(t)
		m := command(t, s, p.ledger)
		m.items = written.items
		s.add(name, m, "writing", m.rate()/written.rate())
	}
}

func verifyDatabase(t *testing.T, s *session, l *e2e.Ledger) measurement {
	return s.toolledger(t, l, nil, "verify", "--dsn", l.Reader, publicKey)
}

func export(t *testing.T, s *session, l *e2e.Ledger) measurement {
	file, err := os.Create(filepath.Join(l.Dir, exportFile))
	require.NoError(t, err)
	defer file.Close()
	return s.toolledger(t, l, file, "export", "--dsn", l.Reader)
}

func verifyFile(t *testing.T, s *session, l *e2e.Ledger) measurement {
	export(t, s, l)
	return s.toolledger(t, l, nil, "verify", exportFile, publicKey)
}

func importFile(t *testing.T, s *session, l *e2e.Ledger) measurement {
	export(t, s, l)
	dsn := s.newDatabase(t)
	m := s.toolledger(t, l, nil, "import", exportFile, "--dsn", dsn, publicKey)
	imported := &e2e.Ledger{Dir: l.Dir, Admin: dsn, Reader: dsn}
	require.Equal(t, l.Calls(t), imported.Calls(t))
	imported.Verify(t)
	return m
}

func erase(t *testing.T, s *session, l *e2e.Ledger) measurement {
	m := s.toolledger(t, l, nil, "erase", "--dsn", l.Admin, "--signing-key=keys/signing.key",
		"--before", time.Now().Add(time.Second).Format(time.RFC3339), "--reason=benchmark", "--confirm")
	require.Zero(t, e2e.Column[int](t, l.Admin, "SELECT count(*) FROM audit.contents WHERE arguments IS NOT NULL")[0])
	l.Verify(t)
	return m
}

// toolledger measures one command, which must succeed.
func (s *session) toolledger(t *testing.T, l *e2e.Ledger, stdout io.Writer, args ...string) measurement {
	var stderr strings.Builder
	cmd := exec.Command(e2e.Binary(t, "toolledger"), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = l.Dir, stdout, &stderr
	var used time.Duration
	stop := startClock(t, s.cluster.Pid(), func() time.Duration { return used })
	process, err := tether.Start(cmd, syscall.SIGTERM)
	require.NoError(t, err)

	// The peak is polled, as the one in a child's rusage starts from its parent's.
	peak := 0.0
	for running := true; running; {
		select {
		case <-process.Done():
			running = false
		case <-time.After(20 * time.Millisecond):
			now, _ := memory(process.Pid())
			peak = max(peak, now)
		}
	}
	require.NoError(t, process.Wait(), stderr.String())
	used = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	m := stop()
	m.peak = peak
	return m
}
