package redact

import "strings"

// minTokenSize is the least size of a secret that is known by its shape alone.
const minTokenSize = 16

// A vendor is a kind of key that announces itself by a prefix.
type vendor struct {
	prefix string
	body   int    // the least size of what follows
	extra  string // bytes in the body beyond letters, digits, - and _
}

var vendors = func() (all []vendor) {
	for _, group := range []struct {
		body            int
		extra, prefixes string
	}{
		{16, "", `AKIA ASIA ABIA ACCA LTAI AKID sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ xoxb- xoxp- xoxa- xoxr- xoxs- xoxe-
			xoxc- xapp- GOCSPX- sq0atp- sq0csp- TOOLLEDGER-AUDIT-KEY- AGE-SECRET-KEY- tskey- tvly-`},
		{20, "", `ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ gldt- glrt- glptt- glcbt- gloas- GR1348941 npm_ pypi- rubygems_ hf_ api_org_ gsk_
			xai- pplx- r8_ nvapi- pcsk_ lsv2_ csk- fw_ sk_ shpat_ shpss_ shpca_ shppa_ dop_v1_ doo_v1_ dor_v1_ dckr_pat_ lin_api_
			ntn_ secret_ figd_ sbp_ sb_secret_ pscale_tkn_ pscale_pw_ PMAK- NRAK- NRII- glsa_ pul- rnd_ nfp_ vcp_ xkeysib- re_
			pat-na1- pat-eu1- CFPAT- bkua_ CCIPAT_ HRKU- fo1_ phx_ cmVmdGtu AKCp`},
		{20, ".", `glpat- SG. ya29. hvs. hvb. hvr. dp.pt. dp.st. dp.sa. dt0c01. sl. sk.eyJ v^1.1#`},
		{20, "+/=", `ATATT ATBB sntrys_ sntryu_ glc_ ops_eyJ ABSK PRIVATE+KEY+ IQoJb3JpZ2lu FwoGZXIvYXdz`},
		{30, "", `AIza dapi key- SK 1//0`},
		{56, "", `EAA`},
	} {
		for prefix := range strings.FieldsSeq(group.prefixes) {
			all = append(all, vendor{prefix, group.body, group.extra})
		}
	}
	return append(all, vendor{prefix: "eyJ"})
}()

var vendorsByStart = func() (index [len(wordFilter{})][]vendor) {
	for _, v := range vendors {
		slot := filterSlot(v.prefix, 0)
		index[slot] = append(index[slot], v)
	}
	return index
}()

// tokenIn hides the vendor's key or the JWT that starts in a word, and returns its end.
func (p *prose) tokenIn(w span, seen class) int {
	t := p.t
	if len(t)-w.start < minTokenSize {
		return w.start
	}
	if end := unprefixedTokenEnd(t, w); end > w.start {
		return p.found(span{w.start, end}, kindSecret)
	}
	for i := w.start; i == w.start || w.end-i >= minTokenSize; i = until(t[:w.end], i, underscore) + 1 {
		if end := p.prefixedToken(i); end > i {
			return end
		}
		if seen&underscore == 0 {
			break
		}
	}
	return w.start
}

// unprefixedTokenEnd knows the keys whose mark is in the middle or at the end.
func unprefixedTokenEnd(t string, w span) int {
	word, rest := w.of(t), t[w.end:]
	switch size := len(word); {
	case size == 32 && strings.HasPrefix(rest, "-us") && skipHex(word, 0) == size: // Mailchimp
		return skip(t, w.end+len("-us"), digit)
	case size == 17 && strings.HasPrefix(word, "pat") && at(rest, 0) == '.' && skipHex(rest, 1) == 65: // Airtable
		return w.end + 65
	case size >= 8 && strings.HasPrefix(rest, ":AA") && only(word, digit) && skip(rest, 1, base64URL) > 30: // Telegram
		return skip(t, w.end+1, base64URL)
	case size >= 24 && size <= 28 && oneOf(word, 0, "MNO") && at(rest, 0) == '.' && at(rest, 7) == '.': // Discord
		if end := skip(ahead(rest, 8), 8, base64URL); end >= 8+27 && isOpaque(rest[8:end]) {
			return w.end + end
		}
	case size <= 5 && at(rest, 0) == '~' && word[size-1] == 'Q' && is(word, size-2, digit): // Microsoft Entra
		if end := (vendor{extra: "~."}).end(t, w.end); end-w.end > 30 {
			return end
		}
	}
	return w.start
}

