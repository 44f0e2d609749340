package acceptance

import "time"

// A report is one span that someone built by hand from the documented attributes.
type report struct {
	name, sender string
	// at is the start, after the flow's own. Flows lie an hour in the past.
	at         time.Duration
	attributes map[string]string
}

const (
	shown     = `{"order":"A-17","cents":12000}`
	respelled = `{ "cents": 1.2e4, "order": "A-\u0031\u0037" }`
	other     = `{"order":"A-17","cents":99000}`

	arguments = "gen_ai.tool.call.arguments"
	callID    = "gen_ai.tool.call.id"
	toolName  = "gen_ai.tool.name"
	actionID  = "audit.action.id"
	status    = "audit.status"
	argsHash  = "audit.approval.args_sha256"
	editHash  = "audit.approval.edited_args_sha256"
	// The values of these two stand for a nonce of the flow's own, and a time after its start.
	nonce   = "audit.approval.nonce"
	expires = "audit.approval.expires_at"
)

func newReport(name string, seconds int, pairs []string) report {
	r := report{name, "agent", time.Duration(seconds) * time.Second, map[string]string{toolName: "refund", callID: "call_1"}}
	for i := 0; i < len(pairs); i += 2 {
		r.attributes[pairs[i]] = pairs[i+1]
	}
	return r
}

func decided(seconds int, decision string, pairs ...string) report {
	return newReport("audit.decision", seconds, append(pairs, "audit.decision", decision))
}

func approved(seconds int, pairs ...string) report {
	return decided(seconds, "approve", append([]string{"audit.approver.id", "approver", argsHash, sha256Of(shown)}, pairs...)...)
}

func ran(seconds int, args string, pairs ...string) report {
	return newReport("execute_tool", seconds, append([]string{"gen_ai.operation.name", "execute_tool", arguments, args}, pairs...))
}

func started(seconds int, pairs ...string) report {
	return ran(seconds, shown, append([]string{"audit.state", "started", actionID, "a1"}, pairs...)...)
}

func attested(r report) report {
	r.sender = "executor"
	return r
}

// A flow is some reports, and what the views must make of them.
type flow struct {
	name, calls, incidents string
	reports                []report
}

func newFlow(name, calls, incidents string, reports ...report) flow {
	return flow{name, calls, incidents, reports}
}

var honestFlows = []flow{
	newFlow("approve", "approve ok", "", decided(0, "pending"), approved(1, nonce, "1", expires, "5m"), ran(2, respelled)),
	newFlow("approve on the span", "approve ok", "", ran(0, respelled, "audit.decision", "approve", argsHash, sha256Of(shown), nonce, "1")),
	newFlow("nonce repeated", "approve ok", "", decided(0, "pending", nonce, "1"), approved(1, nonce, "1"), ran(2, shown, nonce, "1")),
	newFlow("edit", "edit ok", "", decided(0, "pending", argsHash, sha256Of(shown)), decided(1, "edit", argsHash, sha256Of(shown), editHash, sha256Of(other)), ran(2, other)),
	newFlow("reject", "reject not_executed", "", decided(0, "pending"), decided(1, "reject")),
	newFlow("respond", "respond not_executed", "", decided(0, "respond"), ran(1, shown, status, "not_executed")),
	newFlow("late rejection", "reject not_executed", "", decided(9, "reject", expires, "1s"), ran(10, shown, status, "not_executed")),
	newFlow("allow", "allow ok", "", decided(0, "allow"), ran(1, shown)),
	newFlow("deny", "deny not_executed", "", decided(0, "deny")),
	newFlow("pending", "pending pending", "", decided(0, "pending")),
	newFlow("allowed, then rejected", "reject not_executed", "", decided(0, "allow"), decided(1, "reject")),
	newFlow("approved, yet to run", "approve unknown", "", approved(0)),
	newFlow("completed", "unreported ok", "", started(0), ran(1, shown, actionID, "a1")),
	newFlow("started in time", "approve ok", "", approved(0, expires, "5s"), started(4), ran(4, shown, actionID, "a1")),
	newFlow("listed and approved", "approve ok", "", approved(0, toolName, "wire"), ran(1, shown, toolName, "wire")),
	newFlow("listed and denied", "deny not_executed", "", decided(0, "deny", toolName, "wire"), ran(1, shown, toolName, "wire", status, "not_executed")),
	newFlow("cut short", "approve ok", "", approved(0), ran(1, shown[:20])),
	newFlow("large id", "approve ok", "", approved(0, argsHash, sha256Of(`{"a":1,"to":9007199254740993}`)), ran(1, `{"to":9007199254740993,"a":1}`)),
	newFlow("call id used again", "approve ok, approve ok", "", approved(0, nonce, "1"), ran(1, shown), approved(60, argsHash, sha256Of(other), nonce, "2"), ran(61, other)),
	newFlow("rejected, then asked again", "reject not_executed, approve ok", "", decided(0, "reject", argsHash, sha256Of(other)), approved(60), ran(61, shown)),
	newFlow("both report", "approve ok", "", ran(0, respelled), attested(approved(0, actionID, "a1")), attested(ran(0, shown, actionID, "a1"))),
	newFlow("agent unaware of an edit", "edit ok", "", ran(0, shown),
		attested(decided(0, "edit", actionID, "a1", argsHash, sha256Of(shown), editHash, sha256Of(other))), attested(ran(0, other, actionID, "a1"))),
	newFlow("agent sees a refusal as an error", "deny not_executed", "", ran(0, shown, status, "error"),
		attested(decided(0, "deny", actionID, "a1")), attested(ran(0, shown, actionID, "a1", status, "not_executed"))),
	newFlow("approved in the host, run by an executor", "approve ok", "", approved(0, nonce, "1"), attested(started(1)), attested(ran(1, shown, actionID, "a1"))),
	newFlow("completion stamped late", "approve ok", "", approved(0, expires, "5s"), started(4), ran(8, shown, actionID, "a1")),
	newFlow("no action id", "unreported ok", "", started(0, actionID, ""), ran(1, shown)),
	newFlow("expired and renewed", "approve ok", "", approved(0, expires, "5s", nonce, "1"), approved(60, expires, "5m", nonce, "2"), ran(61, shown)),
	newFlow("approval logged twice", "approve ok", "", approved(0, nonce, "1"), approved(1, nonce, "1"), ran(2, shown)),
	newFlow("steps", "unreported ok, unreported ok", "", ran(0, shown, "audit.step", "1"), ran(1, shown, callID, "call_2", "audit.step", "2")),
}

