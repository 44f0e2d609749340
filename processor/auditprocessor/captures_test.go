package auditprocessor

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

// A capture is all that one real framework sent.
type capture struct {
	traces ptrace.Traces
	logs   plog.Logs
}

func readCaptures(tb testing.TB) map[string]capture {
	paths, err := filepath.Glob("../../testdata/captures/*.jsonl")
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	captures := make(map[string]capture)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(tb, err)
		c := capture{ptrace.NewTraces(), plog.NewLogs()}
		for line := range bytes.Lines(data) {
			c.add(tb, line)
		}
		captures[filepath.Base(path)] = c
	}
	return captures
}

// add adds a request in OTLP/JSON, of either signal.
func (c capture) add(tb testing.TB, request []byte) {
	traces, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces(request)
	require.NoError(tb, err)
	traces.ResourceSpans().MoveAndAppendTo(c.traces.ResourceSpans())
	logs, err := new(plog.JSONUnmarshaler).UnmarshalLogs(request)
	require.NoError(tb, err)
	logs.ResourceLogs().MoveAndAppendTo(c.logs.ResourceLogs())
}

// viaJSON returns c as a collector would get it over OTLP/JSON.
func (c capture) viaJSON(tb testing.TB) capture {
	out := capture{ptrace.NewTraces(), plog.NewLogs()}
	traces, err := new(ptrace.JSONMarshaler).MarshalTraces(c.traces)
	require.NoError(tb, err)
	out.add(tb, traces)
	logs, err := new(plog.JSONMarshaler).MarshalLogs(c.logs)
	require.NoError(tb, err)
	out.add(tb, logs)
	return out
}

// run processes c. It returns the result, its records, and all the text of both outside the seals.
func (t *tier) run(c capture) (out capture, records []stored, text string) {
	out = capture{t.traces(c.traces), t.logs(c.logs)}
	bare := out.viaJSON(t.tb)
	take := func(c sealable) {
		records = append(records, t.records(c)...)
		c.Attributes().Remove(record.SealAttribute)
	}
	for _, s := range spansOf(bare.traces) {
		take(s)
	}
	for _, rl := range bare.logs.ResourceLogs().All() {
		for _, sl := range rl.ScopeLogs().All() {
			for _, l := range sl.LogRecords().All() {
				take(l)
			}
		}
	}
	parts := []string{wireTraces(t.tb, bare.traces), wireLogs(t.tb, bare.logs)}
	for _, r := range records {
		parts = append(parts, string(r.Item.Record))
		for _, field := range r.Item.Content.Texts() {
			parts = append(parts, *field)
		}
	}
	return out, records, strings.Join(parts, "\n")
}

var (
	personal = regexp.MustCompile(`(maria\.keller|555 0134|4111 1111)`)
	// content is what the scenario's tools took and gave, and what its user asked.
	content = regexp.MustCompile(`(C-1001|C-2002|Refund sent|SMTP 550|Maria|Please refund|\[(email|phone|card|name):)`)
)

func TestCapturesLeakNothingAndPassTwoTiers(t *testing.T) {
	for name, c := range readCaptures(t) {
		t.Run(name, func(t *testing.T) {
			out, records, text := newTier(t).run(c)
			require.NotEmpty(t, records)
			assert.Empty(t, personal.FindAllString(text, 3))

			_, again, textAgain := newTier(t).run(out.viaJSON(t))
			assert.Equal(t, records, again)
			assert.Equal(t, text, textAgain)
		})
	}
}

func TestCapturesKeepNoContentWhenAsked(t *testing.T) {
	for name, c := range readCaptures(t) {
		t.Run(name, func(t *testing.T) {
			_, want, _ := newTier(t).run(c)
			_, got, text := newTier(t, noContent).run(c)
			assert.Empty(t, content.FindAllString(text, 3))
			require.Len(t, got, len(want))
			for i, r := range got {
				assert.Equal(t, []any{want[i].ID, want[i].Arguments, want[i].Result}, []any{r.ID, r.Arguments, r.Result})
				assert.Zero(t, r.Item.Content)
			}
		})
	}
}
