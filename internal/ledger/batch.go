package ledger

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"
	"uuid"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// A Pending record is an item that has been read and hashed, ready to be appended.
type Pending struct {
	record.Item
	Parsed *record.Record
	hash   chain.Hash
	chain  chainKey
}

// Prepare does the work on an item that needs no lock.
func Prepare(item record.Item) (Pending, error) {
	parsed, err := record.Parse(item.Record)
	return NewPending(item, parsed), err
}

// NewPending is [Prepare] for a caller that has the record from which the item's bytes were made.
func NewPending(item record.Item, r *record.Record) Pending {
	return Pending{item, r, record.Hash(item.Record), keyOf(r.Chain())}
}

// A batch is the records of one append, and what the log already holds about them.
type batch struct {
	// records are distinct and in start order.
	records []*Pending
	// claimed are the entries that the database says it has for them.
	claimed map[uuid.UUID]*Row
	links   map[chainKey]chain.Link
	// assumed has a record of each chain whose link came from memory.
	assumed []*Pending
}

func newBatch(pending []Pending) *batch {
	b := &batch{records: make([]*Pending, 0, len(pending))}
	seen := make(map[uuid.UUID]bool, len(pending))
	for i := range pending {
		if p := &pending[i]; !seen[p.Parsed.ID] {
			seen[p.Parsed.ID] = true
			b.records = append(b.records, p)
		}
	}
	// Some SDKs' clocks tick once a millisecond. Within a tick, arrival order stands.
	slices.SortStableFunc(b.records, func(x, y *Pending) int { return x.Parsed.Start.Compare(y.Parsed.Start) })
	return b
}

// entryLayout is the part of a row that holds its entry.
var entryLayout = newLayout("records", recordLayout.columns[:slices.IndexFunc(recordLayout.columns, func(c column) bool { return c.name == "hash" })]...)

// Each look-up asks for an order that only its own index gives, and writeSettings forbid
// sorting. BETWEEN keeps the planner from seeing that the first key is constant.
var selectClaimed = `SELECT ` + entryLayout.names("") + ` FROM {schema}.records WHERE record_id = ANY($2) AND log = $1 ORDER BY record_id`

const (
	selectThreadLinks = `SELECT id, '', hash, calls FROM unnest($2::text[]) AS id, LATERAL (
		SELECT hash, calls FROM {schema}.records WHERE thread_id BETWEEN id AND id AND log = $1
		ORDER BY thread_id DESC, seq DESC LIMIT 1) r`
	selectTraceLinks = `SELECT '', id, hash, calls FROM unnest($2::text[]) AS id, LATERAL (
		SELECT hash, calls FROM {schema}.records WHERE thread_id IS NULL AND coalesce(trace_id, '') BETWEEN id AND id AND log = $1
		ORDER BY coalesce(trace_id, '') DESC, seq DESC LIMIT 1) r`
)

// lookUpDuplicates queues the search for the records that the log has already.
func (b *batch) lookUpDuplicates(tx *writeTx, log string) {
	b.claimed = map[uuid.UUID]*Row{}
	ids := make([][16]byte, len(b.records))
	for i, p := range b.records {
		ids[i] = p.Parsed.ID
	}
	tx.queue(selectClaimed, log, ids).Query(b.scanClaimed)
}

// lookUpChains queues the look-up of the last entry of each chain that is not in known.
func (b *batch) lookUpChains(tx *writeTx, log string, known *linkCache) {
	b.links, b.assumed = make(map[chainKey]chain.Link, len(b.records)), make([]*Pending, 0, len(b.records))
	var unknown []*Pending
	for _, p := range b.records {
		if _, seen := b.links[p.chain]; seen {
			continue
		}
		link, ok := known.get(p.chain)
		if b.links[p.chain] = link; ok {
			b.assumed = append(b.assumed, p)
		} else {
			unknown = append(unknown, p)
		}
	}
	b.lookUpLinks(tx, log, unknown)
}

// lookUpLinks takes one record of each chain.
func (b *batch) lookUpLinks(tx *writeTx, log string, records []*Pending) {
	var threads, traces []string
	for _, p := range records {
		b.links[p.chain] = chain.Link{}
		if id := p.Parsed.Chain(); id.Thread != "" {
			threads = append(threads, id.Thread)
		} else {
			traces = append(traces, id.Trace)
		}
	}
	if threads != nil {
		tx.queue(selectThreadLinks, log, threads).Query(b.scanLinks)
	}
	if traces != nil {
		tx.queue(selectTraceLinks, log, traces).Query(b.scanLinks)
	}
}

