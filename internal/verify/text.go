package verify

import (
	"fmt"
	"strings"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
)

// String returns the report as text that is safe to print. It says what was not checked, too.
func (r *Report) String() string {
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, display.Line(fmt.Sprintf(format, args...))) }
	if r.Verdict == Verified {
		for _, l := range r.Logs {
			l.describe(say)
		}
	} else {
		r.describeFindings(say)
	}
	if r.Incomplete != "" {
		say("Not checked in full: %s.", r.Incomplete)
	}
	if r.Unchecked != nil {
		say("Not checked: the ledger's other logs (%s).", strings.Join(r.Unchecked, ", "))
	}
	return strings.Join(lines, "\n") + "\n"
}

type sayFunc func(format string, args ...any)

func (r *Report) describeFindings(say sayFunc) {
	if r.Verdict.Tampered() {
		say("TAMPERED: %s", r.Findings[0])
	} else {
		say("could not check: %s", r.Findings[0])
	}
	for _, f := range r.Findings[1:] {
		say("    also: %s", f)
	}
	if r.Omitted > 0 {
		say("    and %d more", r.Omitted)
	}
}

func (f Finding) String() string {
	var where []string
	if f.RecordID != uuid.Nil() {
		where = append(where, "record "+f.RecordID.String())
	}
	if f.Log != "" {
		where = append(where, "log "+f.Log)
	}
	if f.Seq != nil {
		where = append(where, fmt.Sprint("seq ", *f.Seq))
	}
	if where == nil {
		return fmt.Sprintf("%s: %s", f.Verdict, f.Detail)
	}
	return fmt.Sprintf("%s: %s: %s", f.Verdict, strings.Join(where, ", "), f.Detail)
}

func (l *Log) describe(say sayFunc) {
	switch {
	case l.From > 0:
		say("verified: the %s after the checkpoint, of %d in the log %s (%s)", entries(l.Checked), l.Size, l.Log, l.Origin)
		say("  The first %d were not read.", l.From)
	case l.Scope.Whole():
		say("verified: %s in the log %s (%s)", entries(l.Checked), l.Log, l.Origin)
	case l.Scope == ledger.ScopeThread:
		say("verified: %s for one thread, of %d in the log %s (%s)", entries(l.Checked), l.Size, l.Log, l.Origin)
		say("  Each is in the log, and their chains have no hole. Only the whole log can show that no more belong to the thread.")
	default:
		say("verified: record %s is in the log %s (%s)", strings.Join(l.Records, ", "), l.Log, l.Origin)
	}
	if !l.Content {
		say("  The file leaves out content.")
	}
	if l.Erased > 0 {
		say("  The content of %s was erased, as erasure records say.", entries(l.Erased))
	}
	if l.KeyChanges > 0 {
		say("  Changes of signing key: %d.", l.KeyChanges)
	}
	for _, g := range l.Gaps {
		say("  GAP: %s opened epoch %d at seq %d on %s: %q", g.By, g.Epoch, g.Seq, g.Time.Format(time.RFC3339), g.Reason)
		say("       The last known checkpoint had %s. A signature covered the first %d of the %d that remained.", entries(g.Known), g.Vouched, g.Seq)
	}
	switch {
	case l.Anchored == nil:
		say("  The tail is not anchored: without a checkpoint from outside the database (--checkpoint), a rollback would not show.")
	case *l.Anchored == l.Size-1:
		say("  A checkpoint anchors the first %d. The last is not anchored.", *l.Anchored)
	case *l.Anchored < l.Size:
		say("  A checkpoint anchors the first %d. The last %d are not anchored.", *l.Anchored, l.Size-*l.Anchored)
	default:
		say("  A checkpoint anchors every entry.")
	}
}

func entries(n int64) string {
	if n == 1 {
		return "1 entry"
	}
	return fmt.Sprint(n, " entries")
}
