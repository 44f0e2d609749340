package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/witness"
)

// An anchor is an earlier signed tree that the log must extend.
type anchor struct {
	chain.Checkpoint
	// note is empty for a handover, which is not from outside.
	note string
	// vouched says that it is from outside and well signed. Only such a one anchors entries.
	vouched bool
	// compared says that the log's tree at this size is known, and matches that it is this one.
	compared, matches bool
}

// openAnchors gathers the log's well-signed checkpoints and handovers, smallest first.
func (c *logCheck) openAnchors(keys chain.Succession) {
	for _, a := range c.outside[c.section.Log] {
		_, err := chain.OpenCheckpoint(a.note, keys.All...)
		if a.vouched = err == nil; a.vouched || c.keyMayBeUnknown(a, keys) {
			c.anchors = append(c.anchors, a)
		} else {
			c.find(BadSignature, "the checkpoint of %d entries is not signed by any key that this log has had: "+
				"it was changed, the log was rolled back past a change of key, or an earlier public key is needed", a.Size)
		}
	}
	if c.section.Scope.Whole() {
		for _, h := range keys.Handovers {
			c.anchors = append(c.anchors, anchor{Checkpoint: h.Checkpoint})
		}
	}
	slices.SortStableFunc(c.anchors, func(a, b anchor) int { return cmp.Compare(a.Size, b.Size) })
}

// keyMayBeUnknown reports whether a could honestly bear a signature that keys cannot check: by
// a key from before the one that was given, or from after a thread or a receipt was exported.
func (c *logCheck) keyMayBeUnknown(a anchor, keys chain.Succession) bool {
	return len(keys.Handovers) < len(c.section.Handovers) || !c.isCurrent() && c.head != nil && a.After(*c.head)
}

// isCurrent is false for part of a log in a file, which may well be older than a checkpoint.
func (c *logCheck) isCurrent() bool { return c.section.Scope.Whole() || c.section.Hashes != nil }

func (c *logCheck) latestAnchor() (latest *anchor) {
	for i, a := range c.anchors {
		if a.vouched && (latest == nil || a.After(latest.Checkpoint)) {
			latest = &c.anchors[i]
		}
	}
	return latest
}

// passAnchors compares the anchors of the size that the tree has now reached.
func (c *logCheck) passAnchors() {
	size := c.tree.frontier.Size()
	i, _ := slices.BinarySearchFunc(c.anchors, size, func(a anchor, size int64) int { return cmp.Compare(a.Size, size) })
	for ; i < len(c.anchors) && c.anchors[i].Size == size; i++ {
		c.anchors[i].compared, c.anchors[i].matches = true, c.tree.frontier.Tree() == c.anchors[i].Tree
	}
}

// compareByProof is for part of a log, whose tree is not computed.
func (c *logCheck) compareByProof(a *anchor) error {
	switch {
	case a.Size == c.head.Size:
		a.compared, a.matches = true, a.Tree == c.head.Tree
	case a.Size < c.head.Size && c.section.Hashes != nil:
		err := c.head.Extends(a.Tree, c.section.Hashes)
		if a.compared, a.matches = true, err == nil; !errors.Is(err, chain.ErrProof) {
			return err
		}
	}
	return nil
}

func (c *logCheck) finishAnchors() error {
	if c.head == nil {
		return nil
	}
	current := c.isCurrent()
	var failed *anchor
	for i := range c.anchors {
		a := &c.anchors[i]
		if !c.section.Scope.Whole() {
			if err := c.compareByProof(a); err != nil {
				return err
			}
		}
		switch {
		case current && a.Origin.Epoch > c.head.Origin.Epoch:
			failed = cmp.Or(failed, a)
		case a.matches && a.vouched && c.witnessed(a.note):
			c.summary.Anchored = &a.Size
		case a.matches || c.admitted(a) || c.summary.From > 0 && a.Origin.Epoch < c.head.Origin.Epoch && a.Size > c.summary.From:
		case c.section.Scope == ledger.ScopeRecord && a.Origin.Epoch < c.head.Origin.Epoch:
			// A receipt does not hold the epoch record that would account for it.
		case a.compared || current && a.Size > c.head.Size:
			failed = cmp.Or(failed, a)
		}
	}
	if !current && len(c.Witnesses) > 0 && c.witnessed(c.section.Note) {
		c.summary.Anchored = &c.head.Size
	}
	if failed != nil {
		c.findFailed(failed)
	}
	c.unmet = cmp.Or(c.unmet, c.unanchored(current))
	return nil
}

func (c *logCheck) findFailed(a *anchor) {
	switch {
	case a.note == "":
		c.find(Forked, "the first %d entries are not those that the earlier signing key handed over", a.Size)
	case a.compared && !a.matches:
		c.find(Forked, "the first %d entries are not those of the checkpoint", a.Size)
	case c.section.Hashes == nil:
		c.find(RolledBack, "a checkpoint of %s has %d entries and this file has %d: the log was rolled back, or the export is older than the checkpoint", a.Origin, a.Size, c.head.Size)
	default:
		c.find(RolledBack, "a checkpoint of %s has %d entries and the log has %d (on a replica, first let it catch up)", a.Origin, a.Size, c.head.Size)
	}
}

// unanchored says why the anchoring that was asked for could not be had, if nothing else is wrong.
func (c *logCheck) unanchored(current bool) error {
	switch {
	case c.summary.Anchored != nil || len(c.report.Findings) > 0:
	case !current && len(c.anchors) > 0 && !slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.matches }):
		return fmt.Errorf("the file is proved against %d entries of the log %q, and no checkpoint has that size: make the file with --checkpoint, or verify it without one", c.head.Size, c.section.Log)
	case len(c.Witnesses) > 0:
		return fmt.Errorf("no checkpoint of the log %q is cosigned by all the witnesses: give one that is, from the exporter's checkpoints.directory", c.section.Log)
	}
	return nil
}

// admitted reports whether an epoch record owns up to the loss of a's tree.
func (c *logCheck) admitted(a *anchor) bool {
	return slices.ContainsFunc(c.summary.Gaps, func(g Gap) bool { return !a.After(g.cited) })
}

func (c *logCheck) witnessed(note string) bool {
	return !slices.ContainsFunc(c.Witnesses, func(w witness.Key) bool {
		_, ok := w.Cosignature(note)
		return !ok
	})
}
