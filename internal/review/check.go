package review

import (
	"context"
	"errors"
	"slices"
	"uuid"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/verify"
)

// A Check says whether what is shown was checked against a signature.
type Check string

// Checked means that every record behind something is as it was signed, and that
// the views that fold them are the ones that were installed.
const (
	Unchecked Check = "unchecked"
	Checked   Check = "checked"
	Failed    Check = "failed"
)

func checkOf(r *verify.Report) Check {
	switch {
	case r.Verdict == verify.Verified:
		return Checked
	case r.Verdict.Tampered():
		return Failed
	}
	return Unchecked
}

// checkTimeline verifies, in the snapshot that t was read from, the thread's chains and
// every other record that t rests on. It trusts no column to say which records those are.
func (d *Desk) checkTimeline(ctx context.Context, snap *ledger.Snapshot, scope string, t *Timeline) error {
	needed, err := snap.Grounds(ctx, scope)
	if err != nil {
		return err
	}
	for _, i := range t.Incidents {
		needed = append(needed, i.Records...)
	}
	sound := map[uuid.UUID]bool{}
	report, err := d.verify(ctx, snap, ledger.Selection{Thread: scope, Also: needed}, sound)
	if errors.Is(err, ledger.ErrNotFound) && len(t.Steps) == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	t.Check, t.Verification = checkOf(report), d.verification(report)
	unsound := func(id uuid.UUID) bool { return !sound[id] }
	if t.Check == Checked && slices.ContainsFunc(needed, unsound) {
		return errors.New("the timeline rests on records that could not be checked: run `toolledger verify`")
	}
	markSteps(t.Steps, report)
	return nil
}

// markSteps fails the steps whose records have a fault, and all of them if a fault is no one record's.
// A changed record can also change how the others are folded, so these are then left unchecked.
// Content has no part in the fold.
func markSteps(steps []Step, r *verify.Report) {
	faulty, others := map[uuid.UUID]bool{}, Checked
	if r.Omitted > 0 {
		others = Unchecked
	}
	for _, f := range r.Findings {
		onlyContent := f.Verdict == verify.ContentEdited || f.Verdict == verify.ContentMissing
		if f.RecordID == uuid.Nil() && f.Verdict.Tampered() {
			others = Failed
		} else if !onlyContent && others == Checked {
			others = Unchecked
		}
		faulty[f.RecordID] = faulty[f.RecordID] || f.Verdict.Tampered()
	}
	for i := range steps {
		step := &steps[i]
		switch {
		case slices.ContainsFunc(step.Records, func(id uuid.UUID) bool { return faulty[id] }):
			step.Check = Failed
		case step.MoreRecords > 0 && len(r.Findings) > 0 && others == Checked:
			step.Check = Unchecked
		default:
			step.Check = others
		}
	}
}
