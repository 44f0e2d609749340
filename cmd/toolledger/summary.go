package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/console"
	"github.com/toolledger/toolledger/internal/review"
)

func summaryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "summary",
		Short: "Total the calls of a period",
		Long: `Summary totals calls by decision, status, tool and approver, with their errors,
mismatches, tokens and cost. Without --since it reads the whole ledger.`,
		Example: "  toolledger summary --since 24h",
		Args:    cobra.NoArgs,
	}
	d, asJSON := deskFlags(cmd), jsonFlag(cmd)
	var dates review.Dates
	dateFlags(cmd, &dates)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			summary, err := desk.Summary(ctx, dates)
			if err != nil {
				return err
			}
			return printAnswer(cmd, *asJSON, summary, console.Summary)
		})
	}
	return cmd
}

func approverCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "approver ID",
		Short:   "Total one person's decisions, by type and by tool",
		Example: "  toolledger approver alice --since 30d",
		Args:    oneArgument,
	}
	d, asJSON := deskFlags(cmd), jsonFlag(cmd)
	var dates review.Dates
	dateFlags(cmd, &dates)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			approver, err := desk.Approver(ctx, args[0], dates)
			if err != nil {
				return err
			}
			return printAnswer(cmd, *asJSON, approver, console.Approver)
		})
	}
	return cmd
}
