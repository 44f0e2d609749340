-- Reading one call from its records. The aggregates here take their rows in the order of the subquery below them.

CREATE FUNCTION {schema}.keep_first(kept anyelement, other anyelement)
RETURNS anyelement
LANGUAGE plpgsql IMMUTABLE STRICT AS $$ BEGIN RETURN kept; END $$;

-- The first value that is not null. Being strict, the function runs only if there is a second.
CREATE AGGREGATE {schema}.first(anyelement) (SFUNC = {schema}.keep_first, STYPE = anyelement);

-- What happened. Attested records come first, then an executor's, then the call's own span.
-- Of each side's outcomes the lowest numbered counts, so no report undoes a run or a failure.
CREATE FUNCTION {schema}.call_outcome(places tid[])
RETURNS TABLE (
    record_ids uuid[], ranked tid[], decisions tid[], attested_status text, reported_status text, reported_ok boolean, from_log boolean,
    attested boolean, shown boolean, trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text,
    user_id text, agent text, run_id text, case_id text, declared_step bigint, recorded_step bigint,
    started_at timestamptz, attempted_at timestamptz, recorded_at timestamptz, duration_ns bigint, error_type text,
    tokens_in bigint, tokens_out bigint, cost double precision, digest text, requested_digest text, started_digest text, reported_digest text,
    waits boolean, has_findings boolean, has_nonce boolean, inferred boolean, approval_required boolean, flagged_mismatch boolean)
LANGUAGE sql STABLE AS $$
SELECT array_agg(r.record_id), array_agg(r.ctid),
    array_agg(r.ctid) FILTER (WHERE r.decision <> 'unreported'),
    substr(min(r.outcome) FILTER (WHERE r.attested), 2), substr(min(r.outcome) FILTER (WHERE NOT r.attested), 2),
    bool_or(r.status = 'ok'), bool_or(r.role = 'report' AND r.kind = 'call'),
    coalesce(bool_or(r.attested) FILTER (WHERE r.kind <> 'decision'), bool_or(r.attested)),
    -- A history that only repeats an outcome is no call, nor is a remark on a tool that gets no records.
    bool_or(CASE WHEN r.role = 'history' THEN r.kind = 'decision'
        ELSE r.tool_name IS NOT NULL OR r.role IS DISTINCT FROM 'detail' AND (r.kind <> 'decision' OR r.decision IS DISTINCT FROM 'allow') END),
    (array_agg(r.trace_id))[1], (array_agg(r.span_id))[1], (array_agg(r.parent_id))[1],
    {schema}.first(r.tool_name), {schema}.first(r.tool_call_id),
    CASE WHEN bool_or(r.attested AND r.kind <> 'decision') THEN min(r.action_id) FILTER (WHERE r.attested) ELSE {schema}.first(r.action_id) END,
    {schema}.first(r.user_id), {schema}.first(r.agent),
    {schema}.first(r.run_id), {schema}.first(r.case_id),
    {schema}.first(r.declared_step), {schema}.first(r.step) FILTER (WHERE r.step_source = 'recorded'),
    {schema}.first(r.started_at),
    -- When it began, or was turned away. A completion may have been stamped after the work.
    coalesce(
        max(r.started_at) FILTER (WHERE r.attested AND (r.kind = 'started' OR r.status = 'not_executed')),
        max(r.started_at) FILTER (WHERE r.attested AND r.outcome IS NOT NULL),
        max(r.started_at) FILTER (WHERE r.kind = 'started' OR r.status = 'not_executed'),
        max(r.started_at) FILTER (WHERE r.outcome IS NOT NULL)),
    min(r.recorded_at),
    {schema}.first(coalesce(r.duration_ns, 0)) FILTER (WHERE r.kind = 'call' AND r.role IS DISTINCT FROM 'history' AND r.started_at IS NOT NULL AND r.outcome IS NOT NULL),
    {schema}.first(r.error_type),
    {schema}.first(r.tokens_in), {schema}.first(r.tokens_out), {schema}.first(r.cost),
    {schema}.first(r.digest) FILTER (WHERE r.outcome IS NOT NULL),
    {schema}.first(r.digest), {schema}.first(r.digest) FILTER (WHERE r.kind = 'started'),
    {schema}.first(r.digest) FILTER (WHERE r.outcome IS NOT NULL AND NOT r.attested),
    bool_or(r.status = 'pending'), bool_or(r.finding_ids IS NOT NULL), bool_or(r.nonce_digest IS NOT NULL), bool_and(r.flags @> '{inferred}' IS TRUE),
    bool_or(r.flags @> '{approval_required}'), bool_or(r.flags @> '{args_mismatch}')
