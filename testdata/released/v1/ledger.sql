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
-- Name: call_content(tid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.call_content(places tid[]) RETURNS TABLE(n bigint, kind text, source text, digest text, arguments text, result text, error text, reason text, summary text, labels text)
    LANGUAGE sql STABLE
    AS $$
SELECT p.n, c.*
FROM unnest(places) WITH ORDINALITY p (place, n), LATERAL (
    SELECT r.kind, r.source, r.arguments_digest, c.arguments, c.result, c.error, c.reason, c.summary, c.labels
    FROM "audit".records r JOIN "audit".contents c USING (log, seq)
    WHERE r.ctid = p.place
    OFFSET 0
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

CREATE FUNCTION audit.fold_calls() RETURNS TABLE(scope information_schema.character_data, thread_id information_schema.character_data, "position" bigint, step bigint, step_source text, trace_id text, span_id text, tool_name text, tool_call_id text, action_id text, run_id text, case_id text, decision text, decision_source text, decided_at timestamp with time zone, approver text, basis text, channel text, human_involved boolean, inferred boolean, args_match boolean, arguments_digest text, approved_digest text, edited_digest text, status text, error_type text, user_id text, agent text, source text, started_at timestamp with time zone, duration_ms double precision, recorded_at timestamp with time zone, tokens_in bigint, tokens_out bigint, cost double precision, finding_ids text[], arguments text, result text, error text, reason text, summary text, shown_arguments text, labels text, incidents text[], related_ids jsonb, record_id uuid, record_ids uuid[])
    LANGUAGE sql STABLE
    AS $$
SELECT s.scope, s.thread_id, c.position, coalesce(c.declared_step, c.recorded_step),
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
    -- An attested row shows nothing that was only self-reported.
    (SELECT t.arguments FROM "audit".call_content(c.ranked) t WHERE t.arguments IS NOT NULL AND c.source IN (t.source, 'self_reported') ORDER BY t.n LIMIT 1),
    (SELECT t.result FROM "audit".call_content(c.ranked) t WHERE t.result IS NOT NULL AND c.source IN (t.source, 'self_reported') ORDER BY t.n LIMIT 1),
    CASE WHEN c.status <> 'ok' THEN (
        SELECT t.error FROM "audit".call_content(c.ranked) t WHERE t.error IS NOT NULL AND c.source IN (t.source, 'self_reported') ORDER BY t.n LIMIT 1) END,
    (SELECT t.reason FROM "audit".call_content(c.decisions) t WHERE t.reason IS NOT NULL ORDER BY t.n LIMIT 1),
    (SELECT t.summary FROM "audit".call_content(c.decisions) t WHERE t.summary IS NOT NULL ORDER BY t.n LIMIT 1),
    CASE WHEN c.decisions IS NOT NULL THEN (
        SELECT t.arguments FROM "audit".call_content(c.decisions || CASE WHEN c.shown_digest IS NOT NULL THEN c.ranked END) t
        WHERE t.arguments IS NOT NULL AND coalesce("audit".same_value(t.digest, c.shown_digest), t.kind = 'decision')
        ORDER BY t.n LIMIT 1) END,
    (SELECT t.labels FROM "audit".call_content(c.ranked) t WHERE t.labels IS NOT NULL ORDER BY t.n LIMIT 1),
    c.incidents, c.related_ids, c.record_ids[1], c.record_ids
FROM "audit".scopes() s, "audit".judged_calls(s.thread_id, s.trace_id) c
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

CREATE FUNCTION audit.judged_calls(thread text, trace text) RETURNS TABLE(record_ids uuid[], ranked tid[], decisions tid[], "position" bigint, declared_step bigint, recorded_step bigint, status text, source text, trace_id text, span_id text, parent_id text, tool_name text, tool_call_id text, action_id text, user_id text, agent text, run_id text, case_id text, started_at timestamp with time zone, recorded_at timestamp with time zone, duration_ns bigint, error_type text, tokens_in bigint, tokens_out bigint, cost double precision, decision text, decision_source text, decided_at timestamp with time zone, approver text, basis text, channel text, human boolean, inferred boolean, args_match boolean, digest text, shown_digest text, edited_digest text, has_findings boolean, related_ids jsonb, incidents text[])
    LANGUAGE sql STABLE
    AS $$
SELECT record_ids, ranked, decisions, position, declared_step, recorded_step, status, source,
    trace_id, span_id, parent_id, tool_name, tool_call_id, action_id, user_id, agent, run_id, case_id,
    started_at, recorded_at, duration_ns, error_type, tokens_in, tokens_out, cost,
    decision, decision_source, decided_at, approver, basis, channel, human, inferred,
    args_match, digest, shown_digest, edited_digest, has_findings,
    jsonb_strip_nulls(jsonb_build_object('nonce_reused', nonce_use, 'step_gap', before_gap)), array_remove(ARRAY[
    CASE WHEN c.failed THEN 'tool_error' END,
    CASE WHEN cardinality(c.record_ids) > 1 AND EXISTS (SELECT FROM "audit".span_conflicts(c.ranked))
        OR c.shares_a_trace AND "audit".span_moved(c.ranked[1]) THEN 'span_conflict' END,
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
        row_number() OVER (ORDER BY coalesce(started_at, recorded_at), declared_step, duration_ns, record_ids[1]) AS position,
        status IN ('error', 'timed_out', 'transport_error', 'executor_error') AS failed,
        status IN ('ok', 'error', 'timed_out', 'transport_error', 'executor_error', 'unfinished') AS ran,
        CASE WHEN has_nonce THEN "audit".earlier_nonce_use(ranked, record_ids) END AS nonce_use,
        EXISTS (
            SELECT FROM (SELECT DISTINCT r.trace_id FROM "audit".records r WHERE r.thread_id = thread AND "audit".rarely(r.kind)) own,
                "audit".trace_thread(own.trace_id) t
            WHERE t.shared) AS shares_a_trace,
        CASE WHEN declared_step > lag(declared_step) OVER steps + 1 THEN lag(record_ids[1]) OVER steps END AS before_gap,
        -- The refusal was reported in full, and then the same call was made again with no new permission.
        tool_call_id IS NOT NULL AND lag(refused AND NOT inferred AND status = 'not_executed') OVER retries IS TRUE
            AND "audit".same_value(requested_digest, lag(requested_digest) OVER retries) IS NOT FALSE
            AND (action_id <> lag(action_id) OVER retries) IS NOT TRUE
            AND (decision = 'unreported' OR source = 'attested' AND decision_source <> 'attested') AS defies
    FROM "audit".scope_calls(thread, trace)
    WINDOW steps AS (ORDER BY declared_step, started_at, record_ids[1]),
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
   FROM audit.fold_calls() fold_calls(scope, thread_id, "position", step, step_source, trace_id, span_id, tool_name, tool_call_id, action_id, run_id, case_id, decision, decision_source, decided_at, approver, basis, channel, human_involved, inferred, args_match, arguments_digest, approved_digest, edited_digest, status, error_type, user_id, agent, source, started_at, duration_ms, recorded_at, tokens_in, tokens_out, cost, finding_ids, arguments, result, error, reason, summary, shown_arguments, labels, incidents, related_ids, record_id, record_ids);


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

INSERT INTO audit.contents VALUES (0, '01a2f539-3a16-7cbc-942c-ccf0b555d9b1', 'east', '\x22843a4b1055edb2342fbd77aeb84f1c', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2f539-3a25-7e31-9d0f-f276f188b068', 'main', '\xc9fa079154daf81ae4c9cab0762d6a19', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2f539-3a25-7ab5-b854-1215b5379b22', 'main', '\x5eeea4aa6538ebf1915b147f3686f6aa', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d373638783235353139205634432f6c7a5062445576696f6361446763627661663348575368586d49636b746267744577636f3364454648715368692f37654e7348695a7a30663666474d65696a5a366759464865746e6e63394130772b33596a376d4d565155376d42555636773670645568306879735062616c616e334c657134625771726371453059366f3563636178647245644675434b494b3432555a59516339734a6c5361376b4751556f5a396a487769467872743736555770592f414f3541517a566a444c3042486b396e4d7530636c7464566a754e7a34663447707a464447517171534c463251705979496c514f7732664369486e42697a4b777a724d56355236625650614556332f43544c7032552b416e6872586d3158706b435043565435724154316b6b6c395158724c7361594439415346504d5969794862465549784769413835495861472f516a653479446751565141715a3244542f4658422b4c6d6d2b4d4c6a7774795051566e6c494b6373635649706b6f30344868373757464675344d62656e6b6b4664334a63664e49327852596e385a4474526663306567434b624b4d6b70684448466d455932654f52656d7a76394b52456e3246787555412b546731696c4d484d726a7a364d3269734964305a4c665a7a79494b57386a527a2b504b73735a427530564a42686a4a4659734b5050452b64626c5242414a67507533495a366a4b62376679644d566b69674d54495a475a6649756c6b6d6e51472f6644534d384572746249482b6a637750546f596c4a352f4a483232374d514e6775305a6a6e2b694f766a346f3339764b333974792f6c5659495153374542377569776f5341354677664a726b36486543724d4a69436b554a614e39754a33464f6843486338422b433963474b6867642b4a5975464f356f6c793137674f64443259366e306a574a74306b7344556d652f6d5245646152533179426756495837443356695634477346315951714d6d7973736c6e6c4b614a4b47626e704671644452304457326e507974526d31596775476a394f7766723131387265387669674165532f594a6c577357777a444b596f4c72614b375a58666d49356836783776757858794d3665674141562f374c323843534c2f716e36714557667138724b77397a41707677685a72654f34326e446d6e572f4963744e694375774c336c52347666315475344470654446783146466959756448536a7364394b7946664a384975446c7754354756437665534c336144345673356c66365a7177364f396a394b6a7a304267654a625172506d6b525a6e614b5547394230493476397154534750544a783158356d63305938477868306352497745627073464e67454a502f5a36664b556b51793139666e523637372f39713042363458594c526e4c4f657a532b5264716c73654d5a436a63636e70455366724d2b376c5a5341345234357a4b6c77646974585346384b68676b5257365368556f4b347a444a547838657973654865706d2b59314b4b474b3649494256747553456d6c7553312b564337412b454b334468355a567130446866512f5875776c6433366551502f4f665152386e313330735037724e6636693658795771356257366b443931614a71636b486d4d357556336b396762667830586d506d50453368346c586236326b54357568664e4d6d496e5a586b75504a375048473247466a7763595144517446416544797a4f33674841676731705a4e503041584773324847327a616b4d4e2b653830656741764c53317a2b396968624e4d6c4c30376e6b4f5933635764665768396665694a57375a6169584e4a4f69397246546a695254316d484c6f434948773455347039616766444958524731536a45737a4d6a6d70586b5435434d48585a72456f75497141444a3179635a56665a453063302b6838335778626675714f786e36745848556c7077595176656a49367555484a4a63485876476662585042556a67323862716b555661766773302b5539516a57447a557565654a754a66716e417633415643794151386f4b3947544e646736577070566a4877733652616d58770a5275572f49636d78422b794879715954325634774a7232684c487555544a594e726a6845756955715171380a2d2d2d20726262364b4e41726f66526371752b7656796656784d776847753177724a44793662382f464877316f73450a79bee2d2daa6a4ff5ed3a37fbe7c129659ecddd8973539bcdf01b850e06fe0f2be2d35836265f8e54b51533dba6a3f77f013');
INSERT INTO audit.contents VALUES (4, '01a2f539-3a25-72d8-bf62-273af4994b25', 'main', '\x5ae0ccdc9c252adb306d570f2fab250c', '{"order":7,"to":"[email:75c80ea3af55]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d373638783235353139206a6465744463664c50686d474e507069547879365453772f4e50587a7442534242677a62726d4b6550456f3770507748426d2b2b486e4c704c64323555677158496d3957756c6f396850306d7343485272354e3259414c784e3363544d786f364e76662f42496457323030742b3439466f2b6b6164646867514d70673833696443692b2b637847795275537868385a6837623452334a4a4734576d7154376f48696958564e776f614d3253324b455030706c337877792b70564665436a6e674c787a6c416e7247523878697a735375376f5636486f6c7077575a6d654273697033612b3436495378552f556e53536837577a43782b655067484e4a6d49596f5454645857303166335a4141676b70693037444557694a6e6c325a76356b456f4f6b5035646331342b447064594368466666467948694b6f4a54467061425944755a4976496e716775384356566845754e3547706153344a62425a452b782b6c70436a457069556c5661594f564b66345059347778314d594a4e4f5a717465337a793764365262592b4436347834584665715746436d612f704e4e556e52726c6370592f595a5164734248436730734345436c366a775a342b5a76486b6f564134416f704a4147324a4c762b49574464725252637673324a6a5a7a783359776166394a316667344c726a3673746442737655797164395a37554e425a76523965416536546f656679726d726b504d303755713162752f4164627630667757495a4c6556697764794e415446617a7256715554376a5932626c6847536845336437486c53394d586e437650707a71794a53526b74686a6a475068393936744f727530696d6b52444a6753664b4a6a78755667354549654238644878655a68685a527475746376597538534643353479453254457956785a456a416e6e4e674d4a666b58667449517344336b7975374c317a4931434a63306270515377636358793837674772466976494e36377a59746d344b5a59783839523238704f6b356b61466657674841526e42724a76514e632b6b616c366b31314b554979304734377539696c4b58724e4158435a6a57473158666a4f41626370436f35456f397761464a4433496f66666e692b32424b5a6c71553471464c7133542f786744726e4a70346e72483647755335444979542b724a64436a6f674e475763375a494c49536c4e6b4d4c7734305253787a4947472f5368447962717063643838416f53642b666e5956766e636b5a47774c34317236647a616e7a4f4436435434427364782f64577a5a6f65322b4d6c49316e74496d38455277377a5044444a765a464930613348547a714f747665584c6d42464c66394e5555733275596b6f6578674970543466484d647a747276642f79446a42484c65324c59796c52732b737657767355504149624766713368715a2f4745542f4a423551756977423371564d554a6f4f6749454e7a4349734c576733444d49674b6c4361535339577162584d7a7665535435536c754a49444a6a78776f57366e3773416672526b516f4b6d48336930525a755133413732585236453376366e435047625255706567376a6954364a504f335872736e4f4633537650756e5363654b4a7954736d33666442463447654e77634d706c444c574f3849767262457a616c6462706d6546536f306d41334974647851703330394f374d6e75544178693462557835354831556f754a7a344d49536249706f776768705771306b3947567949575973585633754d504670714a784933416552394857594b7578392b642f4352334552596675524d696773434142736e323957574c7778784655745375574664774e503143384639434f346e3655656a5474706c5a37325853314f4d5634715a453461376d586b69626e43306c615354623167316b623252552f6a514c70534b65374766306f3853696545373054765a696d64764335416967716c7345556e72622f6242766c47306e57715774354855595a7661546e51532b344d55385a336c2f644c7946423767535657427a32636d63624d4b484c654c504e31637231344c47686b49533654510a51746c4d37524355677a576c7250336c3039667638573577765637447a6252763368437734344434645a770a2d2d2d20424d6b6b5961317061437670305563426946306974764f496533314b5155384f755875412f4246696139770acdeb65e0bc2b1210746fb9e4e911b469748717af62b42a8275d3f306ff98bfd2f42724532e4f9a7c3c8684233f9c8a4284e6f1d85105ed1db149b038fcfa88c45f4a3a36c2cc594f628e06fd7d95b947297cf672895f7dd423abb08641475463e76c2ae7f4200477542e6655219f');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\x31a6a69d7739de05d4a06a80adf0d69990bbdb0a56c2c002deb0fa4f2885afa2', 'toolledger head v1
toolledger/hj6g5qnsiipx/east
2
MaamnXc53gXUoGqArfDWmZC72wpWwsAC3rD6TyiFr6I=
east main

— toolledger/hj6g5qnsiipx bBx2GyJaP64KlzPMMr0huVcapzLGolg2RJQbTZuzV7viiuezb67MqcDhI9ebeEAAFBGuxQEKfqn/QJCx7ztZsvUqvgc=
');
INSERT INTO audit.heads VALUES ('main', 9, '\xabe542cf978106231f7df7063ec16dd54845aa0ed486a245659fe7040c6b19e3967b5a56735c7aa744a981416ca02715e7571e63889008190ff34d5826322b0e', 'toolledger head v1
toolledger/hj6g5qnsiipx/main/2
9
yh9uDWe6HxB1WqMVXHnthBMoeKfdRCWTQXx9h1wfTJI=
east main

— toolledger/hj6g5qnsiipx bBx2G/gyOhRRhW2eXdc8iLcOKCkTP5ueHC/40a01Zl/pCUu6H+ZahfgoJZ4oJkOPz0c5VoM4whPWECpL6Crgz8z98wk=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-08 12:14:57.287226+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-08 12:14:57.287226+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-08 12:14:57.287226+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-08 12:14:58.080159+00', 1, 1, '2027-01-08 12:14:58.070049+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a16-7cbc-942c-ccf0b555d9b1', 'east', 'call', NULL, 'kept', 'c7d72d235b0c938a59ada8ece09a6e73', 'b79b1fb39a20f7e8', NULL, NULL, NULL, 'notify', 'call_3', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'db3ddc27', NULL, NULL, NULL, NULL, NULL, NULL, '\x17999bdbf36bc79b6c864a3af77571728aed043ce8a555d3868bb36d275cbe79', NULL, NULL, '\xe63ae8b2079021fac0b807e4b9622c202fb225af47b0ace289fc0529db20153f', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2262643233626232383465646362663732616163643133343630643464616331643232333535666433313963373363656366303835313032373665353135393239222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336131362d376362632d393432632d636366306235353564396231222c226b6579223a226462336464633237222c226b696e64223a2263616c6c222c22726573756c74223a227261773a3038656138383136643865383130393531373266333861633339616165666264222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2262373962316662333961323066376538222c227374617274223a22323032372d30312d30385431323a31343a35382e3037303034393835335a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a226337643732643233356230633933386135396164613865636530396136653733222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-08 12:14:58.093205+00', 0, NULL, '2027-01-08 12:14:58.085679+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a25-7699-ad75-684bd980b833', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', '9e583eebb1f5bf7a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, 'db3ddc27', NULL, NULL, NULL, NULL, NULL, NULL, '\x421ed0ee6659f421ec1dfb01903572c28d5de28b6120a8414cf1b73d7357d094', NULL, NULL, '\x507c9a5f8b865579bec4fade977cfce523e30760ac53fa8d4a03aa0f633cfb5b', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d373639392d616437352d363834626439383062383333222c226b6579223a226462336464633237222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2239653538336565626231663562663761222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353637393639325a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:14:58.093205+00', 0, NULL, '2027-01-08 12:14:58.085687+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a25-7e31-9d0f-f276f188b068', 'main', 'decision', NULL, 'kept', 'f2b85a9f5f339055c56c8ce07d6c8d8b', '0ae0c744809f6c02', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, 'db3ddc27', NULL, NULL, NULL, NULL, NULL, NULL, '\x33ad71078d302da7733bf7afcec4af3d4fa3a9c6c353e3743e6e7aaa29ae960e', NULL, '\x507c9a5f8b865579bec4fade977cfce523e30760ac53fa8d4a03aa0f633cfb5b', '\x24f4104757e3b51f5cb6f3a011ee6ebbd178ca82ff7ac7a3e09afd03723c1afe', '\x2ac1822cf520502f422403edd7001e6c56eb8eacd67647d53683b7788c194874', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2235353233663765366539303764303932353337666133336161306334333665363831373463346537346237326230623064303962383731613365313337653031222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d376533312d396430662d663237366631383862303638222c226b6579223a226462336464633237222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2230616530633734343830396636633032222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353638373936385a222c22746872656164223a226b657074222c227472616365223a226632623835613966356633333930353563353663386365303764366338643862222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-08 12:14:58.093205+00', 1, 0, '2027-01-08 12:14:58.085706+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2f539-3a25-7ab5-b854-1215b5379b22', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', 'fcc16f46c74791bb', NULL, NULL, NULL, 'lookup', 'call_1', NULL, 'unreported', 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'db3ddc27', NULL, NULL, NULL, NULL, NULL, NULL, '\x9ce27f3ac849d0ca32cb8249ab39b2f25da33e211b63cde09c0781f831aeaa3f', '\xf1edfe43681aab556c999537077ee39e5c3f15382d7f449187e172b6d7314024', NULL, '\x8dac96a9b11273e9fe75de0b6ddbab6306f527a26e31cc5e0430bbe1b49869b8', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2235616364616539326135333462386434316436623234346234346165306136643738656131313833633463623138636138396632653630646331316337386330222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d376162352d623835342d313231356235333739623232222c226b6579223a226462336464633237222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6533383563346234316162386432353237396431373136633965633433323532222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2266636331366634366337343739316262222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353730363434325a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-08 12:14:58.093205+00', 0, NULL, '2027-01-08 12:14:58.085711+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a25-793a-8629-1567d9e70765', 'main', 'started', NULL, 'kept', 'e983b5354bf666b36a3b2e6857ce8f96', 'e6327f536633048c', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'db3ddc27', NULL, NULL, NULL, NULL, NULL, NULL, '\x0a1c6c3c6a2d48f15364fe46ddfadab45e8938847ee64866f79e262198b7932f', NULL, '\x24f4104757e3b51f5cb6f3a011ee6ebbd178ca82ff7ac7a3e09afd03723c1afe', '\x8d11a879ca40afb9d5b8458f8d5f4d456c80cc8a6f3deb29d6c0293ca57f25a1', '\x2cc7fc51585cc0af875cd4a69ac0d6784d86065a38388d1031c622bf2a62d853b91eaa34a85e1b46b98295f6a179d97ee159c10c3d7769b4cd543f1cad05dad1', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d373933612d383632392d313536376439653730373635222c226b6579223a226462336464633237222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2265363332376635333636333330343863222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353731313436325a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a226539383362353335346266363636623336613362326536383537636538663936222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-08 12:14:58.093205+00', 1, 1, '2027-01-08 12:14:58.085733+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a25-72d8-bf62-273af4994b25', 'main', 'call', NULL, 'kept', '46d525daef1da2a731b56f140e7f1974', 'd0d58ff4ea2804c3', NULL, NULL, NULL, 'refund', 'call_2', 'a1', 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'db3ddc27', 'jcs:b4ced4871767ea0abfe200b91f8e8b3a', NULL, NULL, NULL, NULL, NULL, '\xa22b89e35182db03630faebd36ee38ed3cee392d32ad998eb0cb3d8d80cce8e3', '\xe82db30ed8690fead49274b0cd495322bdf5c7d8e8fe5570ddd3a93dcd573b4f', '\x8d11a879ca40afb9d5b8458f8d5f4d456c80cc8a6f3deb29d6c0293ca57f25a1', '\x26e5310462474a1bb447e628590b62a9a1f8d910a1ed59423896c39817b3bf07', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a6234636564343837313736376561306162666532303062393166386538623361222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2230303331643336613435363332343864396562323436393061636432343563383439313664666539393831313761396230666138656339663839643265316263222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d373264382d626636322d323733616634393934623235222c226b6579223a226462336464633237222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a6232613264666436373466663366333337636132336465336230353031333861222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2264306435386666346561323830346333222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353733333039325a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223436643532356461656631646132613733316235366631343065376631393734222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-08 12:14:58.093205+00', 1, 1, '2027-01-08 12:14:58.085736+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a25-7319-a9e0-aea849f71808', 'main', 'call', NULL, 'erased', '72a24cbe63b857eb93ff7861156b8664', '3bdcc6d977764b41', NULL, NULL, NULL, 'search', 'call_1', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'db3ddc27', 'jcs:c5427e1a903c007c59aa6ac1bbeb02c8', NULL, NULL, NULL, NULL, NULL, '\xf79609b2519ab228208599f577ded73afa2044fd9ca1b4ca47dd9065a92094a6', '\x44a60f481a6496f7227a313101e5507bcaac4c43ea98a4e184d5d46f92e21e0b', NULL, '\x1779c4d7be1ae23ac3121280186540aba389a694a8b9b0b1daff7215cbdc03c4', '\x8a0542793dc4d20e2802345cd9e28a2b4e4dfb30a5c2b49c217bf75a1801baac', '\x7b22617267756d656e7473223a226a63733a6335343237653161393033633030376335396161366163316262656230326338222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2232343962613533633239613531626266633732306663646564333064303462626434383535373866333030386133663132363030616566316137646332396464222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663533392d336132352d373331392d613965302d616561383439663731383038222c226b6579223a226462336464633237222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2233626463633664393737373634623431222c227374617274223a22323032372d30312d30385431323a31343a35382e3038353733363335385a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a223732613234636265363362383537656239336666373836313135366238363634222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-08 12:14:58.201694+00', 0, NULL, '2027-01-08 12:14:58.200572+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f539-3a98-721e-91e3-4b859b2465bd', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xba6adc0af8af4f7b410baab2caf0b4742c75bb9fe922ba66c7ba07f591c622dc', NULL, NULL, '\x2be1d27549f01c4f234ed9a9ed996828c283ab25f5c3ddc2324715a9d68173c1', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f686a366735716e73696970785c6e375c6e724d5338343033674657732f74426f4a775644426f536f2b7851656c6a6a6d6566454354713236594e6d633d5c6e5c6ee2809420746f6f6c6c65646765722f686a366735716e736969707820446a4c49557a2b4242684e2b6645757550427967692f6a714b7349525a706c5a796f506665714f754a454f497a7a4f32447a4a6b676b37506d6c6f4b616d555a5546537855775449364355773637334d5a686673483934564251553d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132663533392d336139382d373231652d393165332d346238353962323436356264222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30385431323a31343a35382e3230303537323437375a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-08 12:14:58.269139+00', 0, NULL, '2027-01-08 12:14:58.268074+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f539-3adc-76af-a1f4-f553ec9b64c8', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x5d37c2ce0ce4188ff5a25a6d981d216853aad6c575c69cb9f4c4c85b2fcd4172', NULL, '\x2be1d27549f01c4f234ed9a9ed996828c283ab25f5c3ddc2324715a9d68173c1', '\x808993bd10f4ab568192a7cfb95ce0c6f6cf67077dd69651be5706e077dfaa07', '\x225e8349f8afce630d90267661c7c8aff5912fd016699f85ce5661e946c6efdcb6b5553715b58e4611154afd4875b45f0542c7e0b6dfd5b4674cb56ba9e5142cabe542cf978106231f7df7063ec16dd54845aa0ed486a245659fe7040c6b19e3', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132663533392d336164632d373661662d613166342d663535336563396236346338222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30385431323a31343a35382e3236383037343934365a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:14:58.302167+00', 0, NULL, '2027-01-08 12:14:58.301209+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f539-3afd-7913-acf8-4aa45c4fdbfd', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xfe7c77a654ec22c87d79ce19842e151cb51daa088f57dd33c881d69466678c18', NULL, NULL, '\x23f3e86a09988ac2589a1813eeb9d23a802f31085b3289fb510da6eed4921a6d', '\x31a6a69d7739de05d4a06a80adf0d69990bbdb0a56c2c002deb0fa4f2885afa2', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f686a366735716e73696970782f656173745c6e315c6e356a726f73676551496672417541666b7557497349432b794a613948734b7a69696677464b6473674654383d5c6e746f6f6c6c65646765722f686a366735716e73696970782b36633163373631622b415a56577936365855704433517878623857792b5a78766c55743447532b336f697448442f716d53424933315c6e5c6ee2809420746f6f6c6c65646765722f686a366735716e736969707820446a4c49553078546339755a5942436761705441504a7135584f39344d6836514930722b686b384c7947416e4e4e646a6e476776453539576a476e43354c6c767a4f45327348447a6d43436355373954554d5570774b634b6541773d5c6e222c226964223a2230316132663533392d336166642d373931332d616366382d346161343563346664626664222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a31343a35382e3330313230393136355a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-08 12:14:58.303371+00', 0, NULL, '2027-01-08 12:14:58.303226+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f539-3aff-7e5b-8a6c-dc6ba57bc90f', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xa5bdd524ba91c7b1aaf99fbc9343530c93a8c6033d1a0153fff9a8f3e80e5416', NULL, '\x808993bd10f4ab568192a7cfb95ce0c6f6cf67077dd69651be5706e077dfaa07', '\x967b5a56735c7aa744a981416ca02715e7571e63889008190ff34d5826322b0e', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f686a366735716e73696970782f6d61696e2f325c6e385c6e712b56437a35654242694d666666634750734674315568467167375568714a465a5a2f6e4241787247654d3d5c6e746f6f6c6c65646765722f686a366735716e73696970782b36633163373631622b415a56577936365855704433517878623857792b5a78766c55743447532b336f697448442f716d53424933315c6e5c6ee2809420746f6f6c6c65646765722f686a366735716e736969707820446a4c49552b58564c666367356174684d6f486a3931665446664c67757772474f56483151704a724b4a725552572f3778362b626d525830536e5845386272496941636e57354e65637457786f50526248325263493846713567633d5c6e222c226964223a2230316132663533392d336166662d376535622d386136632d646336626135376263393066222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a31343a35382e3330333232363832345a222c2276223a317d');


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

GRANT SELECT ON TABLE audit.incidents TO audit_eraser;
GRANT SELECT ON TABLE audit.incidents TO audit_reader;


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


