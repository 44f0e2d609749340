-- What is wrong with a call, from the facts that the fold gives.

-- The earliest record outside a call that used one of its nonces before it did.
CREATE FUNCTION {schema}.earlier_nonce_use(places tid[], ids uuid[])
RETURNS TABLE (record_id uuid)
LANGUAGE sql STABLE AS $$
SELECT other.record_id
FROM unnest(places) p (place), LATERAL (SELECT * FROM {schema}.records WHERE ctid = p.place OFFSET 0) r, LATERAL (
    SELECT o.record_id
    FROM {schema}.records o
    WHERE o.nonce_digest = r.nonce_digest AND o.record_id <> ALL (ids) AND o.decision IS DISTINCT FROM 'pending'
        AND (coalesce(o.started_at, '-infinity'), o.record_id) < (coalesce(r.started_at, '-infinity'), r.record_id)
        -- For want of an id or a thread, a decision and its run may not have met. That is one use.
        AND (o.kind = r.kind AND o.source = r.source AND (r.kind = 'call' OR o.decision = r.decision AND (o.action_id = r.action_id) IS NOT TRUE)
            OR NOT coalesce(o.action_id = r.action_id, (o.tool_call_id <> r.tool_call_id OR o.thread_id <> r.thread_id) IS NOT TRUE))
    ORDER BY o.started_at LIMIT 1
) other
WHERE r.decision IS DISTINCT FROM 'pending'
LIMIT 1
$$;

-- Whether a span among a call's records came again with other content. A record's id
-- also changes with the audit key and with the sender, which alone is no conflict.
CREATE FUNCTION {schema}.span_conflicts(places tid[])
RETURNS TABLE (span_id text)
LANGUAGE sql STABLE AS $$
SELECT r.span_id
FROM unnest(places) p (place), LATERAL (SELECT * FROM {schema}.records WHERE ctid = p.place OFFSET 0) r
WHERE r.span_id IS NOT NULL AND r.flags @> '{log}' IS NOT TRUE
GROUP BY r.trace_id, r.span_id, r.part, r.key_id
HAVING count(DISTINCT r.record_id) > count(DISTINCT coalesce(r.sender, ''))
    OR count(DISTINCT ROW(r.kind, r.tool_name, r.tool_call_id, r.decision, r.status, r.arguments_digest)) > 1
$$;

-- The same span in another thread, where the fold cannot see it. It is found by its start time.
CREATE FUNCTION {schema}.moved_spans(place tid)
RETURNS TABLE (record_id uuid)
LANGUAGE sql STABLE AS $$
SELECT o.record_id
FROM (SELECT * FROM {schema}.records WHERE ctid = place AND flags @> '{log}' IS NOT TRUE OFFSET 0) r, LATERAL (
    SELECT * FROM {schema}.records
    WHERE record_id BETWEEN {schema}.id_bound(r.started_at, '0') AND {schema}.id_bound(r.started_at, 'f')
    ORDER BY record_id LIMIT 256
) o
WHERE o.trace_id = r.trace_id AND o.span_id = r.span_id AND o.part IS NOT DISTINCT FROM r.part AND o.key_id = r.key_id
    AND o.thread_id <> r.thread_id AND o.flags @> '{log}' IS NOT TRUE
$$;

-- One row for each thing that a reviewer should look at. docs/incidents.md says what each type means.
CREATE FUNCTION {schema}.fold_incidents()
RETURNS TABLE (
    type text, scope information_schema.character_data, thread_id information_schema.character_data, occurred_at timestamptz,
    trace_id text, tool_name text, tool_call_id text, decision text, status text, record_id uuid, record_ids uuid[])
LANGUAGE sql STABLE AS $$
SELECT i.type, s.scope, s.thread_id, coalesce(c.started_at, c.recorded_at), c.trace_id, c.tool_name, c.tool_call_id, c.decision, c.status,
    c.record_ids[1], CASE i.type WHEN 'nonce_reused' THEN c.record_ids || c.nonce_use WHEN 'step_gap' THEN c.record_ids || c.previous_record ELSE c.record_ids END
