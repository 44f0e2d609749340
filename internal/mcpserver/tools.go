package mcpserver

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/internal/review"
)

type (
	callsInput struct {
		review.Filter
		review.Page
	}
	recordInput struct {
		ID string `json:"record_id"`
	}
	verifyInput struct {
		Thread string `json:"thread,omitempty" jsonschema:"check only this thread"`
	}
	incidentsInput struct {
		review.IncidentFilter
		review.Page
	}
	timelineInput struct {
		Thread string `json:"thread" jsonschema:"a thread id, or the trace id of calls that have no thread"`
		review.Page
	}
	approverInput struct {
		ID string `json:"approver"`
		review.Dates
	}
	findingInput struct {
		ID string `json:"finding"`
		review.Page
	}
)

func addTools(s *mcp.Server, desk *review.Desk) {
	addTool(s, "query_audit_receipts",
		"List tool calls that match all the given filters exactly, newest first, with their decisions, approvers, statuses and record ids.",
		func(ctx context.Context, in callsInput) (*review.CallList, error) {
			return desk.Calls(ctx, in.Filter, in.Page)
		})
	addTool(s, "get_audit_receipt_by_id",
		"Get one record with its hashes, the call to which it belongs, and that call's incidents.",
		func(ctx context.Context, in recordInput) (*review.Record, error) { return desk.Record(ctx, in.ID) })
	addTool(s, "verify_audit_hash_chain",
		"Check hashes, links and the signature against the public key that the server was started with. "+
			"Without a thread it reads the whole ledger, which is slow but alone shows that no entry is missing.",
		func(ctx context.Context, in verifyInput) (*review.Verification, error) {
			return desk.Verify(ctx, in.Thread)
		})
	addTool(s, "summarize_audit_activity",
		"Total a period's calls by decision, status, tool, approver and time, with errors, mismatches, tokens and cost. Without since it reads the whole ledger.",
		desk.Summary)
	addTool(s, "find_security_incidents",
		"List incidents, newest first, each with a sentence that says what happened. With since or thread it also counts them by type. "+
			"The types, gravest first: "+strings.Join(review.IncidentTypes(), ", ")+".",
		func(ctx context.Context, in incidentsInput) (*review.IncidentList, error) {
			return desk.Incidents(ctx, in.IncidentFilter, in.Page)
		})
	addTool(s, "get_thread_timeline",
		"Get a thread's calls in execution order. Each one's binding says whether its arguments were those approved, and its check whether its records were verified.",
		func(ctx context.Context, in timelineInput) (*review.Timeline, error) {
			return desk.Timeline(ctx, in.Thread, in.Page)
		})
	addTool(s, "get_approver_activity",
		"Total one person's decisions by type and by tool, and say when they were first and last seen.",
		func(ctx context.Context, in approverInput) (*review.Approver, error) {
			return desk.Approver(ctx, in.ID, in.Dates)
		})
	addTool(s, "trace_finding",
		"Go from an agent's finding back through the calls that support it and those that led up to them, with the digests of their arguments and results.",
		func(ctx context.Context, in findingInput) (*review.Trail, error) {
			return desk.Trace(ctx, in.ID, in.Page)
		})
}
