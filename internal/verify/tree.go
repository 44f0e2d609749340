package verify

import (
	"bytes"
	"fmt"

	"github.com/toolledger/toolledger/internal/chain"
)

// A treeCheck computes the tree of a whole log again.
type treeCheck struct {
	// frontier is nil once an entry is missing, and for part of a log.
	frontier *chain.Frontier
	subtrees []byte
	// suspects are the rows whose stored subtrees differ from the computed ones.
	// Only the root can tell whether the subtrees were edited or the leaves below them.
	suspects []suspect
}

type suspect struct {
	Finding
	// first is the first leaf of the lowest subtree that differs.
	first int64
}

// start sets the seq at which reading begins.
func (c *logCheck) start() error {
	if !c.section.Scope.Whole() {
		return nil
	}
	c.tree.frontier = new(chain.Frontier)
	if latest := c.latestAnchor(); c.SinceCheckpoint && latest != nil && c.section.Hashes != nil {
		frontier, err := chain.ReadFrontier(latest.Size, c.section.Hashes)
		if err != nil {
			return err
		}
		// If the checkpoint's tree is not there, only a whole pass can say why.
		if frontier.Tree() == latest.Tree {
			c.tree.frontier, c.next, c.summary.From = frontier, latest.Size, latest.Size
		}
	}
	c.passAnchors()
	return nil
}

// place checks that r stands where a signed entry should, and reports whether it is worth more checks.
func (c *logCheck) place(r checkedRow) bool {
	seq := r.Entry.Seq
	switch {
	case seq < c.next:
		c.findAt(r.Row, EntriesAdded, "it is out of order, or repeats a seq")
		return false
	case c.head != nil && seq >= c.head.Size:
		c.findAt(r.Row, EntriesAdded, "the signed head covers only %d entries", c.head.Size)
		return false
	case !c.section.Scope.Whole():
		c.next = seq + 1
		if c.head != nil && !r.proved && r.verdict != RecordEdited {
			c.findAt(r.Row, Rewritten, "its proof does not lead to the signed root: it was changed, or the hashes beside it in the tree")
			return false
		}
		return true
	case seq > c.next:
		c.findRange(EntriesMissing, seq-1)
		c.tree.frontier = nil
	}
	c.next = seq + 1
	if c.tree.frontier != nil {
		c.tree.append(r)
		c.passAnchors()
	}
	return true
}

// findRange reports that the entries from next to last are absent.
func (c *logCheck) findRange(v Verdict, last int64) {
	first := c.next
	detail := fmt.Sprintf("the %d entries from %d to %d are gone", last-first+1, first, last)
	if first == last {
		detail = fmt.Sprintf("entry %d is gone", first)
	}
	c.report.add(Finding{Verdict: v, Log: c.section.Log, Seq: &first, Detail: detail})
}

func (t *treeCheck) append(r checkedRow) {
	t.subtrees = t.frontier.Append(t.subtrees[:0], r.Hash)
	if !r.FromDatabase() || bytes.Equal(t.subtrees, r.Subtrees) || len(t.suspects) >= maxFindings {
		return
	}
	computed, stored := chain.SplitHashes(t.subtrees), chain.SplitHashes(r.Subtrees)
	level := 0
	for level < min(len(computed), len(stored)) && computed[level] == stored[level] {
		level++
	}
	seq := r.Entry.Seq
	t.suspects = append(t.suspects, suspect{
		Finding{ColumnEdited, r.Log, &seq, r.Entry.RecordID, "the entries' hashes do not give records.subtrees"},
		max(0, seq+1-2<<level),
	})
}

func (c *logCheck) finishTree() {
	if c.head == nil {
		return
	}
	if !c.section.Scope.Whole() {
		if c.summary.Checked == 0 {
			c.find(EntriesMissing, "the file has a header and no entry")
		}
		return
	}
	t := &c.tree
	switch {
	case c.next < c.head.Size:
		c.findRange(TailCut, c.head.Size-1)
	case t.frontier == nil:
	case t.frontier.Tree() == c.head.Tree:
		for _, s := range t.suspects {
			c.report.add(s.Finding)
		}
	case t.suspects != nil:
		s := t.suspects[0]
		c.report.add(Finding{
			Verdict: Rewritten, Log: c.section.Log, Seq: s.Seq,
			Detail: fmt.Sprintf("the entries do not give the signed root; the stored tree first differs over entries %d to %d", s.first, *s.Seq),
		})
	default:
		c.find(Rewritten, "the entries do not give the signed root")
	}
}
