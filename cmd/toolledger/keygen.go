package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/keyfiles"
)

func keygenCommand() *cobra.Command {
	var dir, name string
	cmd := &cobra.Command{
		Use:   "keygen",
		Short: "Make the audit key and the signing key",
		Long: `Keygen writes three files, and never overwrites one:

  audit.key    secret; makes pseudonyms, digests and seals
  signing.key  secret; signs the ledger
  signing.pub  public; all that a reviewer needs to verify it`,
		Example: "  toolledger keygen --dir keys --name example.com/agents",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			public, err := keyfiles.Generate(dir, name)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, %s and %s to %s\nPublic key: %s\n", keyfiles.Audit, keyfiles.Signing, keyfiles.Public, dir, public)
			return nil
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "keys", "the `folder` to write to")
	cmd.Flags().StringVar(&name, "name", "", "the ledger's `name`, which checkpoints show (default: a random one)")
	return cmd
}
