package evidence

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/tether"
)

// startWitness runs torchwood's litewitness on loopback for l's log, and writes its key to keys/witness.pub.
func startWitness(t *testing.T, l *e2e.Ledger) (url string) {
	dir, address := t.TempDir(), e2e.FreeAddr(t)
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(name, args...)
		// A relative path keeps the socket's name within its limit.
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "SSH_AUTH_SOCK=agent.sock")
		return cmd
	}
	start := func(cmd *exec.Cmd, ready func() bool) {
		p, err := tether.Start(cmd, syscall.SIGTERM)
		require.NoError(t, err)
		t.Cleanup(func() { p.Signal(syscall.SIGKILL); _ = p.Wait() })
		e2e.Await(t, cmd.Path, ready)
	}
	e2e.Run(t, command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")).OK(t)
	start(command("ssh-agent", "-D", "-a", "agent.sock"), func() bool { return e2e.Run(t, command("ssh-add", "key")).Code == 0 })
	fingerprint := strings.Fields(e2e.Run(t, command("ssh-add", "-l")).OK(t))[1]

	origin, witnessctl := ledgerName(t, l), witnessTool(t, "witnessctl")
	e2e.Run(t, command(witnessctl, "add-log", "-origin", origin)).OK(t)
	e2e.Run(t, command(witnessctl, "add-key", "-origin", origin, "-key", strings.TrimSpace(readFile(t, l.Key("signing.pub"))))).OK(t)
	start(command(witnessTool(t, "litewitness"), "-name", "witness.example", "-ssh-agent", "agent.sock", "-key", fingerprint, "-listen", address), func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	url = "http://" + address
	writeFile(t, l.Dir, "keys/witness.pub", regexp.MustCompile(`witness\.example\+\S+`).FindString(e2e.Get(t, url).Body))
	return url
}

func witnessTool(t *testing.T, name string) string {
	cmd := exec.Command("go", "tool", "-n", name)
	cmd.Dir, cmd.Env = e2e.Path(t, "internal/tools/witness"), append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=false")
	return strings.TrimSpace(e2e.Run(t, cmd).OK(t))
}

func witnessed(dir string, urls ...string) string {
	var list strings.Builder
	for _, url := range urls {
		fmt.Fprintf(&list, `{url: %q, public_key: "${file:keys/witness.pub}"},`, url)
	}
	return fmt.Sprintf("exporters::audit::checkpoints: {interval: 1s, directory: %q, witnesses: [%s]}", dir, list.String())
}

func awaitCosigned(t *testing.T, dir string, size int) {
	e2e.Await(t, fmt.Sprint("a cosigned checkpoint of size ", size), func() bool {
		files, _ := filepath.Glob(filepath.Join(dir, fmt.Sprintf("main.0001.%015d.*", size)))
		return len(files) == 1 && strings.Contains(readFile(t, files[0]), "— witness.example ")
	})
}

func sendCall(t *testing.T, c *e2e.Collector, tool string) {
	require.NoError(t, c.Send(e2e.Traces(e2e.Call{Thread: "t", Tool: tool})))
}

func TestWitnessCosignsGrowthAndRefusesAFork(t *testing.T) {
	t.Parallel()
	l, dir := e2e.NewLedger(t), t.TempDir()
	url := startWitness(t, l)
	collectors := []*e2e.Collector{l.Collector(t, witnessed(dir, url)), l.Collector(t, witnessed(dir, url))}
	sendCall(t, collectors[0], "refund")
	awaitCosigned(t, dir, 1)
	restore := backUp(t, l)
	for size := 2; size <= 3; size++ {
		sendCall(t, collectors[(size+1)%2], "lookup")
		awaitCosigned(t, dir, size)
	}
	for _, c := range collectors {
		c.Stop(t)
		assert.NotContains(t, c.Log(), "was not delivered")
	}

	const trusting = "verify --public-key keys/signing.pub --witness keys/witness.pub"
	assert.Contains(t, run(t, l, trusting, "--checkpoint", dir).OK(t), "anchors every entry")
	save(t, l, "witnessed.jsonl", "prove --checkpoint", dir, recordOf(t, l, "refund"))
	assert.Contains(t, run(t, l, trusting, "witnessed.jsonl").OK(t), "anchors every entry")
	save(t, l, "plain.jsonl", "prove", recordOf(t, l, "refund"))
	assert.Equal(t, 2, run(t, l, trusting, "plain.jsonl").Code)

	// A collector that remembers nothing writes another history, as long and then longer.
	restore()
	forkDir := t.TempDir()
	forker := l.Collector(t, witnessed(forkDir, url))
	sendCall(t, forker, "other")
	for range 2 {
		refusals := func() int { return strings.Count(forker.Log(), "cosigned a different history") }
		before := refusals()
		sendCall(t, forker, "other")
		e2e.Await(t, "the witness to refuse", func() bool { return refusals() > before })
	}
	forker.Stop(t)
	assert.Equal(t, 2, run(t, l, trusting, "--checkpoint", forkDir).Code)
	forked := run(t, l, trusting, "--checkpoint", dir)
	assert.Equal(t, 1, forked.Code)
	assert.Contains(t, forked.Stdout, "TAMPERED: forked")
}

func TestFailingWitnessHoldsNothingUp(t *testing.T) {
	t.Parallel()
	l, dir := e2e.NewLedger(t), t.TempDir()
	var asked atomic.Bool
	hanging := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		asked.Store(true)
		<-r.Context().Done()
	}))
	t.Cleanup(hanging.Close)
	c := l.Collector(t, witnessed(dir, hanging.URL, "http://"+e2e.FreeAddr(t), startWitness(t, l)))
	sendCall(t, c, "lookup")
	e2e.Await(t, "the witness to be asked", asked.Load)
	sendCall(t, c, "refund")
	c.Stop(t)
	assert.Contains(t, c.Log(), "A checkpoint was not delivered")
	assert.Contains(t, l.Verify(t, "--checkpoint", dir, "--witness", "keys/witness.pub"), "anchors every entry")
}
