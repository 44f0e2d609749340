package redact

import (
	"net/netip"
	"strings"
)

// fits reports whether v is what its key says it is.
func (m meaning) fits(v string) bool {
	if v == "" || placeholders.has(v) || isStandIn(v) && (m.kind == kindSecret || !isBracketed(v)) {
		return false
	}
	switch {
	case m.kind == kindSecret:
		return !isComplaint(v) && !isKeyFile(v) && m.test.passesSecret(v)
	case m.test == anyValue, m.test == ownKey:
		return true
	case m.test == nameLike:
		return isNameLike(v)
	case m.test == knownName:
		return isKnownName(v)
	case m.test == fullName, m.test == nameOrPhone:
		return isFullName(v)
	}
	return hasShape(m.kind, v)
}

var placeholders = setOf(`true false null none nil undefined n/a yes no unknown inherit string str required redacted <redacted> [redacted] {} []`)

// isStandIn reports whether v only points at a value, or masks one: ${TOKEN}, {{ key }}, <your-key>, ****.
func isStandIn(v string) bool {
	switch v[0] {
	case '$', '{':
		name := strings.Trim(v, "${} ")
		name = strings.TrimPrefix(name, "env:")
		return v[len(v)-1] == '}' && only(name, letter|joiner) || v[0] == '$' && (only(name, upper|underscore) || len(v) == 2)
	case '<':
		return len(v) > 2 && v[len(v)-1] == '>' && only(v[1:len(v)-1], letter|joiner|blank) && isPlainWords(v[1:len(v)-1])
	case '*':
		return strings.Trim(v, "*") == ""
	}
	return false
}

// isBracketed knows <Keller> and {Keller}, which may be a person as well as a placeholder.
func isBracketed(v string) bool { return oneOf(v, 0, "<{") && at(v, 1) != '{' }

// isComplaint knows what a form says about a field: {"password":["is too short"]}.
func isComplaint(v string) bool {
	for _, opening := range [...]string{"is too ", "is required", "is invalid", "must be ", "must contain ", "can't be ", "This field "} {
		if strings.HasPrefix(v, opening) {
			return true
		}
	}
	return false
}

// isKeyFile knows the name of a file that holds a key: --private-key keys/ci.pem.
func isKeyFile(v string) bool {
	i := strings.LastIndexByte(v, '.')
	return i > 0 && keyFileEndings.has(v[i+1:]) && classesIn(v)&(space|trigger|quote) == 0
}

var keyFileEndings = setOf(`pem p12 pfx jks ppk json`)

func (t test) passesSecret(v string) bool {
	seen := classesIn(v)
	switch t {
	case tokenValue:
		isCount := only(v, digit|dot) && (len(v) < 4 || seen&dot != 0)
		isContract := len(v) == 42 && strings.HasPrefix(v, "0x")
		return !isCount && !isContract && !isPath(v) && (len(v) > 5 || len(v) > 2 && seen&^(letter|high) != 0)
	case notPlainWords:
		return len(v) >= 6 && !isPath(v) && !isDate(v, 0) && !strings.Contains(v, "://") && !isPlainWords(v) && !methodNames.has(v)
	case opaqueValue:
		return isOpaque(v)
	case mixedCase:
		return isOpaque(v) && seen&letter == letter && seen&dot == 0 && !hasIDPrefix(v) && strings.Count(v, "/") < 2
	case shortCode:
		return len(v) >= 3 && len(v) <= 12 && count(v, digit) >= 3 && only(v, alnum|blank|hyphen)
	case cookieList:
		return seen&blank == 0 || !isPlainWords(v)
	case authorization:
		return len(v) > 12 || !only(v, letter|underscore)
	}
	return true
}

var methodNames = setOf(`oauth2 oauth1 oauth2.0 sigv4 x509 apikey`)

// isPlainWords reports whether v is ordinary words, or a name made of them.
func isPlainWords(v string) bool {
	if seen := classesIn(v); seen&^(letter|joiner|blank) != 0 {
		return seen&(letter|high) == 0 && len(v) < 6
	}
	return only(v, upper|underscore) || count(v[1:], upper) == 0
}

func isPath(v string) bool {
	rooted := v[0] == '/' || strings.HasPrefix(v, "./") || strings.HasPrefix(v, "~/")
	return rooted && count(v, upper|digit)*4 < len(v) && !strings.ContainsAny(v, "+=!@#")
}

