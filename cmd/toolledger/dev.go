package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/devstack"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
)

func devCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dev",
		Short: "Run a collector and a private Postgres from one folder",
		Long: `Dev keeps keys, a queue and a private Postgres in one folder, and runs a
collector that writes to them and the web page, until Ctrl-C. The data stays
for the next run.

It needs otelcol-audit, beside this program or on PATH, and the server programs
of Postgres 15 or later. If it cannot find those, set TOOLLEDGER_PG_BIN.`,
		Example: "  toolledger dev\n  toolledger dev --dir ledger --grpc 0 --http 14318 --config jaeger.yaml",
		Args:    cobra.NoArgs,
	}
	var o devstack.Options
	cmd.Flags().StringVar(&o.Dir, "dir", ".toolledger", "the `folder` for keys, queue and database")
	cmd.Flags().StringVar(&o.GRPC, "grpc", "127.0.0.1:4317", "the `[host:]port` for OTLP over gRPC; port 0 picks a free one")
	cmd.Flags().StringVar(&o.HTTP, "http", "127.0.0.1:4318", "the `[host:]port` for OTLP over HTTP; port 0 picks a free one")
	cmd.Flags().StringArrayVar(&o.Configs, "config", nil, "a `file` of collector configuration to lay over the built-in one; its relative paths start in --dir")
	p := pageFlags(cmd, "web")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx, stop := untilHangup(cmd.Context())
		defer stop()
		if o.Collector, err = devstack.FindCollector(); err != nil {
			return err
		}
		o.Log = cmd.ErrOrStderr()
		stack, err := devstack.Start(ctx, o)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, stack.Stop()) }()
		desk, err := stackDesk(stack)
		if err != nil {
			return err
		}
		defer desk.DB.Close()
		page, err := p.start(desk)
		if err != nil {
			return err
		}
		defer page.Close()
		if !*asJSON {
			printStack(cmd.OutOrStdout(), stack, page)
		} else if err := printJSON(cmd, struct {
			*devstack.Stack
			runningPage
		}{stack, page}); err != nil {
			return err
		}
		return stack.Wait(ctx)
	}
	return cmd
}

// stackDesk reads a stack's ledger as its reviewer, with the keys to check it and to find a person.
func stackDesk(s *devstack.Stack) (*review.Desk, error) {
	public, err := parseFile("dir", s.PublicKey, chain.ParsePublicKey)
	if err != nil {
		return nil, err
	}
	key, err := parseFile("dir", filepath.Join(filepath.Dir(s.PublicKey), keyfiles.Audit), record.ParseKey)
	if err != nil {
		return nil, err
	}
	db, err := ledger.Open(s.DSN, ledger.DefaultSchema)
	return &review.Desk{DB: db, PublicKeys: []chain.PublicKey{public}, AuditKeys: record.Keyring{key}}, err
}

// untilHangup ends when the terminal closes, except under nohup.
func untilHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

func printStack(w io.Writer, s *devstack.Stack, page runningPage) {
	fmt.Fprintf(w, `Toolledger is running from %s. Ctrl-C stops it.

Point an agent at it (for gRPC, use http://%s):
  export OTEL_EXPORTER_OTLP_ENDPOINT=http://%s
  export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf

Review what it did:
  export TOOLLEDGER_DSN=%s
  toolledger calls
  toolledger verify --public-key %s

That role only reads. To erase, put postgres@ in place of reviewer@.

%s
`, s.Dir, s.GRPC, s.HTTP, shellQuote(s.DSN), shellQuote(s.PublicKey), page)
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
