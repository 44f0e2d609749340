package redact

import "strings"

// introducers are words that a value may follow with no sign between.
var introducers = setOf(`password passwd passphrase passcode pwd secret token key apikey bearer basic identified pin cvv
		cvc otp code born dob birth birthday birthdate passport licence license ssn security insurance nino aadhaar cpf dni
		nric id account name address values like ilike in authtoken`)

// fillers may stand between such a word and its value.
var fillers = setOf(`is was number no nr num on to the as by of now me us him her them at back my your his their our please it`)

// starters lets nearly every word of plain text pass after one look at a table.
var starters = func() (f wordFilter) {
	for word := range introducers {
		f.add(word)
	}
	for _, v := range vendors {
		f.add(v.prefix[:skip(v.prefix, 0, wordByte)])
	}
	return f
}()

// A wordFilter knows a word by its first two letters and its size. Long words always pass.
type wordFilter [1024]uint16

const longWord = 12

func filterSlot(t string, start int) int { return int(t[start]&31)<<5 | int(at(t, start+1)&31) }

func (f *wordFilter) add(word string) {
	if len(word) == 1 {
		word += "-"
		f[filterSlot(word, 0)] |= 1 << 1
	}
	f[filterSlot(word, 0)] |= 1<<min(len(word), longWord) | 1<<longWord
}

func (f *wordFilter) mayHave(t string, start, end int) bool {
	return f[filterSlot(t, start)]>>min(end-start, longWord)&1 != 0
}

// introduction reads what follows a word such as "password" or "born" in a sentence or in SQL.
func (p *prose) introduction(w span) int {
	t, word := p.t, w.of(p.t)
	switch {
	case len(word) == 6 && strings.EqualFold(word, "values"):
		return p.insert(w)
	case !oneOf(t, w.end, " .") || len(word) == 2 && !oneOf(t, w.end+1, "(0123456789n") || !introducers.has(word) && !strings.Contains(word, "_"):
		return w.end
	case comparisons.has(word):
		key := keyBefore(t, w.start)
		if m := p.keys.meaning(key.of(t)); m.telling() && oneOf(t, w.end+1, "('") {
			return p.assigned(site{key: key, sign: ' ', start: w.end + 1}, m)
		}
		return w.end
	}
	if rest := ahead(t, w.end)[w.end:]; strings.HasPrefix(t[w.start:], "PASSWORD FOR ") && strings.Contains(rest, "= '") {
		return p.assigned(site{key: w, sign: ' ', start: w.end + strings.Index(rest, "= '") + len("= ")}, anySecret)
	}
	start, said := afterFillers(t, w.end)
	if start == w.end {
		return w.end
	}
	return p.introduced(site{key: w, sign: ' ', start: start}, p.introducedMeaning(w, start), said)
}

var comparisons = setOf(`like ilike in`)

// afterFillers returns where the value after an introducer starts, and whether "is" or the like came first.
func afterFillers(t string, i int) (start int, said bool) {
	t, start = ahead(t, i), i
	for range 4 {
		next := i
		for next-i < 3 && (oneOf(t, next, " #") || oneOf(t, next, ".:") && i > start && next == i) {
			next++
		}
		if next == i {
			break
		}
		end := skip(t, next, letter)
		if word := t[next:end]; !fillers.has(word) || !oneOf(t, end, " .:") {
			return next, said
		} else if len(word) <= 3 {
			said = said || strings.EqualFold(word, "is") || strings.EqualFold(word, "was")
		}
		i = end
	}
	return start, false
}

func (p *prose) introducedMeaning(w span, value int) meaning {
	t := p.t
	switch word := w.of(t); {
	case strings.EqualFold(word, "identified"):
		if is(t, value, quote) {
			return anySecret
		}
		return meaning{}
	case strings.EqualFold(word, "basic"):
		return meaning{kind: kindSecret, test: mixedCase}
	case hasPrefixFold(word, "licen"):
		if hasPrefixFold(t[keyBefore(t, max(0, w.start-1)).start:], "driv") || strings.HasSuffix(t[:w.start], "'s ") {
			return meaning{kind: kindNationalID}
		}
	case word == "name" && strings.HasSuffix(t[:w.start], " user."): // git config
		return meaning{kind: kindName}
	case strings.EqualFold(word, "account") && hasPrefixFold(t[w.end:], " n"):
		return meaning{kind: kindAccount}
	}
	m := p.phraseMeaning(w)
	if m.role == bareName && possessives.has(keyBefore(t, max(0, w.start-1)).of(t)) {
		return meaning{kind: kindName}
	}
	return m
}

