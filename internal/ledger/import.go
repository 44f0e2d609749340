package ledger

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

const importCopyBytes = 2 << 20

// An Importer loads whole logs, as they were signed, into an empty ledger.
type Importer struct {
	db *DB
	tx pgx.Tx
	// One load fills while the other is copied.
	filling, sent load
	copying       errgroup.Group
	frontiers     map[string]*chain.Frontier
}

// Import creates the schema if need be, and runs fn. Unless fn returns nil, the database stays as it was.
func (db *DB) Import(ctx context.Context, fn func(*Importer) error) error {
	err := pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error {
		if err := db.migrate(ctx, tx); err != nil {
			return err
		}
		var used bool
		_, err := tx.Exec(ctx, db.sql(`LOCK {schema}.heads`))
		if err == nil {
			err = tx.QueryRow(ctx, db.sql(`SELECT EXISTS (SELECT FROM {schema}.records) OR EXISTS (SELECT FROM {schema}.heads WHERE size <> 0)`)).Scan(&used)
		}
		if err != nil {
			return err
		}
		if used {
			return errors.New("this ledger already has entries: import into another database, or name another --schema")
		}
		im := &Importer{db: db, tx: tx, frontiers: map[string]*chain.Frontier{}}
		if err := cmp.Or(fn(im), im.copying.Wait()); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, db.sql(`ANALYZE {schema}.records, {schema}.contents`))
		return err
	})
	return db.explain(err, ownerRole)
}

func (im *Importer) frontier(log string) *chain.Frontier {
	if im.frontiers[log] == nil {
		im.frontiers[log] = new(chain.Frontier)
	}
	return im.frontiers[log]
}

// Add loads a log's next row, of which parsed is the record.
func (im *Importer) Add(ctx context.Context, r *Row, parsed *record.Record) error {
	r.Subtrees = im.frontier(r.Log).Append(nil, r.Hash)
	im.filling.records.add(recordLayout, r, parsed)
	if r.HasContent {
		im.filling.contents.add(contentLayout, r, parsed)
	}
	if len(im.filling.records.data)+len(im.filling.contents.data) < importCopyBytes {
		return nil
	}
	return im.flush(ctx)
}

// flush begins to copy what has been added, once the last copy has ended.
func (im *Importer) flush(ctx context.Context) error {
	if err := im.copying.Wait(); err != nil {
		return err
	}
	im.filling, im.sent = im.sent, im.filling
	im.filling.reset()
	im.copying.Go(func() error {
		if err := im.db.copy(ctx, im.tx.Conn(), recordLayout, im.sent.records); err != nil {
			return err
		}
		return im.db.copy(ctx, im.tx.Conn(), contentLayout, im.sent.contents)
	})
	return nil
}

// Finish stores a log's signed head, after its last row.
func (im *Importer) Finish(ctx context.Context, log, note string) error {
	if err := cmp.Or(im.flush(ctx), im.copying.Wait()); err != nil {
		return err
	}
	f := im.frontier(log)
	_, err := im.tx.Exec(ctx, im.db.sql(insertHead+` ON CONFLICT (log) DO UPDATE SET size = $2, frontier = $3, note = $4`), log, f.Size(), f.Bytes(), note)
	return err
}
