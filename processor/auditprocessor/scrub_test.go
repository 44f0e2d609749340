package auditprocessor

import (
	"encoding/base64"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata/entity"
)

func plainMasks(c *Config) { c.Redaction.PlainMasks = true }

// plant puts the email in m as every type of value, under a repeated key, and as a key.
func plant(m pcommon.Map) {
	m.PutStr("note", email)
	putAgain(m, "note").SetStr("again " + email)
	m.PutEmptyBytes("blob").FromRaw([]byte("\xff " + email))
	m.PutEmptySlice("list").AppendEmpty().SetEmptyBytes().FromRaw([]byte(email))
	m.PutEmptyMap("nested").PutEmptySlice(email).AppendEmpty().SetStr(email)
	m.PutBool(email, true)
}

func plantAround(resource resourceGroup, scope scopeGroup) {
	plant(resource.Resource().Attributes())
	plant(scope.Scope().Attributes())
	resource.SetSchemaUrl("https://example.com/?for=" + email)
	scope.SetSchemaUrl(email)
	scope.Scope().SetName(email)
	scope.Scope().SetVersion(email)
	ref := entity.ResourceEntityRefs(resource.Resource()).AppendEmpty()
	ref.SetType(email)
	ref.SetSchemaUrl(email)
	ref.IdKeys().Append(email)
	ref.DescriptionKeys().Append(email)
}

func assertAllHidden(t *testing.T, before, after string) {
	assert.NotContains(t, after, "maria")
	assert.Equal(t, strings.Count(before, email), strings.Count(after, "[email:"), "something was dropped")
}

func TestEveryPartOfASpanIsRedacted(t *testing.T) {
	in, s := toolCall()
	plantAround(in.ResourceSpans().At(0), in.ResourceSpans().At(0).ScopeSpans().At(0))
	s.SetName("execute_tool " + email)
	s.TraceState().FromRaw("who=" + email)
	s.Status().SetMessage(email)
	plant(s.Attributes())
	addEvent(s, email)
	plant(s.Events().At(0).Attributes())
	link := s.Links().AppendEmpty()
	link.TraceState().FromRaw("who=" + email)
	plant(link.Attributes())
	assertAllHidden(t, wireTraces(t, in), wireTraces(t, newTier(t).traces(in)))
}

func TestEveryPartOfALogRecordIsRedacted(t *testing.T) {
	in, l := decisionLog()
	plantAround(in.ResourceLogs().At(0), in.ResourceLogs().At(0).ScopeLogs().At(0))
	l.SetEventName(email)
	l.SetSeverityText(email)
	plant(l.Attributes())
	plant(l.Body().SetEmptyMap())
	assertAllHidden(t, wireLogs(t, in), wireLogs(t, newTier(t).logs(in)))
}

func TestCleanTelemetryIsUntouched(t *testing.T) {
	in, s := toolCall()
	require.NoError(t, s.Attributes().FromRaw(map[string]any{
		"server.address": "api.example.com", "gen_ai.usage.input_tokens": 1234, "ratio": math.Inf(1), "odd\xff": "\xff\x00",
		"gen_ai.conversation.id": "41111111-1111-4111-8111-111111111111", "list": []any{1, 2.0, nil, []byte{0xff}},
	}))
	s.SetName("chat")
	assert.Equal(t, wireTraces(t, in), wireTraces(t, newTier(t).traces(in)))
}

func TestStructuredValuesKeepTheirShapeAndTypes(t *testing.T) {
	value := func(name, card, password, key any) map[string]any {
		return map[string]any{
			"first_name": name, "card": card, "args": []any{"mysql", "--password", password},
			key.(string): map[string]any{"n": int64(1 << 60), "f": 2.0, "b": []byte{0xff}, "t": true, "e": nil, "s": "\"\xff"},
		}
	}
	in, s := toolCall()
	require.NoError(t, s.Attributes().PutEmptyMap("customer").FromRaw(value("Maria", 4111111111111111, "hunter2", email)))
	s.Attributes().PutInt("card", 4111111111111111)
	out := firstSpan(newTier(t, plainMasks).traces(in)).Attributes().AsRaw()
	assert.Equal(t, value("[name]", "[card]", "[secret]", "[email]"), out["customer"])
	assert.Equal(t, "[card]", out["card"])
}

