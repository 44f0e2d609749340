package derive

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json/v2"
	"io"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

const email = "maria.keller@example.com"

var start = time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)

func newDeriver(tb testing.TB, rules redact.Config) *Deriver {
	key, err := record.ParseKey(strings.Repeat("k", 32))
	require.NoError(tb, err)
	rules.Key = key.PseudonymKey()
	redactor, err := redact.New(rules)
	require.NoError(tb, err)
	return New(&Settings{Key: key, Redactor: redactor, Secrets: redactor.SecretsOnly(), PlainMasks: rules.PlainMasks, MaxContent: 1 << 20})
}

func payload(text string) dialect.Payload { return dialect.Payload{Text: text, Present: true} }

// call returns an ordinary observation, after the given changes.
func call(changes ...func(*dialect.Observation)) dialect.Observation {
	o := dialect.Observation{
		Kind: record.KindCall, Dialect: "genai", Trace: pcommon.TraceID{1}, Span: pcommon.SpanID{2},
		Start: pcommon.NewTimestampFromTime(start), End: pcommon.NewTimestampFromTime(start.Add(time.Second)),
		Service: "support", Thread: "thread-1", Tool: "refund", CallID: "call_1", Status: record.StatusOK,
		Arguments: payload(`{"to": "` + email + `", "amount": 42}`), Result: payload("refunded"),
	}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func deriveAll(tb testing.TB, d *Deriver, observations ...dialect.Observation) []Derived {
	made, err := d.Derive(nil, "", observations, nil)
	require.NoError(tb, err)
	return made
}

func deriveOne(tb testing.TB, d *Deriver, changes ...func(*dialect.Observation)) Derived {
	made := deriveAll(tb, d, call(changes...))
	require.Len(tb, made, 1)
	return made[0]
}

func sha256Hex(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func jwt(claims string) string {
	part := base64.RawURLEncoding.EncodeToString
	return part([]byte(`{"alg":"HS256"}`)) + "." + part([]byte(claims)) + "." + part([]byte("not a real signature"))
}

func TestEmptyFieldsCostNothing(t *testing.T) {
	made := deriveAll(t, newDeriver(t, redact.Config{}), dialect.Observation{Kind: record.KindContext, Start: call().Start, End: call().Start})
	var fields map[string]any
	require.NoError(t, json.Unmarshal(made[0].Item.Record, &fields))
	for _, name := range []string{"id", "key", "kind", "source", "start", "v"} {
		assert.Contains(t, fields, name)
		delete(fields, name)
	}
	assert.Empty(t, fields)
	assert.Zero(t, made[0].Item.Content)
}

func TestToolsChooseRecordsAndKeepTheirIDs(t *testing.T) {
	var observations []dialect.Observation
	for _, name := range []string{"search", "mcp.refund", "mcp.ping", "mcpXrefund", ""} {
		observations = append(observations, call(func(o *dialect.Observation) { o.Tool = name }))
	}
	d := newDeriver(t, redact.Config{})
	all := deriveAll(t, d, observations...)
	d.Include, _ = NewTools([]string{"mcp.*"})
	d.Exclude, _ = NewTools([]string{"mcp.ping"})
	d.RequireApproval, _ = NewTools([]string{"*refund"})
	some := deriveAll(t, d, observations...)

	require.Len(t, some, 2)
	assert.Equal(t, all[1].Record.ID, some[0].Record.ID)
	assert.Equal(t, []record.Flag{record.FlagApprovalRequired}, some[0].Record.Flags)
	assert.Equal(t, all[4], some[1])
}

func TestOnlyExecutorsAreAttested(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	d.Executors = []string{"gateway"}
	for sender, want := range map[string]record.Source{"gateway": record.Attested, "Gateway": record.SelfReported, "": record.SelfReported} {
		made, err := d.Derive(nil, sender, []dialect.Observation{call()}, nil)
		require.NoError(t, err)
		assert.Equal(t, want, made[0].Record.Source)
		assert.Equal(t, sender, made[0].Record.Sender)
	}
}

func TestContentIsRedactedBeforeItIsCut(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	whole := deriveOne(t, d)
	d.MaxContent = len(`{"to": "maria.keller@ex`)
	short := deriveOne(t, d)
	assert.Equal(t, whole.Item.Content.Arguments[:d.MaxContent], short.Item.Content.Arguments)
	assert.NotContains(t, short.Item.Content.Arguments, "maria")
	assert.Equal(t, whole.Record.Arguments, short.Record.Arguments)
	assert.Equal(t, []record.Flag{record.FlagContentTruncated}, short.Record.Flags)
}

func TestTheLargestRecordFitsALineOfAnExport(t *testing.T) {
	identity, err := age.GenerateHybridIdentity()
	require.NoError(t, err)
	d := newDeriver(t, redact.Config{})
	d.MaxContent, d.Recipients = LargestContent, []age.Recipient{identity.Recipient()}
	escaped := strings.Repeat("\x01", LargestContent/3+1)
	made := deriveOne(t, d, func(o *dialect.Observation) {
		o.Arguments, o.Result, o.Error = payload(escaped), payload(escaped), escaped
	})
	assert.Equal(t, escaped, made.Item.Content.Result)
	assert.Len(t, made.Item.Content.Error, maxRemark)
	assert.Less(t, len(made.Item.Original), maxOriginal)
	assert.Equal(t, []record.Flag{record.FlagContentTruncated}, made.Record.Flags)
}

func TestLabelsAreBoundedJSON(t *testing.T) {
	r := deriveOne(t, newDeriver(t, redact.Config{PlainMasks: true}), func(o *dialect.Observation) {
		o.Labels = []dialect.Label{{Name: "b", Value: email}, {Name: "a", Value: strings.Repeat("x ", 200)}, {Name: "b", Value: "again"}}
	})
	assert.JSONEq(t, `{"a":"`+strings.Repeat("x ", 128)+`","b":"[email]"}`, r.Item.Content.Labels)
	assert.Equal(t, []record.Flag{record.FlagDuplicateKeys, record.FlagIDTruncated}, r.Record.Flags)
}

func TestIDsAreRedactedButTheApproverIsNot(t *testing.T) {
	token := jwt(`{"sub":"someone"}`)
	r := deriveOne(t, newDeriver(t, redact.Config{}), func(o *dialect.Observation) {
		o.Thread, o.User, o.Run, o.Case, o.Findings = email, email, email, email, []string{email}
		o.Approval.Approver = "dana@bank.example " + token
	}).Record
	assert.Regexp(t, `^\[email:[0-9a-f]{12}\]$`, r.Thread)
	assert.Equal(t, []string{r.Thread, r.Thread, r.Thread, r.Thread}, []string{r.User, r.Run, r.Case, r.Findings[0]})
	assert.Equal(t, "dana@bank.example [secret]", r.Approval.Approver)
}

func TestAMappedKeysRuleCoversItsField(t *testing.T) {
	settings := newDeriver(t, redact.Config{Keys: map[string]redact.Kind{"customer_id": "customer"}}).Settings
	settings.Mapping = dialect.Mapping{"aml.customer.id": "user"}
	r := deriveOne(t, New(settings), func(o *dialect.Observation) { o.User = "C-1001" }).Record
	assert.Regexp(t, `^\[customer:[0-9a-f]{12}\]$`, r.User)
}

func TestOriginalsOpenForTheirRecipientWithoutCredentials(t *testing.T) {
	identity, err := age.GenerateHybridIdentity()
	require.NoError(t, err)
	d := newDeriver(t, redact.Config{})
	plain := deriveOne(t, d)
	d.Recipients = []age.Recipient{identity.Recipient()}
	assert.Equal(t, plain.Record, deriveOne(t, d).Record)

	file := deriveOne(t, d, func(o *dialect.Observation) { o.Result = payload("use " + jwt(`{"sub":"x"}`) + " \xff") }).Item.Original
	in, err := age.Decrypt(strings.NewReader(string(file)), identity)
	require.NoError(t, err)
	text, err := io.ReadAll(in)
	require.NoError(t, err)
	var original record.Original
	require.NoError(t, json.Unmarshal(text, &original))
	assert.Equal(t, record.Original{Arguments: call().Arguments.Text, Result: "use [secret] \uFFFD"}, original)

	assert.Nil(t, deriveOne(t, d, func(o *dialect.Observation) { o.Arguments, o.Result = dialect.Payload{}, dialect.Payload{} }).Item.Original)
}
