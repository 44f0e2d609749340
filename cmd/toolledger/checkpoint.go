package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
)

func checkpointCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Sign each log's current tree, to be kept outside the database",
		Long: `Checkpoint prints a C2SP checkpoint for each log. Keep it where the database's
administrators cannot reach: verify --checkpoint then exposes any rollback.

With --previous it exits 1, and signs nothing, unless the ledger extends that file.`,
		Example: "  toolledger checkpoint --signing-key keys/signing.key --previous monday.checkpoint > tuesday.checkpoint",
		Args:    cobra.NoArgs,
	}
	d, signingKey, asJSON := databaseFlags(cmd), signingKeyFlag(cmd), jsonFlag(cmd)
	log := cmd.Flags().String("log", "", "only the log of this `name`")
	paths := cmd.Flags().StringArray("previous", nil, "a `file` or folder of earlier checkpoints that the ledger must extend")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		key, err := signingKey()
		if err != nil {
			return err
		}
		notes, err := readCheckpoints("previous", *paths...)
		if err != nil {
			return err
		}
		previous := make([]chain.Checkpoint, len(notes))
		for i, note := range notes {
			// The file is the caller's own, and an earlier key may have signed it.
			if previous[i], err = chain.Claimed(key.Public.Name(), note); err != nil {
				return fmt.Errorf("--previous does not go with this signing key: %w", err)
			}
		}
		var signed []chain.SignedCheckpoint
		err = d.read(cmd, func(s *ledger.Snapshot) (err error) {
			signed, err = s.Checkpoints(cmd.Context(), key, *log, previous)
			return err
		})
		if errors.Is(err, ledger.ErrHalted) || errors.Is(err, ledger.ErrNoLedger) && len(previous) > 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "toolledger: refused:", display.Text(err.Error()))
			return exitFound
		} else if err != nil {
			return err
		}
		return printCheckpoints(cmd, signed, *asJSON)
	}
	return cmd
}

func printCheckpoints(cmd *cobra.Command, signed []chain.SignedCheckpoint, asJSON bool) error {
	type checkpoint struct {
		Log    string     `json:"log"`
		Origin string     `json:"origin"`
		Size   int64      `json:"size"`
		Root   chain.Hash `json:"root"`
		Note   string     `json:"checkpoint"`
	}
	var list []checkpoint
	var text string
	for _, c := range signed {
		list, text = append(list, checkpoint{c.Origin.Log, c.Origin.String(), c.Size, c.Root, c.Note}), text+c.Note
	}
	if asJSON {
		return printJSON(cmd, list)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
