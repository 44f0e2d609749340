package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"uuid"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// ErrNotFound reports a selection that holds nothing.
var ErrNotFound = errors.New("not found")

// A Scope says how much of a ledger was read.
type Scope string

// In the last two scopes each row comes with its proof.
const (
	ScopeLedger Scope = "ledger"
	ScopeLog    Scope = "log"
	ScopeThread Scope = "thread"
	ScopeRecord Scope = "record"
)

// Whole reports whether s takes in every entry of a log.
func (s Scope) Whole() bool { return s == ScopeLedger || s == ScopeLog }

// A Section is what a database or a file holds of one log. None of it has been checked.
type Section struct {
	Log   string
	Scope Scope
	// Note is the signed head; or, for part of a log, perhaps a checkpoint.
	Note string
	// Handovers are the notes of the log's key_change records, oldest first.
	Handovers []string
	// WithContent says that the rows should have their content.
	WithContent bool
	// Rows yields the rows from the given seq on, in order. A file's can be read once, from 0.
	Rows func(from int64) iter.Seq2[*Row, error]

	// Chained, if not nil, says which rows come with the rest of their chains.
	Chained func(seq int64) bool
	// Stored and Hashes are nil for a file.
	Stored *StoredHead
	Hashes chain.HashReader
}

// A Selection says what to read. The zero Selection is everything.
type Selection struct {
	Log string
	// Thread selects a thread's chain, the chains of the traces that it names, and the
	// erasure and epoch records that bear on them. A trace's id selects that trace's chain.
	Thread string
	// Also are further records to read with a Thread, without the rest of their chains.
	Also   []uuid.UUID
	Record uuid.UUID
	// Checkpoints, if given, are signed notes. A thread or a record is then proved
	// against the latest of its log, in place of the head.
	Checkpoints    []string
	WithoutContent bool
}

func (sel Selection) scope() Scope {
	switch {
	case sel.Record != uuid.Nil():
		return ScopeRecord
	case sel.Thread != "":
		return ScopeThread
	case sel.Log != "":
		return ScopeLog
	}
	return ScopeLedger
}

// Sections returns a section for each log that sel touches. Their rows must be read one log at a time.
func (s *Snapshot) Sections(ctx context.Context, sel Selection) ([]Section, error) {
	heads, err := s.Heads(ctx)
	if err != nil {
		return nil, err
	}
	var sections []Section
	for _, h := range heads {
		if sel.Log != "" && h.Log != sel.Log {
			continue
		}
		section, err := s.section(ctx, h, sel)
		if err != nil {
			return nil, err
		}
		if section.Rows != nil {
			sections = append(sections, section)
		}
	}
	switch {
	case sections != nil || sel.scope() == ScopeLedger:
		return sections, nil
	case sel.scope() == ScopeRecord:
		return nil, fmt.Errorf("the record %s was %w: if its span is recent, it may still be in the collector's queue", sel.Record, ErrNotFound)
	case sel.scope() == ScopeThread:
		return nil, fmt.Errorf("the thread %q was %w: `toolledger calls` shows the threads' ids", sel.Thread, ErrNotFound)
	}
	return nil, fmt.Errorf("the log %q was %w", sel.Log, ErrNotFound)
}

func (s *Snapshot) section(ctx context.Context, h StoredHead, sel Selection) (Section, error) {
	conn := s.tx.Conn()
	sec := Section{Log: h.Log, Scope: sel.scope(), Note: h.Note, WithContent: !sel.WithoutContent, Stored: &h, Hashes: s.db.hashes(ctx, conn, h.Log)}
	err := s.db.ownRecords(ctx, conn, h.Log, record.KindKeyChange, func(_ int64, r *record.Record) { sec.Handovers = append(sec.Handovers, r.Handover) })
	if err != nil {
		return sec, err
	}
	if sec.Scope.Whole() {
		sec.Rows = func(from int64) iter.Seq2[*Row, error] { return s.rowsFrom(ctx, &sec, from) }
		return sec, nil
	}
	seqs, chained, err := s.seqs(ctx, h.Log, sel)
	if err != nil || len(seqs) == 0 {
		return sec, err
	}
	if sec.Scope == ScopeRecord && sec.WithContent {
		// The erasure record that would excuse the content's absence is not for a receipt to show.
		err := s.tx.QueryRow(ctx, s.db.sql(`SELECT EXISTS (SELECT FROM {schema}.contents WHERE log = $1 AND seq = $2)`), h.Log, seqs[0]).Scan(&sec.WithContent)
		if err != nil {
			return sec, err
		}
	}
	sec.Chained = func(seq int64) bool {
		_, ok := slices.BinarySearch(chained, seq)
		return ok
	}
	size := h.Size
	if sel.Checkpoints != nil {
		c, err := coveringCheckpoint(&sec, sel.Checkpoints, seqs[len(seqs)-1])
		if err != nil {
			return sec, err
		}
		sec.Note, sec.Stored, size = c.Note, nil, c.Size
	}
	sec.Rows = func(int64) iter.Seq2[*Row, error] { return s.provedRows(ctx, &sec, seqs, size) }
	return sec, nil
}