FROM (
    SELECT r.ctid, r.record_id, r.kind, r.role, r.status, r.decision, r.flags, r.trace_id, r.span_id, r.parent_id, r.tool_name, r.tool_call_id,
        r.action_id, r.user_id, r.agent, r.run_id, r.case_id, r.step, r.step_source, r.started_at, r.recorded_at, r.duration_ns, r.error_type,
        r.tokens_in, r.tokens_out, r.cost, r.finding_ids, r.nonce_digest,
        -- Only a call's entry has a step column. A refused call's step is in its decision's bytes.
        CASE WHEN r.step_source = 'declared' THEN r.step
            WHEN r.kind <> 'call' AND position('"step":'::bytea IN r.record) > 0 THEN (convert_from(r.record, 'UTF8')::json ->> 'step')::bigint END AS declared_step,
        r.source = 'attested' IS TRUE AS attested, r.arguments_digest || concat(' ', r.key_id) AS digest,
        CASE
            WHEN r.kind = 'started' THEN '7unfinished'
            WHEN r.kind = 'decision' OR r.status = 'pending' THEN NULL
            WHEN r.role = 'history' THEN '5' || r.status
            WHEN r.status IN ('timed_out', 'transport_error', 'executor_error') THEN '0' || r.status
            WHEN r.status = 'error' THEN '1error'
            WHEN r.status = 'ok' THEN '2ok'
            WHEN r.status = 'args_mismatch' THEN '3args_mismatch'
            WHEN r.status = 'not_executed' THEN '4not_executed'
            WHEN r.status = 'unfinished' THEN '7unfinished'
            ELSE '6unknown'
        END COLLATE "C" AS outcome
    FROM {schema}.records r
    WHERE r.ctid = ANY (places)
    ORDER BY r.kind = 'decision' OR r.status = 'pending' IS TRUE, r.source = 'attested' IS NOT TRUE, r.action_id IS NULL, r.kind,
        coalesce(array_position('{server,client,report,detail,history}', r.role), 0), r.started_at, r.recorded_at, r.seq
) r
$$;

-- What was decided. Among attested decisions the last stands. Among the others the
-- most restrictive does, so that adding a word takes nothing back.
CREATE FUNCTION {schema}.call_decision(places tid[], executed boolean)
RETURNS TABLE (
    decision text, source text, approver text, basis text, channel text, inferred boolean, human boolean,
    ranked tid[], shown_digest text, edited_digest text, bound_digest text, asked_digest text, answered_digest text,
    expires_at timestamptz, decided_at timestamptz,
    refused_at timestamptz, approved_at timestamptz, attested_approval_at timestamptz, disputed boolean)
LANGUAGE sql STABLE AS $$
SELECT {schema}.first(d.decision), {schema}.first(d.source),
    {schema}.first(d.approver) FILTER (WHERE d.agrees),
    {schema}.first(d.basis) FILTER (WHERE d.agrees),
    {schema}.first(d.channel) FILTER (WHERE d.agrees),
    bool_and(d.inferred) FILTER (WHERE d.agrees),
    bool_or(d.decision IN ('approve', 'edit', 'reject', 'respond')),
    array_agg(d.ctid) FILTER (WHERE d.source = d.best_source),
    {schema}.first(d.approved_digest), {schema}.first(d.edited_digest),
    {schema}.first(CASE WHEN d.best = 'edit' THEN d.edited_digest ELSE coalesce(d.edited_digest, d.shown) END || concat(' ', d.key_id)),
    {schema}.first(d.shown || concat(' ', d.key_id)) FILTER (WHERE d.decision = 'pending' AND d.source = d.best_source),
    {schema}.first(d.approved_digest || concat(' ', d.key_id)) FILTER (WHERE d.agrees AND d.permits),
    {schema}.first(d.expires_at),
    {schema}.first(d.since),
    -- Only an attested permission overrules a refusal.
    CASE
        WHEN max(d.since) FILTER (WHERE d.refuses AND d.attested) < max(d.since) FILTER (WHERE d.permits AND d.attested AND d.kind = 'decision') THEN NULL
        ELSE max(d.since) FILTER (WHERE d.refuses AND (d.attested OR d.best_source <> 'attested' OR d.best NOT IN ('approve', 'edit')))
    END,
    min(d.since) FILTER (WHERE d.decision IN ('approve', 'edit')),
    min(d.since) FILTER (WHERE d.decision IN ('approve', 'edit') AND d.attested),
    -- A framework's own gate may pass what an executor then refuses. A claim about the executor's decision may not.
    bool_or(NOT d.attested AND d.best_source = 'attested' AND CASE
        WHEN d.refuses THEN d.best IN ('approve', 'edit')
        WHEN d.permits THEN d.best IN ('deny', 'reject', 'respond') AND NOT d.inferred AND d.role IS NULL AND (d.decision <> 'allow' OR d.action_id IS NOT NULL)
    END)
