package redact

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func Example() {
	r, _ := New(Config{Key: []byte("a key for the tests alone")})
	fmt.Println(r.Text(`{"to":"maria.keller@example.com","password":"tulip","max_tokens":512}`, nil))
	// Output: {"to":"[email:450aed28bd7f]","password":"[secret]","max_tokens":512}
}

func assertTexts(t *testing.T, r *Redactor, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if want == "" {
			want = in
		}
		assert.Equal(t, whole(want), r.Text(whole(in), nil))
		checkProperties(t, r, whole(in))
	}
}

func TestField(t *testing.T) {
	r := newRedactor(t, Config{PlainMasks: true})
	for _, c := range [][3]string{
		{"user.email", "maria@localhost", "[email]"},
		{"user.full_name", "maria keller", "[name]"},
		{"user.name", "Maria Keller", "[name]"},
		{"name", "Maria Keller", "[name]"},
		{"result.name", "Maria Keller", "[name]"},
		{"user.id", "13800000417", "[phone]"},
		{"customer.address.line1", "18 Larkspur Hollow", "[address]"},
		{"user.phones.0", "4155550134", "[phone]"},
		{"payment", "4111111111111111", "[card]"},
		{"http.request.header.authorization", `["Bearer abc"]`, `["Bearer [secret]"]`},
		{"http.request.header.cookie", "a=1; b=2", "a=[secret]; b=[secret]"},
		{"http.request.header.x-api-key", "abc", "[secret]"},
		{"client.address", "10.1.2.3", "[ip]"},
		{"client.address", "::ffff:203.0.113.9", "::ffff:[ip]"},
		{"network.peer.address", "203.0.113.9", "[ip]"},
		{"audit.approval.nonce", "7", "[secret]"},
		{"audit.on_behalf_of.token", "abc", "[secret]"},
		{"url.full", whole("https:/·/bob:pw@example.com/a?token=abc123&page=2"), "https://[secret]@example.com/a?token=[secret]&page=2"},
		{"credentials", `{"host":"db1","password":"x"}`, `{"host":"db1","password":"[secret]"}`},
		{"password", `["abc"]def`, "[secret]"},
		{"service.name", "maria@example.com", "[email]"},
		{"gen_ai.tool.name", whole("gh·p_8vFAKEPn3VoCWn·CbpPqgw8BjZzCkj4Xyfz0q"), "[secret]"},
	} {
		assert.Equal(t, c[2], r.Field(c[0], c[1], nil), c[0])
		assert.Equal(t, c[2], r.Field(c[0], c[2], nil), c[0])
	}
}

func TestFieldSparesTelemetry(t *testing.T) {
	r := newRedactor(t, Config{})
	for key, value := range map[string]string{
		"server.address": "203.0.113.9", "net.peer.name": "203.0.113.9", "host.name": "203.0.113.9", "host.ip": `["203.0.113.9"]`,
		"k8s.pod.ip": "10.1.2.3", "network.local.address": "203.0.113.9", "service.instance.id": "203.0.113.9:4317",
		"service.name": "Maria Support", "service.version": "121.44.55.117", "gen_ai.agent.name": "Maria Keller", "gen_ai.tool.name": "get_password",
		"gen_ai.usage.input_tokens": "13800000417", "gen_ai.usage.cached_tokens": "120400", "gen_ai.request.max_tokens": "4096",
		"gen_ai.server.time_to_first_token": "0.158", "gen_ai.conversation.id": "13800000417", "user.id": "user-7", "user.name": "mkeller",
		"session.id": "41111111-1111-4111-8111-111111111111", "gen_ai.tool.call.id": "call_Qm7Tz1VbXk93LpRw2NdHs8Ye",
		"audit.credential.ref": "vault/stripe-live", "auth_type": "gemini-api-key", "api_key_enabled": "true", "genkit:key": "/model/mock-model",
		"app_server.client_name": "codex_exec", "name": "invoke_agent support-agent",
	} {
		assert.Equal(t, value, r.Field(key, value, nil), key)
	}
}

func TestOnlyTheValueIsReplaced(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{PlainMasks: true}), map[string]string{
		`{ "card" : 4111111111111111 }`:                                         `{ "card" : "[card]" }`,
		`{"a":"{\"card\":4111111111111111}"}`:                                   `{"a":"{\"card\":\"[card]\"}"}`,
		`{"a":"[4111111111111111]"}`:                                            `{"a":"[\"[card]\"]"}`,
		`{"a":"\ud83d\ude00 m\u0040example.com\u00e9 \ud83d"}`:                  `{"a":"\ud83d\ude00 [email] \ud83d"}`,
		`{"card":"4111 1111 1111 1111","name":"Odalys Pen`:                      `{"card":"[card]","name":"[name]`,
		`{"name":"Odalys Pen","name":"x_y","ssn":"078051120"}`:                  `{"name":"[name]","name":"x_y","ssn":"[ssn]"}`,
		`e\":\"x\",\"last_name\":\"Keller\",\"n\":1}`:                           `e\":\"x\",\"last_name\":\"[name]\",\"n\":1}`,
		`{"type":"tool_call","name":"lookup_customer","email":"m@example.com"}`: `{"type":"tool_call","name":"lookup_customer","email":"[email]"}`,
		`{"passwords":{"mail":"a","order":"b","key":"c","version":3}}`:          `{"passwords":{"mail":"[secret]","order":"[secret]","key":"[secret]","version":3}}`,
		`my name is Odalys Pen, hello`:                                          `my name is [name], hello`,
		`{"accountHolderName":"Odalys Pen","task_key":"Zq3Lm9Xw4Bv7Nc1Rt5"}`:    `{"accountHolderName":"[name]","task_key":"Zq3Lm9Xw4Bv7Nc1Rt5"}`,
		"docker login -u ci \\\n -p tulip; mkdir -p out":                        "docker login -u ci \\\n -p [secret]; mkdir -p out",
		`{"employee_id":"E7","name":"Odalys Pen"}`:                              `{"employee_id":"E7","name":"[name]"}`,
		`input("Password: ") + "x"`:                                             "",
		`{"customer":{"name":{"type":"string"},"email":{"type":"string"}}}`:     "",
	})
}

