package ledger

import (
	"context"
	"time"
	"uuid"

	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/record"
)

// MaxTotal is where sums of tokens stop. It is the largest integer that every JSON reader keeps.
const MaxTotal = 1<<53 - 1

// A Tally totals calls that are alike in the fields before Calls.
type Tally struct {
	Tool, Approver  string
	Decision        record.Decision
	Status          record.Status
	Human, Mismatch bool
	// Bucket is zero for calls that have no start time.
	Bucket time.Time

	Calls, TokensIn, TokensOut int64
	Cost                       float64
	FirstDecided, LastDecided  time.Time
}

// Tally passes use the totals of the calls that match f. Calls that are alike may be in several tallies.
// Buckets of the given width are laid as by [time.Time.Truncate].
func (s *Snapshot) Tally(ctx context.Context, f *CallFilter, bucket time.Duration, use func(*Tally)) error {
	return every(ctx, s.walkCalls(f, uuid.Nil()), func(ctx context.Context, s *Snapshot, scopes []string) ([]Tally, error) {
		var p params
		width, most := p.add(bucket), p.add(MaxTotal)
		outputs := func(t *Tally) []output {
			return []output{
				textOutput("tool_name", &t.Tool), textOutput("approver", &t.Approver), textOutput("decision", &t.Decision), textOutput("status", &t.Status),
				{"human_involved", &t.Human},
				{"status = 'args_mismatch' OR args_match IS FALSE", &t.Mismatch},
				timeOutput("date_bin("+width+"::interval, started_at, '0001-01-01Z')", &t.Bucket),
				{"count(*)", &t.Calls},
				{"least(coalesce(sum(tokens_in), 0), " + most + "::bigint)::bigint", &t.TokensIn},
				{"least(coalesce(sum(tokens_out), 0), " + most + "::bigint)::bigint", &t.TokensOut},
				{"coalesce(sum(cost), 0)", &t.Cost},
				timeOutput("min(decided_at)", &t.FirstDecided), timeOutput("max(decided_at)", &t.LastDecided),
			}
		}
		sql := "SELECT " + selectList(outputs(new(Tally))) + " FROM {schema}.calls WHERE " +
			p.all(append(f.conditions(), inScopes(scopes...))...) + " GROUP BY 1, 2, 3, 4, 5, 6, 7"
		return collectScoped(ctx, s, sql, p, func(row pgx.CollectableRow) (t Tally, err error) {
			err = scanOutputs(row, outputs(&t))
			return t, err
		})
	}, func(tallies []Tally) {
		for i := range tallies {
			use(&tallies[i])
		}
	})
}