FROM (
    SELECT *, first_value(decision) OVER () AS best, first_value(source) OVER () AS best_source,
        decision = first_value(decision) OVER () AND source = first_value(source) OVER () AS agrees
    FROM (
        SELECT r.ctid, r.kind, r.role, r.action_id, r.decision, r.source, r.approver, r.basis, r.channel, r.key_id,
            r.approved_digest, r.edited_digest, r.expires_at, coalesce(r.started_at, r.recorded_at) AS since,
            -- A framework may reshape arguments between its history and its tool, so those bind nothing.
            coalesce(r.approved_digest, CASE WHEN r.kind = 'decision' AND r.flags @> '{inferred}' IS NOT TRUE THEN r.arguments_digest END) AS shown,
            r.source = 'attested' IS TRUE AS attested, r.flags @> '{inferred}' IS TRUE AS inferred,
            r.decision IN ('deny', 'reject', 'respond') AS refuses, r.decision IN ('allow', 'approve', 'edit') AS permits
        FROM {schema}.records r
        -- In a history, a tool's result can look like a refusal. The tool's span tells them apart.
        WHERE r.ctid = ANY (places) AND NOT (executed AND r.role = 'history' IS TRUE)
        ORDER BY r.source = 'attested' IS NOT TRUE, r.decision = 'pending', r.decision = 'allow',
            CASE WHEN r.source = 'attested' THEN r.started_at END DESC NULLS LAST,
            array_position('{reject,respond,deny,edit,approve}', r.decision), r.started_at DESC NULLS LAST, r.recorded_at, r.seq
    ) ordered
) d
$$;

-- A call's text. An attested call shows nothing that was only self-reported.
CREATE FUNCTION {schema}.call_text(ranked tid[], decisions tid[], trust text, shown text)
RETURNS TABLE (arguments text, result text, error text, labels text, reason text, summary text, shown_arguments text)
LANGUAGE sql STABLE AS $$
SELECT {schema}.first(t.arguments) FILTER (WHERE t.trusted AND NOT t.decides),
    {schema}.first(t.result) FILTER (WHERE t.trusted AND NOT t.decides),
    {schema}.first(t.error) FILTER (WHERE t.trusted AND NOT t.decides),
    {schema}.first(t.labels) FILTER (WHERE NOT t.decides),
    {schema}.first(t.reason) FILTER (WHERE t.decides),
    {schema}.first(t.summary) FILTER (WHERE t.decides),
    {schema}.first(t.arguments) FILTER (WHERE (t.decides OR decisions IS NOT NULL AND shown IS NOT NULL)
        AND coalesce({schema}.same_value(t.arguments_digest, shown), t.kind = 'decision'))
FROM unnest(decisions || ranked) WITH ORDINALITY p (place, n), LATERAL (
    SELECT p.n <= cardinality(decisions) IS TRUE AS decides, trust IN (r.source, 'self_reported') AS trusted,
        r.kind, r.arguments_digest, c.arguments, c.result, c.error, c.reason, c.summary, c.labels
    FROM {schema}.records r JOIN {schema}.contents c USING (log, seq)
    WHERE r.ctid = p.place
    OFFSET 0
) t
$$;

-- The user and the agent of the innermost agent span around a call. Parallel agents leave the agent unknown.
CREATE FUNCTION {schema}.call_actors(trace text, parent text, moment timestamptz)
RETURNS TABLE (user_id text, agent text)
LANGUAGE sql STABLE AS $$
SELECT coalesce(min(c.user_id) FILTER (WHERE c.span_id = parent), CASE WHEN min(c.user_id) = max(c.user_id) THEN min(c.user_id) END),
    coalesce(min(c.agent) FILTER (WHERE c.span_id = parent),
        (array_agg(CASE WHEN NOT c.parallel THEN c.agent END ORDER BY c.started_at DESC, c.parent_id) FILTER (WHERE c.agent IS NOT NULL))[1])
