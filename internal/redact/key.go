package redact

import (
	"bytes"
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A keyReader says what keys mean. It matches whole words, never substrings.
type keyReader struct {
	own     map[string]meaning // the user's keys, their words joined
	allowed wordSet
	seed    maphash.Seed
	// cache holds 40 bits of a key's hash above its meaning, in one of two slots.
	// It is bounded, needs no lock and keeps no text. The seed is unknown to
	// senders, so they cannot make one key pass for another.
	cache [1 << 14]atomic.Uint64
}

const meaningBits = 24

func newKeyReader(own map[string]meaning, allowed []string) *keyReader {
	k := &keyReader{own: own, allowed: wordSet{}, seed: maphash.MakeSeed()}
	for _, key := range allowed {
		k.allowed[joinWords(key)] = true
	}
	return k
}

func (k *keyReader) meaning(key string) meaning {
	h := maphash.String(k.seed, key)
	slot := h % uint64(len(k.cache))
	entry := k.cache[slot].Load()
	if (entry^h)>>meaningBits != 0 {
		if entry != 0 {
			slot ^= 1
		}
		if entry = k.cache[slot].Load(); (entry^h)>>meaningBits != 0 {
			m := k.read(key)
			entry = h>>meaningBits<<meaningBits | uint64(m.kind)<<16 | uint64(m.test)<<8 | uint64(m.role)
			k.cache[slot].Store(entry)
		}
	}
	return meaning{kindID(entry >> 16), test(entry >> 8), role(entry)}
}

// nested returns what the user's settings say about key inside parent:
// customer_id also covers {"customer": {"id": 7}} and a list of customers.
func (k *keyReader) nested(parent, key string) (meaning, bool) {
	var buf [2 * maxLabelSize]byte
	if len(parent)+len(key) >= len(buf) {
		return meaning{}, false
	}
	for _, parent := range [...]string{parent, strings.TrimSuffix(parent, "s")} {
		m := k.meaning(view(append(append(append(buf[:0], parent...), '.'), key...)))
		if m.test == ownKey || m.role == allowedKey {
			return m, true
		}
	}
	return meaning{}, false
}

func (k *keyReader) hasSettings() bool { return len(k.own)+len(k.allowed) > 0 }

func (k *keyReader) read(key string) meaning {
	var w words
	if w.split(key); w.n == 0 {
		return meaning{}
	}
	if k.allowed[string(w.join(0, w.n))] {
		return meaning{role: allowedKey}
	}
	for end := w.n; end > 0; end-- {
		if m, ok := k.usersKey(&w, end); ok {
			return m
		}
		// In id_card_no the term is id_card, not card_no.
		if m, _, _ := termEndingAt(&w, end-1); m.kind == kindNationalID && w.in(end-1, numberWords) {
			return m
		}
		if m, start, ok := termEndingAt(&w, end); ok {
			return withEnding(qualify(m, &w, start), &w, end)
		}
		if last := w.join(end-1, end); last[0]-'0' > 9 && !w.in(end-1, neutralWords) {
			return withEnding(unknownEnding(&w, end), &w, end)
		}
	}
	switch {
	case w.in(w.n-1, valueWords):
		return meaning{role: pairValue}
	case w.in(0, numberWords):
		return meaning{role: bareNumber}
	case w.in(0, placeWords):
		return meaning{role: place}
	}
	return meaning{}
}

// withEnding lets the neutral words from end on make a key a pair's value or a thing's number.
func withEnding(m meaning, w *words, end int) meaning {
	switch {
	case end == w.n || m.telling() || m.role == person:
	case w.in(w.n-1, valueWords) && (m.role == noRole || m.role == pairLabel || m.role == descriptive || m.role == identifier):
		return meaning{role: pairValue}
	case w.in(end, numberWords) && m.role.isReference():
		return meaning{role: serial}
	case w.in(end, numberWords) && (m.role == noRole || m.role == descriptive || m.role == thing || m.role == place):
		return meaning{role: numberOf}
	}
	return m
}

func (k *keyReader) usersKey(w *words, end int) (meaning, bool) {
	for start := 0; start < end && len(k.own) > 0; start++ {
		if m, ok := lookUp(k.own, w.join(start, end)); ok {
			return m, true
		}
	}
	return meaning{}, false
}

// lookUp also finds plurals.
func lookUp(table map[string]meaning, term []byte) (meaning, bool) {
	m, ok := table[string(term)]
	if stem, plural := bytes.CutSuffix(term, []byte("s")); !ok && plural {
		if m, ok = table[string(stem)]; !ok && bytes.HasSuffix(stem, []byte("sse")) {
			m, ok = table[string(stem[:len(stem)-1])]
		}
	}
	return m, ok
}

// termEndingAt finds the longest known term that ends before word end, and the word it starts at.
func termEndingAt(w *words, end int) (m meaning, start int, ok bool) {
	const longestTerm = 4
	for start = max(0, end-longestTerm); start < end; start++ {
		if m, ok = lookUp(terms, w.join(start, end)); ok {
			return m, start, true
		}
	}
	if end == 0 {
		return meaning{}, 0, false
	}
	last := w.join(end-1, end)
	if last[len(last)-1] >= utf8.RuneSelf && last[0] >= 0xE3 {
		m, ok = unspacedTerm(last)
		return m, end - 1, ok
	}
	for _, term := range gluedTerms {
		if stem, glued := bytes.CutSuffix(last, []byte(term)); glued && !cursorWords[string(stem)] {
			return terms[term], end - 1, true
		}
	}
	return meaning{}, 0, false
}

// unspacedTerm finds the longest term that ends a run of CJK text.
func unspacedTerm(run []byte) (meaning, bool) {
	const longest = 8 * 3
	for start := max(0, len(run)-longest); start < len(run); start++ {
		if start > 0 && string(run[start:]) == "名" { // a given name by itself, and anything's name as an ending
			return meaning{kindName, knownName, descriptive}, true
		}
		if m, ok := terms[string(run[start:])]; ok {
			return m, true
		}
	}
	return meaning{}, false
}

// qualify lets the word before a term change it: page_token, customer_name, order_id.
func qualify(m meaning, w *words, start int) meaning {
	if start == 0 {
		return m
	}
	before, _, _ := termEndingAt(w, start)
	switch {
	case (m.role == thing || m.role == place) && before.telling(): // phone_business
		return unknownEnding(w, start+1)
	case (m.role == bareName || m.kind == kindAddress || m.kind == kindIP) && w.in(start-1, serverWords):
		return meaning{role: serverSide}
	case m.kind == kindName && w.in(start, wholeNameWords) && (before.role.isThing() || w.in(start-1, softwareWords)):
		return meaning{role: descriptive}
	case m.role == bareName && before.kind == kindName && !w.in(start-1, maybePrograms):
		return meaning{kind: kindName}
	case m.role == bareName && (before.kind == kindName || before.kind == kindCard || before.kind == kindAddress):
		return meaning{kind: kindName, test: nameLike}
	case m.role == bareName && before.role == personID:
		return meaning{kind: kindName, test: fullName}
	case m.role == bareName && w.in(start-1, labelWords):
		return meaning{role: pairLabel}
	case m.role == bareName && (before.role.isThing() || w.in(start-1, thingWords)):
		return meaning{role: descriptive}
	case m.role == bareName:
		return meaning{kindName, knownName, descriptive}
	case m.role == namePart && before.role == bareName:
		return meaning{kind: kindName}
	case m.role == namePart && before.telling() && before.kind != kindSecret: // ssn_full
		return before
	case m.role == identifier && before.role == person && !w.in(start-1, maybePrograms):
		return meaning{role: trait}
	case m.role == identifier && before.role == person:
		return meaning{role: personID}
	case m.role == identifier && (before.role == reference || before.role == ware):
		return meaning{role: serial}
	case m.test == mixedCase && m.role == pairLabel && w.in(start-1, labelWords):
		return meaning{role: pairLabel}
	case m.kind == kindSecret && m.test == anyValue && w.in(start-1, switchWords):
		return meaning{kind: kindSecret, test: notPlainWords}
	case m.kind == kindSecret && m.test != anyValue && m.test != cookieList && w.in(start-1, cursorWords),
		m.test == mixedCase && before.role.isReference():
		return meaning{role: identifier}
	case m.test == mixedCase && m.role == pairLabel && (w.in(start-1, vendorWords) || start > 1 && vendorWords[string(w.join(start-2, start))]):
		return meaning{kind: kindSecret, test: tokenValue}
	case m.test == mixedCase && m.role == pairLabel:
		return meaning{kind: kindSecret, test: opaqueValue}
	case (m.kind == kindAddress || m.kind == kindIP) && w.in(start-1, machineWords):
		return meaning{}
	}
	return m
}

// unknownEnding reads a key such as API_KEY_STRIPE or phone_daytime, whose last word says nothing.
func unknownEnding(w *words, end int) meaning {
	if end > 1 {
		m, start, _ := termEndingAt(w, end-1)
		switch m = qualify(m, w, start); {
		case m.kind == kindSecret && m.test == anyValue && !w.in(end-1, settingWords):
			return meaning{kind: kindSecret, test: notPlainWords}
		case m.kind == kindSecret && (m.test == anyValue || m.test == tokenValue):
			return meaning{kind: kindSecret, test: opaqueValue}
		case m.kind == kindAddress:
			return meaning{role: place}
		case m.kind == kindPhone, m.kind == kindSSN, m.role == version, m.role == serial:
			return m
		}
	}
	return meaning{}
}
