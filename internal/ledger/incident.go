package ledger

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/toolledger/toolledger/internal/record"
)

// An Incident is a row of the view incidents.
type Incident struct {
	Type string    `json:"type"`
	At   time.Time `json:"occurred_at,omitzero"`
	// ID names the call. Records are its first records and any other that bears on the incident.
	ID      uuid.UUID   `json:"record_id"`
	Records []uuid.UUID `json:"record_ids"`

	Thread   string          `json:"thread_id,omitzero"`
	Trace    string          `json:"trace_id,omitzero"`
	Tool     string          `json:"tool_name,omitzero"`
	Decision record.Decision `json:"decision,omitzero"`
	Status   record.Status   `json:"status,omitzero"`
}

func (i Incident) id() uuid.UUID { return i.ID }

func (i Incident) newer(other Incident) int {
	return cmp.Or(compareIDs(other.ID, i.ID), cmp.Compare(other.Type, i.Type))
}

func (i *Incident) outputs() []output {
	return []output{
		{"type", &i.Type},
		{"record_id", &i.ID},
		{fmt.Sprintf("record_ids[:%d]", MaxListedIDs), &i.Records},
		timeOutput("occurred_at", &i.At),
		textOutput("thread_id", &i.Thread), textOutput("trace_id", &i.Trace), textOutput("tool_name", &i.Tool),
		textOutput("decision", &i.Decision), textOutput("status", &i.Status),
	}
}

// An IncidentFilter chooses incidents. Each field that is set must match.
type IncidentFilter struct {
	Types []string
	Scope *string
	// Call is the id that names a call.
	Call   uuid.UUID
	Period Period
	// After is the last incident of the page before. Only its id and type count.
	After Incident
}

func (f *IncidentFilter) walk(s *Snapshot) *walk {
	w := s.walk(f.Period.ids().upTo(f.After.ID), nil)
	if f.Scope != nil {
		return w.only(*f.Scope)
	}
	return w
}

func (f *IncidentFilter) fold(ctx context.Context, s *Snapshot, scopes []string) ([]Incident, error) {
	var p params
	conditions := append(f.Period.ids().conditions(), inScopes(scopes...))
	if f.Types != nil {
		conditions = append(conditions, condition{"type = ANY(?::text[])", f.Types})
	}
	if f.Call != uuid.Nil {
		conditions = append(conditions, condition{"record_id = ?", f.Call})
	}
	if f.After.ID != uuid.Nil {
		conditions = append(conditions, condition{`(record_id, type COLLATE "C") < (` + p.add(f.After.ID) + "::uuid, ?::text)", f.After.Type})
	}
	sql := "SELECT " + selectList(new(Incident).outputs()) + " FROM {schema}.incidents WHERE " + p.all(conditions...)
	return pgx.CollectRows(s.query(ctx, sql, p), func(row pgx.CollectableRow) (i Incident, err error) {
		err = scanOutputs(row, i.outputs())
		return i, err
	})
}

// Incidents returns the newest incidents that match f.
func (s *Snapshot) Incidents(ctx context.Context, f *IncidentFilter, limit int) ([]Incident, error) {
	return newest(ctx, f.walk(s), limit, f.fold)
}

// CountIncidents is [Snapshot.Incidents], but goes on to count all that match, by type.
func (s *Snapshot) CountIncidents(ctx context.Context, f *IncidentFilter, limit int) (first []Incident, counts map[string]int64, err error) {
	counts = map[string]int64{}
	err = every(ctx, f.walk(s), f.fold, func(incidents []Incident) {
		for _, i := range incidents {
			counts[i.Type]++
		}
		first = keepNewest(first, incidents, limit)
	})
	return first, counts, err
}
