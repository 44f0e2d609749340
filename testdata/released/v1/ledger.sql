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
ALTER TABLE ONLY audit.contents ALTER COLUMN arguments SET COMPRESSION lz4;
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


--
-- Data for Name: contents; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.contents VALUES (0, '01a2f51b-015e-7ea4-a738-2a86c156b21a', 'east', '\x29c5a8af526982540d945f7273142295', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2f51b-016a-7227-9664-dff3e1aa4b68', 'main', '\x202d37301f9adb94de37069be8563a4f', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2f51b-016a-7533-99d0-1b347f08eb97', 'main', '\xac06214e4cf050f5099824136b894448', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d373638783235353139202b475930384c3858516c4d576475494f3469685267544a74676858336a5051535333444b3074524650463949304e773934756c4266754e784a75737a4f71584452426b682b57556843596d3330534e42496b323979636e4b6346394657364f6966386c6e64316353776b39422b41762f3467486e7a534673395a7373396b626877686d375151713832613246344a4a47734136456e74687352435365314d534f31716832486236333668614d384f6e4e667443494b49793033727962356772623255647035674a56354a5569354c78784733452f6335335a374c416945373352552f5a64773545696e4d5263626243377a3374326d2f7a6b752b355476797364317037717733383457466f3665356f575349724a6f464366335739315930763075682f56313458636b56694a45784769446c667038767648375872357a3637414553427666726f415576676a33364f337133564f32646362316f486367346d333836785a2f31416a626843673354736c6d562b325976655179317853354335686c594f392b374e77307a6775766335465159564544494e306f78676f5156635a4a5a7054326778483479662b4450327749756c6a2b626e6c676a507754582b6c66726a6f774e735048665248736e7869747459566947487941487a535a4f4a61776971753838667676737565433263782f2f503648565a6c4f585a536f766d45703845624d7a753034762f334971415772363572477a714c56496e52724b535a32762f416f41382b7965756a68714d427a6b776232685a747541344234307373557833623051626432717146574f7135467776384a3178613366774f53474452506f4f6573384246533733534e4652572f4d526b506d744e656d37564a69306b2b6d5834645730564341656a7442706f3031656a7177376d4a664774584844716b2f5161346e6750564a5479716b716d794853685644716e31372b6c52666d474c6148704a45626942776b67496f6b772f614a4d495a635a7042552f776e2f5130394b73707756537673546e4437594f5a70555235424f366d48717378376a42364641714f67302b6536687a5a36795672656c684e394856476a4a44664445346d385a554e654e6968497a676336556b36524635542f694e6d324c4334784863706347682f4a7438322b317a48353235712b36434b46367454667459453074614b724c4a2f7374655048422b4a414b316c425a3351593834663054666e45324778784c2b64617332526e72754d5972507272754a314b2b474a6d595042382f6e30764b77624f70622b7338696f54536a35674a772b64454247786f5178724d56393834444a6b666c7a735765652b6f725a34514f373532684962637839516b474d6c43694b4a556a774a30662f424c39686b32507a7577354c75494479726e30784642497149624254446631516f78396b474442412b3630665a6b364f79772f43336c713961664843444f37496861596f46493779794855612b4b6d4f4f5959586e7752494f6c33434964346d6b594e7951393244637132454c39774c74656a534a6f64416c7056734f63713769596b6f304f524b75317035434136636550776e46526f2b753655395457704e437174474b79702f6c2f716556365951384572366a473454582f5a2b594e3832775274587a68614368755a49455574547752694530705542366c667968722f6c2f474b37462f6d71556f6d3244357465306c3741786e355153756f43534a794a333436543973645470514f4565614156312f355852442b71466a6c4d6a6a75695137392f6a676f62716d5a44567130527659726675572b486d484235537059416e694159765534694f7359664d2f396e6c776c525a3155567757574a437579457559772b6d36596b4e786650515a72763231712f446a396b4f6730386f64304a537a616d4d4239336d64774f5852315346735372516c356e556d3933464542396b744163357934737954714c2b6d414e4d42627962675276726e4334796d4f436d7034626452304149476d5058364b63615a7861525a2f6932366f2b38474755786867306e76615a670a63356437504a304b6d4b76794c38654e4d4a57587a4d515a4b73374a4e384a4c6652444e65396a653435380a2d2d2d2048632b32356f5936535830316275597a4d424e6633786733347466664732716d4f487579785963764c78340adef2e565a0c589901de92afb34a1f093949e48a72992006c0c9f198580670a0f3edac2e32267b0a7e489c03a48b706758c04');
INSERT INTO audit.contents VALUES (4, '01a2f51b-016a-77e0-b593-5fcc2488d237', 'main', '\x9eec410308a1c6a7ea2c58961f8bd403', '{"order":7,"to":"[email:1bf0e0c36676]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d37363878323535313920575369564b61495462737943394e4967743737636c78704d383432492f3176456263486c6b593739575379735574375468716f6237684a735267586a784b4536504d39623847684f65494565512f5a546b6276444d5367305166634439376c2b6553576c5062764272596867397a5663452b412b6a70506d34625a46587133306378562f4c4c3543664d5a504c4151775857454a75664a694131656a716f434164414269617847625246326f466e5353434e4f572f343271436b6d34663245343972386e697456684d724c6a65455832514b5a45793377436e37594a495433563978672f38336139577455644e41414a6572505849466433732f3675514570316a72433247315a3559704d4c6c656b3762726532516b6348487175734f685a2b754b3436514d6443765245564256424a364a6a61584e4b576f772f3953777839682f67332f7677734d364e5a734a4371754964534d725554554e393376734f706a45716638724c437379646955356a774f412f6f326c556c656e697343646b76576c68337a5366363268666f71733444777967456f6862376b665a355863426e6162382b78686a37696e7570554d68324f7230775a4d47615847594f457a754a563361536e5939513942796a555850556b3757554e44616b655653315344335634686d64787842346e7967486c794566336679535670786556636e6e6c6b4b356967624652776469784a6976493352446f6c7455567877634e716979664e42536b3065466c426677684f576437775a6c626e304b4b5642315353677833384576576c394176795a695752375a4b32337053746c63764e4b76797442344b344732766768785361676249463049783373615333476a317077672b626f7a65316f32504c5957697846614a49486655426d635252754c2b38356577584f5a37346a596838683350665849336a7762494c535956525555426e536e74593270732b745743613833774342613661365441317772484366547151663757464a586f79334471736b767a56645354434f73526163463036544132576a364b41683377684c466363324152692f4b66764a6a6435414f67496d5a4e3733435374544e4430334731797a742f6d534b6d64714247397554336c38304230784475704c336c654d483279735362535a2b6a693942616d46794445586e56324b736e435a4a344248437078665556596f56484d39536d38315934366c6b2b6e33525a48576b3233634830504249763375745370737678525264507751555233472f772f4e324d67453038786342416678363673774652465331545a725554484f55537a54484b50776a4d6d69766575484475744446514c4233364178494139473778616a61656d74546441304553786f306576626a52505234736c71615131514d4d524a536f446c3546367570675865574a6b2f6e5374732f503866536d797a4165766c6e6f4b4c624c42616a73576e74724a6c48782f4271705731686346497877384d6e5444303539577632634b334f59597a56744158305064746e716a73545964672f6c652f7949616d4e4e56772b7235672b524734542f5a414258696c707a653651634d346c7246686c544773736e7149445761716332584d5a2b716769524b65433959694f7050534f472f664852416f393867766c733575535a53426c6b446c44365a7a467944497a6647716c686976354a617a77334b62335076462b656753666957784644344a71774c67436e774e774435506a4d7955737152304752542b397a61437237546378697a4c5639536e7670666548484a346e3770617468757a6b6867564530375275664530682b76424c477747426c4343794163684d6b6a324c72676a494d534c4f444c4f4a7244444855497978686652696d4e304c51364e7370704250504b783469616e322f7a4c4b39433973526d316f4f36514b646665536d4d44556758525252493446346542634c4a4b56395565654d3155465a74364f6a4f38306f787270596d5634384b2f50527177426a352b4c4539394a3239592f2f695a44316252504679674b7675723875506533546b6e6945510a43594a54475834624b4e62526f316877706f653631737166654f67795632457148557a66374a564e4d636f0a2d2d2d20783851747852324a576d34792b6b4f492b37744d78634d4a566c75755535574436626e752b6b33316f4d550a73945d7386c3ed425d5911167c27149aee9505e087a2a3abce9d60f6de9bfc88b89fef6cf8a85c15ecaeb320c7551a962fcea6051da58a1d6c9e60d74ee1d3d51c5d6a52e52c57f8043d66438951c606268fe99e649fb9a82db4784779d10d276b04726c245f14058c46341e0835');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\x494d17c67ba155793d34ad504b800bf12a73c95c517379451ff91fc970d8339a', 'toolledger head v1
toolledger/pauv4k3cga45/east
2
SU0XxnuhVXk9NK1QS4AL8SpzyVxRc3lFH/kfyXDYM5o=
east main

— toolledger/pauv4k3cga45 XJ4atq8e3EwEEukjbSYm5uihi5eSv25oZoF3hC5OGMk1p3M1+eLBMo/8c4Hbjv/4mrAWFNygo2p2Uc6WuFy+Ok28KAw=
');
INSERT INTO audit.heads VALUES ('main', 9, '\x9dafc37d52881259615ba8c913fc410bb2b060d22e0f3c81531b937211bda7789d56a4aa0205a0f8b524c64faaa8198d385507daf1e52b5da44a502a68f8e8fa', 'toolledger head v1
toolledger/pauv4k3cga45/main/2
9
J3CGIera0iva+WPbzuhyPymQPOZoSP40nbDtYQ+crF4=
east main

— toolledger/pauv4k3cga45 XJ4atm8hTq3bhBee19vAa/welMdFdq7g17OezThDe38fmPuJ6piHworxa32jGVYFxl6An/hzz2rgNxQkl/XXzWB83AA=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-08 11:41:56.857596+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-08 11:41:56.857596+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-08 11:41:56.857596+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-08 11:41:57.477719+00', 1, 1, '2027-01-08 11:41:57.470929+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-015e-7ea4-a738-2a86c156b21a', 'east', 'call', NULL, 'kept', '40a1947619bfb5c1139ba7381ae5bf92', 'eff8deca7a5a2845', NULL, NULL, NULL, 'notify', 'call_3', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'ded51d05', NULL, NULL, NULL, NULL, NULL, NULL, '\x570e948118ccaf39bbb06a13bf540807f8a298e8a864e65bde15af9fcef8e7a9', NULL, NULL, '\x1ccf6bb574a7aa21b7ea9b1feec93e0e83f49a0e367b1ceb490c92183d2e35f9', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2265363734663938366464623661333561653863346438383032636133343266343436616535666262313835626138643531633736336563363864636231613530222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303135652d376561342d613733382d326138366331353662323161222c226b6579223a226465643531643035222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6231616637653864653632616431353234313062646266616165363133363763222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2265666638646563613761356132383435222c227374617274223a22323032372d30312d30385431313a34313a35372e343730393239335a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a223430613139343736313962666235633131333962613733383161653562663932222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-08 11:41:57.486161+00', 0, NULL, '2027-01-08 11:41:57.482229+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-016a-74f3-9cd0-d25b40a987d1', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', '146a5b81316f3548', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, 'ded51d05', NULL, NULL, NULL, NULL, NULL, NULL, '\xca854e43caca589cdf772b1977eddb6a3139b3ef36c9439cb01397976c430854', NULL, NULL, '\x54097383045b0c74b0d96f948353d0f00963f4f90b9b4b226fb574cb5e6d04e5', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d373466332d396364302d643235623430613938376431222c226b6579223a226465643531643035222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2231343661356238313331366633353438222c227374617274223a22323032372d30312d30385431313a34313a35372e34383232323931375a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 11:41:57.486161+00', 0, NULL, '2027-01-08 11:41:57.482234+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-016a-7227-9664-dff3e1aa4b68', 'main', 'decision', NULL, 'kept', '986806120893d6dcecbf36cb93f47471', '19695b3d3082d887', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, 'ded51d05', NULL, NULL, NULL, NULL, NULL, NULL, '\x987deb9c35fc220fa42fc8bf77cda6aa88ecfee374f76525ed56df30a4357aed', NULL, '\x54097383045b0c74b0d96f948353d0f00963f4f90b9b4b226fb574cb5e6d04e5', '\x55fad8f94fe81ee20f49035412f830b6cb16c6a3841f80d6dca96641bdf35200', '\x14279470298998a312b3f7d58226d53505fdfa0dee5f9ea5cf1692286bd01345', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2264363963393837363134366134353465343633306130623130353034633065356134373666376639316632306166343230393630303566363639616532383965222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d373232372d393636342d646666336531616134623638222c226b6579223a226465643531643035222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2231393639356233643330383264383837222c227374617274223a22323032372d30312d30385431313a34313a35372e3438323233343832315a222c22746872656164223a226b657074222c227472616365223a223938363830363132303839336436646365636266333663623933663437343731222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-08 11:41:57.486161+00', 1, 0, '2027-01-08 11:41:57.482239+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2f51b-016a-7533-99d0-1b347f08eb97', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', '8d22b87b89a52eb4', NULL, NULL, NULL, 'lookup', 'call_1', NULL, 'unreported', 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'ded51d05', NULL, NULL, NULL, NULL, NULL, NULL, '\xafa72fb36e2966e56b3cb1881f4403b0f955ab410b2f1bcab1096e1a0e737329', '\xd50e130a2bf90176a2504cc957453785d39e0b619e7e15b031374f697bafc7e1', NULL, '\xa028761534ee4aa082bededa53f939dea298fad1f70a5379876120846bfd9bc1', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2233303432343937313735633362343930396465356464646261333337613336383761626532393234626332396662356365666632383533396630393334326237222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d373533332d393964302d316233343766303865623937222c226b6579223a226465643531643035222c226b696e64223a2263616c6c222c22726573756c74223a227261773a3039633464386166343461346139343834363734343330393537313335623833222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2238643232623837623839613532656234222c227374617274223a22323032372d30312d30385431313a34313a35372e34383232333937375a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-08 11:41:57.486161+00', 0, NULL, '2027-01-08 11:41:57.482242+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-016a-71c8-ba27-ae61cc889b17', 'main', 'started', NULL, 'kept', 'c3f7057c9bbad069cc4a7d0387a7c604', '456eb9ea5ec4f33c', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'ded51d05', NULL, NULL, NULL, NULL, NULL, NULL, '\x18227a6604321264a8892ad6eb572256d84a8aa8dd041e0d5d593665bffc48c5', NULL, '\x55fad8f94fe81ee20f49035412f830b6cb16c6a3841f80d6dca96641bdf35200', '\xfaf45fd112a5c92368689fee1ac0f17c7d4a5016773ed9a9736ae175105527d6', '\x1f778b0945f97e9f33e1faf37fef1b5a5f96e110eef5f860fd28b11762af29fb093ae99cf10d448da8ff3df90b5e611da074d914ed1adc2065547b7ce4efff00', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d373163382d626132372d616536316363383839623137222c226b6579223a226465643531643035222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2234353665623965613565633466333363222c227374617274223a22323032372d30312d30385431313a34313a35372e3438323234323839365a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a226333663730353763396262616430363963633461376430333837613763363034222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-08 11:41:57.486161+00', 1, 1, '2027-01-08 11:41:57.482245+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-016a-77e0-b593-5fcc2488d237', 'main', 'call', NULL, 'kept', '7e35cc35798cf2cf65774b884c4931e7', '04117ce199fb1d7c', NULL, NULL, NULL, 'refund', 'call_2', 'a1', 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'ded51d05', 'jcs:c844027a15daf97b182eff7815e2ae37', NULL, NULL, NULL, NULL, NULL, '\xd266bbe41c1daff9e4037302db669a1eb0baebfa8a2722e33f066e500529fd1f', '\x10d21ecb8293986a735f668e1158ba62f32e5c7a47acedd7877fc397ec782448', '\xfaf45fd112a5c92368689fee1ac0f17c7d4a5016773ed9a9736ae175105527d6', '\x7dba97447f6e57024a15834d6b0f84d5d50ab801cbe26dd284e450cf79d541fb', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a6338343430323761313564616639376231383265666637383135653261653337222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2265353231376637366435373664663039363939353133316639626363613766313236333137656163363863643939633039353633316664386266376165313930222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d373765302d623539332d356663633234383864323337222c226b6579223a226465643531643035222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a3762343331653239393564613737646364363763666335613931656461363163222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2230343131376365313939666231643763222c227374617274223a22323032372d30312d30385431313a34313a35372e3438323234353333315a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223765333563633335373938636632636636353737346238383463343933316537222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-08 11:41:57.486161+00', 1, 1, '2027-01-08 11:41:57.482247+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f51b-016a-7f25-9e9c-3bfc6b4b23f0', 'main', 'call', NULL, 'erased', '9f09ce7a44c49bc6afa78d54dcefb908', 'ff723f9fbebd7cc0', NULL, NULL, NULL, 'search', 'call_1', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, 'ded51d05', 'jcs:6230d4b784ec7aa9a81cca55ddb5f42a', NULL, NULL, NULL, NULL, NULL, '\x4358d79c8cea6046a11dd53edb8363c2b8f090f9d6e9d7d15957ccec8a74dfca', '\x6f189030d6157734ac4106ec679c7d73466433be6ea655295ae11f8afbc4c3c2', NULL, '\x5a2aaeb092fde8cfd8136a7cef079d54f8b3e75f536eed6659b852a67a9741fa', '\x23137ed117b2500e5df6119f5fb3c78cea40032435cc2ed3b2222c13f2cba799', '\x7b22617267756d656e7473223a226a63733a3632333064346237383465633761613961383163636135356464623566343261222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2266313736303738343566353730393932383835636234373936306564313163356630386534333434356535323833386530643864343431626631336234636566222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663531622d303136612d376632352d396539632d336266633662346232336630222c226b6579223a226465643531643035222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2266663732336639666265626437636330222c227374617274223a22323032372d30312d30385431313a34313a35372e3438323234373535355a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a223966303963653761343463343962633661666137386435346463656662393038222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-08 11:41:57.559375+00', 0, NULL, '2027-01-08 11:41:57.558718+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f51b-01b6-7394-ad08-f82b390f7b34', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9ec4d38214d9f4d4a4a9721036be98b5559c397fb1afdfc3b43d560b24489579', NULL, NULL, '\x68033264a13936018f644b8d4e153a645c3ff36070cc6cd96d504a8e5aa11565', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f70617576346b3363676134355c6e375c6e78586f6c447273515249494c7665743862655132316b676e314c6a2f6c6e5957432b53687076505a5272513d5c6e5c6ee2809420746f6f6c6c65646765722f70617576346b336367613435207567642b2b76717936525a776471664b54622f77524d6b4f36322b34373149764871784176456e482b2f4f583669446a6a386261465847765266386d46472f68544a777a325671414d46363636536843794f6b6e417255327a67593d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132663531622d303162362d373339342d616430382d663832623339306637623334222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30385431313a34313a35372e3535383731383337395a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-08 11:41:57.598085+00', 0, NULL, '2027-01-08 11:41:57.597503+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f51b-01dd-7d26-a3c5-bf66466e9e0c', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0c2ca2f3513b29d27cf76782317e8ae294e8a7a30095f2c13b243b694d00b4ed', NULL, '\x68033264a13936018f644b8d4e153a645c3ff36070cc6cd96d504a8e5aa11565', '\x6e0d0b54442138215b640a3d11601e4ee4519c18be407b996222a7ba4e43a841', '\x353139464f51ca86ef14c1a412a1c047ba41a27f260f0db6f6808642b88d824b8359319baa77646f49fc589d2e0245c568f97ab3978c36da69197cb6e1dff1bb9dafc37d52881259615ba8c913fc410bb2b060d22e0f3c81531b937211bda778', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132663531622d303164642d376432362d613363352d626636363436366539653063222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30385431313a34313a35372e3539373530333733315a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 11:41:57.624495+00', 0, NULL, '2027-01-08 11:41:57.623792+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f51b-01f7-7714-8734-08b8585e1fcf', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0850e688ff14fe162612d386536145b22f7c79b1f9e9036db85686bb854dd4ed', NULL, NULL, '\xe389a07a8168bd4115030eabb4da06c28189aace712dfcc3086bad49ba55cbae', '\x494d17c67ba155793d34ad504b800bf12a73c95c517379451ff91fc970d8339a', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f70617576346b3363676134352f656173745c6e315c6e484d39727458536e716947333670736637736b2b446f50306d67343265787a7253517953474430754e666b3d5c6e746f6f6c6c65646765722f70617576346b3363676134352b35633965316162362b415366523168456161614757382b566364597572376d2f2f3439544d4d7a37636c6d63536e654b71554337475c6e5c6ee2809420746f6f6c6c65646765722f70617576346b336367613435207567642b2b6e6c4943377a5a4563564e6d31497a616578686e39337363366b4d49496273314c626647507069415378766354667a38414c32534b4a787a2f72556b4231324d7a33542b512f6b735658467a4b754b433649755267383d5c6e222c226964223a2230316132663531622d303166372d373731342d383733342d303862383538356531666366222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431313a34313a35372e3632333739323639315a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-08 11:41:57.625477+00', 0, NULL, '2027-01-08 11:41:57.625361+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f51b-01f9-7996-94ae-b8ecde103711', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xd9419b6849faa479fa2939daafa5c51eaa94ae919df239d9bb6c2ae588756a80', NULL, '\x6e0d0b54442138215b640a3d11601e4ee4519c18be407b996222a7ba4e43a841', '\x9d56a4aa0205a0f8b524c64faaa8198d385507daf1e52b5da44a502a68f8e8fa', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f70617576346b3363676134352f6d61696e2f325c6e385c6e6e612f4466564b49456c6c6857366a4a452f784243374b77594e4975447a794255787554636847397033673d5c6e746f6f6c6c65646765722f70617576346b3363676134352b35633965316162362b415366523168456161614757382b566364597572376d2f2f3439544d4d7a37636c6d63536e654b71554337475c6e5c6ee2809420746f6f6c6c65646765722f70617576346b336367613435207567642b2b67496374444c503757536f4d3373564b366a48743755484e45506c5a66565652696656677043484364324e344348455563686146644147394d74334d6273766e565a665a5353664a4c617741464d4c41534b5a6251673d5c6e222c226964223a2230316132663531622d303166392d373939362d393461652d623865636465313033373131222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431313a34313a35372e3632353336313934395a222c2276223a317d');


--
-- Name: contents contents_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (log, seq);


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
    ADD CONSTRAINT records_pkey PRIMARY KEY (log, seq);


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

CREATE INDEX records_thread_chain ON audit.records USING btree (thread_id, log, seq) WHERE (thread_id IS NOT NULL);


--
-- Name: records_tool; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_tool ON audit.records USING btree (tool_name) WHERE (tool_name IS NOT NULL);


--
-- Name: records_trace_chain; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX records_trace_chain ON audit.records USING btree (COALESCE(trace_id, ''::text), log, seq) WHERE (thread_id IS NULL);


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

GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_writer;
GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_eraser;
GRANT SELECT ON TABLE audit.heads TO audit_reader;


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


