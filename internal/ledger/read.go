package ledger

import (
	"context"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/chain"
)

// proofBatch is how many rows' proofs are made from one read of the tree.
const proofBatch = 1000

// selectRows reads a log's rows with or without their contents. condition is on seq.
func selectRows(withContent bool, condition string) string {
	if !withContent {
		return `SELECT ` + recordLayout.names("") + ` FROM {schema}.records WHERE log = $1 AND seq ` + condition + ` ORDER BY seq`
	}
	return `SELECT ` + recordLayout.names("r.") + `, ` + contentLayout.names("c.") + ` FROM {schema}.records r
		LEFT JOIN {schema}.contents c ON c.log = $1 AND c.seq = r.seq AND c.seq ` + condition + `
		WHERE r.log = $1 AND r.seq ` + condition + ` ORDER BY r.seq`
}

// streamSettings leave the planner one way, the primary keys' order, whatever its
// statistics say: a sort or a hash of a whole log would fill the server's disk.
const streamSettings = `SET LOCAL enable_sort = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_nestloop = off;
	SET LOCAL max_parallel_workers_per_gather = 0`

func (s *Snapshot) rowsFrom(ctx context.Context, sec *Section, from int64) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		_, err := s.tx.Exec(ctx, `SAVEPOINT stream; `+streamSettings)
		more := true
		if err == nil {
			more, err = scanRows(sec, s.queryRows(ctx, sec, `>= $2`, from), yield)
		}
		if err == nil {
			_, err = s.tx.Exec(ctx, `ROLLBACK TO stream`)
		}
		if more && err != nil {
			yield(nil, err)
		}
	}
}

// provedRows yields the rows at seqs, each with its proof in the tree of the given size.
func (s *Snapshot) provedRows(ctx context.Context, sec *Section, seqs []int64, size int64) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		for batch := range slices.Chunk(seqs, proofBatch) {
			// A row outside the tree has no proof, and the verifier says so.
			inTree := slices.DeleteFunc(slices.Clone(batch), func(seq int64) bool { return seq < 0 || seq >= size })
			proofs, err := chain.ProveEntries(size, inTree, sec.Hashes)
			more := true
			if err == nil {
				more, err = scanRows(sec, s.queryRows(ctx, sec, `= ANY($2)`, batch), func(r *Row, _ error) bool {
					if i, ok := slices.BinarySearch(inTree, r.Entry.Seq); ok {
						r.Proof = proofs[i]
					}
					return yield(r, nil)
				})
			}
			if err != nil {
				yield(nil, err)
			}
			if err != nil || !more {
				return
			}
		}
	}
}

func (s *Snapshot) queryRows(ctx context.Context, sec *Section, condition string, argument any) pgx.Rows {
	rows, _ := s.tx.Query(ctx, s.db.sql(selectRows(sec.WithContent, condition)), pgx.QueryResultFormats{pgx.BinaryFormatCode}, sec.Log, argument)
	return rows
}

// scanRows reports whether yield wants more.
func scanRows(sec *Section, rows pgx.Rows, yield func(*Row, error) bool) (bool, error) {
	defer rows.Close()
	n := len(recordLayout.columns)
	for rows.Next() {
		values := rows.RawValues()
		r := &Row{Log: sec.Log}
		r.recordTuple = recordLayout.decode(r, values[:n])
		if r.HasContent = sec.WithContent && values[n] != nil; r.HasContent {
			r.contentTuple = contentLayout.decode(r, values[n:])
		}
		if !yield(r, nil) {
			return false, nil
		}
	}
	return true, rows.Err()
}
