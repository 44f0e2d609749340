package redact

import "strings"

var schemes = setOf(`bearer basic token digest negotiate ntlm oauth apikey api-key key bot dpop hmac ssws splunk aws4-hmac-sha256 sharedkey`)

// afterScheme skips a word such as Bearer, if credentials follow it.
func afterScheme(t string, i int) int {
	if end := skip(t, i, base64URL); at(t, end) == ' ' && schemes.has(t[i:end]) {
		return skip(t, end, blank)
	}
	return i
}

var (
	cookieAttributes = setOf(`path domain expires max-age samesite priority version`)
	cookieFlags      = setOf(`httponly secure partitioned`)
)

// cookies hides each value of name=value; name=value at t[i:], and returns where the list ends.
func (s *scanner) cookies(t string, i int) int {
	end := i
	for {
		name := span{i, skip(t, i, nameByte)}
		for oneOf(t, name.end, "$%!*|~") {
			name.end = skip(t, name.end+1, nameByte)
		}
		v := span{name.end + 1, cookieValueEnd(t, name)}
		switch {
		case end < i && cookieFlags.has(name.of(t)):
			end = name.end
		case at(t, name.end) != '=' || name.end == i || end == i && strings.Trim(v.of(t), "=") == "" && name.end-i >= minTokenSize:
			return end // the last may be base64 with its padding
		case end < i && cookieAttributes.has(name.of(t)):
			if end = v.end; at(t, end-1) == ',' && strings.EqualFold(name.of(t), "expires") {
				const rest = " 02-Jan-2006 15:04:05 GMT"
				if end+len(rest) <= len(t) && strings.HasSuffix(t[:end+len(rest)], "GMT") {
					end += len(rest)
				}
			}
		default:
			s.secret(t, v)
			end = v.end
		}
		if at(t, end) != ';' {
			return end
		}
		i = skip(t, end+1, blank)
	}
}

func cookieValueEnd(t string, name span) int {
	i := name.end + 1
	if name.start == name.end || at(t, name.end) != '=' {
		return i
	}
	if at(t, i) == '"' && is(t, i+1, alnum) {
		if end, _ := stringEnd(ahead(t, i), i); at(t, end) == '"' {
			return end + 1
		}
	}
	for i < len(t) && t[i] != ';' && !is(t, i, space|quote|backslash) {
		i++
	}
	return i
}

// loginSchemes have a part before the @ that is a name and never a credential.
var loginSchemes = setOf(`ssh sftp scp rsync git docker oci abfs abfss wasb wasbs`)

// url removes the user information after the :// at i, and the secret in a webhook's path.
func (p *prose) url(i int) int {
	t := p.t
	start := i + len("://")
	end := start
	for end < len(t) && !is(t, end, space) && !oneOf(t, end, `/?#"<>\`) {
		end++
	}
	sign := strings.LastIndexByte(t[start:end], '@')
	if sign < 0 {
		sign = unescapedPasswordEnd(ahead(t, start)[start:])
	}
	if sign <= 0 {
		return p.webhook(start)
	}
	user := span{start, start + sign}
	if name := user.of(t); strings.ContainsAny(name, "',") && !strings.Contains(name[:strings.IndexAny(name, "',")], ":") {
		return start // the URL ended before an email address
	} else if strings.Contains(name, ":") || name != "git" && !loginSchemes.has(t[skipBack(t, i, letter):i]) {
		p.secret(t, user)
	}
	return user.end + 1
}

// unescapedPasswordEnd finds the @ after user:password where the password holds a / ? or #.
func unescapedPasswordEnd(t string) int {
	colon := skip(t, 0, nameByte)
	port := skip(t, colon+1, digit)
	if at(t, colon) != ':' || port > colon+1 && !is(t, port, letter) || oneOf(t, colon+1, "${") {
		return -1
	}
	return strings.IndexByte(t[:until(t, colon, space|quote)], '@')
}

// webhooks are URLs that anyone may post to who knows the path.
var webhooks = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/", "discord.com/api/webhooks/",
	"discordapp.com/api/webhooks/", "api.telegram.org/bot", "hooks.zapier.com/hooks/catch/", "open.feishu.cn/open-apis/bot/v2/hook/",
	"open.larksuite.com/open-apis/bot/v2/hook/", "outlook.office.com/webhook/", "webhook.office.com/webhookb2/",
}

func (p *prose) webhook(host int) int {
	t := p.t
	subdomain := min(skip(t, host, base64URL)+1, len(t))
	for _, prefix := range webhooks {
		for _, start := range [...]int{host, subdomain} {
			if !strings.HasPrefix(t[start:], prefix) {
				continue
			}
			start += len(prefix)
			end := skip(t, start, base64URL)
			for oneOf(t, end, ":@") || at(t, end) == '/' && prefix[len(prefix)-1] == '/' {
				end = skip(t, end+1, base64URL)
			}
			p.secret(t, span{start, end})
			return end
		}
	}
	return host
}
