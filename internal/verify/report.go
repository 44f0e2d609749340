// Package verify checks a ledger, or part of one, against a public key and
// checkpoints that come from outside it. It trusts nothing that it reads, and its
// memory does not grow with the number of entries.
package verify

import (
	"cmp"
	"slices"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
)

// A Verdict is the outcome of a check, or the kind of one finding.
type Verdict string

// The verdicts. All but Verified and UnknownVersion mean that the ledger is not what its writers left.
const (
	Verified Verdict = "verified"

	// LinkBroken is an entry that does not follow the one before it in its thread.
	LinkBroken Verdict = "link broken"
	// RecordEdited is a change to what is hashed: the record's bytes or its entry.
	RecordEdited Verdict = "record edited"
	// ColumnEdited is a query column that differs from the hashed data.
	ColumnEdited   Verdict = "column edited"
	ContentEdited  Verdict = "content edited"
	ContentMissing Verdict = "content missing"
	EntriesMissing Verdict = "entries missing"
	// EntriesAdded are rows that the signed head does not cover.
	EntriesAdded Verdict = "entries added"
	// TailCut is a log with fewer entries than its own head vouches for.
	TailCut Verdict = "tail cut"
	// Rewritten is a change whose hashes were all made again, so that only the signed root shows it.
	Rewritten    Verdict = "history rewritten"
	BadSignature Verdict = "bad signature"
	// RolledBack is a well-signed log that is shorter than an outside checkpoint.
	RolledBack Verdict = "rolled back"
	// Forked is a log whose entries are not those of an outside checkpoint.
	Forked        Verdict = "forked"
	LogMissing    Verdict = "log missing"
	SchemaChanged Verdict = "schema changed"

	// UnknownVersion is a well-signed record or head that only a later release can check.
	UnknownVersion Verdict = "unknown format version"
)

// Tampered reports whether v shows that something was changed.
func (v Verdict) Tampered() bool { return v != Verified && v != UnknownVersion }

// maxFindings bounds a report. Further findings are only counted.
const maxFindings = 10_000

// A Report is the outcome of a verification.
type Report struct {
	// Verdict is that of the first finding, or Verified.
	Verdict Verdict `json:"verdict"`
	// Findings begin with the first bad entry. Those about no one entry come last.
	Findings []Finding `json:"findings"`
	// Omitted is the number of findings past those listed.
	Omitted int64 `json:"omitted_findings,omitzero"`
	Logs    []Log `json:"logs"`
	// Unchecked names the ledger's other logs, which were not asked for or not in the file.
	Unchecked []string `json:"unchecked_logs,omitempty"`
	// Incomplete says what kept a ledger that was tampered with from being checked in full.
	Incomplete string `json:"incomplete,omitzero"`
}

// A Finding is one thing that is wrong. Log and Detail may hold text that an attacker chose.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Log     string  `json:"log,omitzero"`
	// Seq is nil unless the finding is about one entry, or starts at one.
	Seq      *int64    `json:"seq,omitzero"`
	RecordID uuid.UUID `json:"record_id,omitzero"`
	Detail   string    `json:"detail"`
}

// A Log says what was checked of one log.
type Log struct {
	Log    string       `json:"log"`
	Origin string       `json:"origin,omitzero"`
	Scope  ledger.Scope `json:"scope"`
	// Size and Root are those of the signed tree.
	Size int64      `json:"size"`
	Root chain.Hash `json:"root,omitzero"`
	// Checked is the number of entries read, of which the first was at From or later.
	Checked int64 `json:"checked"`
	From    int64 `json:"from,omitzero"`
	// Records are the ids that a receipt proves.
	Records []string `json:"records,omitempty"`
	// Content is false for a file that leaves it out. Erased counts the entries whose content was lawfully erased.
	Content bool  `json:"content"`
	Erased  int64 `json:"erased,omitzero"`
	// Anchored is the number of entries that an outside checkpoint vouches for, cosigned if
	// witnesses were required. Later ones could be rolled back unseen. It is nil if there was none.
	Anchored   *int64 `json:"anchored"`
	KeyChanges int    `json:"key_changes,omitzero"`
	Gaps       []Gap  `json:"gaps,omitempty"`

	// Note is the signed head, or the checkpoint that stood in for it.
	Note string `json:"-"`
}

// A Gap is an operator's signed admission that a log lost entries or its head.
type Gap struct {
	Epoch int       `json:"epoch"`
	Seq   int64     `json:"seq"`
	Time  time.Time `json:"time"`
	By    string    `json:"by"`
	// Known is the size of the last checkpoint from before the loss.
	Known int64 `json:"known"`
	// Vouched is the number of leading entries that a signature still covered.
	Vouched int64  `json:"vouched"`
	Reason  string `json:"reason"`

	cited chain.Checkpoint
}

func (r *Report) add(f Finding) {
	// Findings about a whole log are few, and must not be crowded out.
	if len(r.Findings) >= maxFindings && (f.Seq != nil || len(r.Findings) >= 2*maxFindings) {
		r.Omitted++
		return
	}
	r.Findings = append(r.Findings, f)
}

// conclude orders the findings and sets the verdict.
func (r *Report) conclude() *Report {
	rank := func(f Finding) int {
		switch {
		case f.Verdict == UnknownVersion:
			return 2
		case f.Seq == nil:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		if a.Seq == nil || b.Seq == nil {
			return cmp.Compare(rank(a), rank(b))
		}
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Log, b.Log), cmp.Compare(*a.Seq, *b.Seq))
	})
	if r.Verdict = Verified; len(r.Findings) > 0 {
		r.Verdict = r.Findings[0].Verdict
	}
	return r
}
