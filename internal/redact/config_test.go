package redact

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOwnKeysAndPatterns(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{
		PlainMasks: true,
		Keys:       map[string]Kind{"customer_id": "customer_id", "账户编号": "account_id", "magic word": Secret},
		Patterns:   []Pattern{{"case_id", `AML-\d+`}, {"badge", `badge (\w+)`}},
	}), map[string]string{
		`{"customerId":7,"payer.CUSTOMER-ID":"a","customer_ids":["b"],"id":8}`:  `{"customerId":"[customer_id]","payer.CUSTOMER-ID":"[customer_id]","customer_ids":["[customer_id]"],"id":8}`,
		`{"customers":[{"x":{"id":1},"id":"a"},{"id":"b"}],"order":{"id":"c"}}`: `{"customers":[{"x":{"id":1},"id":"[customer_id]"},{"id":"[customer_id]"}],"order":{"id":"c"}}`,
		`{"账户编号":"A1","customer_id_type":"x"}`:                                  `{"账户编号":"[account_id]","customer_id_type":"x"}`,
		`/risk?customer_id=C-17&n=2 --customer-id C-18 magicWord=tulip`:         `/risk?customer_id=[customer_id]&n=2 --customer-id [customer_id] magicWord=[secret]`,
		`WHERE customer_id IN ('a', 'b')`:                                       `WHERE customer_id IN ('[customer_id]', '[customer_id]')`,
		`{"AML-1":"{\"a\":\"AML\\u002d22, badge x7\"}"}`:                        `{"[case_id]":"{\"a\":\"[case_id], badge [badge]\"}"}`,
	})
}

func TestAllowedKeysAndValues(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{
		PlainMasks:    true,
		AllowedKeys:   []string{"support_email", "warehouse", "csrf_token"},
		AllowedValues: []string{"+1 800 555 0199", "@corp.example", "Help@Example.com"},
	}), map[string]string{
		`{"supportEmail":"a@example.com","old_support_email":"a@example.com"}`:      `{"supportEmail":"a@example.com","old_support_email":"[email]"}`,
		`{"warehouse":{"address":"1 Elm St","password":"x"},"csrf_token":"abc123"}`: `{"warehouse":{"address":"1 Elm St","password":"[secret]"},"csrf_token":"abc123"}`,
		`support_email=a@example.com cc=b@example.com`:                              `support_email=a@example.com cc=[email]`,
		`call (800) 555-0199 or (800) 555-0198`:                                     `call (800) 555-0199 or [phone]`,
		`a@corp.example a@notcorp.example help@example.com`:                         `a@corp.example [email] help@example.com`,
	})
}

func TestDisabledKinds(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{PlainMasks: true, DisabledKinds: []Kind{IP, Phone}}), map[string]string{
		`{"name":"odalys pen","phone":"415-555-0134","ip":"203.0.113.9"}`: `{"name":"[name]","phone":"415-555-0134","ip":"203.0.113.9"}`,
	})
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, c := range map[string]Config{
		"key: pseudonyms need a key":                        {Key: []byte("short")},
		`keys: "--" is not a key name`:                      {Keys: map[string]Kind{"--": Name}},
		`keys: tier: "Gold Tier" cannot name a kind`:        {Keys: map[string]Kind{"tier": "Gold Tier"}},
		`keys: "a_b" is listed in two spellings`:            {Keys: map[string]Kind{"a_b": Name, "aB": Secret}},
		`patterns[0]: "" cannot name a kind`:                {Patterns: []Pattern{{Regexp: "a"}}},
		"patterns[1]: error parsing regexp":                 {Patterns: []Pattern{{Name, "a"}, {Name, "(?=a)"}}},
		"patterns[0]: `a*` matches empty text":              {Patterns: []Pattern{{Name, "a*"}}},
		`allowed_keys: "aB" is also under keys`:             {Keys: map[string]Kind{"a_b": Name}, AllowedKeys: []string{"aB"}},
		"allowed_values: an entry is empty":                 {AllowedValues: []string{" "}},
		`disabled_kinds: there is no kind "emails": choose`: {DisabledKinds: []Kind{"emails"}},
		`disabled_kinds: there is no kind "too_deep"`:       {DisabledKinds: []Kind{TooDeep}},
	} {
		_, err := New(c)
		assert.ErrorContains(t, err, want)
	}
}
