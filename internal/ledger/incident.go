package ledger

import (
	"cmp"
	"context"
	"fmt"
	"time"
	"uuid"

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
	return cmp.Or(other.ID.Compare(i.ID), cmp.Compare(other.Type, i.Type))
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
	Types  []string
	Scope  *string
	Period Period
	// RecordedSince asks that one of the incident's records was stored since then, whatever time its sender gave it.
	RecordedSince time.Time
	// After is the last incident of the page before. Only its id and type count.
	After Incident
}

// selectRecentScopes reads each log back to its last entry from before $1.
const selectRecentScopes = `
	WITH passed AS MATERIALIZED (
		SELECT r.* FROM {schema}.heads h, LATERAL (
			SELECT ` + scopeColumns + ` FROM {schema}.records
			WHERE log = h.log AND seq > coalesce((SELECT seq FROM {schema}.records WHERE log = h.log AND recorded_at < $1 ORDER BY seq DESC LIMIT 1), -1)
			OFFSET 0) r)
	SELECT DISTINCT scope FROM (` + scopesOfPassed + `) s`

// clockSkew allows for collectors whose clocks differ, so that a later entry has an earlier time.
const clockSkew = 15 * time.Minute

func (f *IncidentFilter) walk(ctx context.Context, s *Snapshot) (*walk, error) {
	w := s.walk(f.Period.ids().upTo(f.After.ID), nil)
	switch {
	case f.Scope != nil:
		return w.only(*f.Scope), nil
	case !f.RecordedSince.IsZero():
		scopes, err := pgx.CollectRows(s.query(ctx, selectRecentScopes, params{f.RecordedSince.Add(-clockSkew)}), pgx.RowTo[string])
		return w.only(scopes...), err
	}
	return w, nil
}

func (f *IncidentFilter) fold(ctx context.Context, s *Snapshot, scopes []string) ([]Incident, error) {
	var p params
	conditions := append(f.Period.ids().conditions(), inScopes(scopes...))
	if f.Types != nil {
		conditions = append(conditions, condition{"type = ANY(?::text[])", f.Types})
	}
	if !f.RecordedSince.IsZero() {
		conditions = append(conditions, condition{anyRecord("r.recorded_at >= ?"), f.RecordedSince})
	}
	if f.After.ID != uuid.Nil() {
		conditions = append(conditions, condition{`(record_id, type COLLATE "C") < (` + p.add(f.After.ID) + "::uuid, ?::text)", f.After.Type})
	}
	sql := "SELECT " + selectList(new(Incident).outputs()) + " FROM {schema}.incidents WHERE " + p.all(conditions...)
	return collectScoped(ctx, s, sql, p, func(row pgx.CollectableRow) (i Incident, err error) {
		err = scanOutputs(row, i.outputs())
		return i, err
	})
}

// Incidents returns the newest incidents that match f.
func (s *Snapshot) Incidents(ctx context.Context, f *IncidentFilter, limit int) ([]Incident, error) {
	w, err := f.walk(ctx, s)
	if err != nil {
		return nil, err
	}
	return newest(ctx, w, limit, f.fold)
}

// CountIncidents is [Snapshot.Incidents], but goes on to count all that match, by type.
func (s *Snapshot) CountIncidents(ctx context.Context, f *IncidentFilter, limit int) (first []Incident, counts map[string]int64, err error) {
	w, err := f.walk(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	counts = map[string]int64{}
	err = every(ctx, w, f.fold, func(incidents []Incident) {
		for _, i := range incidents {
			counts[i.Type]++
		}
		first = keepNewest(first, incidents, limit)
	})
	return first, counts, err
}
