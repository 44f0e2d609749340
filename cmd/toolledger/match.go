package main

import (
	"errors"
	"fmt"
	"uuid"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match RECORD_ID",
		Short: "Say whether a file holds a record's original arguments or result",
		Long: `Match compares a file with the keyed digest that was taken before redaction, so it
works after erasure too. For JSON, key order and spacing do not count.

The exit status is 0 for a match, 1 for a difference, and 2 if it cannot compare.`,
		Example: "  toolledger match 01a3a9c4-5e7a-7b21-8c3d-2f6e0b9d4a17 --key keys/audit.key --result replayed.json",
		Args:    cobra.ExactArgs(1),
	}
	d, asJSON := databaseFlags(cmd), jsonFlag(cmd)
	auditKeys := auditKeysFlag(cmd, "the `file` that holds the audit key (required; repeat it for earlier keys)")
	arguments := cmd.Flags().String("arguments", "", "the `file` to compare with the arguments")
	result := cmd.Flags().String("result", "", "the `file` to compare with the result")
	cmd.MarkFlagsOneRequired("arguments", "result")
	cmd.MarkFlagsMutuallyExclusive("arguments", "result")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := parseRecordID(args[0])
		if err != nil {
			return err
		}
		keys, err := auditKeys()
		if err != nil {
			return err
		}
		field, path := "result", *result
		if *arguments != "" {
			field, path = "arguments", *arguments
		}
		value, err := parseFile(field, path, func(text string) (string, error) { return text, nil })
		if err != nil {
			return err
		}
		r, err := readRecord(cmd, d, id)
		if err != nil {
			return err
		}
		digest := r.Result
		if *arguments != "" {
			digest = r.Arguments
		}
		if digest == "" {
			return fmt.Errorf("the record has no %s: another record of the call may, and `toolledger show %s` lists them", field, id)
		}
		key := keys.Find(r.Key)
		if key == nil {
			return fmt.Errorf("the record was made under the audit key %s: give that key with --key FILE", r.Key)
		}
		return printMatch(cmd, id, field, digest, key.Matches(digest, value), *asJSON)
	}
	return cmd
}

func readRecord(cmd *cobra.Command, d *database, id uuid.UUID) (r *record.Record, err error) {
	err = d.read(cmd, func(s *ledger.Snapshot) error {
		sections, err := s.Sections(cmd.Context(), ledger.Selection{Record: id, WithoutContent: true})
		if err != nil {
			return err
		}
		for row, err := range sections[0].Rows(0) {
			if err == nil {
				r, err = record.Parse(row.Record)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return r, err
}

func printMatch(cmd *cobra.Command, id uuid.UUID, field string, digest record.Digest, match, asJSON bool) (err error) {
	switch {
	case !match && digest.Form() == record.Partial:
		return errors.New("not comparable: the producer reported only part of the " + field)
	case asJSON:
		err = printJSON(cmd, struct {
			RecordID uuid.UUID   `json:"record_id"`
			Field    string      `json:"field"`
			Form     record.Form `json:"form"`
			Match    bool        `json:"match"`
		}{id, field, digest.Form(), match})
	case match:
		fmt.Fprintf(cmd.OutOrStdout(), "match: the file holds the %s of record %s\n", field, id)
	case digest.Form() == record.Verbatim:
		fmt.Fprintf(cmd.OutOrStdout(), "different: the file does not hold the %s of record %s byte for byte\n"+
			"  The original was not JSON, so every byte counts.\n", field, id)
	default:
		fmt.Fprintf(cmd.OutOrStdout(), "different: the file does not hold the %s of record %s\n", field, id)
	}
	if err == nil && !match {
		return exitFound
	}
	return err
}
