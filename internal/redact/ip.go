package redact

import (
	"net/netip"
	"strings"
)

// ipv4End returns the end of the dotted quad at i, or i.
func ipv4End(t string, i int) int {
	end := i - 1
	for k := range 4 {
		start := end + 1
		end = skip(t, start, digit)
		part := t[min(start, len(t)):min(end, len(t))]
		if part == "" || len(part) > 3 || len(part) > 1 && part[0] == '0' || len(part) == 3 && part > "255" || k < 3 && at(t, end) != '.' {
			return i
		}
	}
	if is(t, end, letter) || at(t, end) == '.' && is(t, end+1, digit) || at(t, i-1) == '.' && is(t, i-2, alnum) {
		return i
	}
	return end
}

// ipv4 hides a dotted quad unless it is a version or nobody's address.
func (p *prose) ipv4(v span) int {
	addr, err := netip.ParseAddr(v.of(p.t))
	if err != nil {
		return v.end
	}
	c := p.cueBefore(v.start)
	isHost := hostWords.has(keyBefore(p.t, v.start).of(p.t)) // installed on 203.0.113.5
	if c.kind != kindIP && (c.role == version && !isHost && (c.adjacent || addr.As4()[0] < 32) || looksLikeVersion(p.t, v, addr.As4())) {
		return v.end
	}
	return p.address(v, addr, c)
}

var hostWords = setOf(`on at by`)

// looksLikeVersion knows 1.2.3.4, Chrome/131.0.0.0 and pkg==24.1.0.3.
func looksLikeVersion(t string, v span, parts [4]byte) bool {
	if at(t, v.end) == ':' && is(t, v.end+1, digit) || strings.HasSuffix(t[:v.start], "//") {
		return false
	}
	product := skipBack(t, v.start-1, alnum)
	return parts[0] < 20 && parts[1] < 20 && (parts[2] < 50 && parts[3] < 50 || parts[1] == 0 || parts[2] == 0) ||
		parts[0] < 10 && (parts[2] == 0 || parts[2] < 20 && parts[3] < 20) || parts[0] < 34 && parts[1] == 0 || parts[3] == 0 && (parts[0] < 32 || parts[2] == 0) ||
		parts[0] < 32 && at(t, v.start-1) == '-' && is(t, v.start-2, letter) ||
		at(t, v.start-1) == '/' && is(t, product, letter) && (is(t, product, upper) || parts[0] < 32) && !oneOf(t, product-1, "/.") ||
		at(t, v.start-1) == ':' && parts[0] < 32 && at(t, skipBack(t, v.start-1, lower|hyphen)-1) == '/' || // an image's tag
		at(t, v.start-1) == '=' && oneOf(t, v.start-2, "=<>~") && parts[0] < 100
}

// address hides a public address. A private one names a machine, unless its key says "ip".
func (p *prose) address(v span, addr netip.Addr, c cue) int {
	isMask := addr.Is4() && (addr.As4()[0] == 0 || addr.As4()[0] >= 240)
	if !addr.IsGlobalUnicast() || isMask || p.under.role == serverSide || addr.IsPrivate() && (c.kind != kindIP || !c.adjacent) {
		return v.end
	}
	return p.found(v, kindIP)
}

// ipv6End returns the end of what is written like an IPv6 address at i, or i.
func ipv6End(t string, i int) int {
	end, groups, short := i, 0, false
	for groups < 8 {
		next := skipHex(t, end)
		if next == end || next-end > 4 {
			break
		}
		end, groups = next, groups+1
		if strings.HasPrefix(t[end:], "::") && !short {
			end, short = end+2, true
			continue
		}
		if groups == 8 || at(t, end) != ':' || !isHex(at(t, end+1)) {
			break
		}
		end++
	}
	if is(t, end, wordByte) || short == (groups == 8) || groups < 2 {
		return i
	}
	return end
}

func (p *prose) ipv6(i int) int {
	t := p.t
	end := ipv6End(t, i)
	inFingerprint := at(t, i-1) == ':' && skipHex(t, max(0, i-5)) == i-1
	if end == i || inFingerprint || classesIn(t[i:end])&digit == 0 {
		return i
	}
	addr, err := netip.ParseAddr(t[i:end])
	if err != nil {
		return i
	}
	return p.address(span{i, end}, addr, p.cueBefore(i))
}
