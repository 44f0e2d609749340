-- One row a call. The subqueries and the last join run only for the columns that a query selects.
CREATE FUNCTION {schema}.fold_calls()
RETURNS TABLE (
    scope information_schema.character_data, thread_id information_schema.character_data, "position" bigint, scope_size bigint, step bigint, step_source text,
    trace_id text, span_id text, tool_name text, tool_call_id text, action_id text, run_id text, case_id text,
    decision text, decision_source text, decided_at timestamptz, approver text, basis text, channel text,
    human_involved boolean, inferred boolean, args_match boolean, arguments_digest text, approved_digest text, edited_digest text,
    status text, error_type text, user_id text, agent text, source text,
    started_at timestamptz, duration_ms double precision, recorded_at timestamptz,
    tokens_in bigint, tokens_out bigint, cost double precision, finding_ids text[],
    arguments text, result text, error text, reason text, summary text, shown_arguments text, labels text,
    incidents text[], related_ids jsonb, record_id uuid, record_ids uuid[])
LANGUAGE sql STABLE AS $$
SELECT s.scope, s.thread_id, c.position, c.scope_size, coalesce(c.declared_step, c.recorded_step),
    CASE WHEN c.declared_step IS NOT NULL THEN 'declared' WHEN c.recorded_step IS NOT NULL THEN 'recorded' END,
    c.trace_id, c.span_id, c.tool_name, c.tool_call_id, c.action_id, c.run_id, c.case_id,
    c.decision, c.decision_source, c.decided_at, c.approver, c.basis, c.channel,
    c.human, c.inferred, c.args_match, c.digest, c.shown_digest, c.edited_digest,
    c.status, CASE WHEN c.status <> 'ok' THEN c.error_type END,
    coalesce(c.user_id, (SELECT a.user_id FROM {schema}.call_actors(c.trace_id, c.parent_id, c.started_at) a)),
    coalesce(c.agent, (SELECT a.agent FROM {schema}.call_actors(c.trace_id, c.parent_id, c.started_at) a)),
    c.source, c.started_at, c.duration_ns / 1e6::double precision, c.recorded_at,
    c.tokens_in, c.tokens_out, c.cost,
    CASE WHEN c.has_findings THEN ARRAY(
        SELECT DISTINCT unnest(r.finding_ids) FROM {schema}.records r WHERE r.ctid = ANY (c.ranked) ORDER BY 1) END,
    t.arguments, t.result, CASE WHEN c.status <> 'ok' THEN t.error END, t.reason, t.summary, t.shown_arguments, t.labels,
    c.incidents, c.related_ids, c.record_ids[1], c.record_ids
FROM {schema}.scopes() s, {schema}.judged_calls(s.thread_id, s.trace_id) c
LEFT JOIN LATERAL {schema}.call_text(c.ranked, c.decisions, c.source, c.shown_digest) t ON true
$$;

CREATE VIEW {schema}.calls AS SELECT * FROM {schema}.fold_calls();
