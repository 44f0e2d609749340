package redact

import (
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Pseudonyms are stored for ever and searched for later, so a value's canonical
// form must never change. TestPseudonymsNeverChange holds the vectors.

// appendCanonical appends the form that all spellings of a value share.
func appendCanonical(b []byte, kind kindID, v string) []byte {
	switch v = plainText(v); kind {
	case kindPhone:
		return appendPhone(b, v)
	case kindIP:
		if addr, err := netip.ParseAddr(v); err == nil {
			return addr.Unmap().AppendTo(b)
		}
	case kindBirthDate:
		if len(v) == len(time.DateOnly) && v[4] == '-' && isDate(v, 0) { // the usual spelling needs no parsing
			return appendFolded(b, v, false)
		}
		if date, ok := parseDate(v); ok {
			return date.AppendFormat(b, "20060102")
		}
	case kindCard, kindIBAN, kindAccount, kindSSN, kindNationalID, kindName, kindAddress:
		return appendFolded(b, v, false)
	}
	return appendFolded(b, v, true)
}

// plainText undoes escapes and Unicode's other ways to write the same letters.
func plainText(v string) string {
	if seen := classesIn(v); seen&high != 0 || seen&trigger != 0 && strings.ContainsAny(v, "%&\\\x00") {
		v = norm.NFKC.String(string(decode(nil, v, looseEscapes)))
	}
	return strings.TrimSpace(v)
}

// appendFolded appends v in lower case, and its punctuation only if asked.
func appendFolded(b []byte, v string, punctuation bool) []byte {
	for _, r := range v {
		switch {
		case r < utf8.RuneSelf:
			if punctuation || classes[r]&alnum != 0 {
				b = append(b, toLower(byte(r)))
			}
		case punctuation || unicode.In(r, unicode.L, unicode.N, unicode.M):
			b = utf8.AppendRune(b, unicode.ToLower(r))
		}
	}
	return b
}

// appendPhone appends the national number, since most spellings name no country.
func appendPhone(b []byte, v string) []byte {
	first := until(v, 0, digit)
	var buf [32]byte
	digits := buf[:0]
	for i := first; i < len(v) && !is(v, i, letter); i++ { // an extension does not count
		if is(v, i, digit) {
			digits = append(digits, v[i])
		}
	}
	number := string(digits)
	if strings.Contains(v[:first], "+") || strings.HasPrefix(number, "00") || len(number) > 11 && number[0] != '0' {
		number = strings.TrimLeft(number, "0")
		number = number[countryCodeSize(number):]
	}
	number = strings.TrimLeft(number, "0")
	if len(number) == 11 {
		number = strings.TrimPrefix(number, "1")
	}
	return append(b, number...)
}

var twoDigitCountries = setOf(`20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58
	60 61 62 63 64 65 66 81 82 84 86 90 91 92 93 94 95 98`)

func countryCodeSize(number string) int {
	switch {
	case len(number) < 7:
		return 0
	case number[0] == '1' || number[0] == '7':
		return 1
	case twoDigitCountries[number[:2]]:
		return 2
	}
	return 3
}

// A date with slashes is read month first where it can be, and one with dots day first.
var dateLayouts = []string{
	time.DateOnly, "2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "1/2/2006", "2/1/2006", "2.1.2006", "1-2-2006", "2-1-2006",
	"January 2, 2006", "January 2 2006", "Jan 2, 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "2-Jan-2006",
}

func parseDate(v string) (time.Time, bool) {
	if n := len(time.DateOnly); at(v, 4) == '-' && oneOf(v, n, "T ") {
		v = v[:n]
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, v); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// couldBe keeps a search from reading a value as what it is not: the digits
// of an id, taken for a phone number, would find somebody else.
func couldBe(kind kindID, v string) bool {
	switch v = plainText(v); kind {
	case kindPhone:
		return isPhoneValue(v)
	case kindEmail:
		return strings.Contains(v, "@")
	case kindIP:
		_, err := netip.ParseAddr(v)
		return err == nil
	case kindName, kindAddress:
		return classesIn(v)&(alnum|high) != 0 && !isEmailValue(v)
	}
	return v != "" && (kind >= kindOwn || classesIn(v)&digit != 0 && !isEmailValue(v))
}

// canonicalForms returns each form that a typed value may stand for.
func canonicalForms(v string) []string {
	var forms []string
	for kind := kindEmail; kind <= kindOwn; kind++ {
		if form := string(appendCanonical(nil, kind, v)); couldBe(kind, v) && !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}
