package main

import (
	"errors"
	"fmt"
	"os"
	"uuid"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the ledger, a log or a thread as JSON Lines that verify offline",
		Example: `  toolledger export > ledger.jsonl
  toolledger export --thread conv-42 --no-content | jq -c .record`,
		Args: cobra.NoArgs,
	}
	var sel ledger.Selection
	write := exportFlags(cmd, &sel)
	selectionFlags(cmd, &sel)
	cmd.Flags().BoolVar(&sel.WithoutContent, "no-content", false, "leave out arguments, results and other free text")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if sel.Thread == "" && cmd.Flags().Changed("checkpoint") {
			return errors.New("--checkpoint goes with --thread: a whole log can be checked against any checkpoint, so give it to verify")
		}
		return write()
	}
	return cmd
}

func proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove RECORD_ID",
		Short: "Write a receipt that proves one record and shows no other",
		Long: `Prove writes a record, its entry, the proof that the entry is in the log, and the
log's signed head or a checkpoint. "toolledger verify" checks it with no database.

RECORD_ID is the toolledger.record_id on the span's toolledger.audit event.`,
		Example: "  toolledger prove 01a3a9c4-5e7a-7b21-8c3d-2f6e0b9d4a17 > receipt.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	sel := ledger.Selection{WithoutContent: true}
	write := exportFlags(cmd, &sel)
	content := cmd.Flags().Bool("content", false, "include the record's arguments, result and other free text")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if sel.Record, err = parseRecordID(args[0]); err != nil {
			return err
		}
		sel.WithoutContent = !*content
		return write()
	}
	return cmd
}

// exportFlags adds the flags that export and prove share, and returns the function that writes sel.
func exportFlags(cmd *cobra.Command, sel *ledger.Selection) func() error {
	d := databaseFlags(cmd)
	cmd.Flags().Bool("json", true, "print JSON, as this command always does")
	paths := cmd.Flags().StringArray("checkpoint", nil, "prove against the latest checkpoint in this `file` or folder, with its cosignatures, in place of the head")
	return func() (err error) {
		if sel.Checkpoints, err = readCheckpoints("checkpoint", *paths...); err != nil {
			return err
		}
		return d.read(cmd, func(s *ledger.Snapshot) error {
			sections, err := s.Sections(cmd.Context(), *sel)
			if err == nil && sections == nil {
				err = fmt.Errorf("%w: the schema has no log", ledger.ErrNoLedger)
			}
			if err != nil {
				return err
			}
			var escape func([]byte) []byte
			if f, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(f.Fd())) {
				escape = display.JSON
			}
			return export.Write(cmd.OutOrStdout(), sections, escape)
		})
	}
}

func parseRecordID(text string) (uuid.UUID, error) {
	id, err := uuid.Parse(text)
	if err != nil || id == uuid.Nil() {
		return id, fmt.Errorf("%q is not a record id: use the toolledger.record_id of a span, or one from `toolledger calls --json`", text)
	}
	return id, nil
}