FROM (
    SELECT *, min(agent) OVER siblings <> max(agent) OVER siblings AS parallel
    FROM {schema}.open_contexts(trace, moment)
    WINDOW siblings AS (PARTITION BY parent_id)
) c
$$;

-- The calls of one scope, with the facts by which they are judged.
CREATE FUNCTION {schema}.scope_calls(thread text, trace text)
RETURNS TABLE (
    record_ids uuid[], ranked tid[], decisions tid[], status text, attested_status text, reported_status text, source text,
    trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text,
    user_id text, agent text, run_id text, case_id text, declared_step bigint, recorded_step bigint,
    started_at timestamptz, attempted_at timestamptz, recorded_at timestamptz, duration_ns bigint, error_type text,
    tokens_in bigint, tokens_out bigint, cost double precision, has_findings boolean, has_nonce boolean,
    approval_required boolean, flagged_mismatch boolean, inferred boolean, args_match boolean, reports_agree boolean,
    decision text, decision_source text, approver text, basis text, channel text, human boolean,
    digest text, requested_digest text, shown_digest text, edited_digest text, expires_at timestamptz, decided_at timestamptz, refused boolean, approved_at timestamptz, disputed boolean)
LANGUAGE sql STABLE AS $$
SELECT CASE WHEN cardinality(o.record_ids) = 1 THEN o.record_ids
        ELSE ARRAY(SELECT id FROM unnest(o.record_ids) WITH ORDINALITY u (id, n) GROUP BY id ORDER BY min(n)) END,
    o.ranked, d.ranked,
    CASE
        WHEN o.attested_status IS NOT NULL THEN o.attested_status
        -- To its caller, a call that was refused on the way looks like one that failed.
        WHEN o.reported_status = 'error' AND NOT o.reported_ok AND (d.refused_at >= o.started_at OR d.refused_at IS NOT NULL AND o.from_log) THEN 'not_executed'
        WHEN o.reported_status <> 'unknown' THEN o.reported_status
        WHEN d.decision IN ('deny', 'reject', 'respond') THEN 'not_executed'
        WHEN o.reported_status IS NULL AND coalesce(d.decision, 'pending') = 'pending' AND (d.decision IS NOT NULL OR o.waits) THEN 'pending'
        ELSE 'unknown'
    END,
    o.attested_status, o.reported_status, CASE WHEN o.attested THEN 'attested' ELSE 'self_reported' END,
    o.trace_id, o.span_id, o.parent_id, o.tool_name, o.tool_call_id, o.action_id,
    o.user_id, o.agent, o.run_id, o.case_id, o.declared_step, o.recorded_step,
    o.started_at, o.attempted_at, o.recorded_at, o.duration_ns, o.error_type,
    o.tokens_in, o.tokens_out, o.cost, o.has_findings, o.has_nonce,
    o.approval_required, o.flagged_mismatch, coalesce(CASE WHEN d.decision <> 'pending' OR o.attempted_at IS NULL THEN d.inferred END, o.inferred),
    -- What was asked, what was answered, what started and what ended must all be one thing.
    CASE WHEN NOT {schema}.same_value(d.asked_digest, d.answered_digest) OR NOT {schema}.same_value(o.started_digest, d.bound_digest) THEN false
        ELSE {schema}.same_value(o.digest, d.bound_digest) END,
    {schema}.same_value(o.digest, o.reported_digest),
    -- A call that was pending and then ran got an answer that nobody reported.
    CASE WHEN d.decision IS NULL OR d.decision = 'pending' AND o.attempted_at IS NOT NULL THEN 'unreported' ELSE d.decision END,
    CASE WHEN d.decision <> 'pending' OR o.attempted_at IS NULL THEN d.source END,
    d.approver, d.basis, d.channel, d.human IS TRUE,
    split_part(o.digest, ' ', 1), o.requested_digest, d.shown_digest, d.edited_digest, d.expires_at, d.decided_at, d.refused_at IS NOT NULL,
    CASE WHEN o.attested THEN d.attested_approval_at ELSE d.approved_at END, d.disputed
FROM {schema}.call_groups(thread, trace) g, {schema}.call_outcome(g.places) o
LEFT JOIN LATERAL (
    SELECT * FROM (SELECT * FROM {schema}.call_decision(o.decisions, o.attempted_at IS NOT NULL) OFFSET 0) decided
    WHERE o.decisions IS NOT NULL
    OFFSET 0
) d ON true
WHERE o.shown
$$;