func (b *batch) scanClaimed(rows pgx.Rows) error {
	for rows.Next() {
		r := new(Row)
		entryLayout.decode(r, rows.RawValues())
		b.claimed[r.Entry.RecordID] = r
	}
	return rows.Err()
}

func (b *batch) scanLinks(rows pgx.Rows) error {
	for rows.Next() {
		v := rows.RawValues()
		link := chain.Link{Calls: parseInt(v[3])}
		copy(link.Hash[:], v[2])
		b.links[keyOf(chain.ID{Thread: string(v[0]), Trace: string(v[1])})] = link
	}
	return rows.Err()
}

// proveClaimed checks that each claimed duplicate is in the signed tree.
// Otherwise whoever can write to the table could suppress a record by planting its id.
func (b *batch) proveClaimed(tree chain.Tree, read chain.HashReader) error {
	var entries []*chain.Entry
	var seqs []int64
	for id, r := range b.claimed {
		if r.Entry.Seq < 0 || r.Entry.Seq >= tree.Size {
			return plantedError(id)
		}
		entries, seqs = append(entries, &r.Entry), append(seqs, r.Entry.Seq)
	}
	proofs, err := chain.ProveEntries(tree.Size, seqs, read)
	if err != nil {
		return err
	}
	for i, e := range entries {
		if tree.CheckEntry(proofs[i], e.Seq, e.Hash()) != nil {
			return plantedError(e.RecordID)
		}
	}
	return nil
}

func plantedError(id uuid.UUID) error {
	return fmt.Errorf("%w: the table holds the record %s, but the signed tree does not", ErrHalted, id)
}

// store copies in the records that the log lacks, extends h and queues its update.
// The queue must have been sent since the look-ups. It returns how many it stored.
func (b *batch) store(ctx context.Context, tx *writeTx, h *head) (int, error) {
	log := h.Origin.Log
	if err := b.proveClaimed(h.Tree, tx.db.hashes(ctx, tx.conn, log)); err != nil {
		return 0, err
	}
	fresh := slices.DeleteFunc(slices.Clone(b.records), func(p *Pending) bool { return b.claimed[p.Parsed.ID] != nil })
	if len(fresh) == 0 {
		return 0, nil
	}
	if err := tx.copyContents(ctx, h, fresh); err != nil {
		return 0, err
	}
	now, row := time.Now().UTC().Truncate(time.Microsecond), &Row{Log: log}
	err := tx.db.copy(ctx, tx.conn, recordLayout, len(fresh), func(i int) (*Row, *rec) {
		b.chain(row, fresh[i], h.frontier, now)
		return row, fresh[i].Parsed
	})
	if err != nil {
		return 0, err
	}
	return len(fresh), tx.saveHead(h)
}

// copyContents stores the content of the records that are about to follow h.
func (tx *writeTx) copyContents(ctx context.Context, h *head, records []*Pending) error {
	places := make([]int, 0, len(records))
	for i, p := range records {
		if !p.Content.IsEmpty() || p.Original != nil {
			places = append(places, i)
		}
	}
	row := &Row{Log: h.Origin.Log}
	return tx.db.copy(ctx, tx.conn, contentLayout, len(places), func(i int) (*Row, *rec) {
		p := records[places[i]]
		row.Item, row.Entry = p.Item, chain.Entry{RecordID: p.Parsed.ID, Seq: h.Size + int64(places[i])}
		return row, p.Parsed
	})
}

// chain makes row the next entry of its chain and of the tree, for p.
func (b *batch) chain(row *Row, p *Pending, tree *chain.Frontier, now time.Time) {
	row.Item, row.Entry = p.Item, chain.Entry{RecordHash: p.hash, RecordID: p.Parsed.ID, RecordedAt: now, Seq: tree.Size()}
	if p.Original != nil {
		row.Entry.OriginalHash = sha256.Sum256(p.Original)
	}
	row.Entry.Follow(b.links[p.chain], p.Parsed.Kind == record.KindCall, p.Parsed.Step)
	row.Hash = row.Entry.Hash()
	b.links[p.chain] = chain.Link{Hash: row.Hash, Calls: row.Entry.Calls}
	row.Subtrees = tree.Append(row.Subtrees[:0], row.Hash)
}
