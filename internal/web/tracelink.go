package web

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

// A TraceURL is the address of any trace in a backend.
type TraceURL struct{ template string }

// ParseTraceURL reads an http or https URL that has {trace_id}, and perhaps {span_id}, after its host.
// Other braces stay as they are: Grafana's addresses hold JSON.
func ParseTraceURL(template string) (TraceURL, error) {
	if template == "" {
		return TraceURL{}, nil
	}
	// An address copied from a browser has its braces encoded.
	template = strings.NewReplacer("%7Btrace_id%7D", "{trace_id}", "%7Bspan_id%7D", "{span_id}").Replace(strings.TrimSpace(template))
	// Parse refuses a brace in the host, so no sender chooses where the link leads.
	u, err := url.Parse(template)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || !strings.Contains(template, "{trace_id}") {
		return TraceURL{}, errors.New("write an http or https URL with {trace_id} after its host, such as http://localhost:16686/trace/{trace_id}")
	}
	return TraceURL{template}, nil
}

var hexID = regexp.MustCompile(`^[0-9a-f]{0,32}$`)

// fill returns the link to a trace, or "" unless the ids are hex, which is safe in every part of a URL.
func (t TraceURL) fill(trace, span string) string {
	if trace == "" || !hexID.MatchString(trace) || !hexID.MatchString(span) {
		return ""
	}
	return strings.NewReplacer("{trace_id}", trace, "{span_id}", span).Replace(t.template)
}
