package load

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// A tool has templates for its arguments and for one item of its result.
type tool struct{ name, arguments, item string }

var tools = []tool{
	{
		"search_orders", `"customer_id":"cus_$code","since":"$time","limit":$count`,
		`{"order_id":"ORD-$digits","placed_at":"$time","total":$amount,"currency":"USD","sku":"$code","paid":true}`,
	},
	{
		"get_ticket", `"ticket_id":"$uuid","include":["comments","tags"]`,
		`{"id":$digits,"created":"$time","public":false,"body":"$sentence\n\n$sentence","tags":["$word","$word"]}`,
	},
	{
		"search_docs", `"query":"$sentence","top_k":$count`,
		`{"url":"https://docs.example.com/$word/$word?v=$count","score":0.$digits,"snippet":"$sentence \"$word\" $sentence"}`,
	},
	{
		"run_query", `"sql":"SELECT * FROM $word WHERE id > $digits LIMIT $count"`,
		`{"row":{"id":"$uuid","balance":$amount,"closed_at":null,"region":"eu-west-$count","updated":1767$digits}}`,
	},
	{
		"run_shell", `"command":"git log --stat -n $count","cwd":"/srv/$word"`,
		`{"stream":"stdout","text":"commit $sha\n    $sentence\n src/$word/$word.py | $count ++--\n"}`,
	},
	{
		"list_payments", `"account":"acct_$code","status":"settled"`,
		`{"id":"pay_${code}$code","amount":$amount,"fee":0.$count,"descriptor":"$word $word","meta":"{\"batch\":\"$digits\"}"}`,
	},
}

// Sensitive values stand both under telling keys and in prose.
var sensitive = []string{
	`"email":"$email"`, `"to":"$email"`, `"memo":"Write to $email today."`,
	`"phone":"$phone"`, `"memo":"Call back on $phone."`,
	`"card":"$card"`, `"memo":"Paid with $card."`,
	`"ssn":"$ssn"`, `"client":"$ip"`, `"header":"Bearer $sha"`,
}

var words = strings.Fields(`the a to of and for was is with after before not on we they customer order refund
	invoice payment shipment account balance request review policy limit delayed approved pending missing duplicate
	updated returned warehouse carrier address support agent manager retry timeout config release build cache
	report quarter contract renewal discount café Zürich`)

// A writer makes up tool calls.
type writer struct{ *rand.Rand }

// call returns a call whose arguments and result are JSON of about size bytes together.
func (w writer) call(size int, private bool) (name, arguments, result string) {
	t := pick(w, tools)
	arguments, result = w.fill(t.arguments), `"ok":true`
	if private {
		if field := "," + w.fill(pick(w, sensitive)); w.IntN(2) == 0 {
			arguments += field
		} else {
			result += field
		}
	}
	room := size - len(arguments) - len(result) - len(`{}{,"items":[],"note":""}`)
	var items, note []string
	for item := w.fill(t.item); len(item) < room; item = w.fill(t.item) {
		items, room = append(items, item), room-len(item)-1
	}
	for word := pick(w, words); len(word) < room; word = pick(w, words) {
		note, room = append(note, word), room-len(word)-1
	}
	if len(items)+len(note) > 0 {
		result += `,"items":[` + strings.Join(items, ",") + `],"note":"` + strings.Join(note, " ") + `"`
	}
	return t.name, "{" + arguments + "}", "{" + result + "}"
}

func (w writer) fill(template string) string { return os.Expand(template, w.value) }

func (w writer) value(kind string) string {
	switch kind {
	case "word":
		return pick(w, words)
	case "sentence":
		return w.fill("The" + strings.Repeat(" $word", 3+w.IntN(6)) + ".")
	case "count":
		return fmt.Sprint(1 + w.IntN(50))
	case "digits":
		return fmt.Sprint(100_000 + w.IntN(900_000))
	case "amount":
		return fmt.Sprintf("%.2f", w.ExpFloat64()*200)
	case "code":
		return w.text("ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789", 10)
	case "sha":
		return w.text("0123456789abcdef", 40)
	case "uuid":
		return string(appendUUID(nil, w.Uint64()))
	case "time":
		return time.Unix(1_750_000_000+w.Int64N(30_000_000), 0).UTC().Format(time.RFC3339)
	case "email":
		return w.text("aeilmnorst", 5) + "." + w.text("aeilmnorst", 7) + "@example.com"
	case "phone":
		return fmt.Sprintf("+1 %d-555-01%02d", 201+w.IntN(9), w.IntN(100))
	case "card":
		return withCheckDigit("4" + w.text("0123456789", 14))
	case "ssn":
		return fmt.Sprintf("%d-%d-%d", 100+w.IntN(500), 10+w.IntN(90), 1000+w.IntN(9000))
	case "ip":
		return fmt.Sprintf("%d.%d.%d.%d", 11+w.IntN(80), w.IntN(256), w.IntN(256), 1+w.IntN(254))
	}
	panic("no value for $" + kind)
}

func (w writer) text(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[w.IntN(len(alphabet))]
	}
	return string(b)
}

func pick[T any](w writer, from []T) T { return from[w.IntN(len(from))] }

// withCheckDigit completes an odd number of digits to pass the Luhn check.
func withCheckDigit(digits string) string {
	sum := 0
	for i, c := range digits {
		d := int(c-'0') * (2 - i%2)
		sum += d/10 + d%10
	}
	return fmt.Sprint(digits, (10-sum%10)%10)
}
