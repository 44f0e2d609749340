package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/verify"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Verify an export and load it into an empty ledger",
		Long: `Import creates the schema if need be, and loads an export of whole logs with their
content. It commits only if the file verifies, and needs no signing key. With that
key, a collector can go on writing to the result.`,
		Example: "  toolledger import ledger.jsonl --dsn postgres://localhost/review --public-key signing.pub",
		Args:    cobra.ExactArgs(1),
	}
	d, trust, asJSON := databaseFlags(cmd), trustFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := trust()
		if err != nil {
			return err
		}
		var report *verify.Report
		done := showProgress(&o)
		err = d.with(func(db *ledger.DB) error {
			return db.Import(cmd.Context(), func(im *ledger.Importer) (err error) {
				report, err = importFile(cmd, im, args[0], o)
				return err
			})
		})
		if done(); err != nil && !errors.Is(err, exitFound) {
			return err
		}
		if err := printReport(cmd, report, *asJSON); err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "Nothing was imported.")
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Imported into the schema %s.\n", d.schema)
		if report.Unchecked != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "It lacks the ledger's other logs, so verify it with --log.")
		}
		return nil
	}
	return cmd
}

// importFile loads the very rows that it verifies. It returns exitFound, with the report, unless all is well.
func importFile(cmd *cobra.Command, im *ledger.Importer, path string, o verify.Options) (*verify.Report, error) {
	o.Visit = func(r *ledger.Row, parsed *record.Record) error { return im.Add(cmd.Context(), r, parsed) }
	report, err := verifyFile(cmd, path, o)
	if err != nil {
		return nil, err
	}
	if report.Verdict != verify.Verified {
		return report, exitFound
	}
	for _, l := range report.Logs {
		if !l.Scope.Whole() || !l.Content {
			return nil, errors.New("only whole logs with their content make a ledger: export again without --thread and --no-content")
		}
		if err := im.Finish(cmd.Context(), l.Log, l.Note); err != nil {
			return nil, err
		}
	}
	return report, nil
}
