-- One row for each thing that a reviewer should look at.
CREATE FUNCTION {schema}.fold_incidents()
RETURNS TABLE (
    type text, scope information_schema.character_data, thread_id information_schema.character_data, occurred_at timestamptz,
    trace_id text, tool_name text, tool_call_id text, decision text, status text, record_id uuid, record_ids uuid[])
LANGUAGE sql STABLE AS $$
SELECT i.type, s.scope, s.thread_id, coalesce(c.started_at, c.recorded_at), c.trace_id, c.tool_name, c.tool_call_id, c.decision, c.status,
    c.record_ids[1], array_remove(c.record_ids || (c.related_ids ->> i.type)::uuid, NULL)
FROM {schema}.scopes() s, {schema}.judged_calls(s.thread_id, s.trace_id) c, LATERAL (SELECT unnest(c.incidents) AS type) i
UNION ALL
SELECT 'epoch', ''::information_schema.character_data, NULL::information_schema.character_data, r.recorded_at, NULL, NULL, NULL, NULL, NULL, r.record_id, ARRAY[r.record_id]
FROM {schema}.records r
WHERE r.kind = 'epoch'
$$;

CREATE VIEW {schema}.incidents AS SELECT * FROM {schema}.fold_incidents();
