package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
	"github.com/toolledger/toolledger/internal/review"
)

const maxReason = 1000

func eraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "erase",
		Short: "Remove records' content, and record that it was removed",
		Long: `Erase removes arguments, results, other free text and encrypted originals, and
appends a signed erasure record in the same transaction. The records stay, and
everything still verifies. It needs the role audit_eraser.

Without --confirm it only counts. It does not reach backups, exports or trace
backends, and the records keep their ids, pseudonyms and keyed digests.`,
		Example: `  toolledger erase --before 2026-01-01 --reason "one-year retention"
  toolledger erase --subject maria@example.com --key keys/audit.key --reason "request 1842" --signing-key keys/signing.key --confirm`,
		Args: cobra.NoArgs,
	}
	d, signingKey, selector, asJSON := databaseFlags(cmd), signingKeyFlag(cmd), selectorFlags(cmd), jsonFlag(cmd)
	reason := reasonFlag(cmd)
	confirm := cmd.Flags().Bool("confirm", false, "really erase; this cannot be undone")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		sel, auditKeys, err := selector()
		if err != nil {
			return err
		}
		why, err := reason(cmd.Flag("subject").Value.String())
		if err != nil {
			return err
		}
		outcome := struct {
			Records int64 `json:"records"`
			Erased  bool  `json:"erased"`
		}{Erased: *confirm}
		err = d.with(func(db *ledger.DB) (err error) {
			if err := checkAuditKeys(cmd, db, auditKeys); err != nil {
				return err
			}
			if !*confirm {
				outcome.Records, err = db.CountErasable(cmd.Context(), sel)
				return err
			}
			key, err := signingKey()
			if err == nil {
				outcome.Records, err = db.Erase(cmd.Context(), key, sel, why)
			}
			return err
		})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, outcome)
		case outcome.Records == 0:
			fmt.Fprintln(cmd.OutOrStdout(), "No such record has content. Nothing was erased.")
		case *confirm:
			fmt.Fprintf(cmd.OutOrStdout(), "Records whose content was erased: %d.\n", outcome.Records)
		default:
			fmt.Fprintf(cmd.OutOrStdout(), "Dry run. Records whose content would be erased: %d.\nTo erase it, add --confirm and --signing-key.\n", outcome.Records)
		}
		return nil
	}
	return cmd
}

// checkAuditKeys keeps a subject's erasure from seeming complete when a key is wrong or left out.
func checkAuditKeys(cmd *cobra.Command, db *ledger.DB, keys record.Keyring) error {
	if keys == nil {
		return nil
	}
	missing, err := (&review.Desk{DB: db, AuditKeys: keys}).MissingKeys(cmd.Context())
	warnOfMissingKeys(cmd, "Some of the subject's content may remain", missing)
	return err
}

// selectorFlags also returns the audit keys, if the selector rests on them.
func selectorFlags(cmd *cobra.Command) func() (ledger.Selector, record.Keyring, error) {
	before := cmd.Flags().String("before", "", "what was recorded before this `time`: a date in UTC, RFC 3339, or an age such as 90d")
	thread := cmd.Flags().String("thread", "", "the thread with this `id`")
	subject := cmd.Flags().String("subject", "", "what holds the pseudonym of this `value`, such as an email address (needs --key)")
	auditKeys := auditKeysFlag(cmd, "the `file` that holds the audit key (repeat it for earlier keys)")
	cmd.MarkFlagsMutuallyExclusive("before", "thread", "subject")
	return func() (sel ledger.Selector, _ record.Keyring, err error) {
		switch {
		case *before != "":
			period, err := review.Dates{Since: *before}.Period(time.Now())
			if err != nil {
				return sel, nil, fmt.Errorf("--before: %w", err)
			}
			return ledger.Before(period.Since), nil, nil
		case *thread != "":
			return ledger.OfThread(*thread), nil, nil
		case *subject != "":
			keys, err := auditKeys()
			if err != nil {
				return sel, nil, err
			}
			s, err := ledger.NewSubject(keys, *subject)
			return ledger.OfSubject(s), keys, err
		}
		return sel, nil, errors.New("say what to erase, with --before, --thread or --subject")
	}
}

// reasonFlag returns the reason with personal data masked, the given subject included:
// it goes into a record, which can never be erased.
func reasonFlag(cmd *cobra.Command) func(subject string) (string, error) {
	reason := cmd.Flags().String("reason", "", "why, in `words` that stay in the ledger for ever (required)")
	return func(subject string) (string, error) {
		text := strings.ToValidUTF8(strings.TrimSpace(*reason), "\ufffd")
		if text == "" || len(text) > maxReason {
			return "", fmt.Errorf("--reason is required, and may have up to %d bytes", maxReason)
		}
		if subject = strings.ToValidUTF8(strings.TrimSpace(subject), "\ufffd"); subject != "" {
			text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(subject)).ReplaceAllString(text, "[subject]")
		}
		r, err := redact.New(redact.Config{PlainMasks: true})
		if err != nil {
			return "", err
		}
		return r.Text(text, nil), nil
	}
}
