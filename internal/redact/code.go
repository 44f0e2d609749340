package redact

import "strings"

// An agent's edits to source code are evidence, and code is full of sensitive
// keys with no value after them: token = lexer.next(), password: str.

// isCodeOrProse reports whether the unquoted text after a key is an expression
// or the rest of a sentence, as in "invalid token: signature mismatch".
func (s site) isCodeOrProse(t string, v span, m meaning) bool {
	if v.start != s.start || s.sign == ' ' {
		return false
	}
	value := v.of(t)
	inARN := at(t, s.key.start-1) == ':' && strings.Contains(t[max(0, s.key.start-nearby):s.key.start], "arn:")
	isMount := s.sign == ':' && at(t, s.key.start-1) == '/' && (isPath(value) || value == "ro" || value == "rw")
	isVerdict := s.sign == ':' && s.key.of(t) == "PASS" && hasPrefixFold(value, "test")
	if inARN || isMount || isVerdict || s.isExpression(t, value) {
		return true
	}
	switch {
	case m.kind == kindName:
		return s.spaced && is(value, 0, lower|underscore) && (s.sign == '=' || classesIn(value)&(joiner|trigger) != 0)
	case m.kind == kindAddress:
		return s.spaced && (classesIn(value)&(digit|high) == 0 || s.sign == '=' && !is(value, 0, digit|upper|high))
	case m.kind != kindSecret || !only(value, letter|underscore|dot):
		return false
	}
	inSentence := s.sign == ':' && !startsLine(t, s.key.start) && at(t, v.end) == ' ' && is(t, v.end+1, lower) && isPlainWords(value)
	isVariable := strings.ContainsAny(value, "._") && count(value, upper)*3 < len(value)
	isKeyAgain := strings.HasSuffix(s.key.of(t), value) && (s.sign == '=' || at(t, v.end) == ',')
	return inSentence || typeNames.has(value) || s.spaced && (isKeyAgain || m.test != anyValue && isPlainWords(value) || s.sign == '=' && isVariable)
}

// isExpression knows comparisons, calls, indexing and literals of a type.
func (s site) isExpression(t, value string) bool {
	sign := skipBack(t, s.start, blank)
	if s.spaced && at(t, sign-1) == '=' && oneOf(t, sign-2, "=!:") || strings.HasPrefix(value, "$(") {
		return !isOpaque(value)
	}
	start := s.start
	if s.spaced && oneOf(t, start, "*&") {
		start++
	}
	end := skip(ahead(t, start), start, wordByte|dot)
	name := t[start:end]
	if name == "" {
		return s.spaced && s.sign == '=' && oneOf(t, end, "([") && !is(t, end+1, digit)
	}
	isName := !is(name, 0, digit) && (count(name, upper|digit)*2 < len(name) || s.spaced && strings.Contains(name, "."))
	return isName && oneOf(t, end, "([{") && (s.spaced || strings.ContainsAny(name, "._"))
}

var typeNames = setOf(`int bytes bool boolean number any optional secretstr text varchar await new self this missing invalid expired`)
