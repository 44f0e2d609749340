package web

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"log"
	"net/http"
	"net/url"

	"github.com/toolledger/toolledger/internal/review"
)

//go:embed static templates
var files embed.FS

// scriptHash names the only script that a page may run.
var scriptHash = func() string {
	script, _ := files.ReadFile("static/session.js")
	sum := sha256.Sum256(script)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}()

var safetyHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; script-src '" + scriptHash + "'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
	"Cache-Control":                "no-store",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
}

// A site is the pages of one server.
type site struct {
	desk     *review.Desk
	traceURL TraceURL
	log      *log.Logger
	sessions *sessions
	subjects veil
	checker  *checker
}

// pages are all in one folder, with ids in the query, so that links between them are
// relative and an id such as ".." is only text.
func (s *site) pages() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", page(s, "overview", recent(s, s.overview)))
	mux.Handle("GET /calls", page(s, "calls", s.calls))
	mux.Handle("GET /thread", page(s, "thread", s.thread))
	mux.Handle("GET /record", page(s, "record", s.record))
	mux.Handle("GET /incidents", page(s, "incidents", recent(s, s.incidents)))
	mux.Handle("GET /summary", page(s, "summary", recent(s, s.summary)))
	mux.Handle("GET /approver", page(s, "approver", s.approver))
	mux.Handle("GET /finding", page(s, "finding", s.finding))
	mux.HandleFunc("GET /verification", s.verification)
	mux.HandleFunc("GET /receipt", s.receipt)
	// These post only to keep text out of addresses, or to start work. None writes to the ledger.
	mux.HandleFunc("POST /calls", s.filterCalls)
	mux.HandleFunc("POST /find", s.find)
	mux.HandleFunc("POST /verification", s.startVerification)
	mux.HandleFunc("POST /sign-out", s.signOut)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, &problem{http.StatusNotFound, "There is no such page. Start again from the overview."})
	})
	return mux
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	for _, name := range []string{"style.css", "session.js", "icon.svg"} {
		mux.HandleFunc("GET /static/"+name, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, files, "static/"+name)
		})
	}
	mux.HandleFunc("POST /sign-in", func(w http.ResponseWriter, r *http.Request) {
		s.signIn(w, r, r.PostFormValue("token"), r.PostFormValue("next"))
	})
	mux.Handle("/", s.admit(s.pages()))
	return confine(http.NewCrossOriginProtection().Handler(mux))
}

// confine sets the headers of every answer, refuses other hosts, and bounds the request.
func confine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		// Any other name may be a stranger's that resolves to loopback. The port may be a tunnel's.
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
			http.Error(w, "This page answers only as localhost or 127.0.0.1. Open the address that toolledger printed.", http.StatusMisdirectedRequest)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		// A filter that could not be read must not pass for no filter.
		if r.ParseForm() != nil {
			http.Error(w, "This request is too large, or its address is damaged. Go back, and enter it in the form.", http.StatusBadRequest)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), answerTimeout)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
