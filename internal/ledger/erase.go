package ledger

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// rangesPerRecord keeps an erasure record near 20 KB.
const rangesPerRecord = 1000

// A Selector chooses the records whose content is to be erased.
type Selector struct {
	// description goes into the erasure record.
	description string
	// condition is on the record r and its content c, with the one parameter $1.
	condition string
	parameter any
}

// Before selects what was recorded before t. A sender's own times play no part.
func Before(t time.Time) Selector {
	return Selector{"before " + t.UTC().Format(time.RFC3339), `r.recorded_at < $1`, t}
}

// OfThread selects a thread's records, and those that the fold puts in it.
func OfThread(thread string) Selector {
	return Selector{"thread " + thread, `r.record_id = ANY (ARRAY(
		SELECT record_id FROM {schema}.records WHERE thread_id = $1
		UNION SELECT unnest(record_ids) FROM {schema}.calls WHERE thread_id = $1
		UNION SELECT record_id FROM {schema}.scopes_of(ARRAY(
			SELECT record_id FROM {schema}.records
			WHERE thread_id IS NULL AND coalesce(trace_id, '') = ANY (ARRAY(SELECT trace_id FROM {schema}.records WHERE thread_id = $1))
		)) WHERE scope = $1))`, thread}
}

// OfSubject selects the records that hold a person's pseudonym, and those with
// no user of their own in a trace whose agent span names that person as its user.
func OfSubject(s Subject) Selector {
	return Selector{
		"subject " + strings.NewReplacer("%:", "", "]%", "").Replace(strings.Join(s, " ")),
		`(` + holdsSubject("$1") + ` OR r.user_id IS NULL AND r.trace_id IN (
			SELECT trace_id FROM {schema}.records WHERE kind = 'context' AND user_id LIKE ANY ($1::text[])))`,
		[]string(s),
	}
}

const sameEntry = ` r.log = c.log AND r.seq = c.seq AND `

// CountErasable returns how many records' content [DB.Erase] would now remove.
func (db *DB) CountErasable(ctx context.Context, sel Selector) (n int64, err error) {
	err = db.Read(ctx, func(s *Snapshot) error {
		return s.tx.QueryRow(ctx, db.sql(`SELECT count(*) FROM {schema}.contents c, {schema}.records r WHERE`+sameEntry+sel.condition), sel.parameter).Scan(&n)
	})
	return n, err
}

// Erase removes the selected records' content and, in the same transaction, appends
// signed erasure records that account for it. It returns how many it removed.
func (db *DB) Erase(ctx context.Context, key chain.SigningKey, sel Selector, reason string) (erased int64, err error) {
	if strings.TrimSpace(reason) == "" {
		return 0, errors.New("an erasure needs a reason")
	}
	err = db.write(ctx, EraserRole, func(tx *writeTx) error {
		// The long work comes before the heads are locked, so that writers go on meanwhile.
		tx.queue(`SELECT set_config('toolledger.erasing', 'on', true), set_config('statement_timeout', '0', true),
			set_config('enable_seqscan', 'on', true), set_config('enable_bitmapscan', 'on', true), set_config('enable_sort', 'on', true),
			set_config('plan_cache_mode', 'auto', true), set_config('lock_timeout', '30s', true)`)
		var ranges map[string][][2]int64
		tx.queue(`WITH gone AS (DELETE FROM {schema}.contents c USING {schema}.records r WHERE`+sameEntry+sel.condition+` RETURNING c.log, c.seq)
			SELECT log, min(seq), max(seq) FROM (SELECT *, seq - row_number() OVER (PARTITION BY log ORDER BY seq) AS run FROM gone) g
			GROUP BY log, run ORDER BY 2`, sel.parameter).Query(func(rows pgx.Rows) (err error) {
			ranges, erased, err = scanRanges(rows)
			return err
		})
		tx.queue(writeSettings + `, set_config('lock_timeout', '30s', true)`)
		user, err := tx.sessionUser(ctx)
		if err != nil {
			return err
		}
		err = tx.eachLog(ctx, []chain.SigningKey{key}, func(h *head) error {
			var records []*record.Record
			for chunk := range slices.Chunk(ranges[h.Origin.Log], rangesPerRecord) {
				records = append(records, &record.Record{Kind: record.KindErasure, Erasure: &record.Erasure{By: user, Entries: chunk, Reason: reason, Selector: sel.description}})
			}
			delete(ranges, h.Origin.Log)
			return tx.appendOwn(ctx, h, records...)
		})
		if err == nil && len(ranges) > 0 {
			return errors.New("some of the content is in a log that has no head: run `toolledger verify`")
		}
		return err
	})
	return erased, err
}

func scanRanges(rows pgx.Rows) (ranges map[string][][2]int64, total int64, err error) {
	ranges = map[string][][2]int64{}
	var log string
	var first, last int64
	_, err = pgx.ForEachRow(rows, []any{&log, &first, &last}, func() error {
		ranges[log], total = append(ranges[log], [2]int64{first, last}), total+last-first+1
		return nil
	})
	return ranges, total, err
}
