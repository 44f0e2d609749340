//go:build live

// Package vercelai_test runs the example with the real SDK, which it installs from npm.
package vercelai_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/devstack"
	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/tether"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestAgentAgainstDev(t *testing.T) {
	app, dir := t.TempDir(), filepath.Join(t.TempDir(), "ledger")
	for _, name := range []string{"package.json", "agent.js", "model.js", "telemetry.js"} {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(app, name), data, 0o600))
	}
	npm := func(args ...string) {
		cmd := exec.CommandContext(t.Context(), "npm", args...)
		cmd.Dir = app
		e2e.Run(t, cmd).OK(t)
	}
	npm("install", "--no-audit", "--no-fund")

	stack := startDev(t, dir)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://"+stack.HTTP)
	npm("start", "conv-42")

	ledger := &e2e.Ledger{Dir: dir, Admin: stack.OwnerDSN, Reader: stack.DSN}
	ledger.AwaitCalls(t, 4)
	assert.Equal(t, []string{
		"lookup_customer ok unreported",
		"refund_customer ok unreported",
		"send_email error unreported",
		"delete_account not_executed reject",
		"delete_account ok approve",
	}, e2e.Column[string](t, stack.DSN, `
		SELECT concat_ws(' ', tool_name, status, decision) FROM audit.calls
		WHERE thread_id = 'conv-42' AND user_id = 'user-7' AND agent = 'support-agent' ORDER BY position`))
	assert.Empty(t, e2e.Column[string](t, stack.DSN, `SELECT c::text FROM audit.contents c WHERE c::text ~ 'maria|555 0134|4111 1111'`))
	ledger.Verify(t)
}

func startDev(t *testing.T, dir string) (stack devstack.Stack) {
	e2e.Binary(t, "otelcol-audit")
	output, input, err := os.Pipe()
	require.NoError(t, err)
	defer input.Close()
	cmd := exec.Command(e2e.Binary(t, "toolledger"), "dev", "--dir", dir, "--grpc", "0", "--http", "0", "--web", "0", "--json")
	cmd.Stdout, cmd.Stderr = input, os.Stderr
	dev, err := tether.Start(cmd, syscall.SIGINT)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = dev.Stop(time.Minute), output.Close() })
	require.NoError(t, json.UnmarshalDecode(jsontext.NewDecoder(output), &stack))
	return stack
}
