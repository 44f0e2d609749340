package guard

import (
	"context"
	"encoding/base64"
	"encoding/json/jsontext"
	"net/url"
	"strings"
)

// Credential returns, inside [Tool.Run], the secret that the call's [Verdict] named,
// or "" if it named none. Only the name is recorded. Should the secret turn up in the
// tool's result or error, it is replaced there before the ledger or the caller sees it.
func Credential(ctx context.Context) string {
	s, _ := ctx.Value(secretKey{}).(secret)
	return string(s)
}

type secretKey struct{}

// A secret is a credential's value.
type secret string

const mask = "[credential]"

// hide replaces s in text, also as JSON, a URL or base64 spells it.
func (s secret) hide(text string) string {
	if s == "" {
		return text
	}
	plain := string(s)
	spellings := []string{plain, url.QueryEscape(plain), url.PathEscape(plain), base64.StdEncoding.EncodeToString([]byte(plain))}
	for _, html := range []bool{false, true} {
		// A second round finds JSON inside a JSON string, which is how MCP carries it.
		quoted := plain
		for range 2 {
			value, _ := jsontext.AppendQuote(nil, quoted)
			_ = (*jsontext.Value)(&value).Format(jsontext.EscapeForHTML(html))
			quoted = string(value[1 : len(value)-1])
			spellings = append(spellings, quoted)
		}
	}
	var pairs []string
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, mask)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// hideFrom removes s from what a tool returned.
func (s secret) hideFrom(result []byte, err error) ([]byte, error) {
	if s == "" {
		return result, err
	}
	if result != nil {
		result = []byte(s.hide(string(result)))
	}
	if err != nil {
		if text := s.hide(err.Error()); text != err.Error() {
			err = &rewordedError{err, text}
		}
	}
	return result, err
}
