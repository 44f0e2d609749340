package main

import (
	"context"
	"errors"
	"strings"

	"filippo.io/age"
	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/console"
	"github.com/toolledger/toolledger/internal/review"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show RECORD_ID",
		Short: "Show one record, its content and its call",
		Long: `Show prints one record, its redacted content and the call to which it belongs.
The start of an id, as a narrow table prints it, will do.

With --public-key it checks the record, and exits with status 1 if that fails.`,
		Example: `  toolledger show 01a3a9c4-5e7a-7b21-8c3d-2f6e0b9d4a17
  toolledger show 01a3a9c4-5e7a-7b21 --identity originals.key`,
		Args: oneArgument,
	}
	d, asJSON := deskFlags(cmd).checking(), jsonFlag(cmd)
	identity := cmd.Flags().String("identity", "", "decrypt the unredacted arguments and result with the age identity in this `file`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var identities []age.Identity
		if *identity != "" {
			if identities, err = parseFile("identity", *identity, parseIdentities); err != nil {
				return err
			}
		}
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			r, err := desk.Record(ctx, args[0])
			if err == nil && identities != nil {
				err = r.Decrypt(identities...)
			}
			if err == nil {
				err = printAnswer(cmd, *asJSON, r, console.Record)
			}
			if err != nil {
				return err
			}
			return checkExit(r.Verification)
		})
	}
	return cmd
}

// parseIdentities drops age's own error, which may quote a line of some other secret.
func parseIdentities(text string) ([]age.Identity, error) {
	var trimmed strings.Builder
	for line := range strings.Lines(text) {
		trimmed.WriteString(strings.TrimSpace(line) + "\n")
	}
	identities, err := age.ParseIdentities(strings.NewReader(trimmed.String()))
	if err != nil {
		return nil, errors.New("this is not an age identity: give the file that age-keygen wrote, with its AGE-SECRET-KEY line")
	}
	return identities, nil
}
