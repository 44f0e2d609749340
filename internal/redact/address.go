package redact

import "strings"

// isPostal tells a street address, or a part of one, from the addresses of machines.
func isPostal(v string) bool {
	seen := classesIn(v)
	if seen&(space|high) != 0 && !isEmailValue(v) {
		return seen&(alnum|high) != 0
	}
	isCell := len(v) <= 4 && is(v, 0, upper) && is(v, len(v)-1, digit)
	isHost := seen&(upper|digit) == 0 || seen&dot != 0 && count(v, upper) == 0
	return len(v) > 1 && seen&alnum != 0 && !isCell && !isHost && !strings.ContainsAny(v, ":@[") && !strings.HasPrefix(v, "0x") && !isOpaque(v) && v[0] != '/'
}

// isStreet reports whether v starts as "52 Marlowe Street" or "Flat 9C" does, for a key that may as well hold a city.
func isStreet(v string) bool {
	first := skip(v, 0, alnum)
	if at(v, first) != ' ' || len(v) > lookahead {
		return false
	}
	if !is(v, 0, digit) {
		return dwellingWords.has(v[:first]) && is(v, first+1, digit)
	}
	for word := range strings.SplitSeq(v[first+1:cellEnd(v, first, ',')], " ") {
		if streetWords.has(strings.TrimSuffix(word, ".")) {
			return true
		}
	}
	return false
}

var (
	dwellingWords = setOf(`apt apartment flat suite`)
	streetWords   = setOf(`street st road rd avenue ave boulevard blvd lane ln drive dr way court ct place pl terrace close
		crescent square parkway highway circle row rue`)
)