func (p *prose) prefixedToken(i int) int {
	t := p.t
	for _, v := range vendorsByStart[filterSlot(t, i)] {
		if !strings.HasPrefix(t[i:], v.prefix) {
			continue
		}
		if v.body == 0 {
			return p.jwt(i)
		}
		if body := i + len(v.prefix); v.isBody(t[body:v.end(ahead(t, body), body)]) {
			return p.found(span{i, v.end(t, body)}, kindSecret)
		}
	}
	return i
}

func (v vendor) end(t string, i int) int {
	start := i
	for i = skip(t, i, base64URL); v.extra != "" && oneOf(t, i, v.extra); {
		i = skip(t, i+1, base64URL)
	}
	return max(start, skipBack(t, i, dot))
}

// isBody tells a key from a name that begins like one: sk-learn-tutorial, npm_config_cache.
func (v vendor) isBody(body string) bool {
	seen := classesIn(body)
	switch {
	case len(body) < v.body:
		return false
	case v.prefix == "SK" || v.prefix == "key-" || v.prefix == "dapi":
		return skipHex(body, 0) == 32
	case v.prefix == "re_": // Stripe's refund ids have no second part
		return seen&underscore != 0 && isOpaque(body)
	case len(v.prefix) == 4 && v.prefix[0] == 'A' && v.prefix[3] == 'A':
		return len(body) == 16 && only(body, upper|digit)
	}
	longest := 0
	for i := 0; i < len(body); i++ {
		end := skip(body, i, alnum)
		if part := classesIn(body[i:end]); part&digit != 0 && part&letter != 0 || count(body[i:end], upper) > 3 && part&lower != 0 {
			longest = max(longest, end-i)
		}
		i = end
	}
	return longest >= 12 || isOpaque(body) || len(v.prefix) > 16
}

// jwt hides a JSON Web Token, also one that is cut short. Base64 JSON with no dot is a cursor.
func (p *prose) jwt(i int) int {
	t := p.t
	end := skip(t, i, base64URL)
	if at(t, end) != '.' || !is(t, end+1, base64URL|dot) || end-i < 10 {
		if strings.HasPrefix(t[i:], "eyJhbGci") && end-i > 2*minTokenSize {
			return p.found(span{i, end}, kindSecret)
		}
		return end
	}
	for part := 1; part < 5 && at(t, end) == '.' && is(t, end+1, base64URL|dot); part++ {
		end = skip(t, end+1, base64URL)
	}
	return p.found(span{i, end}, kindSecret)
}

const pemBegin, pemEnd, pemDashes = "-----BEGIN ", "-----END ", "-----"

// pemHeaderEnd returns the size of the private key's header that starts t, or zero.
func pemHeaderEnd(t string) int {
	if !strings.HasPrefix(t, pemBegin) {
		return 0
	}
	end := skip(ahead(t, 0), len(pemBegin), upper|digit|blank)
	if !strings.Contains(t[:end], "PRIVATE KEY") {
		return 0
	}
	return min(skip(t, end, hyphen), end+len(pemDashes))
}

func opensPrivateKey(line string) bool {
	return at(line, 0) == '-' && pemHeaderEnd(line) > 0 && pemHeaderEnd(line) >= len(line)-len(`\r\n`)
}

// privateKey hides the PEM block that the dashes at i open. With no end line it takes all that may be base64.
func (p *prose) privateKey(i int) int {
	t := p.t
	dashes := skip(t, i, hyphen)
	i = max(i, dashes-len(pemDashes))
	body := i + pemHeaderEnd(t[i:])
	if body == i {
		return dashes
	}
	if k := strings.Index(t[body:], pemDashes); k >= 0 && strings.HasPrefix(t[body+k:], pemEnd) {
		return p.found(span{i, skip(t, skip(t, body+k+len(pemEnd), upper|digit|blank), hyphen)}, kindSecret)
	}
	end := body
	for is(t, end, alnum|space|backslash) || oneOf(t, end, "+/=:,") || at(t, end) == '-' && is(t, end+1, alnum) {
		end++
	}
	return p.found(span{i, skipBack(t, end, space|backslash)}, kindSecret)
}

var hashSchemes = setOf(`2a 2b 2y 5 6 y apr1 argon2i argon2id argon2d scrypt`)

// passwordHash hides a crypt-style hash such as $2b$12$..., which can be cracked offline.
func (p *prose) passwordHash(i int) int {
	t := p.t
	end := skip(t, i+1, alnum)
	if at(t, end) != '$' || !hashSchemes.has(t[i+1:end]) {
		return i
	}
	for is(t, end, alnum|dot) || oneOf(t, end, "$/+=") || at(t, end) == ',' && at(t, end+2) == '=' {
		end++
	}
	if end-i < 2*minTokenSize {
		return i
	}
	return p.found(span{i, end}, kindSecret)
}
