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
	switch m.kind {
	case kindSecret:
		return s.secretValue(t, m)
	case kindPhone, kindCard, kindIBAN, kindAccount, kindSSN, kindNationalID:
		if end := idEnd(t, i); end > i {
			return span{i, end}
		}
	case kindBirthDate:
		return span{i, dateEnd(t, i)}
	case kindAddress:
		v := span{i, s.phraseEnd(t, "")}
		if s.spaced && !startsLine(t, s.key.start) && is(t, i, lower) && classesIn(v.of(t))&digit == 0 {
			v.end = i // "please address: the open items"
		}
		return v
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
	// A quote with space or a comma after it, and no partner on its line, closes something else.
	if line := until(t[:end], i, lineBreak); (line < end || end == len(t)) && (is(t, i+1, space) || oneOf(t, i+1, ",)")) {
		return span{i, i}, true
	}
	return span{i + 1, end}, true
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

// tokenEnd returns the end of a secret with no quotes. It may hold any
// punctuation, so that ends it only where another field plainly starts.
func tokenEnd(t string, start int) int {
	i := start
	for ; i < len(t) && !is(t, i, space); i++ {
		switch c := t[i]; {
		case c == '&' || c == ';' || c == ',' || c == '?' && is(t, i+1, lower) && (i-start >= minTokenSize || at(t, i-1) == ']'):
			if next := skip(t, i+1, nameByte); next > i+1 && oneOf(t, next, "=[") || c == ',' && is(t, i+1, quote) || c == ';' && startsSetting(t, i+1) ||
				c == '&' && (at(t, i+1) == '&' || strings.HasPrefix(t[i:], "&amp;")) {
				return i
			}
		case c == '"' || c == '\'' || c == '`':
			if !is(t, i+1, alnum) {
				return trimEnd(t, start, i)
			}
		case c == '\\' && oneOf(t, i+1, `nr"`), c == '<' && at(t, i+1) == '/', c >= 0xE3 && c < 0xF0 && i > start && !is(t, start, high):
			return i
		}
	}
	return trimEnd(t, start, i)
}

// startsSetting reports whether t[i:] is like "User Id=".
func startsSetting(t string, i int) bool { return at(t, skip(ahead(t, i), i, letter|blank)) == '=' }

// trimEnd drops the punctuation that closes a sentence or a bracket opened earlier.
func trimEnd(t string, start, end int) int {
	for unopened := true; end > start; end-- {
		if k := strings.IndexByte(")]}>", t[end-1]); k >= 0 {
			if unopened = unopened && strings.IndexByte(t[max(start, end-lookahead):end], "([{<"[k]) < 0; !unopened {
				break
			}
		} else if !oneOf(t, end-1, ",;.:\\") {
			break
		}
	}
	return end
}

// fieldEnd returns the end of a one-word value.
func fieldEnd(t string, i int) int {
	for i < len(t) && !is(t, i, space|quote|backslash) && !oneOf(t, i, "&;,|<") && t[i] < 0xE3 {
		i++
	}
	return i
}

// phraseEnd returns the end of a value of several words: before the next key, a separator, or one of stops.
func (s site) phraseEnd(t, stops string) int {
	oneWord := s.sign == ' ' || s.sign == '=' && oneOf(t, s.key.start-1, "?&-")
	i := s.start
	for ; i < len(t); i++ {
		c := t[i]
		if is(t, i, lineBreak|backslash) || oneOf(t, i, ";|\"<}\t") || oneOf(t, i, stops) || c == ' ' && oneWord ||
			c == '&' && at(t, i+1) != ' ' || c == '\'' && !is(t, i+1, letter) || c >= 0xE3 && startsCJKPause(t[i:]) {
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

func startsCJKPause(t string) bool { return len(t) >= 3 && strings.Contains(cjkPauses, t[:3]) }

func hasCJKPause(t string) bool { return strings.ContainsAny(t, cjkPauses) }

// idEnd returns the end of an id written in groups: "QQ 71 40 26 C", "+1 (503) 555-0191".
func idEnd(t string, i int) int {
	end, start := i, i
	for oneOf(t, i, "+(") {
		i++
	}
	for {
		next := skip(t, i, alnum)
		group := classesIn(t[i:next])
		afterSpace := at(t, i-1) == ' ' && i > start
		isWord := group&digit == 0 && (group&lower != 0 || next-i > 4 || afterSpace && next-i > 2)
		isNextField := afterSpace && (oneOf(t, next, "=:") || group&lower != 0 || isDate(t, i) || end-start >= 9 && only(t[start:end], alnum))
		if next == i || isWord || isNextField {
			return end
		}
		end, i = next, next
		for i-end < 2 && oneOf(t, i, " -./()+") && (t[i] != ' ' || at(t, i-1) != '.') {
			i++
		}
		if i == end {
			return end
		}
	}
}

// dateEnd returns the end of a date in digits or words.
func dateEnd(t string, i int) int {
	end := i
	for parts := 0; parts < 3; {
		next := skip(t, i, alnum)
		switch word := t[i:next]; {
		case is(word, 0, digit), len(word) >= 3 && months.has(word[:3]):
			end, parts = next, parts+1
		case word != "of" && word != "de":
			return end
		}
		if next-i >= 6 && only(t[i:next], digit) {
			break
		}
		if i = next; len(t) >= i+3 && strings.Contains("年月日", t[i:i+3]) {
			end, i = i+3, i+3
		}
		for i-next < 2 && oneOf(t, i, " -./,") {
			i++
		}
	}
	return end
}

var months = setOf(`jan feb mar apr may jun jul aug sep oct nov dec`)

// isCodeOrProse reports whether what follows a secret's key is no secret:
// token = lexer.next(), password: str, or "invalid token: signature mismatch".
func (s site) isCodeOrProse(t string, v span, m meaning) bool {
	if v.start != s.start || s.sign == ' ' {
		return false
	}
	value := v.of(t)
	name := skip(value, 0, letter|underscore|dot)
	if strings.HasPrefix(value, "$(") || name > 2 && oneOf(value, name, "([") && (s.spaced || strings.ContainsAny(value[:name], "._")) && count(value[:name], upper)*3 < name {
		return true
	}
	if name < len(value) {
		return false
	}
	inSentence := s.sign == ':' && !startsLine(t, s.key.start) && at(t, v.end) == ' ' && is(t, v.end+1, lower) && isPlainWords(value)
	return inSentence || typeNames.has(value) || s.spaced && (m.test != anyValue && isPlainWords(value) ||
		s.sign == '=' && (strings.ContainsAny(value, "._") && count(value, upper)*3 < name || strings.HasSuffix(s.key.of(t), value)))
}

var typeNames = setOf(`int bytes bool boolean number any optional secretstr text varchar await new self this missing invalid expired`)