var faultyFlows = []flow{
	newFlow("other arguments", "approve ok", "args_mismatch", approved(0), ran(1, other)),
	newFlow("other arguments on the span", "approve ok", "args_mismatch", ran(0, other, "audit.decision", "approve", argsHash, sha256Of(shown))),
	newFlow("edit ignored", "edit ok", "args_mismatch", decided(0, "edit", argsHash, sha256Of(shown), editHash, sha256Of(other)), ran(1, shown)),
	newFlow("started with other arguments", "approve unfinished", "args_mismatch unfinished", approved(0), started(1, arguments, other)),
	newFlow("nonce on two calls", "approve ok, approve ok", "nonce_reused", approved(0, nonce, "1"), ran(1, shown), approved(2, callID, "call_2", nonce, "1"), ran(3, shown, callID, "call_2")),
	newFlow("nonce on two runs", "approve ok, approve ok", "nonce_reused",
		ran(0, shown, "audit.decision", "approve", nonce, "1"), ran(9, shown, "audit.decision", "approve", nonce, "1")),
	newFlow("one approval, two runs", "approve ok, unreported ok", "ran_without_approval", approved(0, toolName, "wire"), ran(1, shown, toolName, "wire"), ran(9, shown, toolName, "wire")),
	newFlow("expired", "approve ok", "approval_expired", approved(0, expires, "5s"), ran(6, shown)),
	newFlow("expiry on the request", "approve ok", "approval_expired", decided(0, "pending", expires, "5s"), approved(6), ran(7, shown)),
	newFlow("ran although denied", "deny ok", "ran_although_denied", decided(0, "deny"), ran(1, shown)),
	newFlow("ran although rejected", "reject ok", "ran_although_denied", decided(0, "pending"), decided(1, "reject"), ran(2, shown)),
	newFlow("listed and unapproved", "unreported ok", "ran_without_approval", ran(0, shown, toolName, "wire")),
	newFlow("listed and only allowed", "allow ok", "ran_without_approval", decided(0, "allow", toolName, "wire"), ran(1, shown, toolName, "wire")),
	newFlow("listed and still pending", "unreported ok", "ran_without_approval", decided(0, "pending", toolName, "wire"), ran(1, shown, toolName, "wire")),
	newFlow("approval of another tool", "approve unknown, unreported ok", "ran_without_approval", approved(0), ran(1, shown, toolName, "wire")),
	newFlow("no decision", "unreported not_executed", "not_executed_without_decision", ran(0, shown, status, "not_executed")),
	newFlow("unfinished", "approve unfinished", "unfinished", approved(0), started(1)),
	newFlow("unfinished and tried again", "unreported unfinished, unreported ok", "unfinished", started(0), started(9, actionID, "a2"), ran(9, shown, actionID, "a2")),
	newFlow("agent closes an executor's action", "unreported unfinished", "unfinished", attested(started(0)), ran(1, shown, actionID, "a1")),
	newFlow("agent claims success", "unreported timed_out", "contradiction tool_error", ran(0, shown, status, "ok"), attested(ran(0, shown, actionID, "a1", status, "timed_out"))),
	newFlow("agent claims other arguments", "unreported ok", "contradiction", ran(0, other), attested(ran(0, shown, actionID, "a1"))),
	newFlow("agent claims approval", "reject not_executed", "contradiction", attested(decided(0, "reject", actionID, "a1")), approved(1)),
	newFlow("replayed whole", "approve ok, approve ok", "nonce_reused", approved(0, nonce, "1"), ran(1, shown), approved(5, nonce, "1"), ran(6, shown)),
	newFlow("completion hides the start's arguments", "approve ok", "args_mismatch", approved(0), started(1, arguments, other), ran(1, shown, actionID, "a1")),
	newFlow("approved what was not shown", "approve ok", "args_mismatch", decided(0, "pending", argsHash, sha256Of(shown)), approved(1, argsHash, sha256Of(other)), ran(2, other)),
	newFlow("approval with arguments and no hash", "approve ok", "args_mismatch", decided(0, "approve", arguments, shown), ran(1, other)),
	newFlow("refused, then ran", "deny not_executed, unreported ok", "ran_although_denied", decided(0, "deny"), ran(1, shown, status, "not_executed"), ran(2, shown)),
	newFlow("agent extends an expiry", "approve ok", "approval_expired", attested(approved(0, expires, "5s")), approved(8, expires, "5m"), ran(9, shown)),
	newFlow("hidden behind a long number", "approve ok", "args_mismatch", approved(0), ran(1, `{"order":"A-17","cents":99000,"x":9007199254740993}`)),
	newFlow("hidden behind a duplicate key", "approve ok", "args_mismatch", approved(0), ran(1, `{"order":"A-17","cents":12000,"cents":99000}`)),
	newFlow("step gap", "unreported ok, unreported ok", "step_gap", ran(0, shown, "audit.step", "1"), ran(1, shown, callID, "call_2", "audit.step", "3")),
}
