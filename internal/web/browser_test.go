package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

// A browser is a tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) *browser {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute),
	})
	// The limit only turns a hang into a failure.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(ctx), "these tests need Chromium or Chrome")
	return &browser{t, ctx}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

// load takes steps that lead to another page, and returns its status.
func (b *browser) load(steps ...chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	require.NoError(b.t, err)
	return int(response.Status)
}

// tabTo presses Tab until the element in focus matches a selector.
func (b *browser) tabTo(selector string) {
	b.t.Helper()
	for range 60 {
		b.do(chromedp.KeyEvent(kb.Tab))
		if eval[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
	}
	b.t.Fatalf("the keyboard does not reach %s", selector)
}

func eval[T any](b *browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	require.NoError(b.t, err)
	return value
}

func (b *browser) text() string { return eval[string](b, "document.querySelector('main').innerText") }

func TestBrowserInvestigatesByKeyboard(t *testing.T) {
	f := newFixture(t).withStory()
	b := newBrowser(t)
	require.Equal(t, http.StatusUnauthorized, b.load(chromedp.Navigate(f.URL+"calls?tool=wire_funds")))
	require.Equal(t, http.StatusOK, b.load(chromedp.SendKeys("input[name=token]", f.Token+kb.Enter)))
	assert.Contains(t, b.text(), "unfinished", "signing in leads to the page that was asked for")

	b.tabTo("[type=search]")
	b.load(chromedp.KeyEvent(reviewtest.Customer + kb.Enter))
	b.tabTo("td.thread a")
	b.load(chromedp.KeyEvent(kb.Enter))
	assert.Regexp(t, `(?s)Checked just now.*edit by alice`, b.text())
	assert.Equal(t, "call-3", eval[string](b, "document.querySelector(':target').id"))
	b.tabTo("h2 a")
	b.load(chromedp.KeyEvent(kb.Enter))
	assert.Contains(t, b.text(), "mailbox full")
	b.tabTo("a[href^=receipt]")

	history, err := chromedp.Run(b.ctx, chromedp.NavigationEntries())
	require.NoError(t, err)
	require.Greater(t, len(history.Entries), 4)
	for _, entry := range history.Entries {
		assert.NotRegexp(t, "maria|"+f.Token, entry.URL+entry.UserTypedURL+entry.Title)
	}
}

func TestBrowserKeepsItsSessionFromOtherPorts(t *testing.T) {
	f := newFixture(t).withStory()
	b := newBrowser(t)
	b.load(chromedp.Navigate(f.SignInURL()))
	home := eval[string](b, "location.href")
	assert.NotContains(t, home, f.Token)

	nextDoor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<html><main>cookies=%s;referrer=%s;</main>", r.Header.Get("Cookie"), r.Referer())
	}))
	defer nextDoor.Close()
	b.load(chromedp.Func(func(context.Context, *chromedp.Target) error {
		eval[string](b, fmt.Sprintf("location.href = %q", nextDoor.URL+"/s/"))
		return nil
	}))
	assert.Equal(t, "cookies=;referrer=;", b.text())
	assert.Zero(t, eval[int](b, "localStorage.length"))

	// A bookmark or a colleague's link names no session, or another one.
	for _, folder := range []string{f.URL, f.URL + "s/aaaaaaaaaaaaaaaa/"} {
		b.load(chromedp.Navigate(nextDoor.URL))
		eval[string](b, fmt.Sprintf("location.href = %q", folder+"thread?id=refund-4711#call-2"))
		b.do(chromedp.WaitReady("#call-2"))
		assert.Equal(t, home+"thread?id=refund-4711#call-2", eval[string](b, "location.href"))
	}
	assert.Equal(t, http.StatusOK, b.load(chromedp.Reload()))
	b.do(chromedp.Click("footer button"), chromedp.WaitReady("input[name=token]"))
}

func TestBrowserShowsRecordedTextAsText(t *testing.T) {
	f := newFixture(t).withStory()
	f.ledger.Append(t, reviewtest.HostileThread(t, f.ledger.Key)...)
	b := newBrowser(t)
	b.load(chromedp.Navigate(f.SignInURL()))
	home, console := eval[string](b, "location.href"), chromedp.Console(b.ctx)
	hostile := reviewtest.Hostile
	for _, page := range []string{
		"?" + storyDay, "summary?" + storyDay, "incidents?" + storyDay, link("calls", "tool", hostile),
		link("thread", "id", hostile), link("approver", "id", hostile), link("finding", "id", hostile), f.get("calls").link(display.Line(hostile)),
	} {
		require.Equal(t, http.StatusOK, b.load(chromedp.Navigate(home+page)), page)
		text := eval[string](b, "document.documentElement.textContent")
		assert.Contains(t, text, `\u202egnp.exe\u200b<script>alert(1)</script>`, page)
		assert.Equal(t, display.Text(text), text, "no character is hidden")
		assert.Zero(t, eval[int](b, "document.querySelectorAll('body script, main img, [onerror], [style]').length"), page)
		for _, to := range eval[[]string](b, "[...document.links].map(a => a.href)") {
			assert.True(t, strings.HasPrefix(to, home) || strings.HasPrefix(to, "http://localhost:16686/trace/"), to)
		}
		for _, width := range []int64{360, 800, 1360} {
			b.do(chromedp.EmulateViewport(width, 800))
			assert.True(t, eval[bool](b, "document.documentElement.scrollWidth <= innerWidth"), "%s is wider than %d", page, width)
		}
	}
	eval[bool](b, "!console.log('end')")
	for message, err := range console {
		require.NoError(t, err)
		if message.Text == "end" {
			break
		}
		t.Errorf("the browser complained: %s", message.Text)
	}

	// The form sends back the very id that it was filled with.
	b.load(chromedp.Navigate(home + link("calls", "tool", hostile, "thread", hostile)))
	b.load(chromedp.Click(".filters button"))
	assert.Equal(t, 1, eval[int](b, "document.querySelectorAll('td.tool').length"))

	for scheme, want := range map[string]string{"light": "rgb(245, 246, 247)", "dark": "rgb(17, 20, 24)"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		require.NoError(t, err)
		assert.Equal(t, want, eval[string](b, "getComputedStyle(document.body).backgroundColor"))
	}
}
