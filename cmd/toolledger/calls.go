package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/console"
	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

func callsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calls",
		Short: "List tool calls, newest first",
		Long: `Calls lists the tool calls that match all the given filters, newest first.

Personal data is stored as pseudonyms. With the audit key, --subject finds the
calls whose arguments, result, user or thread hold a person's.`,
		Example: `  toolledger calls --tool issue_refund --human --since 7d
  toolledger calls --subject maria@example.com --key keys/audit.key
  toolledger calls --since 2027-01-02 --until 2027-01-02 --all --csv > calls.csv`,
		Args: cobra.NoArgs,
	}
	d := deskFlags(cmd).searching()
	l := &list[review.CallList, review.Call]{
		layout: console.Calls, columns: console.CallCSV,
		parts: func(a *review.CallList) (*[]review.Call, *string) { return &a.Calls, &a.Next },
	}
	l.addFlags(cmd, review.DefaultLimit)
	l.addAllFlag()

	var f review.Filter
	flags := cmd.Flags()
	flags.StringVar(&f.Thread, "thread", "", "only calls in the thread with this `id`")
	flags.StringVar(&f.Run, "run", "", "only calls in the run with this `id`")
	flags.StringVar(&f.Case, "case", "", "only calls in the case with this `id`")
	flags.StringVar(&f.Trace, "trace", "", "only calls with a record in the trace with this `id`")
	flags.StringVar(&f.Tool, "tool", "", "only calls of the tool with this `name`")
	flags.StringVar(&f.Agent, "agent", "", "only calls by the agent with this `name`")
	flags.StringVar(&f.User, "user", "", "only calls for the user with this `id`, as recorded")
	flags.StringVar(&f.Approver, "approver", "", "only calls that the approver with this `id` decided")
	flags.StringVar(&f.Subject, "subject", "", "only calls that hold this email address, phone number or other `detail` (needs --key)")
	human := flags.Bool("human", false, "only calls on which a person decided; --human=false for the others")
	wordFlag(cmd, &f.Decision, "decision", "only calls with this `decision`", review.Decisions)
	wordFlag(cmd, &f.Status, "status", "only calls with this `status`", review.Statuses)
	dateFlags(cmd, &f.Dates)

	cmd.RunE = func(*cobra.Command, []string) error {
		if flags.Changed("human") {
			f.Human = human
		}
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			// A table shows no text.
			desk.NoContent = !l.json && !l.csv
			found, err := l.print(func(page review.Page) (*review.CallList, error) { return desk.Calls(ctx, f, page) })
			if err == nil {
				warnOfMissingKeys(cmd, "Calls may be missing", found.MissingKeys)
			}
			return err
		})
	}
	return cmd
}

func warnOfMissingKeys(cmd *cobra.Command, effect string, ids []string) {
	if len(ids) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: the ledger has also used the audit key %s. Add it with --key.\n", effect, display.Line(strings.Join(ids, " and ")))
	}
}
