// Package web presents the answers of package review as read-only pages.
//
// The audited agent may run on the same machine, and wrote most of what is shown. So
// the server listens on loopback only, asks for a token, and treats every other port
// of the host as a stranger. It keeps no log of requests.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/toolledger/toolledger/internal/review"
)

// DefaultAddress is where a server listens if it is given no address and this one is free.
const DefaultAddress = "127.0.0.1:7433"

// The bounds of one request.
const (
	answerTimeout = 30 * time.Second
	wireTimeout   = 10 * time.Second
	maxHeader     = 64 << 10
	maxBody       = 64 << 10
)

// minToken keeps a given token out of reach of guessing at the speed of loopback.
const minToken = 16

// ParseToken returns the token in text.
func ParseToken(text string) (string, error) {
	token := strings.TrimSpace(text)
	if len(token) < minToken || strings.ContainsFunc(token, unicode.IsControl) {
		return "", fmt.Errorf("a token is one line of %d characters or more: make one with `openssl rand -hex 16`", minToken)
	}
	return token, nil
}

// Options say what a server shows, and to whom.
type Options struct {
	Desk *review.Desk
	// Token admits a reviewer. If it is empty, the server makes one.
	Token string
	// TraceURL links records to a trace backend. The zero value gives no links.
	TraceURL TraceURL
	// Log receives the errors that are not the reviewer's to mend.
	Log io.Writer
}

// A Server is a running web page.
type Server struct {
	// URL ends in a slash.
	URL   string
	Token string

	http *http.Server
	stop context.CancelFunc
	work sync.WaitGroup
}

// Start serves the page at a loopback address, written as "host:port" or "port". Port 0 is any free one.
func Start(address string, o Options) (*Server, error) {
	token, err := ParseToken(cmp.Or(o.Token, rand.Text()))
	if err != nil {
		return nil, err
	}
	s := &Server{Token: token}
	listener, err := listen(address)
	if err != nil {
		return nil, err
	}
	var life context.Context
	life, s.stop = context.WithCancel(context.Background())
	site := &site{
		desk: o.Desk, traceURL: o.TraceURL, log: log.New(cmp.Or(o.Log, io.Discard), "toolledger: web: ", 0),
		sessions: newSessions(s.Token), subjects: newVeil(), checker: newChecker(o.Desk),
	}
	s.URL = "http://" + listener.Addr().String() + "/"
	s.http = &http.Server{
		Handler:        site.handler(),
		ReadTimeout:    wireTimeout,
		WriteTimeout:   answerTimeout + wireTimeout,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       site.log,
		BaseContext:    func(net.Listener) context.Context { return life },
	}
	s.work.Go(func() { site.checker.run(life) })
	s.work.Go(func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			site.log.Print(err)
		}
	})
	return s, nil
}

// SignInURL returns a link that holds the token. Opening it leads to an address that does not.
func (s *Server) SignInURL() string { return s.URL + "?token=" + url.QueryEscape(s.Token) }

// Close ends all requests and any verification under way.
func (s *Server) Close() error {
	s.stop()
	defer s.work.Wait()
	return s.http.Close()
}

func listen(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := listen(DefaultAddress); err == nil {
			return listener, nil
		}
		address = "0"
	}
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return nil, fmt.Errorf("%q is not a port, nor host:port", address)
	}
	if host = cmp.Or(host, "127.0.0.1"); !isLoopback(host) {
		return nil, fmt.Errorf("the page has no TLS, so it listens on loopback only, not on %s: reach it with `ssh -L`", host)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another port, or 0 for a free one", err)
	}
	return listener, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}
