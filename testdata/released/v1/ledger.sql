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
SELECT (array_agg(d.decision))[1], (array_agg(d.source))[1],
    (array_remove(array_agg(d.approver) FILTER (WHERE d.agrees), NULL))[1],
    (array_remove(array_agg(d.basis) FILTER (WHERE d.agrees), NULL))[1],
    (array_remove(array_agg(d.channel) FILTER (WHERE d.agrees), NULL))[1],
    bool_and(d.inferred) FILTER (WHERE d.agrees),
    bool_or(d.decision IN ('approve', 'edit', 'reject', 'respond')),
    array_agg(d.ctid) FILTER (WHERE d.source = d.best_source),
    (array_remove(array_agg(d.approved_digest), NULL))[1], (array_remove(array_agg(d.edited_digest), NULL))[1],
    (array_remove(array_agg(CASE WHEN d.best = 'edit' THEN d.edited_digest ELSE coalesce(d.edited_digest, d.shown) END || concat(' ', d.key_id)), NULL))[1],
    (array_remove(array_agg(d.shown || concat(' ', d.key_id)) FILTER (WHERE d.decision = 'pending' AND d.source = d.best_source), NULL))[1],
    (array_remove(array_agg(d.approved_digest || concat(' ', d.key_id)) FILTER (WHERE d.agrees AND d.permits), NULL))[1],
    (array_remove(array_agg(d.expires_at), NULL))[1],
    (array_agg(d.since))[1],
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
        FROM (SELECT unnest(places) AS place) p, LATERAL (SELECT ctid, * FROM "audit".records WHERE ctid = p.place OFFSET 0) r
        -- In a history, a tool's result can look like a refusal. The tool's span tells them apart.
        WHERE NOT (executed AND r.role = 'history' IS TRUE)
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
        WHEN phase = 3 THEN same_trace IS NOT TRUE OR other_tool OR other_arguments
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
    (array_remove(array_agg(r.tool_name), NULL))[1], (array_remove(array_agg(r.tool_call_id), NULL))[1],
    CASE WHEN bool_or(r.attested AND r.kind <> 'decision') THEN min(r.action_id) FILTER (WHERE r.attested) ELSE (array_remove(array_agg(r.action_id), NULL))[1] END,
    (array_remove(array_agg(r.user_id), NULL))[1], (array_remove(array_agg(r.agent), NULL))[1],
    (array_remove(array_agg(r.run_id), NULL))[1], (array_remove(array_agg(r.case_id), NULL))[1],
    (array_remove(array_agg(r.declared_step), NULL))[1], (array_agg(r.step) FILTER (WHERE r.step_source = 'recorded'))[1],
    (array_remove(array_agg(r.started_at), NULL))[1],
    -- When it began, or was turned away. A completion may have been stamped after the work.
    coalesce(
        max(r.started_at) FILTER (WHERE r.attested AND (r.kind = 'started' OR r.status = 'not_executed')),
        max(r.started_at) FILTER (WHERE r.attested AND r.outcome IS NOT NULL),
        max(r.started_at) FILTER (WHERE r.kind = 'started' OR r.status = 'not_executed'),
        max(r.started_at) FILTER (WHERE r.outcome IS NOT NULL)),
    min(r.recorded_at),
    (array_agg(coalesce(r.duration_ns, 0)) FILTER (WHERE r.kind = 'call' AND r.role IS DISTINCT FROM 'history' AND r.started_at IS NOT NULL AND r.outcome IS NOT NULL))[1],
    (array_remove(array_agg(r.error_type), NULL))[1],
    (array_remove(array_agg(r.tokens_in), NULL))[1], (array_remove(array_agg(r.tokens_out), NULL))[1], (array_remove(array_agg(r.cost), NULL))[1],
    (array_remove(array_agg(r.digest) FILTER (WHERE r.outcome IS NOT NULL), NULL))[1],
    (array_remove(array_agg(r.digest), NULL))[1], (array_remove(array_agg(r.digest) FILTER (WHERE r.kind = 'started'), NULL))[1],
    (array_remove(array_agg(r.digest) FILTER (WHERE r.outcome IS NOT NULL AND NOT r.attested), NULL))[1],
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
    FROM (SELECT unnest(places) AS place) p, LATERAL (SELECT ctid, * FROM "audit".records WHERE ctid = p.place OFFSET 0) r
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
    LANGUAGE sql STABLE
    AS $$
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
    AND (max(n.started_at) FILTER (WHERE n.rival) >= min(n.started_at) FILTER (WHERE n.around)) IS NOT TRUE
