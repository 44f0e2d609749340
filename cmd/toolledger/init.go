package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create or upgrade the schema, the roles and a log",
		Long: `Init creates the schema, the roles audit_writer, audit_reader and audit_eraser,
and the log's first head. It is safe to repeat: it then upgrades the schema and
puts back any view, trigger or grant that differs.

Run it as the role that is to own the ledger, which no collector should use.`,
		Example: "  toolledger init --dsn postgres://owner@db/ledger --signing-key keys/signing.key",
		Args:    cobra.NoArgs,
	}
	d := databaseFlags(cmd)
	signingKey := signingKeyFlag(cmd)
	log := cmd.Flags().String("log", chain.DefaultLog, "the `name` of the log to create")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		key, err := signingKey()
		if err != nil {
			return err
		}
		return d.with(func(db *ledger.DB) error {
			created, err := db.Init(cmd.Context(), *log, key)
			switch {
			case err != nil:
				return err
			case created:
				fmt.Fprintf(cmd.OutOrStdout(), "Created the log %s in the schema %s.\nGrant %s to the collector's role and %s to reviewers.\n",
					*log, d.schema, ledger.WriterRole, ledger.ReaderRole)
			default:
				fmt.Fprintf(cmd.OutOrStdout(), "The log %s exists, and the schema %s is up to date.\n", *log, d.schema)
			}
			return nil
		})
	}
	return cmd
}

func signingKeyFlag(cmd *cobra.Command) func() (chain.SigningKey, error) {
	path := cmd.Flags().String("signing-key", "", "the `file` that holds the signing key (required)")
	return func() (chain.SigningKey, error) { return parseFile("signing-key", *path, chain.ParseSigningKey) }
}
