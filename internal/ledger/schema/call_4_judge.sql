-- Judging a call: its place in its scope, and what is wrong with it.

-- The earliest record outside a call that used one of its nonces before it did.
CREATE FUNCTION {schema}.earlier_nonce_use(places tid[], ids uuid[])
RETURNS uuid
LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN (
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
LIMIT 1);
END $$;

-- Whether a span among a call's records came again with other content. A record's id
-- also changes with the audit key and with the sender, which alone is no conflict.
CREATE FUNCTION {schema}.span_conflicts(places tid[])
RETURNS TABLE (span_id text)
LANGUAGE sql STABLE AS $$
SELECT r.span_id
FROM {schema}.records r
WHERE r.ctid = ANY (places) AND r.span_id IS NOT NULL AND r.flags @> '{log}' IS NOT TRUE
GROUP BY r.trace_id, r.span_id, r.part, r.key_id
HAVING count(DISTINCT r.record_id) > count(DISTINCT coalesce(r.sender, ''))
    OR count(DISTINCT ROW(r.kind, r.tool_name, r.tool_call_id, r.decision, r.status, r.arguments_digest)) > 1
$$;

-- Whether the same span is in another thread, where the fold cannot see it. It is found by its start time.
CREATE FUNCTION {schema}.span_moved(place tid)
RETURNS boolean
LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN EXISTS (
SELECT FROM (SELECT * FROM {schema}.records WHERE ctid = place AND flags @> '{log}' IS NOT TRUE OFFSET 0) r, LATERAL (
    SELECT * FROM {schema}.records
    WHERE record_id BETWEEN {schema}.id_bound(r.started_at, '0') AND {schema}.id_bound(r.started_at, 'f')
    ORDER BY record_id LIMIT 256
) o
WHERE o.trace_id = r.trace_id AND o.span_id = r.span_id AND o.part IS NOT DISTINCT FROM r.part AND o.key_id = r.key_id
    AND o.thread_id <> r.thread_id AND o.flags @> '{log}' IS NOT TRUE);
END $$;

-- The calls of one scope, as both views need them. docs/incidents.md says what each type of incident means.
CREATE FUNCTION {schema}.judged_calls(thread text, trace text)
RETURNS TABLE (
    record_ids uuid[], ranked tid[], decisions tid[], "position" bigint, scope_size bigint, declared_step bigint, recorded_step bigint, status text, source text,
    trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text, user_id text, agent text, run_id text, case_id text,
    started_at timestamptz, recorded_at timestamptz, duration_ns bigint, error_type text, tokens_in bigint, tokens_out bigint, cost double precision,
    decision text, decision_source text, decided_at timestamptz, approver text, basis text, channel text, human boolean, inferred boolean,
    args_match boolean, digest text, shown_digest text, edited_digest text, has_findings boolean, related_ids jsonb, incidents text[])
LANGUAGE sql STABLE AS $$
SELECT record_ids, ranked, decisions, position, scope_size, declared_step, recorded_step, status, source,
    trace_id, span_id, parent_id, tool_name, tool_call_id, action_id, user_id, agent, run_id, case_id,
    started_at, recorded_at, duration_ns, error_type, tokens_in, tokens_out, cost,
    decision, decision_source, decided_at, approver, basis, channel, human, inferred,
    args_match, digest, shown_digest, edited_digest, has_findings,
    jsonb_strip_nulls(jsonb_build_object('nonce_reused', nonce_use, 'step_gap', before_gap)), array_remove(ARRAY[
    CASE WHEN c.failed THEN 'tool_error' END,
    CASE WHEN c.conflicts THEN 'span_conflict' END,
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
    CASE WHEN c.before_gap IS NOT NULL THEN 'step_gap' END
], NULL)
FROM (
    SELECT *,
        row_number() OVER whole AS position, count(*) OVER whole AS scope_size,
        status IN ('error', 'timed_out', 'transport_error', 'executor_error') AS failed,
        status IN ('ok', 'error', 'timed_out', 'transport_error', 'executor_error', 'unfinished') AS ran,
        CASE WHEN has_nonce THEN {schema}.earlier_nonce_use(ranked, record_ids) END AS nonce_use,
        cardinality(record_ids) > 1 AND EXISTS (SELECT FROM {schema}.span_conflicts(ranked)) OR EXISTS (
            SELECT FROM (SELECT DISTINCT r.trace_id FROM {schema}.records r WHERE r.thread_id = thread AND {schema}.rarely(r.kind)) own,
                {schema}.trace_thread(own.trace_id) t
            WHERE t.shared) AND {schema}.span_moved(ranked[1]) AS conflicts,
        CASE WHEN declared_step > lag(declared_step) OVER steps + 1 THEN lag(record_ids[1]) OVER steps END AS before_gap,
        -- The refusal was reported in full, and then the same call was made again with no new permission.
        tool_call_id IS NOT NULL AND lag(refused AND NOT inferred AND status = 'not_executed') OVER retries IS TRUE
            AND {schema}.same_value(requested_digest, lag(requested_digest) OVER retries) IS NOT FALSE
            AND (action_id <> lag(action_id) OVER retries) IS NOT TRUE
            AND (decision = 'unreported' OR source = 'attested' AND decision_source <> 'attested') AS defies
    FROM {schema}.scope_calls(thread, trace)
    WINDOW whole AS (ORDER BY coalesce(started_at, recorded_at), declared_step, duration_ns, record_ids[1] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
        steps AS (ORDER BY declared_step, started_at, record_ids[1]),
        retries AS (PARTITION BY tool_call_id COLLATE "C", tool_name COLLATE "C", source ORDER BY started_at, record_ids[1])
) c
$$;
