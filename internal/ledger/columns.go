package ledger

import (
	"time"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/record"
)

// The tables below are the one definition of what each column holds. The writer
// encodes rows with them, and the verifier encodes the rows again and compares.

type rec = record.Record

var recordLayout = newLayout("records",
	// The entry, and the record's bytes. These are read back.
	keyColumn("seq", func(r *Row) *int64 { return &r.Entry.Seq }),
	keyColumn("calls", func(r *Row) *int64 { return &r.Entry.Calls }),
	column{"step", "bigint", func(b []byte, r *Row, _ *rec) []byte {
		if r.Entry.StepSource == "" {
			return appendNull(b)
		}
		return appendInt(b, r.Entry.Step)
	}, func(r *Row, v []byte) { r.Entry.Step = parseInt(v) }},
	storedText("step_source", func(r *Row) *string { return (*string)(&r.Entry.StepSource) }),
	column{
		"recorded_at", timestampType,
		func(b []byte, r *Row, _ *rec) []byte { return appendTime(b, r.Entry.RecordedAt) },
		func(r *Row, v []byte) { r.Entry.RecordedAt = parseTime(v) },
	},
	column{"record_id", "uuid", appendRecordID, func(r *Row, v []byte) { copy(r.Entry.RecordID[:], v) }},
	hashColumn("record_hash", func(r *Row) *chain.Hash { return &r.Entry.RecordHash }),
	hashColumn("original_hash", func(r *Row) *chain.Hash { return &r.Entry.OriginalHash }),
	hashColumn("prev_hash", func(r *Row) *chain.Hash { return &r.Entry.PrevHash }),
	hashColumn("hash", func(r *Row) *chain.Hash { return &r.Hash }),
	bytesColumn("subtrees", func(r *Row) *[]byte { return &r.Subtrees }),
	bytesColumn("record", func(r *Row) *[]byte { return &r.Record }),
	column{"log", "text", appendLog, nil},

	// Copies from the record. An empty string, a zero or a zero time is NULL.
	textColumn("kind", func(r *rec) record.Kind { return r.Kind }),
	textColumn("role", func(r *rec) record.Role { return r.Role }),
	textColumn("thread_id", func(r *rec) string { return r.Thread }),
	textColumn("trace_id", func(r *rec) string { return r.Trace }),
	textColumn("span_id", func(r *rec) string { return r.Span }),
	textColumn("parent_id", func(r *rec) string { return r.Parent }),
	textColumn("run_id", func(r *rec) string { return r.Run }),
	textColumn("case_id", func(r *rec) string { return r.Case }),
	textColumn("tool_name", func(r *rec) string { return r.Tool }),
	textColumn("tool_call_id", func(r *rec) string { return r.CallID }),
	textColumn("action_id", func(r *rec) string { return r.ActionID }),
	textColumn("decision", decisionOf),
	textColumn("status", func(r *rec) record.Status { return r.Status }),
	textColumn("error_type", func(r *rec) string { return r.ErrorType }),
	textColumn("source", func(r *rec) record.Source { return r.Source }),
	textColumn("sender", func(r *rec) string { return r.Sender }),
	textColumn("user_id", func(r *rec) string { return r.User }),
	textColumn("agent", func(r *rec) string { return r.Agent }),
	textColumn("approver", func(r *rec) string { return r.Approval.Approver }),
	textColumn("basis", func(r *rec) record.Basis { return r.Approval.Basis }),
	textColumn("channel", func(r *rec) string { return r.Approval.Channel }),
	textColumn("key_id", func(r *rec) string { return r.Key }),
	textColumn("arguments_digest", func(r *rec) record.Digest { return r.Arguments }),
	textColumn("approved_digest", func(r *rec) record.Digest { return r.Approval.Arguments }),
	textColumn("edited_digest", func(r *rec) record.Digest { return r.Approval.Edited }),
	textColumn("nonce_digest", func(r *rec) record.Digest { return r.Approval.Nonce }),
	timeColumn("started_at", func(r *rec) time.Time { return r.Start }),
	timeColumn("expires_at", func(r *rec) time.Time { return r.Approval.Expires }),
	intColumn("duration_ns", func(r *rec) int64 { return r.DurationNS }),
	intColumn("tokens_in", func(r *rec) int64 { return r.TokensIn }),
	intColumn("tokens_out", func(r *rec) int64 { return r.TokensOut }),
	intColumn("part", func(r *rec) int64 { return int64(r.Part) }),
	floatColumn("cost", func(r *rec) float64 { return r.Cost }),
	arrayColumn("finding_ids", func(r *rec) []string { return r.Findings }),
	arrayColumn("flags", func(r *rec) []record.Flag { return r.Flags }),
)

var contentLayout = newLayout("contents",
	column{"seq", "bigint", func(b []byte, r *Row, _ *rec) []byte { return appendInt(b, r.Entry.Seq) }, nil},
	column{"record_id", "uuid", appendRecordID, nil},
	column{"log", "text", appendLog, nil},
	column{
		"salt", "bytea",
		func(b []byte, r *Row, _ *rec) []byte { return appendBytes(b, r.Content.Salt[:]) },
		func(r *Row, v []byte) { copy(r.Content.Salt[:], v) },
	},
	storedText("arguments", func(r *Row) *string { return &r.Content.Arguments }),
	storedText("result", func(r *Row) *string { return &r.Content.Result }),
	storedText("error", func(r *Row) *string { return &r.Content.Error }),
	storedText("reason", func(r *Row) *string { return &r.Content.Reason }),
	storedText("summary", func(r *Row) *string { return &r.Content.Summary }),
	storedText("labels", func(r *Row) *string { return &r.Content.Labels }),
	bytesColumn("original", func(r *Row) *[]byte { return &r.Original }),
)

// decisionOf spells out for a call what its record leaves unsaid.
func decisionOf(r *rec) record.Decision {
	if r.Decision == "" && r.Kind == record.KindCall {
		return record.Unreported
	}
	return r.Decision
}

func appendLog(b []byte, r *Row, _ *rec) []byte { return appendBytes(b, r.Log) }

func appendRecordID(b []byte, r *Row, _ *rec) []byte { return appendBytes(b, r.Entry.RecordID[:]) }
