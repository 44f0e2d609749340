package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/console"
	"github.com/toolledger/toolledger/internal/review"
)

func timelineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "timeline THREAD",
		Short: "Show a thread's calls in order, with what was approved beside what ran",
		Long: `Timeline shows a thread's calls in the order in which they ran. For calls that
have no thread, give their trace id.

With --public-key it checks the records and the views that it read, marks the
calls that fail, and exits with status 1 if any does.`,
		Example: "  toolledger timeline refund-4711 --public-key keys/signing.pub",
		Args:    oneArgument,
	}
	d := deskFlags(cmd).checking()
	l := &list[review.Timeline, review.Step]{
		layout: console.Timeline, columns: console.StepCSV,
		parts: func(a *review.Timeline) (*[]review.Step, *string) { return &a.Steps, &a.Next },
	}
	l.addFlags(cmd, review.MaxLimit)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			t, err := l.print(func(page review.Page) (*review.Timeline, error) { return desk.Timeline(ctx, args[0], page) })
			if err != nil {
				return err
			}
			return checkExit(t.Verification)
		})
	}
	return cmd
}

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace FINDING",
		Short: "Go from an agent's finding back through the calls behind it",
		Long: `Trace shows the calls that name a finding in audit.finding.ids, and those that
came before them in their threads, with their arguments and their results' digests.
"toolledger match" compares a replayed result with its digest.`,
		Example: "  toolledger trace double-charge",
		Args:    oneArgument,
	}
	d := deskFlags(cmd)
	l := &list[review.Trail, review.Evidence]{
		layout: console.Trail, columns: console.EvidenceCSV,
		parts: func(a *review.Trail) (*[]review.Evidence, *string) { return &a.Calls, &a.Next },
	}
	l.addFlags(cmd, review.DefaultLimit)
	l.addAllFlag()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			_, err := l.print(func(page review.Page) (*review.Trail, error) { return desk.Trace(ctx, args[0], page) })
			return err
		})
	}
	return cmd
}
