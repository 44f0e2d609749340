package web

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/review"
)

// A query holds a page's parameters as they are typed in its form.
type query url.Values

// typed returns what to put in a field to mean value. Browsers drop line breaks from
// fields, and people paste stray spaces, so an id that has such things is quoted.
func typed(value string) string {
	if value != display.Line(value) || value != strings.TrimSpace(value) || strings.HasPrefix(value, `"`) {
		return strconv.QuoteToASCII(value)
	}
	return value
}

// Typed returns a parameter for its field.
func (q query) Typed(name string) string { return typed(q.Get(name)) }

// Get returns what a parameter means. It undoes [typed].
func (q query) Get(name string) string {
	text := strings.TrimSpace(url.Values(q).Get(name))
	if value, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return value
	}
	return text
}

// Any reports whether one of the named parameters has a value.
func (q query) Any(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return q.Get(name) != "" })
}

// And returns q with the given names and values, at the first page.
func (q query) And(pairs ...string) query {
	values := url.Values{}
	maps.Copy(values, q)
	values.Del("cursor")
	for pair := range slices.Chunk(pairs, 2) {
		values.Set(pair[0], typed(pair[1]))
	}
	return query(values)
}

// Dates returns only the period of q, to take to another page.
func (q query) Dates() query { return query{}.And("since", q.Get("since"), "until", q.Get("until")) }

// With returns a relative link to page, with the parameters of q.And(pairs).
func (q query) With(page string, pairs ...string) string {
	values := url.Values(q.And(pairs...))
	// An empty since stands for all time on the pages where no since would stand for the last day.
	maps.DeleteFunc(values, func(name string, v []string) bool { return v[0] == "" && (name != "since" || page == "calls") })
	return strings.TrimSuffix(page+"?"+values.Encode(), "?")
}

func link(page string, pairs ...string) string { return query{}.With(page, pairs...) }

func (q query) period() review.Dates {
	return review.Dates{Since: q.Get("since"), Until: q.Get("until")}
}

func (q query) page() review.Page { return review.Page{Cursor: q.Get("cursor")} }
