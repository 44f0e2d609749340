package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/verify"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check a ledger, an export or a receipt against the public key",
		Long: `Verify computes every hash, link and column again, and checks the signature.
With a FILE it needs no database.

Only a checkpoint that was kept outside the database can show a rollback.

The exit status is 0 if verified, 1 if tampered with, and 2 if it could not check.`,
		Example: `  toolledger verify --dsn postgres://reviewer@db/ledger --public-key signing.pub --checkpoint checkpoints/
  toolledger verify export.jsonl --public-key signing.pub`,
		Args: cobra.MaximumNArgs(1),
	}
	d, trust, asJSON := databaseFlags(cmd), trustFlags(cmd), jsonFlag(cmd)
	var sel ledger.Selection
	selectionFlags(cmd, &sel)
	since := cmd.Flags().Bool("since-checkpoint", false, "check only the entries after each log's latest --checkpoint")
	cmd.MarkFlagsMutuallyExclusive("thread", "since-checkpoint")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := trust()
		if err != nil {
			return err
		}
		if len(args) == 1 && (sel.Log != "" || sel.Thread != "" || *since || d.dsn != "") {
			return errors.New("a file is checked whole and by itself: leave out --dsn, --log, --thread and --since-checkpoint")
		}
		o.SinceCheckpoint = *since
		var report *verify.Report
		done := showProgress(&o)
		if len(args) == 1 {
			report, err = verifyFile(cmd, args[0], o)
		} else {
			err = d.read(cmd, func(s *ledger.Snapshot) (err error) {
				report, err = verify.Database(cmd.Context(), s, sel, o)
				return err
			})
		}
		if done(); err != nil {
			return fmt.Errorf("could not check: %w", err)
		}
		return printReport(cmd, report, *asJSON)
	}
	return cmd
}

func selectionFlags(cmd *cobra.Command, sel *ledger.Selection) {
	cmd.Flags().StringVar(&sel.Log, "log", "", "only the log of this `name`")
	cmd.Flags().StringVar(&sel.Thread, "thread", "", "only the thread with this `id`")
}

func verifyFile(cmd *cobra.Command, path string, o verify.Options) (*verify.Report, error) {
	r, f, err := openText(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	report, err := verify.File(cmd.Context(), r, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// showProgress keeps one line up to date if standard error is a terminal. done removes it.
func showProgress(o *verify.Options) (done func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
	var last time.Time
	o.Progress = func(log string, done, size int64) {
		if time.Since(last) > 100*time.Millisecond {
			last = time.Now()
			fmt.Fprintf(os.Stderr, "%s%s: %d of %d entries", clearLine, display.Line(log), done, size)
		}
	}
	return func() { fmt.Fprint(os.Stderr, clearLine) }
}

// printReport returns the exit code that goes with the verdict.
func printReport(cmd *cobra.Command, r *verify.Report, asJSON bool) (err error) {
	if asJSON {
		err = printJSON(cmd, r)
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), r.String())
	}
	switch {
	case err != nil || r.Verdict == verify.Verified:
		return err
	case r.Verdict.Tampered():
		return exitFound
	}
	return exitFailed
}
