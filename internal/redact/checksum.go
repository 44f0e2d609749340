package redact

// card returns the last group of a payment card number, or nil. It must pass Luhn, and
// either have an issuer's prefix and size or follow a word such as "card".
func (n *numeral) card(c cue) *group {
	for k := min(n.n, 5) - 1; k >= 0; k-- {
		g := &n.groups[k]
		if !g.final || g.mixed || g.total < 12 || g.total > 19 || g.joins == '/' || k > 0 && !isCardGrouping(g.shape) {
			continue
		}
		digits := n.upTo(g)
		isReference := c.role == serial && c.adjacent && k == 0
		if isCard(digits) && !isReference || c.kind == kindCard && (luhn(digits) && (c.adjacent || digits[0] != '1') || c.adjacent && g.shape == 0x4444) {
			return g
		}
	}
	return nil
}

func isCardGrouping(shape uint32) bool {
	return shape == 0x465 || shape == 0x464 || shape == 0x444 || shape == 0x445 || shape == 0x6D || shape == 0x88 ||
		shape>>4 == 0x444 || shape>>4 == 0x4444
}

// issuers gives ranges of the first four digits, and a bit for each size in use.
var issuers = []struct {
	from, to string
	sizes    uint32
}{
	{"4000", "4999", 1<<13 | 1<<16 | 1<<19}, // Visa
	{"5100", "5599", 1 << 16},               // Mastercard
	{"2221", "2720", 1 << 16},
	{"3400", "3499", 1 << 15}, // American Express
	{"3700", "3799", 1 << 15},
	{"3000", "3059", 1<<14 | 1<<16}, // Diners Club
	{"3600", "3699", 1<<14 | 1<<16},
	{"3800", "3999", 1<<14 | 1<<16},
	{"3528", "3589", 0xF << 16}, // JCB
	{"2200", "2205", 0xF << 16}, // Mir
	{"5000", "5099", 0xF << 16}, // Maestro, Elo, Verve
	{"5600", "6999", 0xF << 16}, // Discover, UnionPay, RuPay, Maestro
	{"8100", "8171", 1 << 16},   // UnionPay
	{"9792", "9792", 1 << 16},   // Troy
}

func isCard(digits string) bool {
	if len(digits) < 13 || len(digits) > 19 {
		return false
	}
	for _, issuer := range issuers {
		if prefix := digits[:4]; prefix >= issuer.from && prefix <= issuer.to {
			return issuer.sizes>>len(digits)&1 != 0 && luhn(digits)
		}
	}
	return false
}

func luhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

// residentIDEnd returns the end of the Chinese resident ID at i, which may be in groups, or i.
func residentIDEnd(t string, i int) int {
	first := skip(t, i, digit) - i
	if first != 6 && first != 17 && first != 18 || at(t, i-1) == '.' && is(t, i-2, digit) {
		return i
	}
	var id [18]byte
	end := i
	for k := range id {
		if first == 6 && (k == 6 || k == 10 || k == 14) && oneOf(t, end, " -") {
			end++
		}
		id[k] = at(t, end)
		end++
	}
	if is(t, end, alnum) || !isResidentID(string(id[:])) {
		return i
	}
	return end
}

// isResidentID checks the province, the date of birth and the ISO 7064 check digit.
func isResidentID(id string) bool {
	if len(id) != 18 || !only(id[:17], digit) || id[:2] < "11" || id[:2] > "83" || id[1] == '0' || !isYear(id[6:10]) ||
		id[10:12] < "01" || id[10:12] > "12" || id[12:14] < "01" || id[12:14] > "31" {
		return false
	}
	sum := 0
	for i := range 17 {
		sum = (sum + int(id[i]-'0')) * 2 % 11
	}
	return "10x98765432"[sum] == toLower(id[17])
}

// ibanSizes gives the size of each country's IBAN.
var ibanSizes = func() map[[2]byte]int {
	sizes := map[[2]byte]int{}
	for size, countries := range map[int]string{
		15: "no", 16: "be", 18: "dk fi fk fo gl nl sd", 19: "mk si", 20: "at ba ee kz lt lu mn xk", 21: "ch hr li lv",
		22: "bg bh cr de gb ge ie me rs va", 23: "ae gi il iq om so tl", 24: "ad cz es md pk ro sa se sk tn vg",
		25: "ly pt st", 26: "is tr", 27: "bi dj fr gr it mc mr sm", 28: "al az by cy do gt hn hu lb ni pl sv",
		29: "br eg ps qa ua", 30: "jo kw mu ye", 31: "mt sc", 32: "lc", 33: "ru",
	} {
		for country := range setOf(countries) {
			sizes[[2]byte{country[0], country[1]}] = size
		}
	}
	return sizes
}()

// ibanEnd returns the end of the IBAN at i, which may be in groups, or i.
func ibanEnd(t string, i int) int {
	if !is(t, i+1, letter) || !is(t, i+2, digit) || !is(t, i+3, digit) {
		return i
	}
	size := ibanSizes[[2]byte{toLower(t[i]), toLower(t[i+1])}]
	end, remainder := i+4, 0
	for range size - 4 {
		if oneOf(t, end, " -") {
			end++
		}
		if !is(t, end, alnum) {
			return i
		}
		remainder = mod97(remainder, t[end])
		end++
	}
	for k := range 4 {
		remainder = mod97(remainder, t[i+k])
	}
	if size == 0 || remainder != 1 || is(t, end, alnum) {
		return i
	}
	return end
}

func mod97(remainder int, c byte) int {
	if c <= '9' {
		return (remainder*10 + int(c-'0')) % 97
	}
	return (remainder*100 + int(toLower(c)-'a') + 10) % 97
}
