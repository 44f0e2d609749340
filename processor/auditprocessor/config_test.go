package auditprocessor

import (
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
)

func load(t *testing.T, yaml string) *Config {
	retrieved, err := confmap.NewRetrievedFromYAML([]byte(yaml))
	require.NoError(t, err)
	conf, err := retrieved.AsConf()
	require.NoError(t, err)
	cfg := testConfig()
	require.NoError(t, conf.Unmarshal(cfg))
	return cfg
}

func TestEverySettingTakesEffect(t *testing.T) {
	identity, err := age.GenerateX25519Identity() //nolint:staticcheck // the classic kind of key must work too
	require.NoError(t, err)
	cfg := load(t, `
tools: {include: [refund, ping], exclude: [ping], require_approval: [refund]}
max_content_bytes: 2000
attributes: {my.case: audit.case.id}
redaction:
  keys: {customer_id: customer}
  patterns: [{kind: ticket, regexp: 'T-\d+'}]
  allowed_keys: [reviewer_email]
  allowed_values: ['@bank.example']
  disabled_kinds: [ip]
  plain_masks: true
originals_recipient: "\ufeff# the auditor\r\n`+identity.Recipient().String()+`\r\n"`)
	require.NoError(t, cfg.Validate())

	const kept = `"reviewer_email":"a@example.com","from":"b@bank.example","ip":"203.0.113.9"}`
	in, _ := toolCall("my.case", "case-7", "gen_ai.tool.call.arguments", `{"customer_id":"C-1","about":"T-12",`+kept)
	_, r := newTier(t, func(c *Config) { *c = *cfg }).one(in)
	assert.JSONEq(t, `{"customer_id":"[customer]","about":"[ticket]",`+kept, r.Item.Content.Arguments)
	assert.Equal(t, "case-7", r.Case)
	assert.EqualValues(t, "approval_required", r.Flags[0])
	assert.NotEmpty(t, r.Item.Original)
}

func TestErrorsNameTheSettingAndTheCure(t *testing.T) {
	identity, err := age.GenerateHybridIdentity()
	require.NoError(t, err)
	for yaml, want := range map[string]string{
		`key: ""`:                "key is missing: run `toolledger keygen",
		`key: keys/audit.key`:    "key: .* not its path",
		`previous_keys: [short]`: `previous_keys\[0\]: `,
		`content: all`:           "content .* use redacted or none",
		`max_content_bytes: 0`:   "max_content_bytes .* content: none",
		`attributes: {a: b}`:     "attributes.* thread",
		`tools: {exclude: [""]}`: "tools.exclude has an empty name",
		`tools: {include: [a], require_approval: [b]}`:                                `tools.require_approval names "b"`,
		`sender_attribute: raw`:                                                       "the credential itself: use username",
		`executors: [gateway]`:                                                        "executors needs sender_attribute",
		`{sender_attribute: a, executors: [""]}`:                                      "executors has an empty name",
		`redaction: {disabled_kinds: [emial]}`:                                        "redaction.*disabled_kinds",
		`redaction: {patterns: [{kind: a, regexp: "("}]}`:                             "redaction.*patterns",
		`originals_recipient: ` + identity.String():                                   "originals_recipient .* never the identity",
		`{content: none, originals_recipient: ` + identity.Recipient().String() + `}`: "content: none forbids",
	} {
		err := load(t, yaml).Validate()
		if assert.Error(t, err, yaml) {
			assert.Regexp(t, want, err.Error())
			assert.NotContains(t, strings.ToUpper(err.Error()), identity.String())
			assert.NotContains(t, err.Error(), string(testKey))
		}
	}
}
