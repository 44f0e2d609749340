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
// The commonest decisions and statuses give none, as a call can have those without any record saying so.
func (f *CallFilter) clue() *clue {
	on := func(sql string, value any) condition { return condition{sql, value} }
	switch {
	case f.Trace != "":
		return &clue{condition: on(inTrace("?"), f.Trace), indexed: true}
	case f.Run != "":
		return &clue{condition: on("r.run_id = ?", f.Run), indexed: true}
	case f.Case != "":
		return &clue{condition: on("r.case_id = ?", f.Case), indexed: true}
	case f.User != "":
		return &clue{condition: on("r.user_id = ?", f.User), indexed: true, inherited: true}
	case f.Approver != "":
		return &clue{condition: on("r.approver = ?", f.Approver), indexed: true}
	case f.Subject != nil:
		return &clue{condition: on(recordHoldsSubject, []string(f.Subject)), inherited: true}
	case f.Decision != "" && f.Decision != record.Allow && f.Decision != record.Unreported:
		return &clue{condition: on("r.decision = ?", string(f.Decision)), indexed: true}
	case f.Human != nil && *f.Human:
		return &clue{condition: on("r.decision IN ('approve', 'edit', 'reject', 'respond')", nil), indexed: true}
	case statusClues[f.Status] != "":
		return &clue{condition: on(statusClues[f.Status], nil), indexed: true}
	case f.Tool != "":
		return &clue{condition: on("r.tool_name = ?", f.Tool)}
	case f.Agent != "":
		return &clue{condition: on("r.agent = ?", f.Agent), inherited: true}
	case f.Status == record.StatusUnfinished:
		return &clue{condition: on("r.status = 'unfinished' OR r.kind = 'started'", nil)}
	case f.Decision == record.Allow:
		return &clue{condition: on("r.decision = 'allow'", nil)}
	}
	return nil
}

var statusClues = map[record.Status]string{
	record.StatusError:          "r.status = 'error'",
	record.StatusTimedOut:       "r.status = 'timed_out'",
	record.StatusTransportError: "r.status = 'transport_error'",
	record.StatusExecutorError:  "r.status = 'executor_error'",
	record.StatusArgsMismatch:   "r.status = 'args_mismatch'",
	record.StatusNotExecuted:    "r.status = 'not_executed' OR r.decision IN ('deny', 'reject', 'respond')",
	record.StatusPending:        "r.status = 'pending' OR r.decision = 'pending'",
}

// holds is the condition that a record of a scope meets c, or inherits from a context that does.
func (c *clue) holds() condition {
	if !c.inherited {
		return c.condition
	}
	contexts := "SELECT * FROM {schema}.records x WHERE x.kind = 'context' AND x.trace_id = r.trace_id OFFSET 0"
	return condition{"(" + c.sql + ") OR EXISTS (SELECT FROM (" + contexts + ") r WHERE " + c.sql + ")", c.value}
}

// records selects the ids of the records that meet c or inherit from one that does.
func (c *clue) records(p *params) string {
	found := "SELECT r.record_id, r.kind, r.trace_id FROM {schema}.records r WHERE " + p.all(c.condition)
	if !c.inherited {
		return "SELECT record_id FROM (" + found + ") found"
	}
	return `SELECT heir.record_id FROM (` + found + `) found, LATERAL (
		SELECT found.record_id
		UNION ALL
		SELECT r.record_id FROM {schema}.records r WHERE found.kind = 'context' AND ` + inTrace("found.trace_id") + `) heir`
}