func TestStructuredArgumentsAreRecordedAsTheirJSON(t *testing.T) {
	p := newTier(t)
	asText, _ := toolCall()
	_, want := p.one(asText)
	in, s := toolCall()
	arguments := s.Attributes().PutEmptyMap("gen_ai.tool.call.arguments")
	arguments.PutStr("to", email)
	arguments.PutInt("amount", 42)
	_, got := p.one(in)
	assert.Equal(t, want.Item, got.Item)

	arguments.PutEmptyBytes("to").FromRaw([]byte(email))
	_, got = p.one(in)
	assert.NotContains(t, got.Item.Content.Arguments, base64.StdEncoding.EncodeToString([]byte(email)))
	assert.NotContains(t, got.Item.Content.Arguments, email)
}

func TestDeepValuesAreMasked(t *testing.T) {
	in, s := toolCall()
	v := s.Attributes().PutEmpty("gen_ai.tool.call.arguments")
	for range 50_000 {
		v = v.SetEmptySlice().AppendEmpty()
	}
	v.SetStr("unread")
	p := newTier(t)
	out, err := p.processTraces(t.Context(), in)
	require.NoError(t, err)
	wire := wireTraces(t, out)
	assert.Contains(t, wire, "[too_deep")
	assert.Less(t, len(wire), 10_000)
	assert.NotContains(t, wire+p.records(firstSpan(out))[0].Item.Content.Arguments, "unread")
}

func TestForwardedContentIsNotCut(t *testing.T) {
	long := strings.Repeat("word ", 1000)
	in, _ := toolCall("gen_ai.tool.call.result", long)
	out, r := newTier(t, func(c *Config) { c.MaxContentBytes = 100 }).one(in)
	assert.Equal(t, long, str(out.Attributes(), "gen_ai.tool.call.result"))
	assert.Equal(t, long[:100], r.Item.Content.Result)
}

func TestARecordHidesWhatItsSpanHides(t *testing.T) {
	p := newTier(t, plainMasks, func(c *Config) {
		c.Attributes = map[string]string{"lookup.subject": "arguments"}
		c.Redaction.Keys = map[string]string{"lookup.subject": "customer"}
	})
	in, s := toolCall("lookup.subject", "C-1001")
	s.Attributes().Remove("gen_ai.tool.call.arguments")
	out, r := p.one(in)
	assert.Equal(t, "[customer]", str(out.Attributes(), "lookup.subject"))
	assert.Equal(t, "[customer]", r.Item.Content.Arguments)
}

func TestNoncesHashesAndTokensAreNeverForwarded(t *testing.T) {
	const secret = "q7w8e9r0t1y2"
	p := newTier(t, func(c *Config) { c.Attributes = map[string]string{"my.once": "audit.approval.nonce"} })
	for _, key := range []string{
		"my.once", "audit.approval.nonce", "audit.approval.args_sha256", "audit.approval.edited_args_sha256", "audit.on_behalf_of.token",
	} {
		for _, operation := range []string{"execute_tool", "chat"} {
			in, s := toolCall(key, secret, "gen_ai.operation.name", operation)
			s.SetName(operation)
			putAgain(s.Attributes(), key).SetStr(secret)
			addEvent(s, "other", key, secret)
			put(s.Links().AppendEmpty().Attributes(), key, secret)
			put(in.ResourceSpans().At(0).Resource().Attributes(), key, secret)
			put(s.Attributes().PutEmptyMap("nested"), key, secret)
			assert.NotContains(t, wireTraces(t, p.traces(in)), secret, key)
		}
		logs, l := decisionLog(key, secret)
		l.SetEventName("other")
		l.Body().SetStr(`{"` + key + `": "` + secret + `"}`)
		assert.NotContains(t, wireLogs(t, p.logs(logs)), secret, key)

		in, _ := toolCall(key, secret, "gen_ai.tool.call.result", "confirm with "+secret, "copy", secret)
		out, r := p.one(in)
		assert.Equal(t, "confirm with [secret]", r.Item.Content.Result, key)
		assert.Equal(t, "[secret]", str(out.Attributes(), "copy"), key)
	}
}
