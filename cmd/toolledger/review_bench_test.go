package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

// A question is asked in the same words of both front ends.
type question struct {
	name, command, tool string
	// argument names the one of values that the command takes without a flag.
	argument string
	values   map[string]string
	checked  bool
	// want is in the answer, so that a quick empty one cannot pass.
	want string
}

func questions(l *reviewtest.LargeLedger) []question {
	r := l.Sample
	day := map[string]string{"since": l.Date, "until": l.Date}
	calls := func(name, key, value, want string) question {
		return question{name: name, command: "calls", tool: "query_audit_receipts", values: map[string]string{key: value}, want: want}
	}
	show := question{"record", "show", "get_audit_receipt_by_id", "record_id", map[string]string{"record_id": r.ID.String()}, false, r.Tool}
	timeline := question{"thread", "timeline", "get_thread_timeline", "thread", map[string]string{"thread": r.Thread}, false, r.ID.String()}
	checked := timeline
	checked.name, checked.checked = "thread-checked", true
	return []question{
		show, timeline, checked,
		{"finding", "trace", "trace_finding", "finding", map[string]string{"finding": r.Findings[0]}, false, r.ID.String()},
		{"first-page", "calls", "query_audit_receipts", "", nil, false, "thread-0"},
		calls("page-by-day", "until", r.Start.Format(time.DateOnly), "tool_0"),
		calls("page-by-thread", "thread", r.Thread, r.ID.String()),
		calls("page-by-trace", "trace", r.Trace, r.ID.String()),
		calls("page-by-case", "case", r.Case, r.Thread),
		calls("page-by-user", "user", r.User, r.Thread),
		calls("page-by-agent", "agent", r.Agent, "tool_0"),
		calls("page-by-tool", "tool", "tool_2", "tool_2"),
		calls("page-by-rare-tool", "tool", "tool_13", "tool_13"),
		calls("page-by-status", "status", "error", "error"),
		calls("page-by-decision", "decision", "deny", "deny"),
		calls("page-by-approver", "approver", "approver-3", "approver-3"),
		{"incidents-page", "incidents", "find_security_incidents", "", nil, false, "failed"},
		{"day-summary", "summary", "summarize_audit_activity", "", day, false, "tool_0"},
		{"day-incidents", "incidents", "find_security_incidents", "", day, false, "args_mismatch"},
		{"day-approver", "approver", "get_approver_activity", "approver", map[string]string{"approver": "approver-3", "since": l.Date, "until": l.Date}, false, "tool_0"},
	}
}

// BenchmarkReview times each question through the built program: as a command, from the start of
// its process to the end, and as a call to a running MCP server. Package web does the same for the page.
//
//	go test ./cmd/toolledger ./internal/web -p 1 -run '^$' -bench Review -timeout 0 -records 5000000 -ledger-dir /var/tmp/ledgers
func BenchmarkReview(b *testing.B) {
	l, program := reviewtest.Large(b), e2e.Binary(b, "toolledger")
	for _, q := range questions(l) {
		flags := []string{"--dsn", l.DSN}
		if q.checked {
			flags = append(flags, "--public-key", filepath.Join(l.Keys, keyfiles.Public))
		}
		b.Run("cli/"+q.name, func(b *testing.B) {
			args := append(q.commandLine(), flags...)
			median(b, func() { require.Contains(b, e2e.Run(b, exec.Command(program, args...)).OK(b), q.want) })
		})
		b.Run("mcp/"+q.name, func(b *testing.B) {
			session := connect(b, exec.Command(program, append([]string{"mcp"}, flags...)...))
			median(b, func() {
				result, err := session.CallTool(b.Context(), &mcp.CallToolParams{Name: q.tool, Arguments: q.values})
				require.NoError(b, err)
				require.False(b, result.IsError, textOf(result))
				require.Contains(b, textOf(result), q.want)
			})
		})
	}
}

func (q *question) commandLine() []string {
	args := []string{q.command}
	for name, value := range q.values {
		if name != q.argument {
			value = fmt.Sprintf("--%s=%s", name, value)
		}
		args = append(args, value)
	}
	return args
}

// median runs ask once to fill the caches, and reports its median time beside the mean.
func median(b *testing.B, ask func()) {
	ask()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		ask()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
}
