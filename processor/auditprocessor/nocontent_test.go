package auditprocessor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

func TestNoContentLeavesDigests(t *testing.T) {
	p := newTier(t, noContent, func(c *Config) { c.Attributes = map[string]string{"my.why": "audit.decision.reason"} })
	in, s := toolCall("gen_ai.tool.call.result", "parcel", "my.why", "parcel", "audit.approval.summary", "parcel", "audit.label.id", "parcel")
	s.Status().SetCode(ptrace.StatusCodeError)
	s.Status().SetMessage("parcel")
	addEvent(s, "exception", "exception.message", "parcel", "exception.stacktrace", "parcel")
	out := p.traces(in)
	assert.NotContains(t, wireTraces(t, out), "parcel")

	r := p.records(firstSpan(out))[0]
	assert.Zero(t, r.Item.Content)
	assert.Subset(t, firstSpan(out).Events().At(1).Attributes().AsRaw(),
		map[string]any{keyArgumentsDigest: string(r.Arguments), keyResultDigest: string(r.Result), keyStatus: "error"})

	logs, l := decisionLog("audit.decision.reason", "parcel")
	l.Body().SetStr("parcel")
	assert.NotContains(t, wireLogs(t, p.logs(logs)), "parcel")
}

func TestNoContentKnowsUnlistedKeys(t *testing.T) {
	kept := map[string]any{
		"gen_ai.request.model": "m", "gen_ai.usage.input_tokens": int64(3), "gen_ai.response.finish_reasons": []any{"stop"},
		"gen_ai.response.id": "r", "llm.token_count.prompt": int64(3), "llm.input_messages.0.message.role": "user", "error.type": "Timeout",
		"http.request.body.size": int64(9), "audit.approver.id": "dana", "session.id": "s",
	}
	removed := map[string]any{
		"acme.toolOutput": "x", "acme.prompt.0.text": "x", "acme.args.order_id": "x", "acme.result": 42, "db.query.text": "x",
		"acme.args.size": 42, "acme.input.name": "x", "acme.result.count": 3,
		"a": `{"k":1}`, "b": "{'k': 1}", "c": "two\nlines", "d": strings.Repeat("x", 300), "e": map[string]any{"k": 1},
		"f": []byte("x"), "g": []any{`{"k":1}`}, "h": []any{[]any{1}},
	}
	in, s := toolCall()
	s.SetName("chat")
	require.NoError(t, s.Attributes().FromRaw(kept))
	for key, value := range removed {
		require.NoError(t, s.Attributes().PutEmpty(key).FromRaw(value))
	}
	assert.Equal(t, kept, firstSpan(newTier(t, noContent).traces(in)).Attributes().AsRaw())
}
