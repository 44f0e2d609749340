package e2e

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/url"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A wireFault is something that the proxy does to one connection.
type wireFault string

const (
	// Postgres never sees the COMMIT.
	cutBeforeCommit wireFault = "cut before COMMIT"
	// Postgres commits, and the writer never hears of it.
	cutAfterCommit wireFault = "cut after COMMIT"
	// Postgres gets half of a COPY message and then silence, with the log's lock
	// held, as if the writer's machine had hung. Only Postgres can end that session.
	freezeInCopy wireFault = "frozen in COPY"
)

// A trap is a fault that waits for its moment.
type trap struct {
	fault wireFault
	// sprung is closed when the fault strikes, and over when Postgres's side of that connection has ended.
	sprung, over chan struct{}
}

// A proxy relays the Postgres protocol on loopback, and breaks it on request.
type proxy struct {
	// DSN reaches the database through the proxy.
	DSN   string
	armed atomic.Pointer[trap]
	// callsPerSecond, unless 0, holds back the answer to each COPY.
	callsPerSecond atomic.Int64
}

func newProxy(tb testing.TB, dsn string) *proxy {
	listener, err := net.Listen("tcp", FreeAddr(tb))
	require.NoError(tb, err)
	u, err := url.Parse(dsn)
	require.NoError(tb, err)
	target := u.Host
	u.Host = listener.Addr().String()
	p := &proxy{DSN: u.String()}
	tb.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(client, target)
		}
	}()
	return p
}

// arm makes the fault strike the next connection that comes to its moment.
func (p *proxy) arm(fault wireFault) *trap {
	t := &trap{fault: fault, sprung: make(chan struct{}), over: make(chan struct{})}
	p.armed.Store(t)
	return t
}

func (p *proxy) relay(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	l := &link{proxy: p, client: client, server: server, commits: map[string]bool{}}
	var wg sync.WaitGroup
	wg.Go(func() {
		l.toServer()
		if !l.frozen.Load() {
			_ = server.Close()
		}
	})
	l.toClient()
	_ = server.Close()
	_ = client.Close()
	wg.Wait()
	if t := l.struck.Load(); t != nil {
		close(t.over)
	}
}

// A link is one relayed connection.
type link struct {
	proxy          *proxy
	client, server net.Conn
	// commits tells, by name, whether a prepared statement is a COMMIT.
	commits        map[string]bool
	copied, frozen atomic.Bool
	struck         atomic.Pointer[trap]
}

// strikes reports whether fault was armed. Only transactions that store something are struck.
func (l *link) strikes(fault wireFault) bool {
	t := l.proxy.armed.Load()
	if t == nil || t.fault != fault || !l.copied.Load() || !l.proxy.armed.CompareAndSwap(t, nil) {
		return false
	}
	l.struck.Store(t)
	close(t.sprung)
	return true
}

func (l *link) toServer() {
	from := bufio.NewReader(l.client)
	// The first message alone has no type byte.
	for typeBytes := 0; ; typeBytes = 1 {
		message, err := readMessage(from, typeBytes)
		if err != nil {
			return
		}
		if message[0] == 'd' {
			l.copied.Store(true)
			if l.strikes(freezeInCopy) {
				l.frozen.Store(true)
				_, _ = l.server.Write(message[:len(message)/2])
				return
			}
		}
		if l.isCommit(message) && l.strikes(cutBeforeCommit) {
			return
		}
		if _, err := l.server.Write(message); err != nil {
			return
		}
	}
}

func (l *link) toClient() {
	from := bufio.NewReader(l.server)
	for {
		message, err := readMessage(from, 1)
		if err != nil {
			return
		}
		kind, body := message[0], string(message[5:])
		if kind == 'C' && body == "COMMIT\x00" && l.strikes(cutAfterCommit) {
			return
		}
		if rate := l.proxy.callsPerSecond.Load(); rate > 0 && kind == 'C' {
			var rows int64
			_, _ = fmt.Sscanf(body, "COPY %d", &rows)
			// Each call is a row in each of two tables.
			time.Sleep(time.Duration(rows) * time.Second / time.Duration(2*rate))
		}
		if kind == 'Z' && body == "I" {
			l.copied.Store(false)
		}
		if l.frozen.Load() {
			continue
		}
		if _, err := l.client.Write(message); err != nil {
			return
		}
	}
}

var commitStatement = regexp.MustCompile(`(?i)(^|;)\s*commit\s*(;|$)`)

// isCommit reports whether a client's message runs a COMMIT, in either query protocol.
func (l *link) isCommit(message []byte) bool {
	fields := bytes.SplitN(message[5:], []byte{0}, 3)
	switch message[0] {
	case 'Q': // query
		return commitStatement.Match(fields[0])
	case 'P': // statement name, query
		l.commits[string(fields[0])] = commitStatement.Match(fields[1])
	case 'B': // portal name, statement name
		return l.commits[string(fields[1])]
	}
	return false
}

func readMessage(r *bufio.Reader, typeBytes int) ([]byte, error) {
	header, err := r.Peek(typeBytes + 4)
	if err != nil {
		return nil, err
	}
	message := make([]byte, typeBytes+int(binary.BigEndian.Uint32(header[typeBytes:])))
	_, err = io.ReadFull(r, message)
	return message, err
}
