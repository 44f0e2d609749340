package review

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
)

// An Incident is something in the records that a reviewer should look at.
type Incident struct {
	Type string `json:"type"`
	// Sentence says what happened. It quotes the tool's name and holds no content.
	Sentence string      `json:"sentence"`
	At       time.Time   `json:"at,omitzero"`
	Thread   string      `json:"thread_id,omitzero"`
	Trace    string      `json:"trace_id,omitzero"`
	Tool     string      `json:"tool_name,omitzero"`
	Records  []uuid.UUID `json:"record_ids"`
}

// IncidentTypes lists the types of incident.
func IncidentTypes() []string { return nil }

// An IncidentFilter chooses incidents.
type IncidentFilter struct {
	Type   string `json:"type,omitempty"`
	Thread string `json:"thread,omitempty"`
	Dates
}

// An IncidentList is a page of incidents, newest first.
type IncidentList struct {
	Incidents []Incident `json:"incidents"`
	Next      string     `json:"next,omitzero"`
}

// Incidents lists the incidents that match f.
func (d *Desk) Incidents(ctx context.Context, f IncidentFilter, page Page) (*IncidentList, error) {
	return nil, errors.ErrUnsupported
}
