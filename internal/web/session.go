package web

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	cookieName  = "toolledger"
	sessionLife = 12 * time.Hour
)

// A session is one browser's sign-in.
//
// Browsers send a host's cookies to all of its ports, so whatever else the reviewer opens
// on this machine would get a cookie for "/". This one is scoped to a random folder, which
// other ports cannot know. The folder admits nobody without the cookie.
type session struct {
	folder  string
	secret  string
	expires time.Time
}

func (s session) cookie() *http.Cookie {
	//nolint:gosec // Not Secure, as the page is plain HTTP on loopback.
	return &http.Cookie{Name: cookieName, Value: s.secret, Path: s.folder, HttpOnly: true, SameSite: http.SameSiteLaxMode}
}

type sessions struct {
	token string

	mu       sync.Mutex
	byFolder map[string]session
}

func newSessions(token string) *sessions {
	return &sessions{token: token, byFolder: map[string]session{}}
}

func (ss *sessions) accepts(token string) bool { return sameSecret(strings.TrimSpace(token), ss.token) }

// sameSecret compares digests, so that its time does not tell even the length.
func sameSecret(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func (ss *sessions) open(now time.Time) session {
	s := session{folder: "/s/" + strings.ToLower(rand.Text()[:16]) + "/", secret: rand.Text(), expires: now.Add(sessionLife)}
	ss.mu.Lock()
	defer ss.mu.Unlock()
	maps.DeleteFunc(ss.byFolder, func(_ string, old session) bool { return now.After(old.expires) })
	ss.byFolder[s.folder] = s
	return s
}

// holds reports whether cookies show a live session in folder. Other ports can add cookies of the same name.
func (ss *sessions) holds(folder string, cookies []*http.Cookie, now time.Time) bool {
	ss.mu.Lock()
	s := ss.byFolder[folder]
	ss.mu.Unlock()
	return now.Before(s.expires) && slices.ContainsFunc(cookies, func(c *http.Cookie) bool { return sameSecret(c.Value, s.secret) })
}

func (ss *sessions) end(folder string) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	delete(ss.byFolder, folder)
}

type folderKey struct{}

// folderOf returns the folder in which r's pages lie: "/" for a bearer token, and "" before sign-in.
func folderOf(r *http.Request) string {
	folder, _ := r.Context().Value(folderKey{}).(string)
	return folder
}

// admit passes on the requests of a session or with a bearer token, and asks the others to sign in.
func (s *site) admit(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder, _ := path.Split(r.URL.Path)
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch {
		case r.URL.Query().Has("token"):
			s.signIn(w, r, r.URL.Query().Get("token"), r.URL.RequestURI())
			return
		case s.sessions.holds(folder, r.CookiesNamed(cookieName), time.Now()):
		case strings.EqualFold(scheme, "Bearer") && s.sessions.accepts(token):
			folder = "/"
		default:
			s.askForToken(w, r.URL.RequestURI(), "")
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), folderKey{}, folder))
		http.StripPrefix(strings.TrimSuffix(folder, "/"), pages).ServeHTTP(w, r)
	})
}

func (s *site) signIn(w http.ResponseWriter, r *http.Request, token, next string) {
	if !s.sessions.accepts(token) {
		s.askForToken(w, next, "That is not the token. Unless one was given, the server makes a new one each time it starts.")
		return
	}
	session := s.sessions.open(time.Now())
	http.SetCookie(w, session.cookie())
	http.Redirect(w, r, session.folder+pageAt(next), http.StatusSeeOther) //nolint:gosec // pageAt leaves a word and a query.
}

func (s *site) askForToken(w http.ResponseWriter, next, why string) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="toolledger"`)
	render(s, w, http.StatusUnauthorized, "sign-in", view[string]{Problem: why, Answer: pageAt(next)})
}

func (s *site) signOut(w http.ResponseWriter, r *http.Request) {
	s.sessions.end(folderOf(r))
	cookie := session{folder: folderOf(r)}.cookie() //nolint:gosec // It removes the cookie.
	cookie.MaxAge = -1
	http.SetCookie(w, cookie)
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

var pageName = regexp.MustCompile(`^(calls|thread|record|receipt|incidents|summary|approver|finding|verification)$`)

// pageAt returns a relative link to the page that an address names, or "" for the overview.
func pageAt(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	name, q := pageName.FindString(path.Base(u.Path)), u.Query()
	q.Del("token")
	return strings.TrimSuffix(name+"?"+q.Encode(), "?")
}
