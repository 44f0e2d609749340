package verify

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"uuid"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/parallel"
	"github.com/toolledger/toolledger/internal/record"
)

const progressEvery = 4096

// A logCheck is the state of one section's verification.
type logCheck struct {
	*run
	section ledger.Section
	summary Log

	// head is what was signed, or nil if nothing well-signed was found.
	head    *chain.Checkpoint
	anchors []anchor
	// next is the seq after the last that was read.
	next    int64
	tree    treeCheck
	links   *links
	missing missingContent
}

func (r *run) check(ctx context.Context, section ledger.Section) error {
	c := &logCheck{run: r, section: section}
	c.summary = Log{Log: section.Log, Scope: section.Scope, Content: section.WithContent, Note: section.Note}
	c.links = newLinks(maxChains, c.brokenLink)
	defer c.links.close()
	keys := chain.Succeed(section.Log, r.Keys, section.Handovers)
	c.summary.KeyChanges = len(keys.Handovers)
	c.openHead(keys)
	c.openAnchors(keys)
	if err := c.start(); err != nil {
		return err
	}
	for row, err := range parallel.Map(tolerant(section.Rows(c.next)), checkedRow.size, c.checkRow) {
		if err == nil {
			err = c.add(ctx, row)
		}
		if err != nil {
			return err
		}
	}
	if err := c.links.finish(); err != nil {
		return err
	}
	c.finishTree()
	c.missing.each(func(seq int64, id uuid.UUID) {
		r.report.add(Finding{ContentMissing, section.Log, &seq, id, "its content is gone, and no erasure record covers it"})
	})
	err := c.finishAnchors()
	r.report.Logs = append(r.report.Logs, c.summary)
	return err
}

// tolerant passes a file's damaged lines on as rows, since they are findings and not failures.
func tolerant(rows iter.Seq2[*ledger.Row, error]) iter.Seq2[checkedRow, error] {
	return func(yield func(checkedRow, error) bool) {
		for row, err := range rows {
			r := checkedRow{Row: row}
			if damaged, ok := errors.AsType[*export.LineError](err); ok {
				r, err = checkedRow{verdict: RecordEdited, detail: damaged.Error()}, nil
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func (c *logCheck) openHead(keys chain.Succession) {
	head, err := chain.OpenHead(c.section.Note, keys.Current...)
	if err != nil && !c.section.Scope.Whole() {
		if checkpoint, notOne := chain.OpenCheckpoint(c.section.Note, keys.All...); notOne == nil {
			head, err = chain.Head{Checkpoint: checkpoint}, nil
		}
	}
	switch {
	case c.section.Note == "":
		c.find(BadSignature, "the log has no signed head")
	case errors.Is(err, chain.ErrVersion):
		c.find(UnknownVersion, "the head is signed, but %v", err)
	case err != nil:
		c.find(BadSignature, "the head does not verify (%v): it was changed, or this is not the ledger's public key", err)
	case head.Origin.Log != c.section.Log:
		c.find(BadSignature, "the head was signed for the log %q", head.Origin.Log)
	default:
		c.head = &head.Checkpoint
		c.summary.Origin, c.summary.Size, c.summary.Root = head.Origin.String(), head.Size, head.Root
		for _, log := range head.Logs {
			c.named[log] = true
		}
		if c.section.Stored != nil {
			if _, _, err := c.section.Stored.Open(keys.Current...); err != nil {
				c.find(ColumnEdited, "the head's size or frontier differs from its signed note")
			}
		}
	}
}

// add takes in the next row, which has been checked by itself.
func (c *logCheck) add(ctx context.Context, r checkedRow) error {
	if r.Row == nil {
		seq := c.next
		c.report.add(Finding{Verdict: r.verdict, Log: c.section.Log, Seq: &seq, Detail: r.detail})
		return nil
	}
	if c.summary.Checked++; c.summary.Checked%progressEvery == 0 {
		if c.Progress != nil {
			c.Progress(c.section.Log, r.Entry.Seq, c.summary.Size)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if c.read.Records++; r.HasContent {
		c.read.Contents++
	}
	if !c.place(r) {
		return nil
	}
	if err := c.link(r); err != nil {
		return err
	}
	if r.verdict != "" {
		c.findAt(r.Row, r.verdict, "%s", r.detail)
		return nil
	}
	c.note(r)
	if c.Visit != nil {
		return c.Visit(r.Row, r.parsed)
	}
	return nil
}

// note keeps what later rows, or the conclusion, need to know of a sound row.
func (c *logCheck) note(r checkedRow) {
	rec := r.parsed
	if c.section.Scope == ledger.ScopeRecord && len(c.summary.Records) < maxFindings {
		c.summary.Records = append(c.summary.Records, rec.ID.String())
	}
	switch {
	case r.lacksContent:
		c.missing.add(r.Entry.Seq, r.Entry.RecordID)
	case rec.Kind == record.KindKeyChange && !slices.Contains(c.section.Handovers, rec.Handover):
		c.findAt(r.Row, BadSignature, "the file's header leaves out this change of key")
	case rec.Kind == record.KindErasure && rec.Erasure != nil:
		for _, span := range rec.Erasure.Entries {
			c.summary.Erased += c.missing.excuse(span[0], span[1])
		}
	case rec.Kind == record.KindEpoch && rec.Epoch != nil:
		e := rec.Epoch
		// A citation that cannot be read excuses nothing.
		cited, _ := chain.Claimed(c.Keys[0].Name(), e.Checkpoint)
		c.summary.Gaps = append(c.summary.Gaps, Gap{e.Number, r.Entry.Seq, r.Entry.RecordedAt, e.By, cited.Size, e.Vouched, e.Reason, cited})
	}
}

func (c *logCheck) link(r checkedRow) error {
	if r.parsed == nil || r.verdict == RecordEdited {
		// What follows a damaged entry is not to blame.
		c.links.forgive(r.Hash, r.entryHash)
	}
	if r.parsed == nil {
		return nil
	}
	id := r.parsed.Chain()
	switch s := c.section; {
	case s.Scope == ledger.ScopeRecord, s.Scope == ledger.ScopeThread && id == (chain.ID{}), s.Chained != nil && !s.Chained(r.Entry.Seq):
		return nil
	}
	return c.links.add(newLink(id, &r.Entry, r.Hash, r.parsed.Kind == record.KindCall))
}

func (c *logCheck) brokenLink(l link, first bool) {
	if first && c.summary.From > 0 {
		return // it follows an entry from before the checkpoint
	}
	c.report.add(Finding{LinkBroken, c.section.Log, &l.Seq, l.RecordID, "it does not follow the entry before it in its thread: one was removed, changed or moved"})
}

func (c *logCheck) find(v Verdict, format string, args ...any) {
	c.report.add(Finding{Verdict: v, Log: c.section.Log, Detail: fmt.Sprintf(format, args...)})
}

func (c *logCheck) findAt(r *ledger.Row, v Verdict, format string, args ...any) {
	seq := r.Entry.Seq
	c.report.add(Finding{v, c.section.Log, &seq, r.Entry.RecordID, fmt.Sprintf(format, args...)})
}
