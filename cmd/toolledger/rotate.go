package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
)

func rotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Hand every log over to a new signing key",
		Long: `Rotate appends a key_change record to each log, in which the old key names the new.
The ledger's first public key goes on verifying all of it.

First give every collector both keys (signing_key and previous_signing_keys), so
that none stops. Afterwards, take the old one away. It needs the role audit_writer.`,
		Example: `  toolledger keygen --dir keys-2 --name "$(cut -d+ -f1 keys/signing.pub)"
  toolledger rotate --signing-key keys/signing.key --new-signing-key keys-2/signing.key`,
		Args: cobra.NoArgs,
	}
	d, signingKey := databaseFlags(cmd), signingKeyFlag(cmd)
	path := cmd.Flags().String("new-signing-key", "", "the `file` that holds the new signing key (required)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		old, err := signingKey()
		if err != nil {
			return err
		}
		next, err := parseFile("new-signing-key", *path, chain.ParseSigningKey)
		if err != nil {
			return err
		}
		return d.with(func(db *ledger.DB) error {
			logs, err := db.Rotate(cmd.Context(), old, next)
			switch {
			case err != nil:
				return err
			case logs == nil:
				fmt.Fprintln(cmd.OutOrStdout(), "Every log already has the new key.")
			default:
				fmt.Fprintf(cmd.OutOrStdout(), "Handed over: %s.\nPublic key: %s\n", strings.Join(logs, ", "), next.Public)
			}
			return nil
		})
	}
	return cmd
}
