package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/witness"
)

// Options are what the verifier is given from outside the ledger.
type Options struct {
	// Keys are the ledger's public keys. The first that it ever had is enough.
	Keys []chain.PublicKey
	// Checkpoints are signed notes that were kept outside the database.
	Checkpoints []string
	// Witnesses must all have cosigned one checkpoint of each log.
	Witnesses []witness.Key
	// SinceCheckpoint skips a database's entries up to each log's latest checkpoint.
	SinceCheckpoint bool

	// Progress, if not nil, is called now and then.
	Progress func(log string, done, size int64)
	// Visit, if not nil, is called in order with each entry that is in itself sound.
	// Only the final report says whether it was signed.
	Visit func(*ledger.Row, *record.Record) error
}

// A run is one verification.
type run struct {
	Options
	report Report
	// outside holds the checkpoints by the log that they claim to be of.
	outside map[string][]anchor
	// named are the logs that well-signed heads name.
	named map[string]bool
	// unmet is why the ledger cannot be called verified, even if nothing is found.
	unmet error
	// read counts the rows that were met.
	read ledger.Census
}

func newRun(o Options) (*run, error) {
	if len(o.Keys) == 0 {
		return nil, errors.New("a public key is required")
	}
	r := &run{Options: o, outside: map[string][]anchor{}, named: map[string]bool{}}
	for _, signed := range o.Checkpoints {
		c, err := chain.Claimed(o.Keys[0].Name(), signed)
		if err != nil {
			return nil, fmt.Errorf("a checkpoint does not go with this public key: %w", err)
		}
		r.outside[c.Origin.Log] = append(r.outside[c.Origin.Log], anchor{Checkpoint: c, note: signed})
	}
	if o.SinceCheckpoint && len(o.Checkpoints) == 0 {
		return nil, errors.New("checking only what is new needs a checkpoint")
	}
	return r, nil
}

// Database verifies what sel selects of a snapshot, and the schema around it.
// An error means that it could not check.
func Database(ctx context.Context, s *ledger.Snapshot, sel ledger.Selection, o Options) (*Report, error) {
	r, err := newRun(o)
	if err != nil {
		return nil, err
	}
	inspection, err := s.Inspect(ctx)
	// With a checkpoint in hand, a ledger that is not there is one that has gone.
	if err != nil && (!errors.Is(err, ledger.ErrNoLedger) || len(r.outside) == 0) {
		return nil, err
	}
	r.unmet, err = inspection.Unmet, nil
	if inspection.Readable {
		err = r.checkLogs(ctx, s, sel)
	}
	if err == nil && (inspection.Readable || inspection.Differences == nil && r.unmet == nil) {
		r.findMissingLogs(sel.Thread == "" && sel.Record == [16]byte{}, sel.Log)
	}
	for _, difference := range inspection.Differences {
		r.report.add(Finding{Verdict: SchemaChanged, Detail: difference})
	}
	return r.finish(err)
}

func (r *run) checkLogs(ctx context.Context, s *ledger.Snapshot, sel ledger.Selection) error {
	sections, err := s.Sections(ctx, sel)
	if err != nil && (!errors.Is(err, ledger.ErrNotFound) || sel.Thread != "" || r.outside[sel.Log] == nil) {
		return err
	}
	for _, section := range sections {
		if err := r.check(ctx, section); err != nil {
			return err
		}
		strays, err := s.Strays(ctx, section.Log)
		if err != nil {
			return err
		}
		if strays > 0 {
			r.report.add(Finding{Verdict: EntriesAdded, Log: section.Log, Detail: fmt.Sprintf("%d rows belong to no entry", strays)})
		}
	}
	if len(sections) == 0 || !sections[0].Scope.Whole() || sel.WithoutContent || r.SinceCheckpoint || len(r.report.Findings) > 0 {
		return nil
	}
	stored, err := s.Census(ctx, sel.Log)
	if err == nil && stored != r.read {
		r.report.add(Finding{Verdict: EntriesAdded, Log: sel.Log, Detail: fmt.Sprintf(
			"the tables hold %d records and %d contents, and their primary keys lead to %d and %d: queries can see rows that no signature covers",
			stored.Records, stored.Contents, r.read.Records, r.read.Contents)})
	}
	return err
}

// finish concludes a run that stopped, if not nil, cut short. Tampering that was found by
// then is still reported, or whoever tampered could hide it behind an obstacle.
func (r *run) finish(stopped error) (*Report, error) {
	report := r.report.conclude()
	if stopped = cmp.Or(r.unmet, stopped); stopped == nil {
		return report, nil
	}
	if !report.Verdict.Tampered() {
		return nil, stopped
	}
	report.Incomplete = stopped.Error()
	return report, nil
}

// File verifies an export or a receipt. An error means that it could not check.
func File(ctx context.Context, file io.Reader, o Options) (*Report, error) {
	r, err := newRun(o)
	if err != nil {
		return nil, err
	}
	everything := false
	for section, err := range export.Read(file) {
		if err == nil {
			err = r.check(ctx, section)
		}
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
			return nil, err // a failed read cuts its line short, through no fault of the file
		} else if err != nil {
			return r.finish(err)
		}
		everything = everything || section.Scope == ledger.ScopeLedger
	}
	r.findMissingLogs(everything, "")
	return r.finish(nil)
}

// findMissingLogs accounts for each log that a head or a checkpoint names. They should
// have been read if whole logs were selected: all of them, or the one named only.
func (r *run) findMissingLogs(whole bool, only string) {
	for log := range r.outside {
		r.named[log] = true
	}
	for _, l := range r.report.Logs {
		delete(r.named, l.Log)
	}
	for _, log := range slices.Sorted(maps.Keys(r.named)) {
		if whole && (only == "" || only == log) {
			r.report.add(Finding{Verdict: LogMissing, Log: log, Detail: "a checkpoint or another log's head names this log, and it is not there"})
		} else {
			r.report.Unchecked = append(r.report.Unchecked, log)
		}
	}
	if len(r.report.Logs) == 0 && len(r.report.Findings) == 0 {
		r.report.add(Finding{Verdict: LogMissing, Detail: "the schema is there, and it has no log"})
	}
}
