// Command demo is `make demo`: it sends a recorded trace through the built
// collector, shows and verifies the ledger, then tampers with it.
//
// Usage: demo BIN_FOLDER CAPTURE
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/devstack"
)

// The demo reads the ledger straight after sending, so it waits for each commit.
const waitForCommit = `
exporters::audit::sending_queue: {storage: null}
service::telemetry::logs: {level: error}
`

const firstThread = `SELECT thread_id FROM audit.records WHERE kind = 'call' ORDER BY started_at LIMIT 1`

// The forger has a superuser's powers, and not the signing key.
const (
	unguard = `ALTER TABLE audit.records DISABLE TRIGGER ALL`
	forge   = `UPDATE audit.records SET status = 'ok'
 WHERE seq = (SELECT min(seq) FROM audit.records WHERE kind = 'call' AND status = 'error')
 RETURNING record_id`
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: demo BIN_FOLDER CAPTURE")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, os.Args[1], os.Args[2])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

type demo struct {
	*devstack.Stack
	toolledger string
}

func run(ctx context.Context, bin, capture string) (err error) {
	if bin, err = filepath.Abs(bin); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "toolledger-demo")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	config := filepath.Join(dir, "demo.yaml")
	if err := os.WriteFile(config, []byte(waitForCommit), 0o600); err != nil {
		return err
	}

	heading("Starting a private Postgres and the collector")
	stack, err := devstack.Start(ctx, devstack.Options{
		Dir: dir, GRPC: "0", HTTP: "0", Configs: []string{config},
		Collector: filepath.Join(bin, "otelcol-audit"), Log: os.Stderr,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stack.Stop()) }()
	return demo{stack, filepath.Join(bin, "toolledger")}.play(ctx, capture)
}

func (d demo) play(ctx context.Context, capture string) error {
	conn, err := pgx.Connect(ctx, d.OwnerDSN)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)

	heading("Sending " + capture + ", recorded from a real agent framework")
	if err := d.send(ctx, capture); err != nil {
		return err
	}
	var thread string
	if err := conn.QueryRow(ctx, firstThread).Scan(&thread); err != nil {
		return fmt.Errorf("find the thread: %w", err)
	}
	for _, args := range [][]string{{"timeline", thread}, {"verify"}} {
		if _, err := d.show(ctx, 0, args...); err != nil {
			return err
		}
	}
	return d.tamper(ctx, conn)
}

func (d demo) tamper(ctx context.Context, conn *pgx.Conn) error {
	var forged string
	heading("A database superuser turns a failed call into a success")
	fmt.Printf("%s;\n%s;\n", unguard, forge)
	if _, err := conn.Exec(ctx, unguard); err != nil {
		return err
	}
	if err := conn.QueryRow(ctx, forge).Scan(&forged); err != nil {
		return fmt.Errorf("edit a row: %w", err)
	}
	fmt.Println(forged)
	verdict, err := d.show(ctx, 1, "verify")
	if err != nil {
		return err
	}
	if !strings.Contains(verdict, forged) {
		return errors.New("verify did not name the edited record")
	}
	heading("Verify named the edited record. For an agent of your own, run bin/toolledger dev")
	return nil
}

// show prints and runs a toolledger command with the public key. It must exit with the given code.
func (d demo) show(ctx context.Context, code int, args ...string) (string, error) {
	args = append(args, "--public-key", "keys/signing.pub")
	fmt.Printf("\n$ toolledger %s\n", strings.Join(args, " "))
	var output strings.Builder
	cmd := exec.CommandContext(ctx, d.toolledger, args...)
	cmd.Dir = d.Dir
	cmd.Env = append(os.Environ(), "TOOLLEDGER_DSN="+d.DSN)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(os.Stdout, &output), os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return "", err
	} else if got := cmd.ProcessState.ExitCode(); got != code {
		return "", fmt.Errorf("toolledger %s exited %d, not %d", args[0], got, code)
	}
	return output.String(), nil
}

func (d demo) send(ctx context.Context, capture string) error {
	requests, err := os.ReadFile(capture)
	if err != nil {
		return err
	}
	for body := range bytes.Lines(requests) {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+d.HTTP+"/v1/traces", bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		_ = response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("the collector answered %s", response.Status)
		}
	}
	return nil
}

func heading(text string) { fmt.Printf("\n# %s\n", text) }
