package auditprocessor

import (
	"cmp"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/derive"
	"github.com/toolledger/toolledger/internal/record"
)

const (
	auditEvent   = "toolledger.audit"
	argsMismatch = "toolledger.args_mismatch"

	keyRecordID        = "toolledger.record_id"
	keyRecordHash      = "toolledger.record_hash"
	keyKind            = "toolledger.kind"
	keyDecision        = "toolledger.decision"
	keyStatus          = "toolledger.status"
	keyStep            = "toolledger.step"
	keyApprover        = "toolledger.approver"
	keyArgumentsDigest = "toolledger.arguments_digest"
	keyResultDigest    = "toolledger.result_digest"
)

func (s span) annotate(records []derive.Derived, digests bool) {
	main := mainRecord(records)
	for i := range records {
		r := &records[i].Record
		id, hash := r.ID.String(), record.Hash(records[i].Item.Record).String()
		describe(s.addEvent(auditEvent), r, id, hash, digests)
		if isMismatch(r) {
			s.addEvent(argsMismatch).PutStr(keyRecordID, id)
		}
		if i != main {
			continue
		}
		m := s.Attributes()
		m.EnsureCapacity(m.Len() + 4) // and the seal
		m.PutStr(keyRecordID, id)
		m.PutStr(keyRecordHash, hash)
		if r.Kind != record.KindContext {
			m.PutStr(keyDecision, string(decisionOn(r, records)))
		}
	}
}

func (s span) addEvent(name string) pcommon.Map {
	event := s.Events().AppendEmpty()
	event.SetName(name)
	event.SetTimestamp(s.EndTimestamp())
	return event.Attributes()
}

// annotate describes the main record in attributes, as a log record has no events.
func (l logRecord) annotate(records []derive.Derived, digests bool) {
	main := &records[mainRecord(records)]
	describe(l.Attributes(), &main.Record, main.Record.ID.String(), record.Hash(main.Item.Record).String(), digests)
	if isMismatch(&main.Record) {
		l.Attributes().PutBool(argsMismatch, true)
	}
}

func describe(m pcommon.Map, r *record.Record, id, hash string, digests bool) {
	m.EnsureCapacity(m.Len() + 5)
	m.PutStr(keyRecordID, id)
	m.PutStr(keyRecordHash, hash)
	m.PutStr(keyKind, string(r.Kind))
	if r.Kind == record.KindContext {
		return
	}
	m.PutStr(keyDecision, string(cmp.Or(r.Decision, record.Unreported)))
	m.PutStr(keyStatus, string(cmp.Or(r.Status, record.StatusUnknown)))
	if r.Step != nil {
		m.PutInt(keyStep, *r.Step)
	}
	if r.Approval.Approver != "" {
		m.PutStr(keyApprover, r.Approval.Approver)
	}
	if digests && r.Arguments != "" {
		m.PutStr(keyArgumentsDigest, string(r.Arguments))
	}
	if digests && r.Result != "" {
		m.PutStr(keyResultDigest, string(r.Result))
	}
}

// mainRecord returns the index of the record that a carrier's attributes name: its call, if it has one.
func mainRecord(records []derive.Derived) int {
	for i := range records {
		if kind := records[i].Record.Kind; kind == record.KindCall || kind == record.KindStarted {
			return i
		}
	}
	return 0
}

// decisionOn returns r's decision, or else the last that its carrier reports on the same call.
func decisionOn(r *record.Record, records []derive.Derived) record.Decision {
	decision := r.Decision
	for i := len(records) - 1; i >= 0 && decision == ""; i-- {
		if other := &records[i].Record; other.Kind == record.KindDecision && other.CallID == r.CallID && other.Tool == r.Tool {
			decision = other.Decision
		}
	}
	return cmp.Or(decision, record.Unreported)
}

func isMismatch(r *record.Record) bool {
	return r.Status == record.StatusArgsMismatch || slices.Contains(r.Flags, record.FlagArgsMismatch)
}
