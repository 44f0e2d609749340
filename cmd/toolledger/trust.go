package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/verify"
	"github.com/toolledger/toolledger/internal/witness"
)

// trustFlags adds the flags for what a verifier takes from outside the ledger.
func trustFlags(cmd *cobra.Command) func() (verify.Options, error) {
	keys := cmd.Flags().StringArray("public-key", nil, "the `file` that holds the ledger's public key; its first is enough (required; may be repeated)")
	checkpoints := cmd.Flags().StringArray("checkpoint", nil, "a `file` or folder of checkpoints that the ledger must extend (may be repeated)")
	witnesses := cmd.Flags().StringArray("witness", nil, "the `file` that holds the key of a witness that must have cosigned a checkpoint (may be repeated)")
	return func() (o verify.Options, err error) {
		if len(*keys) == 0 {
			return o, errors.New("--public-key FILE is required: use signing.pub, which you got from somewhere other than the database")
		}
		if o.Keys, err = parseFiles("public-key", *keys, chain.ParsePublicKey); err != nil {
			return o, err
		}
		if o.Witnesses, err = parseFiles("witness", *witnesses, witness.ParseKey); err != nil {
			return o, err
		}
		o.Checkpoints, err = readCheckpoints("checkpoint", *checkpoints...)
		return o, err
	}
}

// readCheckpoints returns the notes in the given files, and in the *.checkpoint files of the given folders.
func readCheckpoints(flag string, paths ...string) (notes []string, err error) {
	for _, path := range paths {
		files := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			files = nil
			for _, e := range entries {
				if filepath.Ext(e.Name()) == ".checkpoint" {
					files = append(files, filepath.Join(path, e.Name()))
				}
			}
			if files == nil {
				return nil, fmt.Errorf("--%s %s: the folder has no *.checkpoint file", flag, path)
			}
		}
		parsed, err := parseFiles(flag, files, chain.SplitCheckpoints)
		if err != nil {
			return nil, err
		}
		for _, more := range parsed {
			notes = append(notes, more...)
		}
	}
	return notes, nil
}
