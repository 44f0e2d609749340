package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/console"
	"github.com/toolledger/toolledger/internal/review"
)

func incidentsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "incidents",
		Short: "List what a reviewer should look at, by type",
		Long: `Incidents lists the newest incidents by type, each with a sentence that says
what happened. With --since or --thread it also counts those past the first page.

--since goes by the senders' times. From cron use --recorded-since, which also
finds spans that arrived late or were backdated.`,
		Example: `  toolledger incidents --since 7d
  toolledger incidents --recorded-since 25h --type args_mismatch,ran_although_denied --fail`,
		Args: cobra.NoArgs,
	}
	d := deskFlags(cmd)
	l := &list[review.IncidentList, review.Incident]{
		layout: console.Incidents, columns: console.IncidentCSV,
		parts: func(a *review.IncidentList) (*[]review.Incident, *string) { return &a.Incidents, &a.Next },
	}
	l.addFlags(cmd, review.DefaultLimit)
	l.addAllFlag()
	var f review.IncidentFilter
	types := cmd.Flags().StringSlice("type", nil, "only these `types`: "+strings.Join(review.IncidentTypes(), ", "))
	completeWith(cmd, "type", review.IncidentTypes())
	cmd.Flags().StringVar(&f.Thread, "thread", "", "only incidents in the thread with this `id`")
	dateFlags(cmd, &f.Dates)
	cmd.Flags().StringVar(&f.RecordedSince, "recorded-since", "", "only incidents with a record stored since this `time`, even if its sender dated it earlier")
	fail := cmd.Flags().Bool("fail", false, "exit with status 1 if there is any, as for cron")

	cmd.RunE = func(*cobra.Command, []string) error {
		f.Type = strings.Join(*types, ",")
		return d.with(func(ctx context.Context, desk *review.Desk) error {
			found, err := l.print(func(page review.Page) (*review.IncidentList, error) { return desk.Incidents(ctx, f, page) })
			if err == nil && *fail && len(found.Incidents) > 0 {
				return exitFound
			}
			return err
		})
	}
	return cmd
}
