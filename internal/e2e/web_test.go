package e2e

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/tether"
)

// signIn returns a function that gets a page of the session, or posts a form to it.
func signIn(t *testing.T, address, token string) func(link string, form url.Values) string {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	client := &http.Client{Jar: jar}
	home, err := client.PostForm(address+"sign-in", url.Values{"token": {token}})
	require.NoError(t, err)
	defer home.Body.Close()
	folder := home.Request.URL.String()
	return func(link string, form url.Values) string {
		var page *http.Response
		if link = folder + link; form == nil {
			page, err = client.Get(link)
		} else {
			page, err = client.PostForm(link, form)
		}
		require.NoError(t, err)
		defer page.Body.Close()
		body, err := io.ReadAll(page.Body)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, page.StatusCode, string(body))
		return string(body)
	}
}

func TestDevAndServeShowThePage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, output := startDev(t, dir, "--json", "--web", "0", "--trace-url", "http://localhost:16686/trace/{trace_id}")
	var dev map[string]string
	require.NoError(t, json.UnmarshalDecode(jsontext.NewDecoder(output), &dev))
	require.NoError(t, (&Collector{HTTP: dev["http"]}).Send(Traces(Call{Thread: "maria@example.com", Tool: "search"})))
	(&Ledger{Dir: dir, Admin: dev["owner_dsn"], Reader: dev["dsn"]}).AwaitCalls(t, 1)

	browse := signIn(t, dev["web"], dev["web_token"])
	record := regexp.MustCompile(`record\?id=[\w-]+`).FindString(browse("find", url.Values{"q": {"maria@example.com"}}))
	require.NotEmpty(t, record)
	assert.Regexp(t, `(?s)localhost:16686/trace/[0-9a-f]{32}.*Checked just now`, browse(record, nil))
	assert.Equal(t, []string{"collector", "reviewer"}, Column[string](t, dev["owner_dsn"],
		"SELECT DISTINCT usename::text FROM pg_stat_activity WHERE application_name = 'toolledger' ORDER BY 1"))

	const token = "a token of the reviewer's own"
	tokenFile := filepath.Join(dir, "token")
	require.NoError(t, os.WriteFile(tokenFile, []byte("\ufeff"+token+"\r\n"), 0o600))
	serve := func(args ...string) *exec.Cmd {
		return exec.Command(Binary(t, "toolledger"), append([]string{"serve", "--dsn", dev["dsn"], "--listen", "0"}, args...)...)
	}
	for want, args := range map[string][]string{
		"toolledger init": {"--schema", "absent"},
		"loopback only":   {"--listen", "0.0.0.0:0"},
		"{trace_id}":      {"--trace-url", "localhost:16686"},
		"16 characters":   {"--token-file", os.DevNull},
	} {
		refused := Run(t, serve(args...))
		assert.Equal(t, 2, refused.Code, args)
		assert.Contains(t, refused.Stderr, want)
	}

	cmd := serve("--token-file", tokenFile)
	printed, err := cmd.StdoutPipe()
	require.NoError(t, err)
	server, err := tether.Start(cmd, syscall.SIGINT)
	require.NoError(t, err)
	defer func() { require.NoError(t, server.Stop(patience)) }()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	assert.NotContains(t, line, "reviewer")
	assert.Contains(t, signIn(t, regexp.MustCompile(`http://\S+`).FindString(line), token)(record, nil), "Not checked.")
}
