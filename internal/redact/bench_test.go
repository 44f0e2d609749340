package redact

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const cleanOrder = `{"order_id":"#W2378156","status":"pending","created_at":"2027-01-02T09:30:00Z","items":[` +
	`{"name":"Bluetooth Speaker","product_id":"6086499570","price":271.89,"options":{"color":"black","battery":"10 hours"}},` +
	`{"name":"Desk Lamp","product_id":"6817146515","price":143.02,"options":{"color":"silver","power":"USB"}}],` +
	`"request_id":"552b303e-f3de-4aaa-9613-f18b2b1f2eed","notes":"The customer asked to swap the speaker for the larger model, ` +
	`since the one that arrived last week does not hold its charge. Refund the difference to the original payment method and ` +
	`send a return label. The warehouse has confirmed that the replacement is in stock and can ship tomorrow morning.",` +
	`"fulfillments":[{"tracking_id":["194496721133"],"carrier":"UPS","delivered":true}],"currency":"USD","total":414.91,` +
	`"payment_history":[{"transaction_type":"payment","amount":414.91,"payment_method_id":"gift_card_7245904"}]}`

const customer = `{"name":"Maria Keller","phone":"+1 415 555 0134","card":"4111 1111 1111 1111"}`

func conversation(tb testing.TB) string {
	turn := inMessage(tb, cleanOrder) + "," + inMessage(tb, customer) + "," + inMessage(tb, "SMTP 550 mailbox unavailable: maria.keller@example.com") +
		`,[{"type":"tool_call","id":"call_1","name":"send_email","arguments":{"to":"maria.keller@example.com","body":"Refund sent"}}]`
	return "[" + strings.Repeat(turn+",", 9) + turn + "]"
}

func benchmarkTexts(b *testing.B, texts ...string) {
	r := newRedactor(b, Config{})
	var counts Counts
	b.SetBytes(int64(len(strings.Join(texts, ""))))
	b.ReportAllocs()
	for b.Loop() {
		for _, text := range texts {
			r.Text(text, &counts)
		}
	}
}

func BenchmarkText(b *testing.B) {
	sentence := "The warehouse has confirmed that the replacement is in stock, and can ship in 2 days.\n"
	b.Run("clean arguments", func(b *testing.B) { benchmarkTexts(b, cleanOrder) })
	b.Run("arguments", func(b *testing.B) { benchmarkTexts(b, `{"customer":`+customer+`,`+cleanOrder[1:]) })
	b.Run("model messages", func(b *testing.B) { benchmarkTexts(b, conversation(b)) })
	b.Run("prose", func(b *testing.B) { benchmarkTexts(b, strings.Repeat(sentence, 100)) })
}

func BenchmarkField(b *testing.B) {
	r := newRedactor(b, Config{})
	for key, value := range map[string]string{
		"gen_ai.tool.name": "lookup_customer", "gen_ai.usage.input_tokens": "1204", "gen_ai.tool.call.id": "call_Qm7Tz1VbXk93LpRw2NdHs8Ye",
		"session.id": "552b303e-f3de-4aaa-9613-f18b2b1f2eed", "user.email": "maria.keller@example.com",
	} {
		b.Run(key, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.Field(key, value, nil)
			}
		})
	}
}

var awkward = []string{
	"7", "7 ", "7.", "1234567 ", `"`, "'", `\`, `\"`, "@", "a@", "a@b.", "[", `{"a":`, `["`, "('", "%25", "-", ":", "a:", "key=", "token=a", "name: ", "password ",
	"sk-", "eyJ.", "a:b@", "-----BEGIN PRIVATE KEY", "<email>", "<email ", "-u ", "a,email\n", "(a,ssn) VALUES ", "cookie: a=", "密码", "\xff", "$5$", "a@example.com ",
}

// BenchmarkAwkward shows linear time: each text goes at the same MB/s at both sizes.
func BenchmarkAwkward(b *testing.B) {
	for _, unit := range awkward {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%q/%dMB", unit, megabytes), func(b *testing.B) {
				benchmarkTexts(b, strings.Repeat(unit, megabytes<<20/len(unit)))
			})
		}
	}
}

func TestAwkwardText(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, unit := range awkward {
		checkProperties(t, r, strings.Repeat(unit, 2000))
	}
}

func TestCleanTextAllocatesNothing(t *testing.T) {
	r := newRedactor(t, Config{})
	texts := []string{cleanOrder, inMessage(t, inMessage(t, cleanOrder))}
	for _, path := range caseFiles(t) {
		for _, c := range readLines[labelled](t, path) {
			if len(c.Hide) == 0 && knownMisses[c.ID] == "" {
				texts = append(texts, c.Input)
			}
		}
	}
	// The race detector makes a sync.Pool forget, so the test holds the scanner itself.
	s := r.scanner()
	for _, text := range texts {
		assert.Zero(t, testing.AllocsPerRun(3, func() { s.value(text, r.keys.meaning("gen_ai.tool.call.arguments")) }), text)
	}
}
