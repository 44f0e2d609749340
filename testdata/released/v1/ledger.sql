DO $$ DECLARE name text; BEGIN
    FOREACH name IN ARRAY '{audit_writer,audit_reader,audit_eraser}'::text[] LOOP
        BEGIN
            EXECUTE format('CREATE ROLE %I NOLOGIN', name);
        EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
        END;
    END LOOP;
END $$;
--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: audit; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA audit;


--
-- Name: call_actors(text, text, timestamp with time zone); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_actors(trace text, parent text, moment timestamp with time zone) RETURNS TABLE(user_id text, agent text)
    LANGUAGE sql STABLE
    AS $$
SELECT coalesce(min(c.user_id) FILTER (WHERE c.span_id = parent), CASE WHEN min(c.user_id) = max(c.user_id) THEN min(c.user_id) END),
    coalesce(min(c.agent) FILTER (WHERE c.span_id = parent),
        (array_agg(CASE WHEN NOT c.parallel THEN c.agent END ORDER BY c.started_at DESC, c.parent_id) FILTER (WHERE c.agent IS NOT NULL))[1])
FROM (
    SELECT *, min(agent) OVER siblings <> max(agent) OVER siblings AS parallel
    FROM "audit".open_contexts(trace, moment)
    WINDOW siblings AS (PARTITION BY parent_id)
) c
$$;


--
-- Name: call_decision(tid[], boolean); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_decision(places tid[], executed boolean) RETURNS TABLE(decision text, source text, approver text, basis text, channel text, inferred boolean, human boolean, ranked tid[], shown_digest text, edited_digest text, bound_digest text, asked_digest text, answered_digest text, expires_at timestamp with time zone, decided_at timestamp with time zone, refused_at timestamp with time zone, approved_at timestamp with time zone, attested_approval_at timestamp with time zone, disputed boolean)
    LANGUAGE sql STABLE
    AS $$
SELECT "audit".first(d.decision), "audit".first(d.source),
    "audit".first(d.approver) FILTER (WHERE d.agrees),
    "audit".first(d.basis) FILTER (WHERE d.agrees),
    "audit".first(d.channel) FILTER (WHERE d.agrees),
    bool_and(d.inferred) FILTER (WHERE d.agrees),
    bool_or(d.decision IN ('approve', 'edit', 'reject', 'respond')),
    array_agg(d.ctid) FILTER (WHERE d.source = d.best_source),
    "audit".first(d.approved_digest), "audit".first(d.edited_digest),
    "audit".first(CASE WHEN d.best = 'edit' THEN d.edited_digest ELSE coalesce(d.edited_digest, d.shown) END || concat(' ', d.key_id)),
    "audit".first(d.shown || concat(' ', d.key_id)) FILTER (WHERE d.decision = 'pending' AND d.source = d.best_source),
    "audit".first(d.approved_digest || concat(' ', d.key_id)) FILTER (WHERE d.agrees AND d.permits),
    "audit".first(d.expires_at),
    "audit".first(d.since),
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
        FROM "audit".records r
        -- In a history, a tool's result can look like a refusal. The tool's span tells them apart.
        WHERE r.ctid = ANY (places) AND NOT (executed AND r.role = 'history' IS TRUE)
        ORDER BY r.source = 'attested' IS NOT TRUE, r.decision = 'pending', r.decision = 'allow',
            CASE WHEN r.source = 'attested' THEN r.started_at END DESC NULLS LAST,
            array_position('{reject,respond,deny,edit,approve}', r.decision), r.started_at DESC NULLS LAST, r.recorded_at, r.seq
    ) ordered
) d
$$;


