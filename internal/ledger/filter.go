package ledger

import (
	"github.com/toolledger/toolledger/internal/record"
)

// A CallFilter chooses calls. Each field that is set must match.
type CallFilter struct {
	Thread, Run, Case, Tool, Agent, User, Approver string
	// Trace matches a call that has any record in that trace.
	Trace    string
	Decision record.Decision
	Status   record.Status
	Human    *bool
	// Subject matches a call whose thread, user or records hold one of the pseudonyms.
	Subject Subject
	Period  Period
}

// inTrace is the condition that r is in a trace, written for the two indexes that together cover all records.
func inTrace(trace string) string {
	return "(r.thread_id IS NOT NULL AND r.trace_id = " + trace + " OR r.thread_id IS NULL AND coalesce(r.trace_id, '') = " + trace + ")"
}

// anyRecord is the condition that one of a row's records, r, meets another.
func anyRecord(sql string) string {
	return `EXISTS (SELECT FROM unnest(record_ids) id, LATERAL (SELECT * FROM {schema}.records WHERE record_id = id OFFSET 0) r WHERE ` + sql + `)`
}

// recordHoldsSubject is holdsSubject where only r is at hand.
var recordHoldsSubject = `(SELECT ` + holdsSubject("?") + ` FROM (SELECT) one LEFT JOIN {schema}.contents c ON (c.log, c.seq) = (r.log, r.seq))`

// conditions are on the view calls. They alone decide what matches.
func (f *CallFilter) conditions() []condition {
	conditions := f.Period.ids().conditions()
	for _, c := range []struct{ sql, value string }{
		{"thread_id = ?", f.Thread},
		{"run_id = ?", f.Run},
		{"case_id = ?", f.Case},
		{"tool_name = ?", f.Tool},
		{"agent = ?", f.Agent},
		{"user_id = ?", f.User},
		{"approver = ?", f.Approver},
		{"decision = ?", string(f.Decision)},
		{"status = ?", string(f.Status)},
		{anyRecord("r.trace_id = ?"), f.Trace},
	} {
		if c.value != "" {
			conditions = append(conditions, condition{c.sql, c.value})
		}
	}
	if f.Human != nil {
		conditions = append(conditions, condition{"human_involved = ?", *f.Human})
	}
	if f.Subject != nil {
		conditions = append(conditions, condition{
			`concat(thread_id, ' ', user_id) COLLATE "C" LIKE ANY(?::text[]) OR ` + anyRecord(recordHoldsSubject), []string(f.Subject),
		})
	}
	return conditions
}

// clue returns what should narrow the search most, or nil. It only spares work: see [clue].
func (f *CallFilter) clue() *clue {
	switch {
	case f.Trace != "":
		return &clue{condition: condition{inTrace("?"), f.Trace}}
	case f.Run != "":
		return &clue{condition: condition{"r.run_id = ?", f.Run}}
	case f.Case != "":
		return &clue{condition: condition{"r.case_id = ?", f.Case}}
	case f.User != "":
		return &clue{condition: condition{"r.user_id = ?", f.User}, inherited: true}
	case f.Approver != "":
		return &clue{condition: condition{"r.approver = ?", f.Approver}}
	case f.Subject != nil:
		return &clue{condition: condition{recordHoldsSubject, []string(f.Subject)}, scan: scanContent, inherited: true}
	case f.Decision != "" && f.Decision != record.Allow && f.Decision != record.Unreported:
		return &clue{condition: condition{"r.decision = ?", string(f.Decision)}}
	case f.Human != nil && *f.Human:
		return &clue{sql: "r.decision IN ('approve', 'edit', 'reject', 'respond')"}
	case statusClues[f.Status] != nil:
		return statusClues[f.Status]
	case f.Tool != "":
		return &clue{condition: condition{"r.tool_name = ?", f.Tool}}
	case f.Agent != "":
		return &clue{condition: condition{"r.agent = ?", f.Agent}, scan: scanColumn, inherited: true}
	case f.Decision == record.Allow:
		return &clue{sql: "r.decision = 'allow'", scan: scanColumn}
	}
	return nil
}

// statusClues allow for the statuses that a call can have without any record saying so.
var statusClues = map[record.Status]*clue{
	record.StatusError:          {condition: condition{sql: "r.status = 'error'"}},
	record.StatusTimedOut:       {condition: condition{sql: "r.status = 'timed_out'"}},
	record.StatusTransportError: {condition: condition{sql: "r.status = 'transport_error'"}},
	record.StatusExecutorError:  {condition: condition{sql: "r.status = 'executor_error'"}},
	record.StatusArgsMismatch:   {condition: condition{sql: "r.status = 'args_mismatch'"}},
	record.StatusNotExecuted:    {condition: condition{sql: "r.status = 'not_executed' OR r.decision IN ('deny', 'reject', 'respond')"}},
	record.StatusPending:        {condition: condition{sql: "r.status = 'pending' OR r.decision = 'pending'"}},
	record.StatusUnfinished:     {condition: condition{sql: "r.kind = 'started' OR r.status = 'unfinished'"}, scan: scanColumn},
	record.StatusUnknown: {
		condition: condition{sql: "r.kind = 'decision' OR r.kind = 'call' AND coalesce(r.status, '') NOT IN ('ok', 'error', 'not_executed')"}, scan: scanColumn,
	},
}
