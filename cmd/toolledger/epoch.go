package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
)

func epochCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "epoch",
		Short: "Continue a log that lost entries or its head, and record the gap",
		Long: `After a restore, a failover or an attack, collectors refuse to extend the log. Epoch
lets them go on: it appends a record that cites the last checkpoint from before the
loss. Verify and incidents show that gap for ever, and checkpoints get a new origin.

Run verify first, and keep its report. Run this as the ledger's owner.`,
		Example: `  toolledger epoch --signing-key keys/signing.key --checkpoint checkpoints/ --reason "restored Tuesday's backup"`,
		Args:    cobra.NoArgs,
	}
	d, signingKey, reason := databaseFlags(cmd), signingKeyFlag(cmd), reasonFlag(cmd)
	path := cmd.Flags().String("checkpoint", "", "the `file` or folder with the last known checkpoint, which a halted collector also logs (required)")
	log := cmd.Flags().String("log", chain.DefaultLog, "the `name` of the log")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		key, err := signingKey()
		if err != nil {
			return err
		}
		why, err := reason("")
		if err != nil {
			return err
		}
		notes, err := readCheckpoints("checkpoint", *path)
		if err != nil {
			return err
		}
		last, ok := chain.Latest(key.Public.Name(), *log, notes)
		if !ok {
			return fmt.Errorf("--checkpoint %s has no checkpoint of the log %q of the ledger %q: check --log and --signing-key", *path, *log, key.Public.Name())
		}
		return d.with(func(db *ledger.DB) error {
			e, err := db.OpenEpoch(cmd.Context(), key, last, why)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Opened epoch %d of the log %s at seq %d.\nThe last known checkpoint had %d entries. A signature covered the first %d of the %d that remain.\n"+
				"Checkpoints now have the origin %s: tell any witnesses.\n", e.Number, *log, e.Seq, last.Size, e.Vouched, e.Seq, e.Origin)
			return nil
		})
	}
	return cmd
}
