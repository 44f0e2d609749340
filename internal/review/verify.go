package review

import (
	"context"
	"errors"
	"io"
	"time"
	"uuid"

	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/verify"
)

// A Verification is the verdict on the ledger or on part of it. Of a part it says only that what
// was found is as it was signed: that a thread's last entries were removed shows in the whole.
type Verification struct {
	Verified bool `json:"verified"`
	// Tampered is false, as well as Verified, if only a later release can check the records.
	Tampered bool `json:"tampered"`
	// Entries is the number that were checked, and Erased of those whose content was lawfully erased.
	Entries int64 `json:"entries"`
	Erased  int64 `json:"erased"`
	// Anchored reports that checkpoints from outside were given for every log. Unanchored counts
	// the logs' entries that no checkpoint covers, whose rollback would not show.
	Anchored   bool  `json:"anchored"`
	Unanchored int64 `json:"unanchored_entries"`
	// Faults are the first [DefaultLimit] of FaultCount.
	Faults     []Fault `json:"faults"`
	FaultCount int64   `json:"fault_count"`
	// Gaps are the first [DefaultLimit] admitted losses.
	Gaps []Gap `json:"gaps,omitempty"`
}

// A Fault is one sign of tampering.
type Fault struct {
	Verdict string `json:"verdict"`
	Detail  string `json:"detail"`
	Log     string `json:"log,omitzero"`
	// Record is zero for a fault that is not one record's.
	Record uuid.UUID `json:"record_id,omitzero"`
}

// A Gap is an operator's signed admission that a log lost entries or its head.
type Gap struct {
	Log    string    `json:"log"`
	Epoch  int       `json:"epoch"`
	Time   time.Time `json:"time"`
	By     string    `json:"by"`
	Reason string    `json:"reason,omitzero"`
}

// Verify checks one thread or, given none, the whole ledger, which reads all of it.
// It needs [Desk.PublicKeys]. An error means that it could not check.
func (d *Desk) Verify(ctx context.Context, thread string) (v *Verification, err error) {
	if len(d.PublicKeys) == 0 {
		return nil, invalid("verifying needs the ledger's public key: start again with --public-key signing.pub")
	}
	if err := checkText(thread); err != nil {
		return nil, err
	}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		report, err := d.verify(ctx, snap, ledger.Selection{Thread: thread}, nil)
		if err == nil {
			v = d.verification(report)
		}
		return err
	})
	return v, asked(err)
}

// verify adds to sound, unless it is nil, the records that have nothing wrong in themselves.
func (d *Desk) verify(ctx context.Context, snap *ledger.Snapshot, sel ledger.Selection, sound map[uuid.UUID]bool) (*verify.Report, error) {
	o := verify.Options{Keys: d.PublicKeys, Checkpoints: d.Checkpoints, Witnesses: d.Witnesses}
	if sound != nil {
		o.Visit = func(row *ledger.Row, _ *record.Record) error {
			sound[row.Entry.RecordID] = true
			return nil
		}
	}
	return verify.Database(ctx, snap, sel, o)
}

func (d *Desk) verification(r *verify.Report) *Verification {
	v := &Verification{
		Verified: r.Verdict == verify.Verified, Tampered: r.Verdict.Tampered(), Anchored: len(r.Logs) > 0,
		Faults: []Fault{}, FaultCount: int64(len(r.Findings)) + r.Omitted,
	}
	for _, f := range r.Findings[:min(len(r.Findings), DefaultLimit)] {
		v.Faults = append(v.Faults, Fault{string(f.Verdict), f.Detail, f.Log, f.RecordID})
	}
	for _, log := range r.Logs {
		v.Entries, v.Erased, v.Unanchored = v.Entries+log.Checked, v.Erased+log.Erased, v.Unanchored+log.Size
		if v.Anchored = v.Anchored && log.Anchored != nil; log.Anchored != nil {
			v.Unanchored -= min(*log.Anchored, log.Size)
		}
		for _, g := range log.Gaps[:min(len(log.Gaps), DefaultLimit-len(v.Gaps))] {
			if d.NoContent {
				g.Reason = ""
			}
			v.Gaps = append(v.Gaps, Gap{log.Log, g.Epoch, g.Time, g.By, g.Reason})
		}
	}
	return v
}

// Receipt writes the proof of one record, without its content, which `toolledger verify FILE` accepts.
func (d *Desk) Receipt(ctx context.Context, w io.Writer, id string) error {
	return asked(d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		recordID, err := findRecord(ctx, snap, id)
		if err != nil {
			return err
		}
		sections, err := snap.Sections(ctx, ledger.Selection{Record: recordID, WithoutContent: true})
		if err != nil {
			return err
		}
		return export.Write(w, sections, nil)
	}))
}

// asked makes the ledger's "not found" this package's.
func asked(err error) error {
	if errors.Is(err, ledger.ErrNotFound) {
		return notFound("%v", err)
	}
	return err
}