// coveringCheckpoint returns the latest of notes, if the entries up to last can be proved against it.
func coveringCheckpoint(sec *Section, notes []string, last int64) (chain.SignedCheckpoint, error) {
	c, _ := chain.Latest(chain.SignerName(sec.Note), sec.Log, notes)
	if last >= c.Size || c.Size > sec.Stored.Size {
		return c, fmt.Errorf("the checkpoints cover %d of the %d entries of the log %q, and entry %d is needed: use a current one", c.Size, sec.Stored.Size, sec.Log, last)
	}
	frontier, err := chain.ReadFrontier(c.Size, sec.Hashes)
	if err == nil && frontier.Tree() != c.Tree {
		err = fmt.Errorf("the log %q does not extend that checkpoint: `toolledger verify --checkpoint` says why", sec.Log)
	}
	return c, err
}

const selectThreadSeqs = `
	SELECT seq FROM {schema}.records WHERE thread_id = $2 AND log = $1
	UNION ALL
	SELECT r.seq FROM (SELECT trace_id FROM {schema}.records WHERE thread_id = $2 UNION SELECT $2) t
	JOIN {schema}.records r ON coalesce(r.trace_id, '') = t.trace_id AND r.thread_id IS NULL AND r.log = $1
	ORDER BY 1`

// seqs returns, in order, the entries of a log that a partial selection takes in.
// Those among them whose whole chains it takes in are in chained.
func (s *Snapshot) seqs(ctx context.Context, log string, sel Selection) (seqs, chained []int64, err error) {
	ids := sel.Also
	if sel.scope() == ScopeRecord {
		ids = []uuid.UUID{sel.Record}
	}
	rows, _ := s.tx.Query(ctx, s.db.sql(`SELECT seq FROM {schema}.records WHERE record_id = ANY($2) AND log = $1 ORDER BY seq`), log, ids)
	if seqs, err = pgx.CollectRows(rows, pgx.RowTo[int64]); err != nil || sel.scope() == ScopeRecord {
		return seqs, nil, err
	}
	rows, _ = s.tx.Query(ctx, s.db.sql(selectThreadSeqs), log, sel.Thread)
	if chained, err = pgx.CollectRows(rows, pgx.RowTo[int64]); err != nil {
		return nil, nil, err
	}
	if seqs = union(seqs, chained...); len(seqs) == 0 {
		return nil, nil, nil
	}
	var own []int64
	err = s.db.ownRecords(ctx, s.tx.Conn(), log, record.KindEpoch, func(seq int64, _ *record.Record) { own = append(own, seq) })
	if err == nil && !sel.WithoutContent {
		err = s.db.ownRecords(ctx, s.tx.Conn(), log, record.KindErasure, func(seq int64, r *record.Record) {
			if r.Erasure != nil && coversAny(r.Erasure.Entries, seqs) {
				own = append(own, seq)
			}
		})
	}
	return union(seqs, own...), chained, err
}

// union returns the distinct values of a and b, in order.
func union[T cmp.Ordered](a []T, b ...T) []T {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func coversAny(ranges [][2]int64, seqs []int64) bool {
	return slices.ContainsFunc(ranges, func(r [2]int64) bool {
		i, _ := slices.BinarySearch(seqs, r[0])
		return i < len(seqs) && seqs[i] <= r[1]
	})
}

// ownRecords visits a log's records of one of the ledger's own kinds, oldest first.
// It passes over those that cannot be parsed, which the verifier will name.
func (db *DB) ownRecords(ctx context.Context, conn *pgx.Conn, log string, kind record.Kind, visit func(seq int64, r *record.Record)) error {
	var seq int64
	var data []byte
	rows, _ := conn.Query(ctx, db.sql(`SELECT seq, record FROM {schema}.records
		WHERE log = $1 AND kind = $2 AND kind IN ('erasure', 'key_change', 'epoch') ORDER BY seq`), log, string(kind))
	_, err := pgx.ForEachRow(rows, []any{&seq, &data}, func() error {
		if r, err := record.Parse(data); err == nil {
			visit(seq, r)
		}
		return nil
	})
	return err
}
