package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/verify"
)

// A desk is the flags that set up a [review.Desk].
type desk struct {
	cmd   *cobra.Command
	db    *database
	trust func() (verify.Options, error)
	keys  []string
}

func deskFlags(cmd *cobra.Command) *desk {
	cmd.ValidArgsFunction, cmd.PreRunE = cobra.NoFileCompletions, refuseEmpty
	return &desk{cmd: cmd, db: databaseFlags(cmd)}
}

// checking adds the flags with which the desk checks what it reads, if they are given.
func (d *desk) checking() *desk {
	d.trust = trustFlags(d.cmd)
	d.cmd.Flag("public-key").Usage = "check records with the public key in this `file`; the ledger's first is enough (may be repeated)"
	return d
}

// searching adds the flag with which the desk finds a subject.
func (d *desk) searching() *desk {
	d.cmd.Flags().StringArrayVar(&d.keys, "key", nil, "the `file` that holds the audit key, to find a subject (repeat it for earlier keys)")
	return d
}

// with runs fn on the desk.
func (d *desk) with(fn func(context.Context, *review.Desk) error) (err error) {
	var o verify.Options
	if given := d.cmd.Flags().Changed; d.trust != nil && (given("public-key") || given("checkpoint") || given("witness")) {
		if o, err = d.trust(); err != nil {
			return err
		}
	}
	keys, err := parseFiles("key", d.keys, record.ParseKey)
	if err != nil {
		return err
	}
	return d.db.with(func(db *ledger.DB) error {
		return fn(d.cmd.Context(), &review.Desk{DB: db, PublicKeys: o.Keys, Checkpoints: o.Checkpoints, Witnesses: o.Witnesses, AuditKeys: keys})
	})
}

// oneArgument accepts the one argument that the command's usage names.
func oneArgument(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("give one %s: see `%s --help`", strings.Fields(cmd.Use)[1], cmd.CommandPath())
	}
	return nil
}

func dateFlags(cmd *cobra.Command, dates *review.Dates) {
	cmd.Flags().StringVar(&dates.Since, "since", "", "from this `time`: 2027-01-02, RFC 3339, or an age such as 24h or 7d (UTC unless it has an offset)")
	cmd.Flags().StringVar(&dates.Until, "until", "", "up to this `time`; a date includes that whole day")
}

// wordFlag adds a flag whose values the shell can complete.
func wordFlag[T ~string](cmd *cobra.Command, value *string, name, usage string, words []T) {
	choices := make([]string, len(words))
	for i, word := range words {
		choices[i] = string(word)
	}
	cmd.Flags().StringVar(value, name, "", usage+": "+strings.Join(choices, ", "))
	completeWith(cmd, name, choices)
}

func completeWith(cmd *cobra.Command, name string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// refuseEmpty stops a filter whose shell variable was not set from matching everything.
func refuseEmpty(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Value.String() == "" && f.Name != "dsn" && f.Name != "cursor" {
			err = errors.Join(err, fmt.Errorf("--%s is empty: give it a value, or leave it out", f.Name))
		}
	})
	return err
}

// printAnswer prints an answer as JSON, or as layout puts it on the screen.
func printAnswer[A any](cmd *cobra.Command, asJSON bool, answer A, layout func(*display.Screen, A)) error {
	if asJSON {
		return printJSON(cmd, answer)
	}
	screen := display.NewScreen(cmd.OutOrStdout())
	layout(screen, answer)
	_, err := io.WriteString(cmd.OutOrStdout(), screen.String())
	return err
}

// checkExit gives a check the exit status that verify would.
func checkExit(v *review.Verification) error {
	switch {
	case v == nil || v.Verified:
		return nil
	case v.Tampered:
		return exitFound
	}
	return exitFailed
}
