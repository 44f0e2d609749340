package ledger

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

const importCopyBytes = 4 << 20

// An Importer loads whole logs, as they were signed, into an empty ledger.
type Importer struct {
	db *DB
	tx pgx.Tx
	// These rows gather while the ones before are copied.
	rows      []parsedRow
	size      int
	copying   errgroup.Group
	frontiers map[string]*chain.Frontier
}

type parsedRow struct {
	*Row
	parsed *rec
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
		// A small sample serves until autovacuum takes a full one.
		_, err = tx.Exec(ctx, db.sql(`SET LOCAL default_statistics_target = 10; ANALYZE {schema}.records, {schema}.contents`))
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

// Add loads a log's next row, of which parsed is the record. Neither may change afterwards.
func (im *Importer) Add(ctx context.Context, r *Row, parsed *record.Record) error {
	r.Subtrees = im.frontier(r.Log).Append(nil, r.Hash)
	im.rows = append(im.rows, parsedRow{r, parsed})
	if im.size += r.Size(); im.size < importCopyBytes {
		return nil
	}
	return im.flush(ctx)
}

// flush begins to copy what has been added, once the last copy has ended.
func (im *Importer) flush(ctx context.Context) error {
	if err := im.copying.Wait(); err != nil {
		return err
	}
	rows := im.rows
	im.rows, im.size = nil, 0
	im.copying.Go(func() error {
		if err := im.copy(ctx, recordLayout, rows); err != nil {
			return err
		}
		return im.copy(ctx, contentLayout, slices.DeleteFunc(rows, func(r parsedRow) bool { return !r.HasContent }))
	})
	return nil
}

func (im *Importer) copy(ctx context.Context, l *layout, rows []parsedRow) error {
	return im.db.copy(ctx, im.tx.Conn(), l, len(rows), func(i int) (*Row, *rec) { return rows[i].Row, rows[i].parsed })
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
