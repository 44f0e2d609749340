package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// atSign reads the email address, or the user:password@host, around the @ at i.
func (p *prose) atSign(i int) int {
	t := p.t
	end := domainEnd(t, i+1)
	if password := dsnPassword(t, i, end); password.end > password.start {
		p.secret(t, password)
		return i + 1
	}
	start := localStart(t, i, at(t, end) != '\'')
	if start == i || !isMailDomain(t[i+1:end]) || isLogin(t, span{start, i}, end) || isCipher(t[start:i], t[i+1:end]) {
		return i + 1
	}
	if at(t, start-1) == '<' && at(t, end) == '>' {
		p.displayName(start - 1)
	}
	return p.found(span{start, end}, kindEmail)
}

// isAddressRune reports whether r may continue an address. CJK text runs on
// without spaces, so it counts only in a part that has nothing else.
func isAddressRune(r rune, unspaced bool) bool {
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && (r >= 0x2E80 || r >= 0xE00 && r < 0xE80) == unspaced
}

func localStart(t string, sign int, apostrophes bool) int {
	last, _ := utf8.DecodeLastRuneInString(t[:sign])
	unspaced := isAddressRune(last, true)
	i := sign
	for i > 0 {
		r, size := utf8.DecodeLastRuneInString(t[:i])
		if r >= utf8.RuneSelf && !isAddressRune(r, unspaced) ||
			r < utf8.RuneSelf && !is(t, i-1, nameByte) && r != '+' && (r != '\'' || !apostrophes || !is(t, i-2, letter)) {
			break
		}
		i -= size
	}
	if at(t, i-1) == '\\' && oneOf(t, i, "nrt") { // the end of an escape
		i++
	} else if at(t, i-1) == '%' && skipHex(t, i) >= i+2 {
		i += 2
	}
	return min(sign, skip(t, i, dot|hyphen))
}

func domainEnd(t string, i int) int {
	for end := i; ; i = end + 1 {
		first, _ := utf8.DecodeRuneInString(t[min(i, len(t)):])
		unspaced := isAddressRune(first, true)
		next := i
		for next < len(t) {
			r, size := utf8.DecodeRuneInString(t[next:])
			if r < utf8.RuneSelf && !is(t, next, alnum|hyphen) || r >= utf8.RuneSelf && !isAddressRune(r, unspaced) {
				break
			}
			next += size
		}
		if next = max(i, skipBack(t, next, hyphen)); next == i {
			return end
		}
		if end = next; at(t, end) != '.' {
			return end
		}
	}
}

// notDomains end the names of files and systemd units: logo@2x.png, getty@tty1.service.
var notDomains = setOf(`png jpg jpeg gif svg webp avif ico js mjs ts css json yaml yml txt html tgz gz jar whl patch
		lock service socket timer mount target slice scope stable latest beta rc heic`)

var commonDomains = setOf(`com org net edu gov io cn uk de fr jp`)

func isMailDomain(domain string) bool {
	i := strings.LastIndexByte(domain, '.')
	top := domain[i+1:]
	if i > 0 && notDomains.has(top) { // a file may be named after an address
		return commonDomains.has(domain[strings.LastIndexByte(domain[:i], '.')+1:i]) && strings.Contains(domain[:i], ".")
	}
	first := domain[:max(0, strings.IndexByte(domain, '.'))]
	isVersion := only(strings.TrimPrefix(first, "v"), digit) && is(domain, len(first)+1, digit) || at(top, 0) == 'v' && is(top, 1, digit)
	isScale := len(first) == 2 && is(first, 0, digit) && first[1] == 'x'
	isRank := i <= 2 && only(first, digit) && len(top) > 2 && !commonDomains.has(top) // recall@5.mean
	return i > 0 && len(top) >= 2 && is(top, 0, letter|high) && !isVersion && !isScale && !isRank
}

// isCipher knows the names of SSH's algorithms: aes256-gcm@openssh.com.
func isCipher(local, domain string) bool {
	return (domain == "openssh.com" || domain == "libssh.org") && strings.Contains(local, "-")
}

var serviceLogins = setOf(`root admin ubuntu debian centos ec2-user azureuser core pi deploy deployer ci jenkins ansible vagrant backup ops app`)

// isLogin reports whether user@host names an account on a machine and no mailbox.
func isLogin(t string, user span, end int) bool {
	name := user.of(t)
	hasPath := at(t, end) == ':' && (oneOf(t, end+1, "/~") || strings.HasSuffix(t[:until(ahead(t, end), end, space|quote)], ".git"))
	return name == "git" || hasPath || serviceLogins.has(name) && runs(t[:user.start], "ssh ", "scp ", "sftp ", "rsync ")
}

// dsnPassword returns the password in user:password@tcp(host), user:password@host:port or user/password@host:port.
func dsnPassword(t string, sign, hostEnd int) span {
	host := t[sign+1 : hostEnd]
	port := skip(t, hostEnd+1, digit)
	hasPort := at(t, hostEnd) == ':' && port > hostEnd+2 && port <= hostEnd+6 && !is(t, port, letter) && !strings.HasPrefix(host, "sha")
	if !hasPort && (at(t, hostEnd) != '(' || host != "tcp" && host != "unix" && host != "") && !strings.HasPrefix(t[sign:], "@//") {
		return span{}
	}
	start := sign
	for start > max(0, sign-lookahead) && !is(t, start-1, space|quote) {
		start--
	}
	login := t[start:sign]
	if strings.HasPrefix(login, "jdbc:") || !strings.Contains(login, ":") {
		if k := strings.IndexByte(login, '/'); k > 0 {
			return span{start + k + 1, sign}
		}
	} else if !strings.Contains(login, "://") && !strings.HasPrefix(login, "mailto:") && !strings.HasPrefix(login, "sip:") && !strings.HasSuffix(login, "]") {
		return span{start + strings.IndexByte(login, ':') + 1, sign}
	}
	return span{}
}

// displayName hides the name in Maria Keller <maria@example.com>, given the bracket.
func (p *prose) displayName(bracket int) {
	from := max(0, bracket-maxNameSize)
	t := p.t[from:bracket]
	t = t[:skipBack(t, len(t), blank|quote|backslash)]
	for i := range len(t) {
		if !is(t, i-1, letter|high|hyphen) && is(t, i, upper|high) && isFullName(t[i:]) {
			p.found(span{from + i, from + len(t)}, kindName)
			return
		}
	}
}
