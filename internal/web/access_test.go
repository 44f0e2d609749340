package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/review"
)

// stranger has no cookies and follows no redirect.
var stranger = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func TestNothingIsShownWithoutTheToken(t *testing.T) {
	f := newFixture(t).withStory()
	home, err := url.Parse(f.home)
	require.NoError(t, err)
	cookie := f.client.Jar.Cookies(home)[0]
	receipt := f.get(f.get("calls").link("lookup_order")).link("Download the receipt")

	for name, try := range map[string]struct {
		folder string
		edit   func(*http.Request)
	}{
		"nothing":                      {f.URL, func(*http.Request) {}},
		"the folder alone":             {f.home, func(*http.Request) {}},
		"the cookie alone":             {f.URL, func(r *http.Request) { r.AddCookie(cookie) }},
		"the cookie in another folder": {f.URL + "s/aaaaaaaaaaaaaaaa/", func(r *http.Request) { r.AddCookie(cookie) }},
		"an empty cookie":              {f.URL, func(r *http.Request) { r.Header.Set("Cookie", cookieName+"=") }},
		"the token as the cookie":      {f.home, func(r *http.Request) { r.Header.Set("Cookie", cookieName+"="+f.Token) }},
		"an empty bearer":              {f.URL, func(r *http.Request) { r.Header.Set("Authorization", "Bearer ") }},
		"most of the token":            {f.URL, func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+f.Token[1:]) }},
		"a wrong link":                 {f.URL, func(r *http.Request) { r.URL.RawQuery += "&token=wrong" }},
	} {
		requests := []*http.Request{request(t, try.folder+"find", url.Values{"q": {"refund-4711"}}), request(t, try.folder+"verification", url.Values{})}
		for _, link := range []string{"", "calls", "thread?id=refund-4711", receipt, "incidents", "summary", "verification"} {
			requests = append(requests, request(t, try.folder+link, nil))
		}
		for _, r := range requests {
			try.edit(r)
			got := fetch(t, stranger, r)
			assert.Contains(t, got.says(http.StatusUnauthorized), "Enter the token", name)
			assert.NotContains(t, got.body, home.Path, name)
			assert.Empty(t, got.header.Get("Set-Cookie"), name)
		}
	}
	assert.Contains(t, f.get("verification").says(http.StatusOK), "Not verified")

	bearer := request(t, f.URL+"calls", nil)
	bearer.Header.Set("Authorization", "Bearer "+f.Token)
	assert.Len(t, fetch(t, stranger, bearer).tools(), 8)
}

func TestSignInLeadsOnlyToAPageOfTheSession(t *testing.T) {
	s := start(t, Options{Desk: new(review.Desk)})
	for next, want := range map[string]string{
		"":                              "",
		"calls?tool=a+b":                "calls?tool=a+b",
		"/s/old/thread?id=t&token=x":    "thread?id=t",
		"https://example.com/":          "",
		"../..//example.com":            "",
		`../../\example.com`:            "",
		"calls?x=\r\nSet-Cookie: a=b":   "",
		"/elsewhere/calls?x=%0d%0a#top": "calls?x=%0D%0A",
	} {
		got := fetch(t, stranger, request(t, s.URL+"sign-in", url.Values{"token": {" " + s.Token + "\n"}, "next": {next}}))
		cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
		require.NoError(t, err)
		assert.Regexp(t, `^/s/\w{16}/$`, cookie.Path)
		assert.Equal(t, cookie.Path+want, got.header.Get("Location"))
		assert.True(t, cookie.HttpOnly)
		assert.NotContains(t, cookie.String(), s.Token)
	}
}