FROM {schema}.scopes() s, LATERAL (
    SELECT *,
        status IN ('error', 'timed_out', 'transport_error', 'executor_error') AS failed,
        status IN ('ok', 'error', 'timed_out', 'transport_error', 'executor_error', 'unfinished') AS ran,
        CASE WHEN has_nonce THEN (SELECT record_id FROM {schema}.earlier_nonce_use(ranked, record_ids)) END AS nonce_use,
        EXISTS (
            SELECT FROM (SELECT DISTINCT r.trace_id FROM {schema}.records r WHERE r.thread_id = s.thread_id AND {schema}.rarely(r.kind)) own,
                {schema}.trace_thread(own.trace_id) t
            WHERE t.shared) AS shares_a_trace,
        lag(declared_step) OVER steps AS previous_step, lag(record_ids[1]) OVER steps AS previous_record,
        -- The refusal was reported in full, and then the same call was made again with no new permission.
        tool_call_id IS NOT NULL AND lag(refused AND NOT inferred AND status = 'not_executed') OVER retries
            AND {schema}.same_value(requested_digest, lag(requested_digest) OVER retries) IS NOT FALSE
            AND (action_id <> lag(action_id) OVER retries) IS NOT TRUE
            AND (decision = 'unreported' OR source = 'attested' AND decision_source <> 'attested') AS defies
    FROM {schema}.scope_calls(s.thread_id, s.trace_id)
    WINDOW steps AS (ORDER BY declared_step, started_at),
        retries AS (PARTITION BY tool_call_id COLLATE "C", tool_name COLLATE "C", source ORDER BY started_at)
) c, LATERAL (SELECT unnest(array_remove(ARRAY[
    CASE WHEN c.failed THEN 'tool_error' END,
    CASE WHEN cardinality(c.record_ids) > 1 AND EXISTS (SELECT FROM {schema}.span_conflicts(c.ranked))
        OR c.shares_a_trace AND EXISTS (SELECT FROM {schema}.moved_spans(c.ranked[1])) THEN 'span_conflict' END,
    CASE WHEN c.status = 'args_mismatch'
        OR (c.flagged_mismatch OR NOT c.args_match AND c.decision NOT IN ('deny', 'reject', 'respond')) AND c.status NOT IN ('not_executed', 'pending')
        THEN 'args_mismatch' END,
    CASE WHEN c.nonce_use IS NOT NULL THEN 'nonce_reused' END,
    CASE WHEN c.attempted_at > c.expires_at AND (c.ran OR c.decision IN ('allow', 'approve', 'edit')) THEN 'approval_expired' END,
    CASE WHEN c.ran AND (c.refused OR c.defies) THEN 'ran_although_denied' END,
    -- An approval after the fact is none. The minute allows for clocks that differ.
    CASE WHEN c.ran AND c.approval_required AND (c.approved_at IS NULL
        OR c.approved_at > c.attempted_at + (coalesce(c.duration_ns, 0) / 1000 + 60000000) * interval '1 microsecond')
        THEN 'ran_without_approval' END,
    CASE WHEN c.status = 'not_executed' AND (c.decision = 'unreported' OR c.source = 'attested' AND c.decision_source <> 'attested')
        THEN 'not_executed_without_decision' END,
    CASE WHEN c.status = 'unfinished' AND least(c.started_at, c.recorded_at) < now() - interval '5 minutes' THEN 'unfinished' END,
    CASE WHEN c.disputed OR NOT c.reports_agree AND c.decision <> 'edit' OR CASE c.reported_status
        WHEN 'ok' THEN c.attested_status NOT IN ('ok', 'unfinished', 'unknown')
        WHEN 'not_executed' THEN c.attested_status IS NOT NULL AND c.ran
        -- A caller that gave up waiting has told no lie.
        WHEN 'error' THEN c.attested_status = 'ok' AND (c.error_type ~* 'time.?out|timed.?out|deadline|cancel|abort|connect') IS NOT TRUE
    END THEN 'contradiction' END,
    CASE WHEN c.declared_step > c.previous_step + 1 THEN 'step_gap' END
], NULL)) AS type) i
UNION ALL
SELECT 'epoch', ''::information_schema.character_data, NULL::information_schema.character_data, r.recorded_at, NULL, NULL, NULL, NULL, NULL, r.record_id, ARRAY[r.record_id]
FROM {schema}.records r
WHERE r.kind = 'epoch'
$$;

CREATE VIEW {schema}.incidents AS SELECT * FROM {schema}.fold_incidents();