$$;


--
-- Name: earlier_nonce_use(tid[], uuid[]); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.earlier_nonce_use(places tid[], ids uuid[]) RETURNS TABLE(record_id uuid)
    LANGUAGE sql STABLE
    AS $$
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
LIMIT 1
$$;


--
-- Name: fold_calls(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.fold_calls() RETURNS TABLE(scope information_schema.character_data, thread_id information_schema.character_data, "position" bigint, step bigint, step_source text, trace_id text, span_id text, tool_name text, tool_call_id text, action_id text, run_id text, case_id text, decision text, decision_source text, decided_at timestamp with time zone, approver text, basis text, channel text, human_involved boolean, inferred boolean, args_match boolean, arguments_digest text, approved_digest text, edited_digest text, status text, error_type text, user_id text, agent text, source text, started_at timestamp with time zone, duration_ms double precision, recorded_at timestamp with time zone, tokens_in bigint, tokens_out bigint, cost double precision, finding_ids text[], arguments text, result text, error text, reason text, summary text, shown_arguments text, labels text, record_id uuid, record_ids uuid[])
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
    c.record_ids[1], c.record_ids
FROM "audit".scopes() s, LATERAL (
    SELECT *, row_number() OVER (ORDER BY coalesce(started_at, recorded_at), declared_step, duration_ns, record_ids[1]) AS position
    FROM "audit".scope_calls(s.thread_id, s.trace_id)
) c
$$;


--
-- Name: fold_incidents(); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.fold_incidents() RETURNS TABLE(type text, scope information_schema.character_data, thread_id information_schema.character_data, occurred_at timestamp with time zone, trace_id text, tool_name text, tool_call_id text, decision text, status text, record_id uuid, record_ids uuid[])
    LANGUAGE sql STABLE
    AS $$
SELECT i.type, s.scope, s.thread_id, coalesce(c.started_at, c.recorded_at), c.trace_id, c.tool_name, c.tool_call_id, c.decision, c.status,
    c.record_ids[1], CASE i.type WHEN 'nonce_reused' THEN c.record_ids || c.nonce_use WHEN 'step_gap' THEN c.record_ids || c.previous_record ELSE c.record_ids END
FROM "audit".scopes() s, LATERAL (
    SELECT *,
        status IN ('error', 'timed_out', 'transport_error', 'executor_error') AS failed,
        status IN ('ok', 'error', 'timed_out', 'transport_error', 'executor_error', 'unfinished') AS ran,
        CASE WHEN has_nonce THEN (SELECT record_id FROM "audit".earlier_nonce_use(ranked, record_ids)) END AS nonce_use,
        EXISTS (
            SELECT FROM (SELECT DISTINCT r.trace_id FROM "audit".records r WHERE r.thread_id = s.thread_id AND "audit".rarely(r.kind)) own,
                "audit".trace_thread(own.trace_id) t
            WHERE t.shared) AS shares_a_trace,
        lag(declared_step) OVER steps AS previous_step, lag(record_ids[1]) OVER steps AS previous_record,
        -- The refusal was reported in full, and then the same call was made again with no new permission.
        tool_call_id IS NOT NULL AND lag(refused AND NOT inferred AND status = 'not_executed') OVER retries
            AND "audit".same_value(requested_digest, lag(requested_digest) OVER retries) IS NOT FALSE
            AND (action_id <> lag(action_id) OVER retries) IS NOT TRUE
            AND (decision = 'unreported' OR source = 'attested' AND decision_source <> 'attested') AS defies
    FROM "audit".scope_calls(s.thread_id, s.trace_id)
    WINDOW steps AS (ORDER BY declared_step, started_at),
        retries AS (PARTITION BY tool_call_id COLLATE "C", tool_name COLLATE "C", source ORDER BY started_at)
) c, LATERAL (SELECT unnest(array_remove(ARRAY[
    CASE WHEN c.failed THEN 'tool_error' END,
    CASE WHEN cardinality(c.record_ids) > 1 AND EXISTS (SELECT FROM "audit".span_conflicts(c.ranked))
        OR c.shares_a_trace AND EXISTS (SELECT FROM "audit".moved_spans(c.ranked[1])) THEN 'span_conflict' END,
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
-- Name: moved_spans(tid); Type: FUNCTION; Schema: audit; Owner: -
--

CREATE FUNCTION audit.moved_spans(place tid) RETURNS TABLE(record_id uuid)
    LANGUAGE sql STABLE
    AS $$
SELECT o.record_id
FROM (SELECT * FROM "audit".records WHERE ctid = place AND flags @> '{log}' IS NOT TRUE OFFSET 0) r, LATERAL (
    SELECT * FROM "audit".records
    WHERE record_id BETWEEN "audit".id_bound(r.started_at, '0') AND "audit".id_bound(r.started_at, 'f')
    ORDER BY record_id LIMIT 256
) o
WHERE o.trace_id = r.trace_id AND o.span_id = r.span_id AND o.part IS NOT DISTINCT FROM r.part AND o.key_id = r.key_id
    AND o.thread_id <> r.thread_id AND o.flags @> '{log}' IS NOT TRUE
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

CREATE FUNCTION audit.open_thread(trace text, parent text, moment timestamp with time zone, trust text) RETURNS TABLE(thread_id text)
    LANGUAGE sql STABLE
    AS $$
SELECT coalesce(
    min(c.thread_id) FILTER (WHERE c.span_id = parent),
    CASE WHEN min(c.thread_id) = max(c.thread_id) AND NOT bool_or(c.crowded) THEN min(c.thread_id) END)
FROM "audit".open_contexts(trace, moment) c
WHERE trust <> 'attested'
$$;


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
    WHEN a = b THEN true
    WHEN (a LIKE 'j%' AND b LIKE 'j%' AND split_part(a, ' ', 2) = split_part(b, ' ', 2)) IS NOT TRUE THEN NULL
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
    o.approval_required, o.flagged_mismatch, coalesce(d.inferred, o.inferred),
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
    SELECT r.ctid, r.record_id, r.kind, r.role, r.flags, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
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
    ) traces, "audit".trace_thread(traces.id) t, LATERAL (
        SELECT r.place, r.record_id, r.kind, r.role, r.flags, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
        FROM (
            SELECT ctid AS place, * FROM "audit".records
            WHERE thread_id IS NULL AND coalesce(trace_id, '') = traces.id AND "audit".rarely(kind)
            OFFSET 0
        ) r
        WHERE (t.shared OR t.thread_id IS NOT DISTINCT FROM thread)
            AND CASE
                WHEN r.flags @> '{stray}' AND r.source <> 'attested'
                    AND EXISTS (SELECT FROM "audit".caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)) THEN false
                WHEN NOT t.shared THEN true
                WHEN r.started_at NOT BETWEEN traces.first AND traces.last THEN false
                ELSE thread IS NOT DISTINCT FROM (SELECT thread_id FROM "audit".open_thread(r.trace_id, r.parent_id, r.started_at, r.source))
            END
        OFFSET 0
    ) r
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
SELECT r.record_id, coalesce(r.thread_id, (
    SELECT coalesce(p.thread_id, t.thread_id,
        CASE WHEN t.shared THEN (SELECT thread_id FROM "audit".open_thread(p.trace_id, p.parent_id, p.started_at, p.source)) END,
        p.trace_id, '')
    FROM (
        SELECT thread_id, trace_id, parent_id, started_at, source, 1 AS choice
        FROM "audit".caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)
        WHERE r.flags @> '{stray}' AND r.source <> 'attested'
        UNION ALL
        SELECT NULL, r.trace_id, r.parent_id, r.started_at, r.source, 2
        ORDER BY choice LIMIT 1
    ) p, "audit".trace_thread(p.trace_id) t
))::information_schema.character_data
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
FROM unnest(places) p (place), LATERAL (SELECT * FROM "audit".records WHERE ctid = p.place OFFSET 0) r
WHERE r.span_id IS NOT NULL AND r.flags @> '{log}' IS NOT TRUE
GROUP BY r.trace_id, r.span_id, r.part, r.key_id
HAVING count(DISTINCT r.record_id) > count(DISTINCT coalesce(r.sender, ''))
    OR count(DISTINCT ROW(r.kind, r.tool_name, r.tool_call_id, r.decision, r.status, r.arguments_digest)) > 1
$$;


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
    fold_calls.record_id,
    fold_calls.record_ids
   FROM audit.fold_calls() fold_calls(scope, thread_id, "position", step, step_source, trace_id, span_id, tool_name, tool_call_id, action_id, run_id, case_id, decision, decision_source, decided_at, approver, basis, channel, human_involved, inferred, args_match, arguments_digest, approved_digest, edited_digest, status, error_type, user_id, agent, source, started_at, duration_ms, recorded_at, tokens_in, tokens_out, cost, finding_ids, arguments, result, error, reason, summary, shown_arguments, labels, record_id, record_ids);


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

INSERT INTO audit.contents VALUES (0, '01a2d777-31ba-7c93-b8f8-a06a7abc8d1a', 'east', '\x9ac74245ce3a8f4e7732d4ca816df4d4', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2d777-31ce-7555-890e-b11472d1a687', 'main', '\xd251e5206335d3404f9c54e2ba20661e', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2d777-31ce-7dc6-a62d-0a31107f2dfb', 'main', '\xa0f2c45c4687e0daba24d74816a0ea8b', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e20583235353139206e563673704c584b4864754d5259485a35572f6454686958587849714167455856635641523467387747550a6156793378442b52464c6f6f314d6d6e4d494e3053582b4e2b4b7a5a6f6854302f45736933325252374a630a2d2d2d204641417a65494f6b33574248504447744b4a716145356938706a784c6e38543761733836705778486674340a8f7207ef8c6c27a0de77f486fa1bf4627237620f6d82210554e0c3ed9715f0b468209702d32d7dba0b9e9f67e6a0d701d5b4');
INSERT INTO audit.contents VALUES (4, '01a2d777-31ce-779a-97b8-40b9c3a56ee2', 'main', '\x6504b36983c48f7708f5dbdb4fd57424', '{"order":7,"to":"[email:af47ed16ef04]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e20583235353139206f4e3441624f67677270592f7177712f724c59546d4c68456c74414d327a366737775041736b72777152550a664d6932775a3359536d74566b6e495964434f392f7851517454356745777838394d423441732f7a35636b0a2d2d2d206d436b517638764d6a4f626a5251785959324a62612b646c45667a69675537584c6b6a2b7a6d384d35776f0a85ed1655760277a7f9895941a33962b77f1d6be6e709eced49480371d6b7e9f6b8a3ce3186392a0bb47942ebe24837f93680d4628d1dcd0906c4322a622c6c19e5677bf07272a21bb86a90fb06f687c67662197cffa440a99c3e1b71f1cc4ce29fb04dbb7a35f0b6ea64d49c7cb9');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\x5eb19a9a3de63ba03b41560dd9b9760d888cdca2d3fac7f8132339136fde49b6', 'toolledger head v1
toolledger/gm2wrlixtk4q/east
2
XrGamj3mO6A7QVYN2bl2DYiM3KLT+sf4EyM5E2/eSbY=
east main

— toolledger/gm2wrlixtk4q K0WjfQOEejw6xlPzT0bw5WbdikJqNMHO1/wyKFL2KI/4Oa5FcoiDpLMIy1j1jUToXq0D7SAQZmffSFuZyVFp3mcDKQM=
');
INSERT INTO audit.heads VALUES ('main', 9, '\x6de8051af194460e5e83cadbcb17714478bf823d1f2ca7091c44b7380499e1fc0d673d17e1bae8cda670e00bad413f65a905108d41a25f64f684620433b03c81', 'toolledger head v1
toolledger/gm2wrlixtk4q/main/2
9
vXrAesrIxTc+KUGYVdrSlxJevZXBk41baUdj3z+LQHE=
east main

— toolledger/gm2wrlixtk4q K0WjfbfNqLgI0lK6sr1v8kFMOnXGs5f9SE2UY0uoVpVb4lt5YqCgfLSMTHEdyV533R5LEGDG7dhvPXBKB51hTt8GFAQ=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-02 17:34:02.357348+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-02 17:34:02.357348+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-02 17:34:02.357348+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-02 17:34:02.689345+00', 1, 1, '2027-01-02 17:34:02.682897+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ba-7c93-b8f8-a06a7abc8d1a', 'east', 'call', NULL, 'kept', '4c7d79282cfd481413b60c7557beaff3', 'd531a057fe225cfc', NULL, NULL, NULL, 'notify', 'call_3', NULL, NULL, 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '5034e0e2', NULL, NULL, NULL, NULL, NULL, NULL, '\x6c1a06f94c3bf1d106e528626685e05dfa10034e55f4c2e53d4e108f7bbc43a6', NULL, NULL, '\x9de58130528daededebcf51f716daf3e4f7f14b1b44d97964f9d2c250aee41f9', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2262626436366332333739613537646534656163343064386662663934613136343931373731643434393931396434343137633436303832343430383662646165222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333162612d376339332d623866382d613036613761626338643161222c226b6579223a223530333465306532222c226b696e64223a2263616c6c222c22726573756c74223a227261773a3165613234653433616538386632363637353532663961383230393230366232222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2264353331613035376665323235636663222c227374617274223a22323032372d30312d30325431373a33343a30322e36383238393733325a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a223463376437393238326366643438313431336236306337353537626561666633222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-02 17:34:02.711024+00', 0, NULL, '2027-01-02 17:34:02.70275+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ce-7416-9bd3-8fee055d2716', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', 'e11ec2cea371165c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, '5034e0e2', NULL, NULL, NULL, NULL, NULL, NULL, '\x82275825e13f7911a7122f88fc269bdb1fc7c07dd6e13a5cf8fc70d1bc412d03', NULL, NULL, '\x8a321f40f186cca04bde32b10a5ee033c0284f1f62915adf1ead49f1e8661376', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d373431362d396264332d386665653035356432373136222c226b6579223a223530333465306532222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2265313165633263656133373131363563222c227374617274223a22323032372d30312d30325431373a33343a30322e37303237353033355a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-02 17:34:02.711024+00', 0, NULL, '2027-01-02 17:34:02.702755+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ce-7555-890e-b11472d1a687', 'main', 'decision', NULL, 'kept', '74b57698f9abe502e47dfecd80f994b7', 'c42d553c5847aaeb', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, '5034e0e2', NULL, NULL, NULL, NULL, NULL, NULL, '\x6f1276956c076da0490968781a35a5ced96b0f8c91723c51bc051e4ea9758019', NULL, '\x8a321f40f186cca04bde32b10a5ee033c0284f1f62915adf1ead49f1e8661376', '\x64919ec4e2e8184b3c3ab9140019307797ca0e47a106e4730e0f9748ae3b979e', '\x9a9fb1300c9523de81948a72dcb59d56dc9bca919573d56e50a8b37b5544ffe7', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2261396664333937623966343631393232383366376537366462663936303665353465316563316336373666326232326566616138616138663230653064383161222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d373535352d383930652d623131343732643161363837222c226b6579223a223530333465306532222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2263343264353533633538343761616562222c227374617274223a22323032372d30312d30325431373a33343a30322e3730323735353832385a222c22746872656164223a226b657074222c227472616365223a223734623537363938663961626535303265343764666563643830663939346237222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-02 17:34:02.711024+00', 1, 0, '2027-01-02 17:34:02.702763+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2d777-31ce-7dc6-a62d-0a31107f2dfb', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', '7fa94d5dc83dafa3', NULL, NULL, NULL, 'lookup', 'call_1', NULL, NULL, 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '5034e0e2', NULL, NULL, NULL, NULL, NULL, NULL, '\xffb0be00e9b92801e547e99a2d72cd271fa692cbe806c0930d8847abbf19fd82', '\x88647257e741c1703a123f42f09d0806b7996f6f2f025f37b1a7996d39baabd4', NULL, '\x39dafd1a26e1d51bfa9586e9624a547b0280b3b9039e8100b9264bf0196b4418', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2261343434343537646162383833346138636334323431613538616362326233633861356563396535336133373533326636656239303830323164376433313938222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d376463362d613632642d306133313130376632646662222c226b6579223a223530333465306532222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6132366438616266343332383466353466376262616238343761356131303135222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2237666139346435646338336461666133222c227374617274223a22323032372d30312d30325431373a33343a30322e37303237363337315a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-02 17:34:02.711024+00', 0, NULL, '2027-01-02 17:34:02.702766+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ce-748d-aac6-da26fea7d941', 'main', 'started', NULL, 'kept', '395b1e87cce23e4bcec337d2135be213', 'b5586e80a2723b70', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '5034e0e2', NULL, NULL, NULL, NULL, NULL, NULL, '\x2707778df713bca207b23462c2ec5bbf54937d1827b313d2fd3c83e26a0f3557', NULL, '\x64919ec4e2e8184b3c3ab9140019307797ca0e47a106e4730e0f9748ae3b979e', '\x813879044542774849c50dd626901fa8e383135de472222113fc7f992c87221a', '\xf591b381c3606341a3bfc9338b401f3a2ca51d21708c99dff120903587d69d047b01531f4eac05c55e57cd9fe4a1dbdebad8bdc0095ad83420ddd435ab09d3f5', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d373438642d616163362d646132366665613764393431222c226b6579223a223530333465306532222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2262353538366538306132373233623730222c227374617274223a22323032372d30312d30325431373a33343a30322e3730323736363436345a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223339356231653837636365323365346263656333333764323133356265323133222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-02 17:34:02.711024+00', 1, 1, '2027-01-02 17:34:02.702768+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ce-779a-97b8-40b9c3a56ee2', 'main', 'call', NULL, 'kept', 'b858fe25d00e72d72a68588b4778b5af', '77e446e976240711', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '5034e0e2', 'jcs:7d981fc4cb7e4953dad4cb0fc82f3e60', NULL, NULL, NULL, NULL, NULL, '\xa835d601c11f34d2562fdaf048fbd69260b4a57b829e2eb54f70e048b5f03741', '\x8c06fee6e8252357142bc4fb53b5696191b869d6867f98623f1359357c2bb912', '\x813879044542774849c50dd626901fa8e383135de472222113fc7f992c87221a', '\x83093760e6318b4cd78c84c1ca10087a66a51fb2834f4a86f9fae4aeac847dd5', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a3764393831666334636237653439353364616434636230666338326633653630222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2233343537613362366339376261643536393261313039626135616137626231653031626262376430336638626136303832306639613731356465336438336133222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d373739612d393762382d343062396333613536656532222c226b6579223a223530333465306532222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a3333353438326430613664646130643865383663633633393333346563366134222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2237376534343665393736323430373131222c227374617274223a22323032372d30312d30325431373a33343a30322e3730323736383531375a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a226238353866653235643030653732643732613638353838623437373862356166222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-02 17:34:02.711024+00', 1, 1, '2027-01-02 17:34:02.70277+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d777-31ce-7485-b6c8-559f5ed53dea', 'main', 'call', NULL, 'erased', 'cb9ae25a16de1f411952d7395f17fb9c', '5bd2e9478c57c643', NULL, NULL, NULL, 'search', 'call_1', NULL, NULL, 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '5034e0e2', 'jcs:163d184c1aa25af3ddf273179928a8de', NULL, NULL, NULL, NULL, NULL, '\xebab3ec668fcf5ba5a5b6b684bacdb9c10bf5e01dc4cb12ddf9064b07d6fff31', '\xdfd7bd70caa0266e036ae97353929ea7bb63bd6950770d8e43c349cd098fc67d', NULL, '\xb6ab4cbcd9c485b27a26798c9d149ffe90f62e8fe0ceef1bcad356fcab10a640', '\x94981c96d016cca701d769d2fd470cc3db4527306c778c9ee1dd56e545184fda', '\x7b22617267756d656e7473223a226a63733a3136336431383463316161323561663364646632373331373939323861386465222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2263373866313233656632636238656631613532643065653963306165386666613166363335306461376132643031633333366336646237376338323466656566222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643737372d333163652d373438352d623663382d353539663565643533646561222c226b6579223a223530333465306532222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2235626432653934373863353763363433222c227374617274223a22323032372d30312d30325431373a33343a30322e37303237373034365a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a226362396165323561313664653166343131393532643733393566313766623963222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-02 17:34:02.934636+00', 0, NULL, '2027-01-02 17:34:02.932418+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d777-32b4-77f9-a267-caf5d80bb64e', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x8f19686fc5e0140bbfe753e1b5b75d9571bbfc139a6dd4e1e2d838d4835152df', NULL, NULL, '\xdde17fee7737b8363da968ba84fe74193ce19096c8d08113726dee80ad9d3e4d', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f676d3277726c6978746b34715c6e375c6e3747676d5a73716f32654e50774e4d6949583855385938634541764f484347624d49694e714c5a785369343d5c6e5c6ee2809420746f6f6c6c65646765722f676d3277726c6978746b347120687a746f4e32514a384f7958787155347247304269695350434974544e484c725450316649536167657445514b546b4f413847446d2f7a41376f437078433166486d496c6e2b6b334f686441615a5430733946666442525471416b3d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132643737372d333262342d373766392d613236372d636166356438306262363465222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30325431373a33343a30322e3933323431383432325a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-02 17:34:03.02958+00', 0, NULL, '2027-01-02 17:34:03.029012+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d777-3315-703b-b9ba-8f1eebcae70b', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xa1d5bbc5af3e8edc3c02be8d9a65fcdc935d59be9fa0b405a04def98a4d24663', NULL, '\xdde17fee7737b8363da968ba84fe74193ce19096c8d08113726dee80ad9d3e4d', '\x1f1f75f18ed0302586f62524c267c9c8abed4716232999984c5a1ad53176c6e7', '\x28a706d931c4f78d3347ace200b86d0a3d135cb6b74ba68bfb7c5b0980dcc06b8edd0fa3c807ea14a6a49daa04dc70419170a12e888956f5101feff2997928386de8051af194460e5e83cadbcb17714478bf823d1f2ca7091c44b7380499e1fc', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132643737372d333331352d373033622d623962612d386631656562636165373062222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30325431373a33343a30332e3032393031323733325a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-02 17:34:03.143538+00', 0, NULL, '2027-01-02 17:34:03.141434+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d777-3385-7a51-bea4-d87268f1fac3', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x255a9767218bc06681502a0f11e667b29d2823a5a492b06d198656592c77be0e', NULL, NULL, '\x20d073cfbace80b68855727ea701af9249558fb92776f989cf8852516600db53', '\x5eb19a9a3de63ba03b41560dd9b9760d888cdca2d3fac7f8132339136fde49b6', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f676d3277726c6978746b34712f656173745c6e315c6e6e6557424d464b4e727437657650556663573276506b392f464c4730545a6557543530734a51727551666b3d5c6e746f6f6c6c65646765722f676d3277726c6978746b34712b32623435613337642b41595a616553787174794b4e597639326569516f6d544a39556a474e364b497a30574359554a4b63506b46475c6e5c6ee2809420746f6f6c6c65646765722f676d3277726c6978746b347120687a746f4e304f52396a63446a665643316e514e445a4f74626e594b4554505367336a65634461623741746349745038314a4f5a4950306554655655754d45644f5851564e5861686b6d6667304255335576505973774a6856774d3d5c6e222c226964223a2230316132643737372d333338352d376135312d626561342d643837323638663166616333222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30325431373a33343a30332e3134313433343932355a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-02 17:34:03.145473+00', 0, NULL, '2027-01-02 17:34:03.145016+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d777-3389-7af1-99b3-04347ce30042', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xd0cf31c888114bada160354d2f7dcd1cf79f3ee244102399d257534d137e2ba6', NULL, '\x1f1f75f18ed0302586f62524c267c9c8abed4716232999984c5a1ad53176c6e7', '\x0d673d17e1bae8cda670e00bad413f65a905108d41a25f64f684620433b03c81', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f676d3277726c6978746b34712f6d61696e2f325c6e385c6e62656746477647555267356567387262797864785248692f676a30664c4b634a484553334f41535a3466773d5c6e746f6f6c6c65646765722f676d3277726c6978746b34712b32623435613337642b41595a616553787174794b4e597639326569516f6d544a39556a474e364b497a30574359554a4b63506b46475c6e5c6ee2809420746f6f6c6c65646765722f676d3277726c6978746b347120687a746f4e303566346c4c5048354e723530786378575150557642527a473346577651344a454f3251453672784956487a463432753044695a6179515851687354646b534d7a5644546e5146354d534b32464f733845556c5a516b3d5c6e222c226964223a2230316132643737372d333338392d376166312d393962332d303433343763653330303432222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30325431373a33343a30332e3134353031363533315a222c2276223a317d');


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

GRANT INSERT ON TABLE audit.contents TO audit_writer;
GRANT SELECT,DELETE ON TABLE audit.contents TO audit_eraser;
GRANT SELECT ON TABLE audit.contents TO audit_reader;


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