func TestASessionEnds(t *testing.T) {
	f := newFixture(t)
	assert.NotContains(t, f.home, f.Token)
	home, err := url.Parse(f.home)
	require.NoError(t, err)
	kept := request(t, f.home, nil)
	// Another port can set a cookie of the same name.
	kept.AddCookie(&http.Cookie{Name: cookieName, Value: "planted"})
	kept.AddCookie(f.client.Jar.Cookies(home)[0])
	assert.Equal(t, http.StatusOK, fetch(t, stranger, kept).status)
	assert.Contains(t, f.post("sign-out", url.Values{}).says(http.StatusUnauthorized), "Enter the token")
	assert.Equal(t, http.StatusUnauthorized, fetch(t, stranger, kept).status)

	sessions, now := newSessions("token"), time.Now()
	s := sessions.open(now)
	assert.True(t, sessions.holds(s.folder, []*http.Cookie{s.cookie()}, now.Add(sessionLife-time.Second)))
	assert.False(t, sessions.holds(s.folder, []*http.Cookie{s.cookie()}, now.Add(sessionLife)))
	sessions.open(now.Add(2 * sessionLife))
	assert.Len(t, sessions.byFolder, 1)
}

func TestRequestsAreConfined(t *testing.T) {
	s := start(t, Options{Desk: new(review.Desk)})
	send := func(link string, form url.Values, edit func(*http.Request)) *response {
		r := request(t, s.URL+link, form)
		r.Header.Set("Authorization", "Bearer "+s.Token)
		edit(r)
		return fetch(t, stranger, r)
	}
	asIs := func(*http.Request) {}
	for host, want := range map[string]int{
		"localhost": 200, "LOCALHOST:9000": 200, "127.0.0.1:1": 200, "[::1]:7433": 200,
		"example.com": 421, "localhost.example.com:7433": 421, "127.0.0.1.example.com": 421, "0.0.0.0:7433": 421,
	} {
		assert.Equal(t, want, send("verification", nil, func(r *http.Request) { r.Host = host }).status, host)
	}
	for _, method := range []string{http.MethodPut, http.MethodDelete, http.MethodPatch, http.MethodPost} {
		assert.Equal(t, http.StatusMethodNotAllowed, send("record", nil, func(r *http.Request) { r.Method = method }).status, method)
	}
	// Another port of this host is the same site.
	fromNextDoor := func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") }
	assert.Equal(t, http.StatusForbidden, send("verification", url.Values{}, fromNextDoor).status)
	assert.Equal(t, http.StatusForbidden, send("sign-in", url.Values{"token": {s.Token}}, fromNextDoor).status)

	assert.Equal(t, http.StatusBadRequest, send("find", url.Values{"q": {strings.Repeat("x", maxBody)}}, asIs).status)
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, send("calls?tool="+strings.Repeat("x", 2*maxHeader), nil, asIs).status)
	assert.Equal(t, http.StatusBadRequest, send("calls?tool=100%", nil, asIs).status)

	for _, got := range []*response{
		send("verification", nil, asIs), send("nowhere", nil, asIs), send("static/style.css", nil, asIs), send("?token=wrong", nil, asIs),
		send("?token="+s.Token, nil, asIs), send("", nil, func(r *http.Request) { r.Host = "example.com" }),
	} {
		assert.Equal(t, "no-store", got.header.Get("Cache-Control"), got.url)
		assert.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"), got.url)
		assert.Contains(t, got.header.Get("Content-Security-Policy"), "default-src 'none'", got.url)
		assert.NotContains(t, got.header.Get("Content-Security-Policy"), "unsafe", got.url)
	}
}

func TestStartRefuses(t *testing.T) {
	busy, err := url.Parse(start(t, Options{Desk: new(review.Desk)}).URL)
	require.NoError(t, err)
	assert.Equal(t, "127.0.0.1", busy.Hostname())
	for address, want := range map[string]string{
		"0.0.0.0:0": "loopback only", "[::]:0": "loopback only", "example.com:0": "loopback only",
		"a:b:c": "not a port", "localhost": "not a port", "70000": "not a port", busy.Host: "choose another port",
	} {
		_, err := Start(address, Options{Desk: new(review.Desk)})
		assert.ErrorContains(t, err, want, address)
	}
	_, err = Start("0", Options{Desk: new(review.Desk), Token: "secret"})
	assert.ErrorContains(t, err, "16 characters or more")
}
