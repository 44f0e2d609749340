package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// A list prints an answer A whose rows, of type R, come in pages.
type list[A, R any] struct {
	layout  func(*display.Screen, *A)
	columns []display.Column[R]
	// parts returns an answer's rows and the cursor of its next page.
	parts func(*A) (*[]R, *string)

	cmd            *cobra.Command
	page           review.Page
	json, csv, all bool
}

func (l *list[A, R]) addFlags(cmd *cobra.Command, limit int) {
	l.cmd = cmd
	cmd.Flags().BoolVar(&l.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&l.csv, "csv", false, "print CSV")
	cmd.Flags().IntVar(&l.page.Limit, "limit", limit, fmt.Sprintf("the `number` of rows on a page, at most %d", review.MaxLimit))
	cmd.Flags().StringVar(&l.page.Cursor, "cursor", "", "continue from the `cursor` that the last page gave")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
}

func (l *list[A, R]) addAllFlag() {
	l.cmd.Flags().BoolVar(&l.all, "all", false, "print every page; only CSV does that without holding them all in memory")
	l.cmd.MarkFlagsMutuallyExclusive("all", "limit")
}

// print prints what fetch gives, and returns the first page.
func (l *list[A, R]) print(fetch func(review.Page) (*A, error)) (*A, error) {
	if l.all {
		l.page.Limit = review.MaxLimit
	}
	answer, err := fetch(l.page)
	if err != nil {
		return nil, err
	}
	rows, next := l.parts(answer)
	if l.csv {
		err = display.CSV(l.cmd.OutOrStdout(), l.columns, *rows, true)
	}
	for err == nil && l.all && *next != "" {
		var more *A
		if more, err = fetch(review.Page{Limit: l.page.Limit, Cursor: *next}); err != nil {
			break
		}
		moreRows, moreNext := l.parts(more)
		if *next = *moreNext; l.csv {
			err = display.CSV(l.cmd.OutOrStdout(), l.columns, *moreRows, false)
		} else {
			*rows = append(*rows, *moreRows...)
		}
	}
	if err == nil && !l.csv {
		err = printAnswer(l.cmd, l.json, answer, l.layout)
	}
	if err == nil && *next != "" && !l.json {
		l.sayMore(*next)
	}
	return answer, err
}

func (l *list[A, R]) sayMore(cursor string) {
	hint := "There are more: add --cursor " + display.Line(cursor)
	if l.cmd.Flag("all") != nil {
		hint += ", or --all"
	}
	fmt.Fprintln(l.cmd.ErrOrStderr(), hint)
}
