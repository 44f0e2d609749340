package review

import (
	"context"
	"slices"
	"uuid"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// A Trail leads from an agent's finding back through its evidence.
type Trail struct {
	Finding string `json:"finding"`
	// Calls are a page, newest first, of the calls that support the finding and of
	// those that came before them in their threads.
	Calls []Evidence `json:"calls"`
	Next  string     `json:"next,omitzero"`
}

// Evidence is a call on a trail. Unless it Supports the finding, it led up to one that does.
type Evidence struct {
	Call
	Supports bool `json:"supports"`
	// ResultDigest is what `toolledger match` compares a replayed result with.
	ResultDigest record.Digest `json:"result_digest,omitzero"`
}

// Trace returns the trail of the finding with the given id.
func (d *Desk) Trace(ctx context.Context, finding string, page Page) (*Trail, error) {
	if err := checkID("finding", finding); err != nil {
		return nil, err
	}
	l, err := d.listing(page)
	if err != nil {
		return nil, err
	}
	trail := &Trail{Finding: finding, Calls: []Evidence{}}
	err = d.DB.Read(ctx, func(snap *ledger.Snapshot) error {
		calls, err := snap.Trail(ctx, finding, l)
		if err != nil {
			return err
		}
		if len(calls) == 0 && page.Cursor == "" {
			return notFound("no call names the finding %q: senders give findings in the attribute audit.finding.ids", finding)
		}
		calls, trail.Next = cutCalls(calls, l)
		records, err := readRecords(ctx, snap, calls)
		for _, c := range calls {
			trail.Calls = append(trail.Calls, Evidence{c, slices.Contains(c.Findings, finding), resultDigest(&c, records)})
		}
		return err
	})
	return trail, err
}

// readRecords returns the calls' records, less any that cannot be parsed.
func readRecords(ctx context.Context, snap *ledger.Snapshot, calls []Call) (map[uuid.UUID]*record.Record, error) {
	var ids []uuid.UUID
	for i := range calls {
		ids = append(ids, calls[i].Records...)
	}
	rows, err := snap.Lookup(ctx, ids, false)
	records := map[uuid.UUID]*record.Record{}
	for _, row := range rows {
		if r, err := record.Parse(row.Record); err == nil {
			records[row.Entry.RecordID] = r
		}
	}
	return records, err
}

// resultDigest is the first that is as trusted as the call. No column holds it.
func resultDigest(c *Call, records map[uuid.UUID]*record.Record) record.Digest {
	for _, id := range c.Records {
		if r := records[id]; r != nil && r.Result != "" && (r.Source == c.Source || r.Source == record.Attested) {
			return r.Result
		}
	}
	return ""
}
