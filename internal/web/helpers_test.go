package web

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// storyDay is the period of [reviewtest.Story].
const storyDay = "since=2027-01-02&until=2027-01-02"

// A fixture is a ledger, its page as audit_reader, and a client that has signed in.
type fixture struct {
	*Server
	t      *testing.T
	ledger *ledgertest.Ledger
	client *http.Client
	// home is the session's folder, as a URL.
	home string
	log  *sharedLog
}

func newFixture(t *testing.T, edits ...func(*review.Desk)) *fixture {
	t.Parallel()
	l := ledgertest.New(t)
	desk := &review.Desk{
		DB:         ledgertest.Open(t, pgtest.Login(t, l.DSN, ledger.ReaderRole)),
		PublicKeys: []chain.PublicKey{l.SigningKey.Public}, AuditKeys: record.Keyring{l.Key},
	}
	for _, edit := range edits {
		edit(desk)
	}
	traceURL, err := ParseTraceURL("http://localhost:16686/trace/{trace_id}?uiFind={span_id}")
	require.NoError(t, err)
	f := &fixture{t: t, ledger: l, log: new(sharedLog)}
	f.Server = start(t, Options{Desk: desk, TraceURL: traceURL, Log: f.log})
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	f.client = &http.Client{Jar: jar}
	f.home = fetch(t, f.client, request(t, f.SignInURL(), nil)).url.String()
	return f
}

func withoutKeys(d *review.Desk) { d.PublicKeys, d.AuditKeys = nil, nil }

func start(tb testing.TB, o Options) *Server {
	s, err := Start("0", o)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, s.Close()) })
	return s
}

func (f *fixture) withStory() *fixture {
	f.ledger.Append(f.t, reviewtest.Story(f.t, f.ledger.Key)...)
	return f
}

// tamper runs a statement as a superuser who steps around the triggers and puts them back.
func (f *fixture) tamper(statement string) {
	pgtest.Exec(f.t, f.ledger.DSN, `DO $$
		DECLARE t record; triggers text[] := '{}'; name text;
		BEGIN
			FOR t IN SELECT tgrelid::regclass AS rel, tgname FROM pg_trigger WHERE tgenabled = 'A' LOOP
				EXECUTE format('ALTER TABLE %s DISABLE TRIGGER %I', t.rel, t.tgname);
				triggers := triggers || format('ALTER TABLE %s ENABLE ALWAYS TRIGGER %I', t.rel, t.tgname);
			END LOOP;
			`+statement+`;
			FOREACH name IN ARRAY triggers LOOP EXECUTE name; END LOOP;
		END $$`)
}

func (f *fixture) get(link string) *response {
	return fetch(f.t, f.client, request(f.t, f.home+link, nil))
}

func (f *fixture) post(link string, form url.Values) *response {
	return fetch(f.t, f.client, request(f.t, f.home+link, form))
}

// request is a GET, or a POST if there is a form.
func request(tb testing.TB, address string, form url.Values) *http.Request {
	r, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, address, strings.NewReader(form.Encode()))
	require.NoError(tb, err)
	if form != nil {
		r.Method = http.MethodPost
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return r
}

type response struct {
	tb     testing.TB
	status int
	header http.Header
	url    *url.URL
	body   string
}

func fetch(tb testing.TB, client *http.Client, r *http.Request) *response {
	resp, err := client.Do(r)
	require.NoError(tb, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	require.NoError(tb, err)
	return &response{tb, resp.StatusCode, resp.Header, resp.Request.URL, string(body)}
}

// all returns the elements with a tag name.
func (r *response) all(tag string) (found []*html.Node) {
	document, err := html.Parse(strings.NewReader(r.body))
	require.NoError(r.tb, err)
	for n := range document.Descendants() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, n)
		}
	}
	return found
}

// texts returns the text of each element with a tag name.
func (r *response) texts(tag string) (texts []string) {
	for _, n := range r.all(tag) {
		texts = append(texts, textOf(n))
	}
	return texts
}

// says returns the text of the page, which must have the given status.
func (r *response) says(status int) string {
	require.Equal(r.tb, status, r.status, r.body)
	return r.texts("main")[0]
}

// link returns where the first link with the given text leads, or "".
func (r *response) link(text string) string {
	for _, a := range r.all("a") {
		if textOf(a) == text {
			return attribute(a, "href")
		}
	}
	return ""
}

// tools returns the column of that name in a table of calls.
func (r *response) tools() (tools []string) {
	require.Equal(r.tb, http.StatusOK, r.status, r.body)
	for _, cell := range r.all("td") {
		if attribute(cell, "class") == "tool" {
			tools = append(tools, textOf(cell))
		}
	}
	return tools
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

type sharedLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *sharedLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *sharedLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
