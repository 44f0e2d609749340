package redact

import "strings"

// A site is where a value follows its key in prose. With no syntax to say where
// the value ends, that depends on the sign between them and on the kind.
type site struct {
	key    span
	sign   byte // = or :, or a space after a flag
	spaced bool // a space follows the sign
	start  int
}

// value returns the value, without quotes.
func (s site) value(t string, m meaning) span {
	i := s.start
	if s.sign == '=' && s.spaced && !is(t, s.key.end, blank|quote|other) {
		return span{i, i} // PASSWORD= command
	}
	if oneOf(t, i, "bfru") && is(t, i+1, quote) {
		i++
	} else if hasPrefixFold(t[i:], "date '") { // SQL
		i += len("date ")
	}
	if v, ok := quotedValue(t, i); ok {
		return v
	}
	if at(t, i) == '(' && at(t, i-1) == '=' && at(t, i-2) == ')' { // Postgres: Key (phone)=(...)
		end, ok := containerEnd(t, i)
		if !ok {
			end = cellEnd(t, i, ')') + 1
		}
		return span{i + 1, end - 1}
	}
	switch {
	case m.kind == kindSecret:
		return s.secretValue(t, m)
	case m.kind.isNumber():
		if end := idEnd(t, i); end > i {
			return span{i, end}
		}
	case m.kind == kindBirthDate:
		return span{i, dateEnd(t, i)}
	case m.kind == kindAddress:
		return span{i, s.phraseEnd(t, "")}
	}
	if m.kind == kindName || m.role == bareName {
		if end := properNameEnd(t, i); end > i && is(t, i, upper) && at(t, end) != '%' {
			return span{i, end}
		}
		return span{i, s.phraseEnd(t, ",(")}
	}
	return span{i, trimEnd(t, i, fieldEnd(t, i))}
}

// quotedValue returns the inside of the string at i, whose quotes may be escaped.
func quotedValue(t string, i int) (span, bool) {
	open := skip(t, i, backslash)
	if !is(t, open, quote) && at(t, open) != '`' {
		return span{}, false
	}
	if open > i {
		size := strings.Index(t[open+1:], t[i:open+1])
		if size < 0 {
			size = len(t) - open - 1
		}
		return span{open + 1, open + 1 + size}, true
	}
	end, _ := stringEnd(t, i)
	if t[i] == '`' {
		end = cellEnd(t, i+1, '`')
	}
	if closesString(t, i) {
		return span{i, i}, true
	}
	return span{i + 1, end}, true
}

// closesString reports whether the quote at i ends a string, as in input("Password: ").
func closesString(t string, i int) bool {
	if !is(t, i+1, space) && !oneOf(t, i+1, ",):;+]}") {
		return false
	}
	line := t[max(0, i-lookahead):i]
	return strings.Count(line[strings.LastIndexByte(line, '\n')+1:], t[i:i+1])%2 == 1
}

func (s site) secretValue(t string, m meaning) span {
	i := s.start
	ownLine := s.spaced && startsLine(t, s.key.start)
	switch after := afterScheme(t, i); {
	case after > i && strings.Contains(strings.TrimRight(t[after:until(t, after, space)], "='\"\\,)}"), "="):
		return span{after, s.lineEnd(t)} // Digest a="b", c="d"
	case after > i:
		return span{after, tokenEnd(t, after)}
	case ownLine && oneOf(t, i, "|>") && is(t, skip(t, i+1, hyphen), lineBreak):
		return blockScalar(t, s.key.start, until(t, i, lineBreak))
	case ownLine && m.test == anyValue && !strings.ContainsAny(t[i:until(t, i, lineBreak)], "=(,;{\\"):
		line := t[i:s.lineEnd(t)]
		if comment := strings.Index(line, " #"); comment >= 0 {
			line = line[:comment]
		}
		if !strings.Contains(line, ": ") {
			return span{i, i + len(line)}
		}
	case s.sign == '=' && at(t, s.key.start-1) == '?': // a URL's fragment is no part of its query
		return span{i, cellEnd(t[:tokenEnd(t, i)], i, '#')}
	case at(t, i) == '{' && s.sign == '=': // ODBC
		if k := strings.IndexByte(t[i:], '}'); k > 0 && at(t, i+1) != '{' {
			return span{i, i + k + 1}
		}
	}
	return span{i, tokenEnd(t, i)}
}

func startsLine(t string, i int) bool {
	i = skipBack(t, i, blank|hyphen)
	return i == 0 || is(t, i-1, lineBreak)
}

// lineEnd returns the end of the line, or of the string that the key opens.
func (s site) lineEnd(t string) int {
	end := until(t, s.start, lineBreak)
	if is(t, s.key.start-1, quote) && !is(t, s.key.end, quote) {
		if k := strings.IndexByte(t[s.start:end], t[s.key.start-1]); k >= 0 {
			end = s.start + k
		}
	}
	return max(s.start, skipBack(t, end, blank|backslash))
}

// blockScalar returns the YAML lines after i that are indented further than the key.
func blockScalar(t string, key, i int) span {
	indent := key - skipBack(t, key, blank|hyphen)
	v := span{skip(t, i, space), i}
	for {
		line := skip(t, v.end, lineBreak)
		if skip(t, line, blank)-line <= indent {
			return span{min(v.start, v.end), v.end}
		}
		v.end = until(t, line, lineBreak)
	}
}

// phraseEnd returns the end of a value of several words: before the next key, a separator, or one of stops.
func (s site) phraseEnd(t, stops string) int {
	oneWord := s.sign == ' ' || s.sign == '=' && oneOf(t, s.key.start-1, "?&-")
	i := s.start
	for ; i < len(t); i++ {
		c := t[i]
		if is(t, i, lineBreak|backslash) || oneOf(t, i, ";|\"<}\t") || oneOf(t, i, stops) || c == ' ' && oneWord ||
			c == '&' && at(t, i+1) != ' ' || c == '\'' && !is(t, i+1, letter) || c >= 0xE3 && startsWithRune(t[i:], cjkPauses) {
			break
		}
		if c == ' ' || c == ',' {
			if next := skip(t, i+1, nameByte|high); next > i+1 && oneOf(t, next, "=:") && !hasCJKPause(t[i:next]) {
				break
			}
		}
	}
	return trimEnd(t, s.start, max(s.start, skipBack(t, i, blank)))
}

const cjkPauses = "，。；、）"

func hasCJKPause(t string) bool { return strings.ContainsAny(t, cjkPauses) }
