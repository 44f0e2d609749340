package web

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// templates holds, by name, each page with the layout and the shared parts.
var templates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("layout.html").Funcs(formats).ParseFS(files, "templates/shared/*.html"))
	names, _ := fs.Glob(files, "templates/*.html")
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
})

// A frame is what every page knows.
type frame struct {
	// Page is the page's own relative address, without its query.
	Page    string
	Folder  string
	Query   query
	Problem string
	Status  status
	// Narrowed reports that Query has a shorter period than the page usually opens with.
	Narrowed bool
	// Subjects reports that the server can search for a person, and Subject is whom Query names.
	Subjects bool
	Subject  string
}

// A view is a page with its answer, which is zero if there was a Problem.
type view[T any] struct {
	frame
	Answer T
}

func (s *site) frame(r *http.Request) frame {
	f := frame{Page: path.Base(r.URL.Path), Folder: folderOf(r), Query: query(r.URL.Query()), Status: s.checker.status()}
	f.Subjects = len(s.desk.AuditKeys) > 0
	if f.Page == "/" {
		f.Page = "./"
	}
	return f
}

// page serves a question. After an error its form is still there, to mend what was asked.
func page[T any](s *site, name string, ask func(context.Context, *frame) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := view[T]{frame: s.frame(r)}
		status := http.StatusOK
		if answer, err := ask(r.Context(), &v.frame); err != nil {
			p := s.explain(r, err)
			status, v.Problem = p.status, p.text
		} else {
			v.Answer = answer
		}
		render(s, w, status, name, v)
	}
}

// render spells out hidden characters in the finished page, so that no template can forget to.
func render[T any](s *site, w http.ResponseWriter, status int, name string, v view[T]) {
	var html strings.Builder
	if err := templates()[name].Execute(&html, v); err != nil {
		s.log.Print(err)
		http.Error(w, "This page could not be drawn. The server's terminal says why.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, display.Text(html.String()))
}

// A problem is an error as the reviewer is told it.
type problem struct {
	status int
	text   string
}

func (p *problem) Error() string { return p.text }

func (s *site) explain(r *http.Request, err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	switch {
	case errors.Is(err, review.ErrInvalid):
		return &problem{http.StatusBadRequest, sentence(err.Error())}
	case errors.Is(err, review.ErrNotFound):
		return &problem{http.StatusNotFound, sentence(err.Error())}
	case r.Context().Err() != nil:
		return &problem{http.StatusGatewayTimeout, fmt.Sprintf(
			"There was no answer within %s. Choose a shorter period, or ask on the command line, which has no time limit.", answerTimeout)}
	}
	s.log.Printf("%s: %s", r.Pattern, display.Line(err.Error()))
	return &problem{http.StatusServiceUnavailable, "The ledger could not be read. Check that its database is running, then reload. The cause: " + err.Error()}
}

func (s *site) fail(w http.ResponseWriter, r *http.Request, err error) {
	p, f := s.explain(r, err), s.frame(r)
	f.Problem = p.text
	render(s, w, p.status, "problem", view[string]{frame: f, Answer: http.StatusText(p.status)})
}

// seeOther leads to a relative link.
func seeOther(w http.ResponseWriter, r *http.Request, link string) {
	http.Redirect(w, r, folderOf(r)+link, http.StatusSeeOther) //nolint:gosec // The link is a page's name and an encoded query.
}