func TestOddBytesHideNothing(t *testing.T) {
	assertTexts(t, newRedactor(t, Config{PlainMasks: true}), map[string]string{
		"\xffm@example.com\xfe":                                     "\xff[email]\xfe",
		"\x004111111111111111\x00":                                  "\x00[card]\x00",
		"m\x00@\x00example.com":                                     "[email]",
		"4111 1111\xff 1111 1111":                                   "[card]",
		"4111\u00a01111\u00a01111\u00a01111":                        "[card]",
		`{"pass\u0000word":"tulip"}`:                                `{"pass\u0000word":"[secret]"}`,
		"{\"pass\xffword\":\"tu\xfflip\"}":                          "{\"pass\xffword\":\"[secret]\"}",
		"\ufeff{\"name\":\"Odalys Pen\",\r\n\"ssn\":\"078051120\"}": "\ufeff{\"name\":\"[name]\",\r\n\"ssn\":\"[ssn]\"}",
	})
}

func TestLookalikeMarkersShieldNothing(t *testing.T) {
	r := newRedactor(t, Config{})
	for in, hidden := range map[string]string{
		`[email:maria@example.com]`: "maria", `[card:4111111111111111]`: "4111", `{"card":"[card:411111111117]"}`: "4111",
		`{"password":"[secret]tulip"}`: "tulip", `{"password":"[secret:0123456789ab]"}`: "0123", `password=[secret]tulip`: "tulip",
		`{"last_name":"[keller:0123456789ab]"}`: "keller", `{"last_name":"[name:0123456789ab] Keller"}`: "Keller",
		`[name:0123456789ab]maria@example.com`: "maria", `user[secret]=tulip`: "tulip", `Authorization: Bearer [secret]tulip`: "tulip",
	} {
		assert.NotContains(t, r.Text(in, nil), hidden)
		checkProperties(t, r, in)
	}
}

func TestNestingPastTheLimitIsMasked(t *testing.T) {
	r := newRedactor(t, Config{PlainMasks: true})
	bracketed := func(depth int) string {
		return strings.Repeat("[", depth-1) + `{"dob":"1984-03-17"}` + strings.Repeat("]", depth-1)
	}
	escaped := func(depth int) string {
		s := `{"dob":"1984-03-17"}`
		for range depth {
			s = inMessage(t, s)
		}
		return s
	}
	for in, want := range map[string]Kind{
		bracketed(MaxDepth): BirthDate, bracketed(MaxDepth + 1): TooDeep, bracketed(100_000): TooDeep,
		escaped(MaxEncodings): BirthDate, escaped(MaxEncodings + 1): TooDeep,
		"dob%" + strings.Repeat("25", MaxEncodings) + "3D1984-03-17": TooDeep,
	} {
		var counts Counts
		assert.NotContains(t, r.Text(in, &counts), "1984")
		assert.Equal(t, map[Kind]int{want: 1}, maps.Collect(counts.All()))
		assert.Equal(t, want == TooDeep, counts.TooDeep())
		checkProperties(t, r, in)
	}
}

func TestCounts(t *testing.T) {
	r := newRedactor(t, Config{})
	var one, all Counts
	r.Text(`{"token":"abc123","cc":["a@example.com","b%40example.com"],"phone":"+1 415 555 0134"}`, &one)
	all.Add(&one)
	all.Add(&one)
	var listed []string
	for kind, n := range all.All() {
		listed = append(listed, fmt.Sprint(kind, " ", n))
	}
	assert.Equal(t, []string{"email 4", "phone 2", "secret 2"}, listed)
	assert.Equal(t, 8, all.Total())
	all.Reset()
	assert.Zero(t, all.Total())
}

func TestSecretsOnly(t *testing.T) {
	c := Config{Keys: map[string]Kind{"magic": Secret, "tier": "tier"}, Patterns: []Pattern{{Secret, `zz\d+`}, {"case", `K\d+`}}}
	assertTexts(t, newRedactor(t, c).SecretsOnly(), map[string]string{
		customer: "",
		`{"address":"1 Elm St, password=tulip","magic":"x","tier":"K1 zz1"}`: `{"address":"1 Elm St, password=[secret]","magic":"[secret]","tier":"K1 [secret]"}`,
	})
}

func TestConcurrentUse(t *testing.T) {
	r, in := newRedactor(t, Config{}), conversation(t)
	want := r.Text(in, nil)
	require.NotRegexp(t, `(?i)keller|4111|555 0134`, want)
	var wg sync.WaitGroup
	for g := range 4 {
		wg.Go(func() {
			for i := range 5000 { // more keys in all than the cache holds
				assert.Equal(t, "[secret]", r.Field(fmt.Sprintf("k%d.%d.password", g, i), "x", nil))
				assert.Equal(t, "x", r.Field(fmt.Sprintf("k%d.%d.colour", g, i), "x", nil))
				if i%250 == 0 {
					assert.Equal(t, want, r.Text(in, nil))
				}
			}
		})
	}
	wg.Wait()
}
