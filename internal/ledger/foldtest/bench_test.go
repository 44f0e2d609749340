package foldtest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
)

// fill appends records numbered from up to to, in traces of ten: eight calls that
// name no thread, the approval of one of them, and the agent span that names the thread.
func (d *desk) fill(tb testing.TB, from, to int, thread func(n int) string) {
	var items []record.Item
	for n := from; n < to; n++ {
		r, content := ledgertest.Call(n, "")
		r.Trace, r.Decision = fmt.Sprintf("%032x", n/10+1), ""
		switch n % 10 {
		case 0:
			r.Kind, r.Thread, r.User, r.DurationNS = record.KindContext, thread(n), "user-7", 10e9
			r.Tool, r.CallID, r.Status, content = "", "", "", record.Content{}
		case 1:
			r.Kind, r.Decision, r.Status, r.CallID = record.KindDecision, record.Approve, "", fmt.Sprint("call_", n+1)
		}
		if items = append(items, ledgertest.Item(tb, r, content)); len(items) == 5000 || n == to-1 {
			d.Append(tb, items...)
			items = nil
		}
	}
	pgtest.Exec(tb, d.DSN, "VACUUM ANALYZE")
}

func threadsOf(records int) func(int) string {
	return func(n int) string { return fmt.Sprint("t", n/records) }
}

// BenchmarkThread reads every column of one thread of 24 calls, planning included.
func BenchmarkThread(b *testing.B) {
	d, size := newDesk(b), 0
	for _, records := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("records=", records), func(b *testing.B) {
			d.fill(b, size, records, threadsOf(30))
			size = records
			for i := 0; b.Loop(); i++ {
				query := fmt.Sprintf(`SELECT c::text FROM audit.calls c WHERE thread_id = 't%d'`, i*7919%(records/30))
				require.Len(b, d.lines(b, query), 24)
			}
		})
	}
}

// BenchmarkFold folds a whole ledger of short threads, and of one long one.
func BenchmarkFold(b *testing.B) {
	for _, size := range []struct{ records, thread int }{{120_000, 30}, {12_500, 12_500}, {125_000, 125_000}} {
		b.Run(fmt.Sprintf("records=%d/thread=%d", size.records, size.thread), func(b *testing.B) {
			d := newDesk(b)
			d.fill(b, 0, size.records, threadsOf(size.thread))
			for view, column := range map[string]string{"calls": "status || decision", "incidents": "type"} {
				b.Run(view, func(b *testing.B) {
					for b.Loop() {
						d.lines(b, `SELECT count(DISTINCT `+column+`)::text FROM audit.`+view)
					}
					b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size.records), "µs/record")
				})
			}
		})
	}
}

// A thread's calls must cost the same however much else the ledger holds.
func TestOneThreadIsReadByIndex(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.fill(t, 0, 10_000, threadsOf(30))
	// Compiling the fold takes seconds, so its estimated cost must stay far below the default threshold.
	_, err := d.reader.Exec(t.Context(), "SET jit_above_cost = 10000")
	require.NoError(t, err)
	for _, view := range []string{"calls", "incidents"} {
		for _, filter := range []string{"thread_id = 't7'", "scope = ANY ('{t7,t8}')"} {
			plan := fmt.Sprint(d.lines(t, `EXPLAIN SELECT * FROM audit.`+view+` WHERE `+filter))
			require.NotContains(t, plan, "Seq Scan")
			require.Regexp(t, `Index Cond: \(thread_id = (ANY \('\{)?'?t7`, plan)
			require.NotContains(t, plan, "JIT")
		}
	}
	// EXPLAIN does not look into PL/pgSQL, which keeps a general plan from its sixth run on.
	_, err = d.reader.Exec(t.Context(), "BEGIN")
	require.NoError(t, err)
	for range 10 {
		require.Len(t, d.lines(t, `SELECT c::text FROM audit.calls c, audit.scopes_of(ARRAY[c.record_id]) WHERE thread_id = 't7'`), 24)
	}
	require.Equal(t, []string{"0"}, d.lines(t, `SELECT sum(seq_scan)::text FROM pg_stat_xact_user_tables WHERE relname IN ('records', 'contents')`))
	require.NotContains(t, fmt.Sprint(d.lines(t, `EXPLAIN SELECT status, decision, approver FROM audit.calls`)), "contents")
}