--
-- Name: call_episodes(tid[], text[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_episodes(members tid[], callers text[]) RETURNS TABLE(episode bigint, places text, spans text[], parent text, tool text, shallowest integer, deepest integer, attested boolean, executes boolean, identified boolean, since timestamp with time zone, till timestamp with time zone)
    LANGUAGE sql STABLE
    AS $$
WITH keyed AS (
    -- Without an id, a run answers the last request for the same tool and arguments.
    SELECT u.*, CASE
        WHEN phase = 3 AND call_id IS NULL THEN 't' || concat(tool, ' ')
        WHEN call_id IS NOT NULL THEN 'i' || call_id
        WHEN phase = 2 AND digest IS NOT NULL AND lag((phase < 2 OR depth = 4) AND phase < 3 AND verdict IS DISTINCT FROM 'refuse' AND call_id IS NOT NULL) OVER same_arguments
            AND (tool <> lag(tool) OVER same_arguments) IS NOT TRUE THEN 'i' || lag(call_id) OVER same_arguments
        WHEN tool IS NULL OR depth IN (1, 2) OR depth = 4 AND digest IS NULL THEN 'u' || split_part(places, ' ', 1)
        ELSE 't' || concat(tool, ' ', digest)
    END COLLATE "C" AS key
    FROM "audit".call_units(members, callers) u
    WINDOW same_arguments AS (PARTITION BY digest COLLATE "C" ORDER BY since, phase, depth DESC)
), numbered AS (
    SELECT *, row_number() OVER (PARTITION BY key ORDER BY since, phase, depth, attested, span COLLATE "C") AS n
    FROM keyed
), surroundings AS (
    SELECT *,
        max(till) FILTER (WHERE phase = 2) OVER earlier AS busy_till,
        coalesce(bit_or(vantage) OVER earlier, 0) AS vantages,
        coalesce(bit_or(1 << attested::integer) FILTER (WHERE verdict IS NOT NULL) OVER earlier, 0) & (1 << attested::integer) <> 0 AS decided,
        max(n) FILTER (WHERE phase = 2) OVER whole > n AS runs_later,
        -- An attested run answers an attested decision, whatever an agent has put between them.
        CASE WHEN attested AND phase = 2
                AND max(n) FILTER (WHERE attested) OVER earlier = max(n) FILTER (WHERE attested AND phase < 2) OVER earlier
            THEN n - max(n) FILTER (WHERE attested) OVER earlier ELSE 1 END::integer AS back
    FROM numbered
    WINDOW earlier AS (PARTITION BY key ORDER BY n ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING),
        whole AS (PARTITION BY key ORDER BY n ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
), compared AS (
    SELECT *,
        lag(phase = 3 OR phase = 2, back) OVER id OR back = 1 AND lag(since) OVER id < busy_till AS was_over,
        lag(phase, back) OVER id = 0 AS was_waiting,
        lag(verdict, back) OVER id AS was,
        lag(enforced, back) OVER id AS was_enforced,
        lag(attested, back) OVER id AS was_attested,
        trace_id = lag(trace_id, back) OVER id AS same_trace,
        (tool <> lag(tool, back) OVER id) IS TRUE AS other_tool,
        (action <> lag(action, back) OVER id AND attested = lag(attested, back) OVER id) IS TRUE AS other_action,
        "audit".same_value(digest, lag(digest, back) OVER id) IS FALSE AS other_arguments
    FROM surroundings
    WINDOW id AS (PARTITION BY key ORDER BY n)
), judged AS (
    SELECT *, CASE
        WHEN n = 1 OR other_action THEN true
        -- A call that waits is answered in a later trace.
        WHEN phase = 3 THEN (same_trace OR was_waiting) IS NOT TRUE OR other_tool OR other_arguments
        -- Observers of one execution overlap, though they may spell its tool differently.
        WHEN back = 1 AND (since < busy_till OR since = busy_till AND phase = 2) THEN false
        WHEN other_tool THEN true
        WHEN was_over THEN CASE phase
            -- Their clocks may differ, too.
            WHEN 2 THEN NOT (key LIKE 'i%' AND vantage & vantages = 0 AND since < busy_till + interval '1 minute') IS TRUE
            -- A decision that was stamped late has no later run to speak of.
            WHEN 1 THEN runs_later IS TRUE OR decided OR NOT CASE verdict
                WHEN 'refuse' THEN (same_trace OR since < busy_till + interval '5 seconds') IS TRUE AND NOT other_arguments AND NOT enforced
                ELSE same_trace IS TRUE OR NOT enforced END
            ELSE true END
        -- A framework acts on its own decision at once, in the same trace.
        WHEN was_enforced AND (was = 'refuse' AND same_trace IS NOT TRUE OR was = 'permit' AND NOT same_trace) THEN true
        WHEN was = 'refuse' THEN other_arguments OR CASE
            WHEN phase = 2 THEN verdict = 'permit' AND same_trace IS NOT TRUE AND attested >= was_attested
            WHEN verdict = 'refuse' THEN same_trace IS FALSE AND attested = was_attested AND NOT enforced
            ELSE attested >= was_attested END IS TRUE
        ELSE false
    END AS opens
    FROM compared
), counted AS (
    SELECT *, count(*) FILTER (WHERE opens) OVER (ORDER BY key, n ROWS UNBOUNDED PRECEDING) AS opened
    FROM judged
), followed AS (
    SELECT *, CASE WHEN opens THEN opened ELSE lag(opened, back) OVER (ORDER BY key, n) END AS episode
    FROM counted
), split AS (
    -- Whatever the rules above made of them, no execution hides behind another.
    SELECT *, episode * 1000000000 + CASE WHEN vantage IS NULL THEN 1 ELSE row_number() OVER (PARTITION BY episode, vantage ORDER BY n) END AS label
    FROM followed
)
SELECT label, string_agg(places, ' '), array_agg(span) FILTER (WHERE depth < 4 AND span IS NOT NULL),
    substr(min(depth::text || parent COLLATE "C"), 2), substr(min(depth::text || tool COLLATE "C"), 2),
    min(depth), max(depth) FILTER (WHERE depth < 4), bool_or(attested), bool_or(vantage IS NOT NULL), bool_or(call_id IS NOT NULL), max(since), max(till)
FROM split
GROUP BY label
$$;


--
-- Name: call_groups(text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_groups(thread text, trace text) RETURNS TABLE(places tid[])
    LANGUAGE sql STABLE
    AS $$
SELECT g.places
FROM (
    SELECT array_agg(place) AS members, array_agg(caller) AS callers,
        bool_and(plain) AND min(source) = max(source) AND count(DISTINCT span COLLATE "C") = count(*) AS plain
    FROM "audit".scope_records(thread, trace)
    HAVING count(*) > 0
) s, LATERAL (
    SELECT ARRAY[unnest(s.members)] AS places WHERE s.plain
    UNION ALL
    SELECT * FROM (SELECT * FROM "audit".linked_episodes(s.members, s.callers) OFFSET 0) linked WHERE s.plain IS NOT TRUE
) g
$$;


--
-- Name: call_outcome(tid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_outcome(places tid[]) RETURNS TABLE(record_ids uuid[], ranked tid[], decisions tid[], attested_status text, reported_status text, reported_ok boolean, from_log boolean, attested boolean, shown boolean, trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text, user_id text, agent text, run_id text, case_id text, declared_step bigint, recorded_step bigint, started_at timestamp with time zone, attempted_at timestamp with time zone, recorded_at timestamp with time zone, duration_ns bigint, error_type text, tokens_in bigint, tokens_out bigint, cost double precision, digest text, requested_digest text, started_digest text, reported_digest text, waits boolean, has_findings boolean, has_nonce boolean, inferred boolean, approval_required boolean, flagged_mismatch boolean)
    LANGUAGE sql STABLE
    AS $$
SELECT array_agg(r.record_id), array_agg(r.ctid),
    array_agg(r.ctid) FILTER (WHERE r.decision <> 'unreported'),
    substr(min(r.outcome) FILTER (WHERE r.attested), 2), substr(min(r.outcome) FILTER (WHERE NOT r.attested), 2),
    bool_or(r.status = 'ok'), bool_or(r.role = 'report' AND r.kind = 'call'),
    coalesce(bool_or(r.attested) FILTER (WHERE r.kind <> 'decision'), bool_or(r.attested)),
    -- A history that only repeats an outcome is no call, nor is a remark on a tool that gets no records.
    bool_or(CASE WHEN r.role = 'history' THEN r.kind = 'decision'
        ELSE r.tool_name IS NOT NULL OR r.role IS DISTINCT FROM 'detail' AND (r.kind <> 'decision' OR r.decision IS DISTINCT FROM 'allow') END),
    (array_agg(r.trace_id))[1], (array_agg(r.span_id))[1], (array_agg(r.parent_id))[1],
    "audit".first(r.tool_name), "audit".first(r.tool_call_id),
    CASE WHEN bool_or(r.attested AND r.kind <> 'decision') THEN min(r.action_id) FILTER (WHERE r.attested) ELSE "audit".first(r.action_id) END,
    "audit".first(r.user_id), "audit".first(r.agent),
    "audit".first(r.run_id), "audit".first(r.case_id),
    "audit".first(r.declared_step), "audit".first(r.step) FILTER (WHERE r.step_source = 'recorded'),
    "audit".first(r.started_at),
    -- When it began, or was turned away. A completion may have been stamped after the work.
    coalesce(
        max(r.started_at) FILTER (WHERE r.attested AND (r.kind = 'started' OR r.status = 'not_executed')),
        max(r.started_at) FILTER (WHERE r.attested AND r.outcome IS NOT NULL),
        max(r.started_at) FILTER (WHERE r.kind = 'started' OR r.status = 'not_executed'),
        max(r.started_at) FILTER (WHERE r.outcome IS NOT NULL)),
    min(r.recorded_at),
    "audit".first(coalesce(r.duration_ns, 0)) FILTER (WHERE r.kind = 'call' AND r.role IS DISTINCT FROM 'history' AND r.started_at IS NOT NULL AND r.outcome IS NOT NULL),
    "audit".first(r.error_type),
    "audit".first(r.tokens_in), "audit".first(r.tokens_out), "audit".first(r.cost),
    "audit".first(r.digest) FILTER (WHERE r.outcome IS NOT NULL),
    "audit".first(r.digest), "audit".first(r.digest) FILTER (WHERE r.kind = 'started'),
    "audit".first(r.digest) FILTER (WHERE r.outcome IS NOT NULL AND NOT r.attested),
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
    FROM "audit".records r
    WHERE r.ctid = ANY (places)
    ORDER BY r.kind = 'decision' OR r.status = 'pending' IS TRUE, r.source = 'attested' IS NOT TRUE, r.action_id IS NULL, r.kind,
        coalesce(array_position('{server,client,report,detail,history}', r.role), 0), r.started_at, r.recorded_at, r.seq
) r
$$;


--
-- Name: call_text(tid[], tid[], text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_text(ranked tid[], decisions tid[], trust text, shown text) RETURNS TABLE(arguments text, result text, error text, labels text, reason text, summary text, shown_arguments text)
    LANGUAGE sql STABLE
    AS $$
SELECT "audit".first(t.arguments) FILTER (WHERE t.trusted AND NOT t.decides),
    "audit".first(t.result) FILTER (WHERE t.trusted AND NOT t.decides),
    "audit".first(t.error) FILTER (WHERE t.trusted AND NOT t.decides),
    "audit".first(t.labels) FILTER (WHERE NOT t.decides),
    "audit".first(t.reason) FILTER (WHERE t.decides),
    "audit".first(t.summary) FILTER (WHERE t.decides),
    "audit".first(t.arguments) FILTER (WHERE (t.decides OR decisions IS NOT NULL AND shown IS NOT NULL)
        AND coalesce("audit".same_value(t.arguments_digest, shown), t.kind = 'decision'))
FROM unnest(decisions || ranked) WITH ORDINALITY p (place, n), LATERAL (
    SELECT p.n <= cardinality(decisions) IS TRUE AS decides, trust IN (r.source, 'self_reported') AS trusted,
        r.kind, r.arguments_digest, c.arguments, c.result, c.error, c.reason, c.summary, c.labels
    FROM "audit".records r JOIN "audit".contents c USING (log, seq)
    WHERE r.ctid = p.place
    OFFSET 0
) t
$$;


--
-- Name: call_units(tid[], text[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_units(members tid[], callers text[]) RETURNS TABLE(places text, phase integer, depth integer, vantage integer, attested boolean, verdict text, enforced boolean, action text, call_id text, tool text, digest text, trace_id text, span text, parent text, since timestamp with time zone, till timestamp with time zone)
    LANGUAGE sql STABLE
    AS $$
WITH seen AS (
    SELECT s.place, r.record_id, r.recorded_at, r.seq, r.kind, r.role, r.source = 'attested' IS TRUE AS attested,
        r.tool_call_id AS call_id, r.flags @> '{batched}' IS TRUE AS batched,
        -- A framework's reports have sound ids, but may spell a tool differently from its spans.
        CASE WHEN r.tool_call_id IS NULL OR r.role IN ('detail', 'report') IS NOT TRUE THEN r.tool_name END AS tool,
        coalesce(r.edited_digest, r.arguments_digest, r.approved_digest) || concat(' ', r.key_id) AS digest,
        coalesce(left(s.caller, 32), r.trace_id) AS trace_id,
        CASE WHEN r.flags @> '{log}' IS NOT TRUE THEN r.trace_id || r.span_id END AS span,
        coalesce(s.caller, r.trace_id || r.parent_id) AS parent,
        coalesce(r.started_at, r.recorded_at) AS since, coalesce(r.duration_ns, 0) AS duration_ns,
        CASE WHEN r.flags @> '{inferred}' IS NOT TRUE THEN r.action_id END AS action,
        r.flags @> '{inferred}' IS TRUE OR r.role IS NOT NULL AS enforced,
        CASE WHEN r.decision IN ('deny', 'reject', 'respond') THEN 'refuse' WHEN r.decision IN ('allow', 'approve', 'edit') THEN 'permit' END AS verdict,
        CASE
            WHEN r.role = 'history' THEN 3
            WHEN r.status = 'pending' OR r.kind = 'decision' AND r.decision = 'pending' THEN 0
            WHEN r.kind = 'decision' OR r.kind = 'started' AND r.action_id IS NULL THEN 1
            ELSE 2
        END AS phase,
        CASE
            WHEN r.span_id IS NOT NULL AND r.flags @> '{log}' IS NOT TRUE THEN concat(r.trace_id, r.span_id, r.part)
            WHEN coalesce(r.action_id, r.tool_call_id) IS NULL OR r.started_at IS NULL THEN r.record_id::text
            ELSE ROW(r.trace_id, r.span_id, r.started_at, r.kind, r.role, r.action_id, r.tool_call_id, r.tool_name, r.decision, r.status)::text
        END COLLATE "C" AS origin,
        CASE
            WHEN r.action_id IS NOT NULL THEN 'a' || r.action_id
            WHEN r.flags @> '{batched}' THEN 'b' || r.trace_id || r.parent_id || (r.status = 'not_executed')::text || r.tool_name
            WHEN r.flags @> '{log}' IS NOT TRUE THEN 's' || r.trace_id || r.span_id || concat(r.tool_call_id, ' ', r.tool_name)
        END AS bond
    FROM (SELECT unnest(members) AS place, unnest(callers) AS caller) s, LATERAL (SELECT * FROM "audit".records WHERE ctid = s.place OFFSET 0) r
), versions AS (
    -- The first version of a span decides where it belongs, so that no later one can move it.
    SELECT *, row_number() OVER same_origin AS version, string_agg(place::text, ' ') OVER same_origin AS places
    FROM seen
    WINDOW same_origin AS (PARTITION BY origin ORDER BY attested DESC, recorded_at, seq ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
), runs AS (
    -- An action that one sender completes twice ran twice.
    SELECT *, coalesce(bond, origin) AS unit, CASE WHEN kind = 'call' AND phase = 2 THEN row_number() OVER (
        PARTITION BY coalesce(bond, origin), kind, phase, attested, role
        ORDER BY CASE WHEN batched THEN digest END, since, origin) ELSE 1 END AS run
    FROM versions
    WHERE version = 1
), units AS (
    SELECT phase, kind, role, attested, enforced, action, trace_id, span, parent, since, duration_ns,
        row_number() OVER unit AS rank,
        string_agg(places, ' ') OVER unit AS places,
        coalesce(verdict, max(verdict) OVER unit) AS verdict,
        coalesce(call_id, min(call_id) OVER unit) AS call_id,
        coalesce(tool, min(tool) OVER unit) AS tool,
        coalesce(digest, min(digest) OVER unit) AS digest
    FROM runs
    WINDOW unit AS (PARTITION BY unit, run ORDER BY attested DESC, phase DESC, kind, role NULLS FIRST, since, origin
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
)
SELECT places, phase,
    CASE WHEN action IS NOT NULL THEN 3 WHEN kind = 'decision' OR role = 'detail' THEN 4 WHEN role = 'server' THEN 2 WHEN role = 'client' THEN 1 ELSE 0 END,
    CASE WHEN action IS NOT NULL OR phase = 2 OR kind = 'started' THEN 1 << (8 * attested::integer
        + CASE WHEN action IS NOT NULL THEN 5 WHEN kind = 'started' THEN 6 ELSE coalesce(array_position('{client,server,detail,report}', role), 0) END) END,
    attested, verdict, enforced, action, call_id, tool, digest, trace_id, span, parent, since, since + duration_ns / 1000 * interval '1 microsecond'
FROM units
WHERE rank = 1
$$;


--
-- Name: caller_of(uuid, text, text, timestamp with time zone, bigint); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.caller_of(stray uuid, tool text, outcome text, moment timestamp with time zone, length_ns bigint) RETURNS TABLE(thread_id text, trace_id text, span_id text, parent_id text, started_at timestamp with time zone, source text)
    LANGUAGE plpgsql STABLE ROWS 1
    AS $$ BEGIN RETURN QUERY
SELECT min(n.thread_id) FILTER (WHERE n.around), min(n.trace_id) FILTER (WHERE n.around), min(n.span_id) FILTER (WHERE n.around),
    min(n.parent_id) FILTER (WHERE n.around), min(n.started_at) FILTER (WHERE n.around), min(n.source) FILTER (WHERE n.around)
FROM (
    SELECT r.record_id, r.thread_id, r.trace_id, r.span_id, r.parent_id, r.started_at, r.source, r.status,
        r.tool_name = tool AND r.flags @> '{stray}' AND r.record_id <> stray AND r.started_at <= moment AS rival,
        r.tool_name = tool AND r.kind = 'call' AND r.role IS NULL AND r.started_at <= moment
            AND (r.duration_ns - coalesce(length_ns, 0)) / 1e9 + 0.002 >= extract(epoch FROM moment - r.started_at) AS around
    FROM "audit".records r
    WHERE r.record_id BETWEEN "audit".id_bound(moment - interval '2 seconds', '0') AND "audit".id_bound(moment, 'f')
    ORDER BY r.record_id LIMIT 64
) n
HAVING count(*) < 64 AND min(n.span_id) FILTER (WHERE n.around) = max(n.span_id) FILTER (WHERE n.around)
    AND bool_and(n.status = outcome) FILTER (WHERE n.around)
    AND (max(n.started_at) FILTER (WHERE n.rival) >= min(n.started_at) FILTER (WHERE n.around)) IS NOT TRUE;
END $$;


--
-- Name: earlier_nonce_use(tid[], uuid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.earlier_nonce_use(places tid[], ids uuid[]) RETURNS uuid
    LANGUAGE plpgsql STABLE
    AS $$ BEGIN RETURN (
SELECT other.record_id
FROM unnest(places) p (place), LATERAL (SELECT * FROM "audit".records WHERE ctid = p.place OFFSET 0) r, LATERAL (
    SELECT o.record_id
    FROM "audit".records o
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


--
-- Name: fold_calls(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.fold_calls() RETURNS TABLE(scope information_schema.character_data, thread_id information_schema.character_data, "position" bigint, scope_size bigint, step bigint, step_source text, trace_id text, span_id text, tool_name text, tool_call_id text, action_id text, run_id text, case_id text, decision text, decision_source text, decided_at timestamp with time zone, approver text, basis text, channel text, human_involved boolean, inferred boolean, args_match boolean, arguments_digest text, approved_digest text, edited_digest text, status text, error_type text, user_id text, agent text, source text, started_at timestamp with time zone, duration_ms double precision, recorded_at timestamp with time zone, tokens_in bigint, tokens_out bigint, cost double precision, finding_ids text[], arguments text, result text, error text, reason text, summary text, shown_arguments text, labels text, incidents text[], related_ids jsonb, record_id uuid, record_ids uuid[])
    LANGUAGE sql STABLE
    AS $$
SELECT s.scope, s.thread_id, c.position, c.scope_size, coalesce(c.declared_step, c.recorded_step),
    CASE WHEN c.declared_step IS NOT NULL THEN 'declared' WHEN c.recorded_step IS NOT NULL THEN 'recorded' END,
    c.trace_id, c.span_id, c.tool_name, c.tool_call_id, c.action_id, c.run_id, c.case_id,
    c.decision, c.decision_source, c.decided_at, c.approver, c.basis, c.channel,
    c.human, c.inferred, c.args_match, c.digest, c.shown_digest, c.edited_digest,
    c.status, CASE WHEN c.status <> 'ok' THEN c.error_type END,
    coalesce(c.user_id, (SELECT a.user_id FROM "audit".call_actors(c.trace_id, c.parent_id, c.started_at) a)),
    coalesce(c.agent, (SELECT a.agent FROM "audit".call_actors(c.trace_id, c.parent_id, c.started_at) a)),
    c.source, c.started_at, c.duration_ns / 1e6::double precision, c.recorded_at,
    c.tokens_in, c.tokens_out, c.cost,
    CASE WHEN c.has_findings THEN ARRAY(
        SELECT DISTINCT unnest(r.finding_ids) FROM "audit".records r WHERE r.ctid = ANY (c.ranked) ORDER BY 1) END,
    t.arguments, t.result, CASE WHEN c.status <> 'ok' THEN t.error END, t.reason, t.summary, t.shown_arguments, t.labels,
    c.incidents, c.related_ids, c.record_ids[1], c.record_ids
FROM "audit".scopes() s, "audit".judged_calls(s.thread_id, s.trace_id) c
LEFT JOIN LATERAL "audit".call_text(c.ranked, c.decisions, c.source, c.shown_digest) t ON true
$$;


--
-- Name: fold_incidents(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.fold_incidents() RETURNS TABLE(type text, scope information_schema.character_data, thread_id information_schema.character_data, occurred_at timestamp with time zone, trace_id text, tool_name text, tool_call_id text, decision text, status text, record_id uuid, record_ids uuid[])
    LANGUAGE sql STABLE
    AS $$
SELECT i.type, s.scope, s.thread_id, coalesce(c.started_at, c.recorded_at), c.trace_id, c.tool_name, c.tool_call_id, c.decision, c.status,
    c.record_ids[1], array_remove(c.record_ids || (c.related_ids ->> i.type)::uuid, NULL)
FROM "audit".scopes() s, "audit".judged_calls(s.thread_id, s.trace_id) c, LATERAL (SELECT unnest(c.incidents) AS type) i
UNION ALL
SELECT 'epoch', ''::information_schema.character_data, NULL::information_schema.character_data, r.recorded_at, NULL, NULL, NULL, NULL, NULL, r.record_id, ARRAY[r.record_id]
FROM "audit".records r
WHERE r.kind = 'epoch'
$$;


--
-- Name: id_bound(timestamp with time zone, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.id_bound(moment timestamp with time zone, filler text) RETURNS uuid
    LANGUAGE sql STABLE
    AS $$
SELECT rpad(lpad(to_hex(floor(extract(epoch FROM moment) * 1000)::bigint), 12, '0'), 32, filler)::uuid
$$;


--
-- Name: implied_records(text, text, timestamp with time zone, timestamp with time zone); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.implied_records(trace text, thread text, since timestamp with time zone, till timestamp with time zone) RETURNS TABLE(place tid, kind text, role text, source text, action_id text, trace_id text, span_id text, tool_name text, status text, started_at timestamp with time zone, duration_ns bigint)
    LANGUAGE plpgsql STABLE ROWS 1
    AS $$ BEGIN RETURN QUERY
SELECT r.*
FROM "audit".trace_thread(trace) t, LATERAL (
    SELECT r.ctid, r.kind, r.role, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
    FROM (SELECT o.ctid, o.* FROM "audit".records o WHERE o.thread_id IS NULL AND coalesce(o.trace_id, '') = trace AND "audit".rarely(o.kind) OFFSET 0) r
    WHERE (t.shared OR t.thread_id IS NOT DISTINCT FROM thread)
        AND CASE
            WHEN (r.flags @> '{stray}' AND r.source <> 'attested') IS TRUE
                AND EXISTS (SELECT FROM "audit".caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)) THEN false
            WHEN NOT t.shared THEN true
            WHEN r.started_at NOT BETWEEN since AND till THEN false
            ELSE thread IS NOT DISTINCT FROM "audit".open_thread(r.trace_id, r.parent_id, r.started_at, r.source)
        END
    OFFSET 0
) r;
END $$;


--
-- Name: implied_scope(tid); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.implied_scope(place tid) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$ BEGIN RETURN (
SELECT coalesce(p.thread_id, t.thread_id, CASE WHEN t.shared THEN "audit".open_thread(p.trace_id, p.parent_id, p.started_at, p.source) END, p.trace_id, '')
FROM "audit".records r, LATERAL (
    SELECT thread_id, trace_id, parent_id, started_at, source, 1 AS choice
    FROM "audit".caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)
    WHERE r.flags @> '{stray}' AND r.source <> 'attested'
    UNION ALL
    SELECT NULL, r.trace_id, r.parent_id, r.started_at, r.source, 2
    ORDER BY choice LIMIT 1
) p, "audit".trace_thread(p.trace_id) t
WHERE r.ctid = place);
END $$;


--
-- Name: judged_calls(text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.judged_calls(thread text, trace text) RETURNS TABLE(record_ids uuid[], ranked tid[], decisions tid[], "position" bigint, scope_size bigint, declared_step bigint, recorded_step bigint, status text, source text, trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text, user_id text, agent text, run_id text, case_id text, started_at timestamp with time zone, recorded_at timestamp with time zone, duration_ns bigint, error_type text, tokens_in bigint, tokens_out bigint, cost double precision, decision text, decision_source text, decided_at timestamp with time zone, approver text, basis text, channel text, human boolean, inferred boolean, args_match boolean, digest text, shown_digest text, edited_digest text, has_findings boolean, related_ids jsonb, incidents text[])
    LANGUAGE sql STABLE
    AS $$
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
        CASE WHEN has_nonce THEN "audit".earlier_nonce_use(ranked, record_ids) END AS nonce_use,
        cardinality(record_ids) > 1 AND EXISTS (SELECT FROM "audit".span_conflicts(ranked)) OR EXISTS (
            SELECT FROM (SELECT DISTINCT r.trace_id FROM "audit".records r WHERE r.thread_id = thread AND "audit".rarely(r.kind)) own,
                "audit".trace_thread(own.trace_id) t
            WHERE t.shared) AND "audit".span_moved(ranked[1]) AS conflicts,
        CASE WHEN declared_step > lag(declared_step) OVER steps + 1 THEN lag(record_ids[1]) OVER steps END AS before_gap,
        -- The refusal was reported in full, and then the same call was made again with no new permission.
        tool_call_id IS NOT NULL AND lag(refused AND NOT inferred AND status = 'not_executed') OVER retries IS TRUE
            AND "audit".same_value(requested_digest, lag(requested_digest) OVER retries) IS NOT FALSE
            AND (action_id <> lag(action_id) OVER retries) IS NOT TRUE
            AND (decision = 'unreported' OR source = 'attested' AND decision_source <> 'attested') AS defies
    FROM "audit".scope_calls(thread, trace)
    WINDOW whole AS (ORDER BY coalesce(started_at, recorded_at), declared_step, duration_ns, record_ids[1] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
        steps AS (ORDER BY declared_step, started_at, record_ids[1]),
        retries AS (PARTITION BY tool_call_id COLLATE "C", tool_name COLLATE "C", source ORDER BY started_at, record_ids[1])
) c
$$;


--
-- Name: keep_first(anyelement, anyelement); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.keep_first(kept anyelement, other anyelement) RETURNS anyelement
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$ BEGIN RETURN kept; END $$;


--
-- Name: linked_episodes(tid[], text[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.linked_episodes(members tid[], callers text[]) RETURNS TABLE(places tid[])
    LANGUAGE sql STABLE
    AS $$
WITH episodes AS MATERIALIZED (
    SELECT * FROM "audit".call_episodes(members, callers)
), parents AS NOT MATERIALIZED (
    SELECT *, jsonb_build_object('episode', episode, 'depth', deepest, 'attested', attested, 'tool', tool) AS parent_entry
    FROM episodes
    WHERE (SELECT bool_or(parent IS NOT NULL AND (shallowest > 0 OR attested)) FROM episodes)
), spans AS MATERIALIZED (
    SELECT jsonb_object_agg(span, parent_entry) AS map FROM (SELECT unnest(spans) AS span, parent_entry FROM parents) s
), children AS (
    -- Where HTTP's spans come between, the parent is the one span of that tool and trace that was open.
    SELECT *, coalesce((SELECT map FROM spans) -> parent, CASE
        WHEN shallowest BETWEEN 1 AND 3 AND NOT identified AND lag(till) OVER same_tool > since
            AND (lag(till, 2) OVER same_tool > since AND lag(deepest, 2) OVER same_tool >= lag(deepest) OVER same_tool) IS NOT TRUE
        THEN lag(parent_entry) OVER same_tool END) AS above
    FROM parents
    WINDOW same_tool AS (PARTITION BY left(coalesce(parent, spans[1]), 32) COLLATE "C", tool COLLATE "C" ORDER BY since, shallowest)
), links AS MATERIALIZED (
    SELECT jsonb_object_agg(l.episode, l.parent) AS map
    FROM (
        SELECT DISTINCT ON (2, CASE WHEN NOT executes THEN episode END) episode, above ->> 'episode' AS parent
        FROM children
        WHERE (above ->> 'episode')::bigint <> episode AND parent IS NOT NULL
            -- A call only travels outward, to a gateway's own client at the most. A tool that calls itself makes another call.
            AND (shallowest > (above ->> 'depth')::integer OR shallowest = 1 AND above ->> 'depth' = '2' OR attested > (above ->> 'attested')::boolean)
            -- Clients put the server's name before a tool's.
            AND (tool IS NULL OR right(above ->> 'tool', length(tool) + 1) IN (tool, '_' || tool, '-' || tool, '.' || tool, '/' || tool))
        ORDER BY 2, CASE WHEN NOT executes THEN episode END, attested DESC, since DESC
    ) l
)
SELECT string_to_array(string_agg(e.places, ' '), ' ')::tid[]
FROM episodes e, links l
GROUP BY coalesce(
    l.map ->> (l.map ->> (l.map ->> (l.map ->> e.episode::text))),
    l.map ->> (l.map ->> (l.map ->> e.episode::text)),
    l.map ->> (l.map ->> e.episode::text),
    l.map ->> e.episode::text,
    e.episode::text) COLLATE "C"
$$;


--
-- Name: open_contexts(text, timestamp with time zone); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.open_contexts(trace text, moment timestamp with time zone) RETURNS TABLE(thread_id text, span_id text, parent_id text, user_id text, agent text, started_at timestamp with time zone, crowded boolean)
    LANGUAGE sql STABLE
    AS $$
SELECT c.thread_id, c.span_id, c.parent_id, c.user_id, c.agent, c.started_at, c.crowded
FROM (
    SELECT *, count(*) OVER () = 64 AS crowded
    FROM (
        SELECT r.thread_id, r.span_id, r.parent_id, r.user_id, r.agent, r.started_at, r.duration_ns
        FROM "audit".records r
        WHERE r.kind = 'context' AND r.trace_id = trace AND r.started_at <= moment
        ORDER BY r.started_at DESC LIMIT 64
    ) latest
) c
WHERE moment <= c.started_at + (coalesce(c.duration_ns, 0) / 1000 + 1000) * interval '1 microsecond'
$$;


--
-- Name: open_thread(text, text, timestamp with time zone, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.open_thread(trace text, parent text, moment timestamp with time zone, trust text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$ BEGIN RETURN (
SELECT coalesce(
    min(c.thread_id) FILTER (WHERE c.span_id = parent),
    CASE WHEN min(c.thread_id) = max(c.thread_id) AND NOT bool_or(c.crowded) THEN min(c.thread_id) END)
FROM "audit".open_contexts(trace, moment) c
WHERE trust <> 'attested');
END $$;


--
-- Name: rarely(text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.rarely(id text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
SELECT octet_length(id) * 0 = 0 AND 0 * octet_length(id) = 0 AND octet_length(id) / 100000 = 0
$$;


--
-- Name: refuse_change(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_TABLE_NAME = 'contents' AND TG_OP = 'DELETE' AND current_setting('toolledger.erasing', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION '% on %.% is refused: the ledger is append-only', TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME
        USING ERRCODE = 'insufficient_privilege', HINT = 'To remove content, use toolledger erase.';
END
$$;


--
-- Name: same_value(text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.same_value(a text, b text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
SELECT CASE
    WHEN a = b IS NOT FALSE THEN a = b
    WHEN a NOT LIKE 'j%' OR b NOT LIKE 'j%' OR split_part(a, ' ', 2) <> split_part(b, ' ', 2) THEN NULL
    WHEN left(split_part(a, ':', 2), 32) = left(split_part(b, ':', 2), 32) THEN true
    WHEN strpos(b, left(split_part(a, ':', 2), 32)) = 0 AND strpos(b, right(split_part(a, ' ', 1), 32)) = 0 THEN false
END
$$;


--
-- Name: scope_calls(text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.scope_calls(thread text, trace text) RETURNS TABLE(record_ids uuid[], ranked tid[], decisions tid[], status text, attested_status text, reported_status text, source text, trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text, user_id text, agent text, run_id text, case_id text, declared_step bigint, recorded_step bigint, started_at timestamp with time zone, attempted_at timestamp with time zone, recorded_at timestamp with time zone, duration_ns bigint, error_type text, tokens_in bigint, tokens_out bigint, cost double precision, has_findings boolean, has_nonce boolean, approval_required boolean, flagged_mismatch boolean, inferred boolean, args_match boolean, reports_agree boolean, decision text, decision_source text, approver text, basis text, channel text, human boolean, digest text, requested_digest text, shown_digest text, edited_digest text, expires_at timestamp with time zone, decided_at timestamp with time zone, refused boolean, approved_at timestamp with time zone, disputed boolean)
    LANGUAGE sql STABLE
    AS $$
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
    CASE WHEN NOT "audit".same_value(d.asked_digest, d.answered_digest) OR NOT "audit".same_value(o.started_digest, d.bound_digest) THEN false
        ELSE "audit".same_value(o.digest, d.bound_digest) END,
    "audit".same_value(o.digest, o.reported_digest),
    -- A call that was pending and then ran got an answer that nobody reported.
    CASE WHEN d.decision IS NULL OR d.decision = 'pending' AND o.attempted_at IS NOT NULL THEN 'unreported' ELSE d.decision END,
    CASE WHEN d.decision <> 'pending' OR o.attempted_at IS NULL THEN d.source END,
    d.approver, d.basis, d.channel, d.human IS TRUE,
    split_part(o.digest, ' ', 1), o.requested_digest, d.shown_digest, d.edited_digest, d.expires_at, d.decided_at, d.refused_at IS NOT NULL,
    CASE WHEN o.attested THEN d.attested_approval_at ELSE d.approved_at END, d.disputed
FROM "audit".call_groups(thread, trace) g, "audit".call_outcome(g.places) o
LEFT JOIN LATERAL (
    SELECT * FROM (SELECT * FROM "audit".call_decision(o.decisions, o.attempted_at IS NOT NULL) OFFSET 0) decided
    WHERE o.decisions IS NOT NULL
    OFFSET 0
) d ON true
WHERE o.shown
$$;


--
-- Name: scope_records(text, text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.scope_records(thread text, trace text) RETURNS TABLE(place tid, caller text, span text, source text, plain boolean)
    LANGUAGE sql STABLE
    AS $$
SELECT found.*
FROM (
    SELECT r.ctid, r.kind, r.role, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
    FROM "audit".records r
    WHERE r.thread_id = thread
    UNION ALL
    SELECT r.*
    FROM (
        SELECT coalesce(o.trace_id, '') AS id, min(o.started_at) AS first,
            max(o.started_at + (coalesce(o.duration_ns, 0) / 1000 + 1000) * interval '1 microsecond') AS last
        FROM "audit".records o
        WHERE o.thread_id = thread AND "audit".rarely(o.trace_id)
        GROUP BY o.trace_id
        HAVING o.trace_id = (
            SELECT coalesce(r.trace_id, '') FROM "audit".records r WHERE r.thread_id IS NULL AND coalesce(r.trace_id, '') >= o.trace_id ORDER BY 1 LIMIT 1)
        UNION ALL
        SELECT trace, '-infinity', 'infinity' WHERE trace IS NOT NULL
    ) traces, "audit".implied_records(traces.id, thread, traces.first, traces.last) r
) r, LATERAL (
    SELECT r.ctid, NULL, r.trace_id || r.span_id, r.source,
        r.kind = 'call' AND r.role IS NULL AND r.action_id IS NULL AND r.status <> 'pending' IS TRUE
    UNION ALL
    SELECT s.ctid, r.trace_id || r.span_id, NULL, NULL, false
    FROM (
        SELECT ctid, record_id, tool_name, status, started_at, duration_ns FROM "audit".records
        WHERE flags @> '{stray}' AND "audit".rarely(kind) AND source <> 'attested' AND tool_name = r.tool_name
            AND started_at BETWEEN r.started_at AND r.started_at + least(r.duration_ns / 1000 + 2000, 2001000) * interval '1 microsecond'
        OFFSET 0
    ) s
    WHERE r.kind = 'call' AND r.role IS NULL AND (SELECT true FROM "audit".records WHERE flags @> '{stray}' ORDER BY tool_name, started_at LIMIT 1)
        AND (SELECT span_id = r.span_id AND trace_id = r.trace_id FROM "audit".caller_of(s.record_id, s.tool_name, s.status, s.started_at, s.duration_ns))
) found
WHERE r.kind IN ('call', 'started', 'decision') AND "audit".rarely(r.kind)
$$;


--
-- Name: scopes(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.scopes() RETURNS TABLE(scope information_schema.character_data, thread_id information_schema.character_data, trace_id information_schema.character_data)
    LANGUAGE sql STABLE
    AS $$
SELECT t.id::information_schema.character_data, t.id::information_schema.character_data, NULL::information_schema.character_data
FROM (SELECT DISTINCT r.thread_id AS id FROM "audit".records r WHERE r.thread_id IS NOT NULL) t
WHERE "audit".rarely(t.id)
UNION ALL
SELECT t.id::information_schema.character_data, NULL::information_schema.character_data, t.id::information_schema.character_data
FROM (SELECT DISTINCT coalesce(r.trace_id, '') AS id FROM "audit".records r WHERE r.thread_id IS NULL) t
WHERE "audit".rarely(t.id)
$$;


--
-- Name: scopes_between(timestamp with time zone, timestamp with time zone); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.scopes_between(since timestamp with time zone, until timestamp with time zone) RETURNS TABLE(scope text)
    LANGUAGE sql STABLE
    AS $$
SELECT DISTINCT s.scope::text
FROM "audit".scopes_of(ARRAY(
    SELECT r.record_id FROM "audit".records r
    WHERE r.record_id BETWEEN rpad(lpad(to_hex(greatest(floor(extract(epoch FROM since) * 1000), 0)::bigint), 12, '0'), 32, '0')::uuid
        AND rpad(lpad(to_hex(greatest(floor(extract(epoch FROM until) * 1000), 0)::bigint), 12, '0'), 32, 'f')::uuid)) s
$$;


--
-- Name: scopes_of(uuid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.scopes_of(ids uuid[]) RETURNS TABLE(record_id uuid, scope information_schema.character_data)
    LANGUAGE sql STABLE
    AS $$
SELECT r.record_id, coalesce(r.thread_id, "audit".implied_scope(r.ctid))::information_schema.character_data
FROM "audit".records r
WHERE r.record_id = ANY (ids)
$$;


--
-- Name: span_conflicts(tid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.span_conflicts(places tid[]) RETURNS TABLE(span_id text)
    LANGUAGE sql STABLE
    AS $$
SELECT r.span_id
FROM "audit".records r
WHERE r.ctid = ANY (places) AND r.span_id IS NOT NULL AND r.flags @> '{log}' IS NOT TRUE
GROUP BY r.trace_id, r.span_id, r.part, r.key_id
HAVING count(DISTINCT r.record_id) > count(DISTINCT coalesce(r.sender, ''))
    OR count(DISTINCT ROW(r.kind, r.tool_name, r.tool_call_id, r.decision, r.status, r.arguments_digest)) > 1
$$;


--
-- Name: span_moved(tid); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.span_moved(place tid) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$ BEGIN RETURN EXISTS (
SELECT FROM (SELECT * FROM "audit".records WHERE ctid = place AND flags @> '{log}' IS NOT TRUE OFFSET 0) r, LATERAL (
    SELECT * FROM "audit".records
    WHERE record_id BETWEEN "audit".id_bound(r.started_at, '0') AND "audit".id_bound(r.started_at, 'f')
    ORDER BY record_id LIMIT 256
) o
WHERE o.trace_id = r.trace_id AND o.span_id = r.span_id AND o.part IS NOT DISTINCT FROM r.part AND o.key_id = r.key_id
    AND o.thread_id <> r.thread_id AND o.flags @> '{log}' IS NOT TRUE);
END $$;


--
-- Name: trace_thread(text); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.trace_thread(trace text) RETURNS TABLE(thread_id text, shared boolean)
    LANGUAGE sql STABLE
    AS $$
SELECT CASE WHEN t.first = t.last THEN t.first END, t.first <> t.last IS TRUE
FROM (
    SELECT
        (SELECT CASE WHEN r.trace_id = trace THEN r.thread_id END FROM "audit".records r
            WHERE r.trace_id >= trace AND r.thread_id IS NOT NULL ORDER BY r.trace_id, r.thread_id LIMIT 1) AS first,
        (SELECT CASE WHEN r.trace_id = trace THEN r.thread_id END FROM "audit".records r
            WHERE r.trace_id <= trace AND r.thread_id IS NOT NULL ORDER BY r.trace_id DESC, r.thread_id DESC LIMIT 1) AS last
    OFFSET 0
) t
$$;


--
-- Name: first(anyelement); Type: AGGREGATE; Schema: audit; Owner: -
--

CREATE AGGREGATE audit.first(anyelement) (
    SFUNC = audit.keep_first,
    STYPE = anyelement
);


--
-- Name: calls; Type: VIEW; Schema: audit; Owner: -
--

CREATE VIEW audit.calls AS
 SELECT fold_calls.scope,
    fold_calls.thread_id,
    fold_calls."position",
    fold_calls.scope_size,
    fold_calls.step,
    fold_calls.step_source,
    fold_calls.trace_id,
    fold_calls.span_id,
    fold_calls.tool_name,
    fold_calls.tool_call_id,
    fold_calls.action_id,
    fold_calls.run_id,
    fold_calls.case_id,
    fold_calls.decision,
    fold_calls.decision_source,
    fold_calls.decided_at,
    fold_calls.approver,
    fold_calls.basis,
    fold_calls.channel,
    fold_calls.human_involved,
    fold_calls.inferred,
    fold_calls.args_match,
    fold_calls.arguments_digest,
    fold_calls.approved_digest,
    fold_calls.edited_digest,
    fold_calls.status,
    fold_calls.error_type,
    fold_calls.user_id,
    fold_calls.agent,
    fold_calls.source,
    fold_calls.started_at,
    fold_calls.duration_ms,
    fold_calls.recorded_at,
    fold_calls.tokens_in,
    fold_calls.tokens_out,
    fold_calls.cost,
    fold_calls.finding_ids,
    fold_calls.arguments,
    fold_calls.result,
    fold_calls.error,
    fold_calls.reason,
    fold_calls.summary,
    fold_calls.shown_arguments,
    fold_calls.labels,
    fold_calls.incidents,
    fold_calls.related_ids,
    fold_calls.record_id,
    fold_calls.record_ids
   FROM audit.fold_calls() fold_calls(scope, thread_id, "position", scope_size, step, step_source, trace_id, span_id, tool_name, tool_call_id, action_id, run_id, case_id, decision, decision_source, decided_at, approver, basis, channel, human_involved, inferred, args_match, arguments_digest, approved_digest, edited_digest, status, error_type, user_id, agent, source, started_at, duration_ms, recorded_at, tokens_in, tokens_out, cost, finding_ids, arguments, result, error, reason, summary, shown_arguments, labels, incidents, related_ids, record_id, record_ids);


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: contents; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.contents (
    seq bigint NOT NULL,
    record_id uuid NOT NULL,
    log text NOT NULL COLLATE pg_catalog."C",
    salt bytea NOT NULL,
    arguments text,
    result text,
    error text,
    reason text,
    summary text,
    labels text,
    original bytea
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY audit.contents ALTER COLUMN salt SET STATISTICS 0;
ALTER TABLE ONLY audit.contents ALTER COLUMN arguments SET STATISTICS 0;
ALTER TABLE ONLY audit.contents ALTER COLUMN arguments SET COMPRESSION lz4;
ALTER TABLE ONLY audit.contents ALTER COLUMN result SET STATISTICS 0;
ALTER TABLE ONLY audit.contents ALTER COLUMN result SET COMPRESSION lz4;


--
-- Name: heads; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.heads (
    log text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    frontier bytea NOT NULL,
    note text NOT NULL
)
WITH (fillfactor='10');


--
-- Name: incidents; Type: VIEW; Schema: audit; Owner: -
--

CREATE VIEW audit.incidents AS
 SELECT fold_incidents.type,
    fold_incidents.scope,
    fold_incidents.thread_id,
    fold_incidents.occurred_at,
    fold_incidents.trace_id,
    fold_incidents.tool_name,
    fold_incidents.tool_call_id,
    fold_incidents.decision,
    fold_incidents.status,
    fold_incidents.record_id,
    fold_incidents.record_ids
   FROM audit.fold_incidents() fold_incidents(type, scope, thread_id, occurred_at, trace_id, tool_name, tool_call_id, decision, status, record_id, record_ids);


--
-- Name: migrations; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: records; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.records (
    seq bigint NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    calls bigint NOT NULL,
    step bigint,
    started_at timestamp with time zone,
    duration_ns bigint,
    expires_at timestamp with time zone,
    tokens_in bigint,
    tokens_out bigint,
    cost double precision,
    part bigint,
    record_id uuid NOT NULL,
    log text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    role text COLLATE pg_catalog."C",
    thread_id text COLLATE pg_catalog."C",
    trace_id text COLLATE pg_catalog."C",
    span_id text COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    case_id text COLLATE pg_catalog."C",
    tool_name text COLLATE pg_catalog."C",
    tool_call_id text COLLATE pg_catalog."C",
    action_id text COLLATE pg_catalog."C",
    decision text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    error_type text COLLATE pg_catalog."C",
    step_source text COLLATE pg_catalog."C",
    source text COLLATE pg_catalog."C",
    sender text COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    approver text COLLATE pg_catalog."C",
    basis text COLLATE pg_catalog."C",
    channel text COLLATE pg_catalog."C",
    key_id text COLLATE pg_catalog."C",
    arguments_digest text COLLATE pg_catalog."C",
    approved_digest text COLLATE pg_catalog."C",
    edited_digest text COLLATE pg_catalog."C",
    nonce_digest text COLLATE pg_catalog."C",
    finding_ids text[] COLLATE pg_catalog."C",
    flags text[] COLLATE pg_catalog."C",
    record_hash bytea NOT NULL,
    original_hash bytea,
    prev_hash bytea,
    hash bytea NOT NULL,
    subtrees bytea,
    record bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY audit.records ALTER COLUMN arguments_digest SET STATISTICS 0;
ALTER TABLE ONLY audit.records ALTER COLUMN record_hash SET STATISTICS 0;
ALTER TABLE ONLY audit.records ALTER COLUMN prev_hash SET STATISTICS 0;
ALTER TABLE ONLY audit.records ALTER COLUMN hash SET STATISTICS 0;
ALTER TABLE ONLY audit.records ALTER COLUMN subtrees SET STATISTICS 0;
ALTER TABLE ONLY audit.records ALTER COLUMN record SET STATISTICS 0;


--
-- Data for Name: contents; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.contents VALUES (0, '01a2f54e-b3fd-7c7f-97a5-3c63cfbaac46', 'east', '\xa071558ea8d803c0af57a31e2ba3ae6a', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2f54e-b409-7a2a-86ad-01a1909ee018', 'main', '\x080c6afeb51eb230cb5d8512dce5e117', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2f54e-b409-7c1a-a588-b1e60ffc3d4e', 'main', '\x002b730c8bcc7808ac5a8545eb2fbe20', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d37363878323535313920314531437234546d315449727053426d693672644466437246714a663255776c6639485332596b526f50584c6f784b5532475a785537534c3763764c634f6d4361366d79496b4b6c2b567877387a4b5259584c5a7053454c32666144484a4d34314a2b61774f3674746f5a573075586c6b634f3377397674382f50476c784a386f696359577a32512f3430756b6843506355454e2b5a7871704165355557596e796569762f55704c79377a3439496e6e3845716c37676b78704a6e766a494f383464427871646a6e744c62384779336c4833766a42574d5a7630303155417367624b6a687377696b577354674a36364e3372593154582f47585678346d46664d2f4164466f6568787232484d31694249593674616e3748476243494c424b704237395179303138625a39573666676d5655486a45496d5a4245782b33514e372f3275326b4f6d3574756551787349724c547075576b6a38635a524d754542794843386d6649706d524e2b65464b4a4f736d39396535636b354757386c426d7a2f6942486336432b624f6d716459526b51307474766843657a3762326368703235566235486877474b714a33593671634c7a68686b3334423850564d7151494347497466386c497a482f696f63626a7958502f6148346279354356735854735236444e4e734661786d5067464d2f494346675a4c5632736a326567475847646e5939616f7252766d4b6342683353673754426e4e714a6f65646c6773724c764f7732316f69446f335165686c4b33594a7747443835564b3043706c4e614c6f6b7554414f59594a3352316975525458624e4330525970555165413941486f4d72454141307265764e695764316547517066484334786b504e63313179433235774f4a73556a4b6d4c2f46456164544f3747336346684a79687358697369454b52415450596f385a524c5878316e366f6862696943486c70443553325032627957736e66327a45373668373250716653714c637a442f684e6f444a336d50724f7844766578515871394c645041716958774e376b746b734363385253576b30303038393478365031354957684b49415252544b4b7861646470473472704874684870576c373243726a766b2b6f2b6274724f6e4964582b686c494f4159506a573867527541504f356e74486e3459747653317a66364a66446f7036596145454a6652335342623567547571342b48566472635548572b3570656865452b6e324e74396d6464374c34425036714378724457484f6c73745a64654f4644676f4c422b5955633257395a344a4d6962536f346e2f623167556d377175444a5836743754446a50302b4d656c7a30464f68496439684b416461366b45754641636a67422f336b4a4274556e32426f31634d446a44634664393946596244654a747459426f76415834487543596d5a6a5667506f655058446b4873494258515743537068697365733752716e62336a306e505445597062566c41754c375453756b63565066456d313470734a39366b4f71506b45435665767a475a4c4e706e3466716f74487035594d78707a683462626d3148386c7a547874654a4b67564e2f3957646f4c66644667684358786d477864354567326656565a33445a50386b4c567178514c68526b484556774c326a317468467875375159697564357a647565397a35796d7a2f2b6b3156662f563073634e54626c6b6b4254756a59446c32674e47664177327368356c6a63534b474b3038456b6e79357971365a354378336632446a6a496e5a63794e453663737162634a486b30394c543163473133796f6d725a6f777a7a4348394537644e67596b5139612f4b364b73575a4c6830435a6b7230416766694231372b71332b7142365941634f77726a3358683852366a317341427758716d2f6977453662516f7631664d4c6a32302b68654156416d4f43665a44705a726e546f612b62495a597a4e73705476673738685a4d32686b6d33353632754e77704551707733576a43707841717271525041415a536e4d576953797a525a626e74344d6542755946464c54384b635a6d5579464f504c770a415076437875386b6943526c4d6163503141694a674c70612f30714359584541492b545753556275524b340a2d2d2d206c4b6c785563722b64726a664872624e413077796d65396330596273422f686273322f4a637548757544550aa170249c26e02f64fe28f9dcbf0d941de79f2384b593629e1b75be317207ff4b75cdc3de0b7553f116e05b3dd34eff2202c6');
INSERT INTO audit.contents VALUES (4, '01a2f54e-b409-75d1-875e-0edb7a3e5545', 'main', '\x72db41cb52315a06df8a9e3a45e60878', '{"order":7,"to":"[email:fbc314591853]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d3736387832353531392075744b573473336e4a6f45386866306b4b494868497933485935385370317a4b5945626234567a5046534634714c2b43317a75684a425a41456d78474b6644725a76696f745734664249646d646361566f497a747850637278654c7230636963654169376d5374536b74346f3778684d756f517265335861594e715a576467696c396e534f5353594349754b774b7836454d47755230426e4b434b73474c447951304254786c5a4f43322f54444872657a31475059696776334c4576344d4a54577745354e2f6c644c36562f4c6b6c3971645175614d674a625868617955367a6b556a3376733942726a306a7276475844542f536b6e55315a793142554c4279656c516a556e365a3865593379366a756276416a64775a3247513646486d5a4f6b58524151343974386474776c744853494d2b68676a4e63734f7433566f304b58626e477146622b6d694b7741564c742b6e705a6d58664954584c572b593478675a4756486e4e474d2f7a4b657250756f4431555136756b36567050697836517373554d3248576c6f524f5a7578614244703862333843683743472b52584a3041694654364e2f6231396a36522b32526f5a56417a7145644a31716b484e324f524d4a344d4c734644597a6b48597737663159506b434a4c554a5567766536676c424d725547667975304339324273444677714148787456314a31517a744d54675a374e2f302f5237335a5245456558744e416d514b50335377584e634759584e626b4378434b587a39506d4a58754a3345474c477654412f6d56543779734867384842514f596b504f5937346976674e774847464a616935424c34434f626f4c685675306469525846653177472b61614f687035647a54396844345a43346c2f434256676c34444c74654a7664474d6c714f664d634b434c46756c2b4e614d44642b4e56756e4d4544426e314c302f75424a2f2b6a7a446f366b5a365030744576626a6671552b307a58447a77644641784d432f722b517770357854336459574a486a4e6f363433394e746a3843314f41484e72664145514a4c4238616a39535979346346316c5542474d5365732b666b7865726274476451343031614179374b6d7a794654527241756f3057636e5a35333231786343584c44726e624e63795378454d3652524d6b365a6a36454179617447424b346b4d6a776439506f5845354652446962387a324e6d67517375564941306d32596c563065516c772b4a5645394c6b446b2b6833616766502b75704f69614245355a644a71566c38734c615142696b42785837416f583976706b4773336a7a4a50464e5938686155495649336c447564766d6577376b4b31426d486353305a2b2f6e6d683031595a51556773472b67555855536a35344850676277364f4e314f3472592f4875723947506b5279716961374d74452b70336854437370317a766e546f733670334231636576343447742f3972755349656f49507068545662673972384168625272486a6f64784c7738586d356b6a6c566977574a5664612b39705375705a6b464966647648634f6267566e534853633571736f5a357679736556344b59465061332b4a7947746e37455152685064394b306d4f7a616c4d64542b6758772b76502f79543162534b6754337466543472714341345266504e4d532b6f7a49676456646636742b6e72656c6d6b526875526e6d7a7071594e67612b5368726a416b51532f6336643953752b5446417742742b793969584c752f6c756a6b4e734f3447354162675055637a524a436a4c39746c6d5064555059683364424f4e6b5477396b75736f4362645a3468694b736a697537306f595466783736566e4f4c507932486d6441434c484d3876644a614e51765655534a745674304d4a6276494a4e3136417177327755567a72516a434e4d7a4d582b4a516f58497544414138714848654d55524c7166344f714f484e7433533366622f6b42433451616f7530676a7838444362352b4d6970475252664c6156482b79755578596d3837783845392f41444f63664e776d2f73673672326a502b4a656c414b6b464149770a6439466a323941526933436f7374384f46654d6b39765a392b57573253686f69457a682b526457372b75590a2d2d2d20763068577043594c596454754151493649344d784c53637141464671634f4e6b487530306c375757746d630a9029d7d6761cc661d9e49a57d040a4e00fff3b46d36c9960ce03a34c01f9fb46ae06690647408c74cb60a98440cd356b0fae3b40963bd055c67dcf0dc069fe7637e85f15d4fe527396abe2c18ae1d3e577ffae42aa80b7d3beff40a3d7957f67ff8b9c7117d62561af369b204294');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\x67c9f3542830f6ddd477d536292bf7fef780fe2b803d868cd70d67e986a56e0b', 'toolledger head v1
toolledger/b6tihobxxrqw/east
2
Z8nzVCgw9t3Ud9U2KSv3/veA/iuAPYaM1w1n6Yalbgs=
east main

— toolledger/b6tihobxxrqw WUrbtTeKoUaRn6hHjhjlhClbELidF+fK3XIqClCrGbyHA3WTfYfInaingbvvSbJb3T9Ltb514t3deT0BHg2ppoc8uQI=
');
INSERT INTO audit.heads VALUES ('main', 9, '\x6b61c7c7a7ca5dd7c168b3a6c0832bdbdd3c8be39ca74402136825da326fd16eb81024c12ac3be872936a70f09fda756918800957355a29731d0646360af0db0', 'toolledger head v1
toolledger/b6tihobxxrqw/main/2
9
5+zU4ObQEkmvdyA4Cd99YzmoH2iU7/1VRYbj9yXAa/s=
east main

— toolledger/b6tihobxxrqw WUrbtTxy7C406AVng6EMi0gWisj7ZsCMAwa8nn9Ccesel57BM1v2XcghCCwdNMSXJMsEy7PWNuN1C7hHc+wq5op5EwE=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-08 12:38:24.904528+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-08 12:38:24.904528+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-08 12:38:24.904528+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-08 12:38:25.538066+00', 1, 1, '2027-01-08 12:38:25.533282+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b3fd-7c7f-97a5-3c63cfbaac46', 'east', 'call', NULL, 'kept', '7c9b1d1e57b60c60f683e9c8aa5c1024', '24f43df87e8bd914', NULL, NULL, NULL, 'notify', 'call_3', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '82ef4d50', NULL, NULL, NULL, NULL, NULL, NULL, '\x134c3929d19a294d2a9ceaf02147d0b2d93cdb13b0bc6ccc219abf187fe80ed0', NULL, NULL, '\xbb179fa810dcb6d5a9c6c4b3ac503891bc80dbf1daf862bbac1fce20d95996ad', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2234653865353561653261323563363564666565643035376164393138393461633232653434636666633630323533366232366532613265323830353430326664222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623366642d376337662d393761352d336336336366626161633436222c226b6579223a223832656634643530222c226b696e64223a2263616c6c222c22726573756c74223a227261773a3165383838303636626134643366393332663135643364613231666166316331222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2232346634336466383765386264393134222c227374617274223a22323032372d30312d30385431323a33383a32352e3533333238323532325a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a223763396231643165353762363063363066363833653963386161356331303234222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-08 12:38:25.551274+00', 0, NULL, '2027-01-08 12:38:25.545013+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b409-7261-8394-e27faec0df66', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', 'bd93fa0690e5c403', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, '82ef4d50', NULL, NULL, NULL, NULL, NULL, NULL, '\xb95a9705d4a72cb7c474a901f6e85e8ff8945def7c4e0e34cea4e4e2690ca37b', NULL, NULL, '\xc20f5fa5155b8d7110cc3a4e36c43fed2abde9c8d5a07565f40c32042919071a', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d373236312d383339342d653237666165633064663636222c226b6579223a223832656634643530222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2262643933666130363930653563343033222c227374617274223a22323032372d30312d30385431323a33383a32352e35343530313334355a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:38:25.551274+00', 0, NULL, '2027-01-08 12:38:25.545021+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b409-7a2a-86ad-01a1909ee018', 'main', 'decision', NULL, 'kept', 'a9a60d154722d11866b9cf6abed8ed87', '0340df62060d6458', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, '82ef4d50', NULL, NULL, NULL, NULL, NULL, NULL, '\xc3457fc1f1b4f1b94d902b577ddeeae1cc5430af68664bd7f33c28b8bff75925', NULL, '\xc20f5fa5155b8d7110cc3a4e36c43fed2abde9c8d5a07565f40c32042919071a', '\xa61b2418edb676776d91b1c44c10fa5b6c13d4611d147bade507e2a488eb6685', '\x3d5f775d7cc5c1160e1939e75838c05c685ff4d4a063443f9b6777f4d64b39ac', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2261373230633630626239613336326665396665343630333437663463643136343765653839333734393838333836336439373230626535316264333132373634222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d376132612d383661642d303161313930396565303138222c226b6579223a223832656634643530222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2230333430646636323036306436343538222c227374617274223a22323032372d30312d30385431323a33383a32352e3534353032313938365a222c22746872656164223a226b657074222c227472616365223a226139613630643135343732326431313836366239636636616265643865643837222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-08 12:38:25.551274+00', 1, 0, '2027-01-08 12:38:25.545032+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2f54e-b409-7c1a-a588-b1e60ffc3d4e', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', '4e7ba2e4f84471cd', NULL, NULL, NULL, 'lookup', 'call_1', NULL, 'unreported', 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '82ef4d50', NULL, NULL, NULL, NULL, NULL, NULL, '\x46c2f5963c51ec8c36e2275ea391e5ae1e3d5ef73f47ec35abb2809ccbe8e55b', '\xd57f6c32975b0565b87b444eb41b379ac90a883d967d16919af47924318b1ac4', NULL, '\x3e386ddbbd57bbd1383225089a585b4796c986041747f45dfedba26498a79609', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2239303037653163376339653833303934306333613230383737656536373366396661303338356339626634323738333038616338383237303666663531633434222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d376331612d613538382d623165363066666333643465222c226b6579223a223832656634643530222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6233313638373133343564366264346635323665326466393234626465303537222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2234653762613265346638343437316364222c227374617274223a22323032372d30312d30385431323a33383a32352e3534353033323931365a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-08 12:38:25.551274+00', 0, NULL, '2027-01-08 12:38:25.545037+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b409-7891-aec2-e179e614d7ab', 'main', 'started', NULL, 'kept', '47342168b3fe271716b6c049365fd243', '3f283eb0a091a500', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '82ef4d50', NULL, NULL, NULL, NULL, NULL, NULL, '\xa41ab2fc9c0d7f972c17823b166c37111ed3aa3dbb965a8dc493b9d60e39dbb3', NULL, '\xa61b2418edb676776d91b1c44c10fa5b6c13d4611d147bade507e2a488eb6685', '\xd307e43310b857412df0c5b6dae6410cce44262c0cf19b940325de566d0935df', '\xa49074f44fc987969e3c1a678e9b1a9065b6cecb88730cf04ed8480ecbfc4f0f9f68ea71847954a6b3a0da81a1438c64fd38c7207136d143e7ed7e0952a87777', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d373839312d616563322d653137396536313464376162222c226b6579223a223832656634643530222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2233663238336562306130393161353030222c227374617274223a22323032372d30312d30385431323a33383a32352e3534353033373231345a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223437333432313638623366653237313731366236633034393336356664323433222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-08 12:38:25.551274+00', 1, 1, '2027-01-08 12:38:25.54504+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b409-75d1-875e-0edb7a3e5545', 'main', 'call', NULL, 'kept', '6f2f9598bdff99254ad99542d8657be5', 'd206d33ef4bd84cb', NULL, NULL, NULL, 'refund', 'call_2', 'a1', 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '82ef4d50', 'jcs:678a0eb9f6a802fe1d166691927638ed', NULL, NULL, NULL, NULL, NULL, '\x5644e3207ccb554c95ba4776ec3bffcef2ba910aec8c86401bf903cb16fa06ae', '\x5a72caed646899fc693d9544340b1fbe5fbcb00c45507d2685027b847135a1f0', '\xd307e43310b857412df0c5b6dae6410cce44262c0cf19b940325de566d0935df', '\x82365b104b58bbc57bcf7c779f5c0cd853a10201be68135bdadab76ab4f0a8e4', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a3637386130656239663661383032666531643136363639313932373633386564222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2230363936616333313664383933336538623734303438336465393438653336373762656433303562643638333265316536316661356333383531396266313265222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d373564312d383735652d306564623761336535353435222c226b6579223a223832656634643530222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a6462373239613361373732323763303862653931653433353037393031333439222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2264323036643333656634626438346362222c227374617274223a22323032372d30312d30385431323a33383a32352e3534353034303937315a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223666326639353938626466663939323534616439393534326438363537626535222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-08 12:38:25.551274+00', 1, 1, '2027-01-08 12:38:25.545043+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b409-7d28-81e4-2b4063674ba0', 'main', 'call', NULL, 'erased', '61374d96f190810f127e8c5e9cdde321', 'a7049b3f7ad25060', NULL, NULL, NULL, 'search', 'call_1', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '82ef4d50', 'jcs:e6620eb9560e1bbf0e64c78933b9401d', NULL, NULL, NULL, NULL, NULL, '\x9abcc017a4c6da6a1f670a7ff1717a93b7ebad9c71d2bfa5891f8b25d427345e', '\x26750ea0e97af349a630813a358c6a97eb14578a8ffd52760580313c1d2cc473', NULL, '\xf9b128dda0ad8271526117210a74f0384fa09bfe2e5eab464e393452da2a7b50', '\xa7ac614aa11f47e6f26bb881e6f86dea9780ac10d61b307869b8b1bb8fefc48c', '\x7b22617267756d656e7473223a226a63733a6536363230656239353630653162626630653634633738393333623934303164222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2236366561303665663961346636623162663364333562376234643363666132666163663364373634356333336663326138383261663633633333646136666130222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534652d623430392d376432382d383165342d326234303633363734626130222c226b6579223a223832656634643530222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2261373034396233663761643235303630222c227374617274223a22323032372d30312d30385431323a33383a32352e3534353034333238355a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a223631333734643936663139303831306631323765386335653963646465333231222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-08 12:38:25.637545+00', 0, NULL, '2027-01-08 12:38:25.636819+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b464-7f99-9085-7a2d42865918', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x76356f209a5dcbdf742b3b4f564968fc1d369d77c4b081d4053cb036753e2abf', NULL, NULL, '\x3a6eb1348b86c5e9d661338ed9cda759e8e6610fa537c6bc1f217d6856f03b7b', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f62367469686f6278787271775c6e375c6e767333683736672b75697473373958626273717a5956644478523332442f37594b76782f524650436f65673d5c6e5c6ee2809420746f6f6c6c65646765722f62367469686f62787872717720546f66453550393039494c56616a6c4c4e692f7434634d626c5333667a583064424f316d524735542b6a394278563378797a7537746f6342414e436c74466a5431797a776e6a494f31796a3474642b464a4d624d7a5353684977673d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132663534652d623436342d376639392d393038352d376132643432383635393138222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30385431323a33383a32352e3633363831393930325a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-08 12:38:25.681863+00', 0, NULL, '2027-01-08 12:38:25.681167+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b491-702a-931a-8227b56ccda2', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xcb97f7a1d3c88f64e8361599e178dcc85d17edf336cff9c196360559285d8780', NULL, '\x3a6eb1348b86c5e9d661338ed9cda759e8e6610fa537c6bc1f217d6856f03b7b', '\xc7ef04f99264d5e31f6645d0c207263557b613b2b255c794feb99b78af065b4e', '\x65da2bc155d3fdf7504861e946a18222c89285f90899ac043cd556dfcebd67bb4ec8a0b103bd64ab85ceb6c4e1236877e2f5b26617733cc33b16ec87362c69776b61c7c7a7ca5dd7c168b3a6c0832bdbdd3c8be39ca74402136825da326fd16e', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132663534652d623439312d373032612d393331612d383232376235366363646132222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30385431323a33383a32352e36383131363736365a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:38:25.709619+00', 0, NULL, '2027-01-08 12:38:25.708793+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b4ac-7291-a7f6-97d8d11be343', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x5ab86d9bcd1ff6ce62eb2ec37de9bfed1d004cbe590dc0ad486763b02543804c', NULL, NULL, '\x84ef155a9841390a0e6ddc4ffcc1c169ee826a764d96a14986cfd91176740ee5', '\x67c9f3542830f6ddd477d536292bf7fef780fe2b803d868cd70d67e986a56e0b', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f62367469686f6278787271772f656173745c6e315c6e7578656671424463747457707873537a724641346b627941322f48612b474b3772422f4f494e6c5a6c71303d5c6e746f6f6c6c65646765722f62367469686f6278787271772b35393461646262352b4159307067676e4a46704b765a314d4d524179714f61364268412f4a495937725562674c5371674c342b462b5c6e5c6ee2809420746f6f6c6c65646765722f62367469686f62787872717720546f664535466e546269734b78563070694a5a4763346d546334656738305336554b3749623376686a7470346e506f774d744c465738566d66374a775630514f6f4c766b5a6450344a4d4d734e75432f516633554b6374715041733d5c6e222c226964223a2230316132663534652d623461632d373239312d613766362d393764386431316265333433222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a33383a32352e3730383739333237335a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-08 12:38:25.710605+00', 0, NULL, '2027-01-08 12:38:25.710484+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f54e-b4ae-7250-8911-681d5e9eb127', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9c179003733bdd0583c40f419759b0a3d642bdc610853245df37b0f99f3e879e', NULL, '\xc7ef04f99264d5e31f6645d0c207263557b613b2b255c794feb99b78af065b4e', '\xb81024c12ac3be872936a70f09fda756918800957355a29731d0646360af0db0', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f62367469686f6278787271772f6d61696e2f325c6e385c6e613248487836664b58646642614c4f6d77494d7232393038692b4f63703051434532676c326a4a763057343d5c6e746f6f6c6c65646765722f62367469686f6278787271772b35393461646262352b4159307067676e4a46704b765a314d4d524179714f61364268412f4a495937725562674c5371674c342b462b5c6e5c6ee2809420746f6f6c6c65646765722f62367469686f62787872717720546f66453544544c38683373476b6f49504f4f4f4e514c636e77762f533938426952363542486c6870476e366e583279366c4969734a76787a65395a4a46732b6b7244796b4478762b4d5a7a77582b746d78473635414a574c67413d5c6e222c226964223a2230316132663534652d623461652d373235302d383931312d363831643565396562313237222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a33383a32352e3731303438343636315a222c2276223a317d');


--
-- Name: contents contents_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (log, seq) WITH (fillfactor='100');


--
-- Name: heads heads_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.heads
    ADD CONSTRAINT heads_pkey PRIMARY KEY (log);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);


--
-- Name: records records_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (log, seq) WITH (fillfactor='100');


--
-- Name: records_approver; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_approver ON audit.records USING btree (approver) WHERE (approver IS NOT NULL);


--
-- Name: records_case; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_case ON audit.records USING btree (case_id) WHERE (case_id IS NOT NULL);


--
-- Name: records_context; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_context ON audit.records USING btree (trace_id, started_at) WHERE (kind = 'context'::text);


--
-- Name: records_decision; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_decision ON audit.records USING btree (decision) WHERE ((decision <> 'unreported'::text) AND (decision <> 'allow'::text));


--
-- Name: records_epoch; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_epoch ON audit.records USING btree (recorded_at) WHERE (kind = 'epoch'::text);


--
-- Name: records_finding; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_finding ON audit.records USING gin (finding_ids) WHERE (finding_ids IS NOT NULL);


--
-- Name: records_id; Type: INDEX; Schema: audit; Owner: -
--

CREATE UNIQUE INDEX records_id ON audit.records USING btree (record_id, log);


--
-- Name: records_nonce; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_nonce ON audit.records USING btree (nonce_digest, started_at) WHERE (nonce_digest IS NOT NULL);


--
-- Name: records_own; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_own ON audit.records USING btree (log, seq) WHERE (kind = ANY (ARRAY['erasure'::text, 'key_change'::text, 'epoch'::text]));


--
-- Name: records_run; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_run ON audit.records USING btree (run_id) WHERE (run_id IS NOT NULL);


--
-- Name: records_status; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_status ON audit.records USING btree (status) WHERE (status <> 'ok'::text);


--
-- Name: records_stray; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_stray ON audit.records USING btree (tool_name, started_at) WHERE (flags @> '{stray}'::text[]);


--
-- Name: records_thread_chain; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_thread_chain ON audit.records USING btree (thread_id, log, seq) WITH (deduplicate_items=off) WHERE (thread_id IS NOT NULL);


--
-- Name: records_tool; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_tool ON audit.records USING btree (tool_name) WHERE (tool_name IS NOT NULL);


--
-- Name: records_trace_chain; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_trace_chain ON audit.records USING btree (COALESCE(trace_id, ''::text), log, seq) WITH (deduplicate_items=off) WHERE (thread_id IS NULL);


--
-- Name: records_trace_thread; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_trace_thread ON audit.records USING btree (trace_id, thread_id) WHERE ((trace_id IS NOT NULL) AND (thread_id IS NOT NULL));


--
-- Name: records_user; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_user ON audit.records USING btree (user_id) WHERE (user_id IS NOT NULL);


--
-- Name: records_trace; Type: STATISTICS; Schema: audit; Owner: -
--

CREATE STATISTICS audit.records_trace ON COALESCE(trace_id, ''::text) FROM audit.records;


--
-- Name: contents append_only; Type: TRIGGER; Schema: audit; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit.contents FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();

ALTER TABLE audit.contents ENABLE ALWAYS TRIGGER append_only;


--
-- Name: heads append_only; Type: TRIGGER; Schema: audit; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON audit.heads FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();

ALTER TABLE audit.heads ENABLE ALWAYS TRIGGER append_only;


--
-- Name: records append_only; Type: TRIGGER; Schema: audit; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit.records FOR EACH STATEMENT EXECUTE FUNCTION audit.refuse_change();

ALTER TABLE audit.records ENABLE ALWAYS TRIGGER append_only;


--
-- Name: SCHEMA audit; Type: ACL; Schema: -; Owner: -
--

GRANT USAGE ON SCHEMA audit TO audit_writer;
GRANT USAGE ON SCHEMA audit TO audit_reader;
GRANT USAGE ON SCHEMA audit TO audit_eraser;


--
-- Name: TABLE calls; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.calls TO audit_reader;
GRANT SELECT ON TABLE audit.calls TO audit_eraser;


--
-- Name: TABLE contents; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.contents TO audit_reader;
GRANT INSERT ON TABLE audit.contents TO audit_writer;
GRANT SELECT,DELETE ON TABLE audit.contents TO audit_eraser;


--
-- Name: TABLE heads; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.heads TO audit_reader;
GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_writer;
GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_eraser;


--
-- Name: TABLE incidents; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.incidents TO audit_reader;
GRANT SELECT ON TABLE audit.incidents TO audit_eraser;


--
-- Name: TABLE migrations; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.migrations TO audit_reader;
GRANT SELECT ON TABLE audit.migrations TO audit_eraser;


--
-- Name: TABLE records; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.records TO audit_reader;
GRANT SELECT,INSERT ON TABLE audit.records TO audit_writer;
GRANT SELECT,INSERT ON TABLE audit.records TO audit_eraser;


--
-- PostgreSQL database dump complete
--


