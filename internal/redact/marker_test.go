package redact

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Ledgers keep these for ever, and erasure searches for them. The markers are
// HMAC-SHA-256 of the canonical form, computed apart from this package.
var pseudonyms = []struct {
	key, marker string
	spellings   []string
}{
	{"email", "[email:450aed28bd7f]", []string{"maria.keller@example.com", "Maria.Keller@EXAMPLE.com", "maria.keller%40example.com"}},                                         // maria.keller@example.com
	{"phone", "[phone:d35847d74aad]", []string{"+1 415 555 0134", "(415) 555-0134", "4155550134", "1-415-555-0134", "001 415.555.0134", "415-555-0134 x12"}},                  // 4155550134
	{"phone", "[phone:c654ec8af17f]", []string{"+44 20 7946 0321", "020 7946 0321", "+44 (0)20 7946 0321", "442079460321"}},                                                   // 2079460321
	{"phone", "[phone:c9e97cf5716b]", []string{"+86 139 0000 7612", "13900007612", "8613900007612", "１３９００００７６１２"}},                                                           // 3900007612
	{"card", "[card:8ae812d4ecbe]", []string{"4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111"}},                                                               // 4111111111111111
	{"iban", "[iban:a36157954409]", []string{"DE25999999992124561088", "de25 9999 9999 2124 5610 88"}},                                                                        // de25999999992124561088, which hashes to digits alone
	{"account_number", "[bank_account:6fb4c547547e]", []string{"00417226", "0041 7226"}},                                                                                      // 00417226
	{"ssn", "[ssn:1ffda612381b]", []string{"362-41-8130", "362418130"}},                                                                                                       // 362418130
	{"passport", "[national_id:f576bdb49d2c]", []string{"X40917726", "x 4091-7726"}},                                                                                          // x40917726
	{"full_name", "[name:7ec73d21646f]", []string{"Renée O'Tierney", "RENÉE  O’TIERNEY", "Rene\u0301e OTierney"}},                                                             // renéeotierney
	{"address", "[address:2537daaf1ae9]", []string{"18 Larkspur Hollow, Fernbridge", "18 larkspur hollow fernbridge"}},                                                        // 18larkspurhollowfernbridge
	{"dob", "[birth_date:a30b66c51d3a]", []string{"1984-03-17", "03/17/1984", "17/03/1984", "17.3.1984", "March 17, 1984", "1984年3月17日", "19840317", "1984-03-17T00:00:00Z"}}, // 19840317
	{"ip", "[ip:f13135ba29fd]", []string{"2001:db8::7", "2001:0DB8:0:0:0:0:0:7"}},                                                                                             // 2001:db8::7
	{"customer_id", "[customer_id:6823bd452bed]", []string{"C-1001", "c-1001"}},                                                                                               // c-1001
}

func TestPseudonymsNeverChange(t *testing.T) {
	r := newRedactor(t, Config{Keys: map[string]Kind{"customer_id": "customer_id"}})
	keyOnly := newRedactor(t, Config{})
	for _, p := range pseudonyms {
		for _, value := range p.spellings {
			assert.Equal(t, p.marker, r.Field(p.key, value, nil), value)
			assert.Equal(t, `{"`+p.key+`":"`+p.marker+`"}`, r.Text(`{"`+p.key+`":"`+value+`"}`, nil))
			assert.Contains(t, r.Pseudonyms(value), p.marker, value)
			assert.Contains(t, keyOnly.Fingerprints(" "+value+"\n"), p.marker[len(p.marker)-13:len(p.marker)-1], value)
		}
	}
}

func TestOnePseudonymWithOrWithoutAKey(t *testing.T) {
	r := newRedactor(t, Config{})
	for key, value := range map[string]string{
		"email": "Maria@Example.com", "tel": "+44 20 7946 0321", "pan": "4111-1111-1111-1111", "tax_id": "362-41-8130",
		"bank_account": "DE25 9999 9999 2124 5610 88", "id_card": "32019919620316614x", "client.address": "2001:DB8::0:7",
	} {
		assert.Equal(t, "see "+r.Field(key, value, nil)+".", r.Text("see "+value+".", nil), key)
	}
}

func TestPseudonymsDiffer(t *testing.T) {
	r := newRedactor(t, Config{})
	other, err := New(Config{Key: []byte("another key, as long")})
	assert.NoError(t, err)
	assert.NotEqual(t, r.Text("a@example.com", nil), other.Text("a@example.com", nil))
	assert.NotEqual(t, r.Text("a.b@example.com", nil), r.Text("ab@example.com", nil))
	assert.NotContains(t, r.Fingerprints("C-4155550134"), r.Field("phone", "4155550134", nil)[7:19])
	assert.Empty(t, r.Fingerprints(" "))
	assert.Empty(t, newRedactor(t, Config{PlainMasks: true}).Pseudonyms("a@example.com"))
}

func TestEveryPseudonymIsKnownAgain(t *testing.T) {
	r := newRedactor(t, Config{})
	for i := range 3000 { // about ten of these hash to twelve decimal digits
		marker := r.Field("ssn", fmt.Sprint(100_000_000+i), nil)
		assert.Equal(t, marker, r.Field("ssn", marker, nil))
	}
}