var possessives = setOf(`my his her your their`)

// introduced hides the value at a site if it could hardly be just the next word of a sentence.
func (p *prose) introduced(s site, m meaning, said bool) int {
	if !m.telling() && (m.test != mixedCase || m.role == pairLabel || at(p.t, s.key.start)|0x20 != 'b') {
		return s.key.end
	}
	t := ahead(p.t, s.start)
	v := s.value(t, m)
	value := v.of(t)
	var plausible bool
	switch m.kind {
	case kindSecret:
		plausible = isSpokenSecret(t, s, v, m, said)
	case kindName:
		plausible = (said || v.start > s.start && at(t, s.key.start-1) == '.') && properNameEnd(t, v.start) == v.end
	case kindAddress:
		s.sign = ':'
		v = s.value(t, m)
		plausible = said && is(t, v.start, digit) && classesIn(v.of(t))&(upper|blank) == upper|blank && ipv4End(t, v.start) == v.start
	case kindBirthDate:
		plausible = len(value) >= 6
	default:
		plausible = count(value, digit) >= 5 && !isDate(t, v.start)
	}
	if !plausible {
		return s.key.end
	}
	if end := p.hideAt(s, v, m); end > s.start {
		return end
	}
	return s.key.end
}

func isSpokenSecret(t string, s site, v span, m meaning, said bool) bool {
	value := v.of(t)
	isPassword := m.test == anyValue && (is(t, s.key.start, high) || passwordWords.has(t[skipBack(t, s.key.end, letter):s.key.end]))
	key := s.key.of(t)
	isVariable := m.test != opaqueValue && only(key, upper|underscore) && strings.Contains(key, "_") // ENV API_TOKEN value
	switch seen := classesIn(value); {
	case m.test == shortCode:
		return only(value, digit)
	case isVariable && seen&digit != 0 && seen&letter != 0 && len(value) >= 8 && only(value, base64URL):
		return true
	case !isPassword:
		return isOpaque(value) || len(value) >= 20 && seen&digit != 0 && seen&letter != 0 && only(value, base64URL) && t[s.key.start]|0x20 == 'b'
	case v.start > s.start:
		return true // quoted
	case len(value) < 4 || strings.ContainsAny(value, "/(=") || is(value, 0, hyphen|trigger|high) || hasFileExtension(value):
		return false
	case !isPlainWords(value):
		return len(value) >= 6 || said
	}
	endsSentence := v.end == len(t) || !is(t, v.end, blank)
	return said && endsSentence && !strings.HasSuffix(value, "ed") && !strings.HasSuffix(value, "ing") && !verdicts.has(value)
}

var passwordWords = setOf(`password passwd passphrase passcode identified`)

var verdicts = setOf(`wrong incorrect invalid correct valid weak strong empty blank short long safe secure insecure fine good
	reset sent optional mandatory unknown unavailable forgotten lost stolen here there below above different same right`)

func hasFileExtension(v string) bool {
	i := strings.LastIndexByte(v, '.')
	return i > 0 && len(v)-i <= 5 && only(v[i+1:], lower)
}

// unspacedIntroduction reads the value after a run of CJK text that ends with its label.
func (p *prose) unspacedIntroduction(run span) int {
	t := p.t
	start := skip(t, run.end, blank)
	if !is(t, start, alnum|quote) {
		return run.end
	}
	label := run.of(t)
	for _, verb := range [...]string{"改为", "设为", "设置为", "重置为", "是", "为", "為", "于", "は"} {
		label = strings.TrimSuffix(label, verb)
	}
	m := p.keys.meaning(label[max(0, len(label)-maxLabelSize):])
	if m.kind == kindName || m.kind == kindAddress || m.kind == kindPhone || m.kind == kindEmail {
		return run.end
	}
	return p.introduced(site{key: run, sign: ' ', start: start}, m, len(label) < run.end-run.start)
}