// isOpaque reports whether v is long and made by a machine: no words, no path.
func isOpaque(v string) bool {
	if len(v) < minTokenSize || classesIn(v)&(space|high|quote) != 0 || strings.ContainsAny(v, "(<{[;") || strings.Contains(v, "://") {
		return false
	}
	if hasFileExtension(v) && strings.Contains(v, "/") || strings.HasPrefix(v, "arn:") {
		return false
	}
	changes := 0
	for i := 1; i < len(v); i++ {
		a, b := classes[v[i-1]]&alnum, classes[v[i]]&alnum
		if a != b && a != 0 && b != 0 && (a != upper || b != lower) {
			changes++
		}
	}
	return changes >= 3 && changes*8 >= len(v) && !isCamelCase(v)
}

// isCamelCase reports whether v is words run together, as in kubeletConfigKeyValue.
func isCamelCase(v string) bool {
	i := skip(v, 0, lower)
	for is(v, i, upper) && is(v, i+1, lower) && is(v, i+2, lower) {
		i = skip(v, i+1, lower)
	}
	return i == len(v)
}

// hasIDPrefix reports whether v begins as ids like sess_01Hx and call_Qm7T do, or is one of Twilio's.
func hasIDPrefix(v string) bool {
	end := skip(v, 0, lower)
	return end >= 2 && oneOf(v, end, "_:/-") || len(v) == 34 && only(v[:2], upper) && skipHex(v, 2) == len(v)
}

func hasShape(kind kindID, v string) bool {
	digits := count(v, digit)
	switch kind {
	case kindEmail:
		return isEmailValue(v)
	case kindPhone:
		return isPhoneValue(v)
	case kindCard:
		return digits >= 12 && digits <= 19 && classesIn(v)&(letter|high|other) == 0
	case kindIBAN, kindAccount, kindSSN, kindNationalID:
		if prefix := skip(v, 0, letter); at(v, prefix) == '_' && is(v, 0, lower) || oneOf(v, prefix, "- ") && paperPrefixes.has(v[:prefix]) {
			return false
		}
		return digits >= 4 && len(v) >= 6 && len(v) <= 48 && count(v, lower) <= digits && !isUUID(v, 0) && !strings.HasPrefix(strings.TrimPrefix(v, "-"), "0.")
	case kindName:
		isRepository := strings.Contains(v, "/") && classesIn(v)&blank == 0
		return classesIn(v)&(letter|high) != 0 && !isRepository && !isEmailValue(v) && (!is(v, 0, high) || !isOrganisation(v))
	case kindAddress:
		return isPostal(v)
	case kindBirthDate:
		return digits > 0 && len(v) <= 64 || classesIn(v)&high != 0
	case kindIP:
		return isIPValue(v)
	}
	return true
}

// paperPrefixes start the numbers of documents that identify nobody.
var paperPrefixes = setOf(`inv doc ord po rfc`)

// isEmailValue is laxer than the search in prose: a key has vouched for v.
func isEmailValue(v string) bool {
	i := strings.IndexByte(v, '@')
	return i > 0 && i < len(v)-1 && classesIn(v)&space == 0 && !strings.ContainsAny(v[i+1:], "@,;>?/)\"") && !strings.ContainsAny(v[:i], ":<[{")
}

func isPhoneValue(v string) bool {
	number := v[:until(v, 0, letter)]
	digits := count(number, digit)
	isDecimal := only(v, digit|dot) && digits == len(v)-1 && at(v, len(v)-3) == '.'
	return digits >= 6 && digits <= 17 && !isDecimal && len(v)-len(number) <= 10 && !strings.ContainsAny(v, ":,;@[") && !isDate(v, 0)
}

func isIPValue(v string) bool {
	if ipv4End(v, 0) != len(v) && ipv6End(v, 0) != len(v) {
		return false
	}
	addr, err := netip.ParseAddr(v)
	return err == nil && addr.IsGlobalUnicast()
}

// refine gives a value the kind that it would get with no key, so that it has one pseudonym.
func refine(kind kindID, v string) kindID {
	switch kind {
	case kindAccount, kindNationalID, kindCard:
		var buf [40]byte
		switch compact := string(appendFolded(buf[:0], v[:min(len(v), len(buf))], false)); {
		case isResidentID(compact):
			return kindNationalID
		case ibanEnd(v, 0) == len(v):
			return kindIBAN
		case only(compact, digit) && isCard(compact):
			return kindCard
		case kind == kindNationalID && len(compact) == 9 && len(v) == 11 && v[3] == '-' && v[6] == '-':
			return kindSSN
		}
	}
	return kind
}
