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
                WHEN (r.flags @> '{stray}' AND r.source <> 'attested') IS TRUE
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

INSERT INTO audit.contents VALUES (0, '01a2d79f-7850-787a-a956-fb50ed9ea775', 'east', '\xc8a7883659cb991bd2b9d381e62e6f13', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2d79f-785a-7cad-9c59-7ab61dc2897a', 'main', '\x8481d4d5af179769e4fd2166e994bef0', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2d79f-785a-799d-afd6-f00a8465e931', 'main', '\xae56c3de91dee68a7e44cf8fa690ddae', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e2058323535313920324c636d74697362514e414f4b467064444e4349636454384e39494c56414a474b454847553248713842770a337232477746344e30615547443756506d5a384b395432434b50716d35336b324f4143736a596d2b4865630a2d2d2d2046556347394831776f7151786b49776243737979582f7a544d4c4a53596d5548354d6453686c57757862340a5c48ec894cd0db0e601dde2ca9f13ba8a47a37ecf56dab91742fe89af99fd449d841200614ecee16060de2e77c615fd06349');
INSERT INTO audit.contents VALUES (4, '01a2d79f-785a-7353-8dd6-b83162ba868b', 'main', '\x40f1c2773088eb4996776daabf0a46a7', '{"order":7,"to":"[email:d6639eb19308]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e2058323535313920586c6f4749326770467832534d2b766165546f556458763662743759354162744e776158386a735256576f0a35626d3271615533375947584d39634a6e3776756e676a5072506f78434e4d4d67746463704d4a6f6b4c590a2d2d2d206e586b766c3553344e46695854536f453671686266326e68753974622f513156523944474b5a356d7470630a650e1ffdedcf165f7cebe3aa74110316bfd399a02aebf39034902863195b0b26b438317661eba0c136ae169a07b88223c27055f7be65bb1659e81c739dce61ed33ecbadae592bc6dd5f5cc885977deb8da46ac990834ab68cd134075128223b0d88d95b91e7a508f7ce3f74d045c');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\xe44d6cd6c0353eaa1b69ccd089710cfd22dfeeeeca234ba75be97642b9d50f71', 'toolledger head v1
toolledger/7vrbysr6vxwi/east
2
5E1s1sA1PqobaczQiXEM/SLf7u7KI0unW+l2QrnVD3E=
east main

— toolledger/7vrbysr6vxwi LkFtgUp8wKPIqnbxvhj4awUZ9a9fGF0YlPyNHSSMyzhznOtI/el3S7vYrAyXrCz0TqUQln8SsXrH62CeWQ7C2ne+6Qc=
');
INSERT INTO audit.heads VALUES ('main', 9, '\x3928d0290462816ad3c618441fa07d4eec67fd88a23d1d92209b803bc7289295762bef8615e7eb9dee888e396fb69bc73ec6fd2b44694c5e11ee4f91de3ebc9d', 'toolledger head v1
toolledger/7vrbysr6vxwi/main/2
9
IK0gUu5gRCtkjOUmlk0XD1VtmxH6g19fgIOckJZdS6M=
east main

— toolledger/7vrbysr6vxwi LkFtgeAAkdRvyw946DcarzyDCdhEfYqIdeMR+lSoE0qrwVNzSFKI0qy0CVdT3CXxk6QZKDvI6Hfjv1dKMJSRgLJMPgg=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-02 18:18:01.645282+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-02 18:18:01.645282+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-02 18:18:01.645282+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-02 18:18:02.198383+00', 1, 1, '2027-01-02 18:18:02.192446+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-7850-787a-a956-fb50ed9ea775', 'east', 'call', NULL, 'kept', '84f6c076c99a181dd652ba79c754e8f9', '638c89220f4d68da', NULL, NULL, NULL, 'notify', 'call_3', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '9aee9ca2', NULL, NULL, NULL, NULL, NULL, NULL, '\x3a05736f25667bbb4b6fd18b90554d983f10b821f7422488f31e128230937934', NULL, NULL, '\x6c671e278edf159f544de41402a241bb73eda5d39306bedd28a0991b32a593bc', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2263623637663736633737373864373932323862626366353564336639363330323336623935303731306536626630323736316237633062643138646139646138222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835302d373837612d613935362d666235306564396561373735222c226b6579223a223961656539636132222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6439303965336139363665613937323039653866386235306139326133313262222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2236333863383932323066346436386461222c227374617274223a22323032372d30312d30325431383a31383a30322e3139323434363732395a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a223834663663303736633939613138316464363532626137396337353465386639222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-02 18:18:02.209159+00', 0, NULL, '2027-01-02 18:18:02.202893+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-785a-79f3-be4a-8d09c958c2fe', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', '8cc1858a3aeecc94', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, '9aee9ca2', NULL, NULL, NULL, NULL, NULL, NULL, '\xccc137ce7a0f615f2dc83795a5875a61e2806fb6aff9b036a9770fe365a9a55f', NULL, NULL, '\x5828e6112ebe6cc54cd49be46a0caf5395a7991d5e9556868c7546c5a4c2e7bb', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d373966332d626534612d386430396339353863326665222c226b6579223a223961656539636132222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2238636331383538613361656563633934222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323839333735355a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-02 18:18:02.209159+00', 0, NULL, '2027-01-02 18:18:02.2029+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-785a-7cad-9c59-7ab61dc2897a', 'main', 'decision', NULL, 'kept', '21658c29f2f2cee0cce1a9716d9a4f99', '502bdf4d8750cab0', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, '9aee9ca2', NULL, NULL, NULL, NULL, NULL, NULL, '\x16585b2940a76527af70c0e9c71b00168771e564123cd4f0aacc56ada0e0741a', NULL, '\x5828e6112ebe6cc54cd49be46a0caf5395a7991d5e9556868c7546c5a4c2e7bb', '\x9da8443cc376e6422d4241151095b5e7450994d94c63b3fbe6902c7aec08e865', '\x334ef69b9d7d5bf79cd832a0cf39633a2e9abb83e31e5ec77b4412120208ed5e', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2239336138333439393261643438373932336637646661343733653533383934393430623038376139316437653539333234643535396535653031343436633033222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d376361642d396335392d376162363164633238393761222c226b6579223a223961656539636132222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2235303262646634643837353063616230222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323930303736355a222c22746872656164223a226b657074222c227472616365223a223231363538633239663266326365653063636531613937313664396134663939222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-02 18:18:02.209159+00', 1, 0, '2027-01-02 18:18:02.202916+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2d79f-785a-799d-afd6-f00a8465e931', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', 'cf2b8621de5bad25', NULL, NULL, NULL, 'lookup', 'call_1', NULL, 'unreported', 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '9aee9ca2', NULL, NULL, NULL, NULL, NULL, NULL, '\xd92816c0525eee82030a1ab8364b7da617e19b14b3c893575d14179b6f19606b', '\x5a6e27cb0eb2e308d9bd8f2decad67a92fd8f831ae41d9fc3c4a04c475311fff', NULL, '\xbfdbc1adc1d948b11b84a92e0d1b957ab3e8cec214b16b97a59fa4aa4625aa3c', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2262346438323338363331346364343137313063363230613464613539623665623333633035306135376232663437366639616133613130613533396666303337222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d373939642d616664362d663030613834363565393331222c226b6579223a223961656539636132222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6161653538383732383661333539373263353065366636343764643838623239222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2263663262383632316465356261643235222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323931363239385a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-02 18:18:02.209159+00', 0, NULL, '2027-01-02 18:18:02.202919+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-785a-7e2c-b749-d75cb1d17a27', 'main', 'started', NULL, 'kept', '937b525c03f00114deb271aaf9f7406a', '77f1aa1dc411af14', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '9aee9ca2', NULL, NULL, NULL, NULL, NULL, NULL, '\x9683a48e71ed1b35e9a21c429acd1f8b5898e55f59a43d6e3e426b0cae83be07', NULL, '\x9da8443cc376e6422d4241151095b5e7450994d94c63b3fbe6902c7aec08e865', '\xf627739e50ad0d99b85f39bb8d9c240f1da8ecff71cf931475a4c46ae9448f4f', '\x6a89e1b209599703957242606a94fbb24d31c12cd7b1af0f5fbbfd1f74e92983b3e280bdcf5a3515e50064556765f666309bd22a8051acacab1dbea4640ebe92', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d376532632d623734392d643735636231643137613237222c226b6579223a223961656539636132222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2237376631616131646334313161663134222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323931393134335a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223933376235323563303366303031313464656232373161616639663734303661222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-02 18:18:02.209159+00', 1, 1, '2027-01-02 18:18:02.202921+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-785a-7353-8dd6-b83162ba868b', 'main', 'call', NULL, 'kept', '266f1a69746276e0834d3cf46d268108', '1e3fc41480fd5c03', NULL, NULL, NULL, 'refund', 'call_2', 'a1', 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '9aee9ca2', 'jcs:adc71e05443a7e0ecb76d7df7ae482b7', NULL, NULL, NULL, NULL, NULL, '\x805e9194088fc7f20b937588456be3efa9ea9911e360f44b5e09d30f1a8b3865', '\x9bf8459a13ae99ec3e4ad85e7d265ab2c30c64187fb93d50ed93a397b1b28e6a', '\xf627739e50ad0d99b85f39bb8d9c240f1da8ecff71cf931475a4c46ae9448f4f', '\xfb8f7b0024eee94d7d247893a434a44664ce21a3eabbb764353909d3419b7688', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a6164633731653035343433613765306563623736643764663761653438326237222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2236356565366637613036376565336232653532646261616133376439613436336233346135636538663563373635626534326562336531353133306164366130222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d373335332d386464362d623833313632626138363862222c226b6579223a223961656539636132222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a3836343166313764613231653362343562633835623065323334396236323963222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2231653366633431343830666435633033222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323932313538365a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223236366631613639373436323736653038333464336366343664323638313038222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-02 18:18:02.209159+00', 1, 1, '2027-01-02 18:18:02.202923+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2d79f-785a-7663-98ee-2471e856cf90', 'main', 'call', NULL, 'erased', '1433556d51d07fa7d3fa43439873ffd3', 'bd872793600a06b6', NULL, NULL, NULL, 'search', 'call_1', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '9aee9ca2', 'jcs:a0a6e02e75e1f7b2e78f012f742bb7a5', NULL, NULL, NULL, NULL, NULL, '\xb118047d646d8d80aea78767766ebafa03773f33eb86847af76b768e47093470', '\xde9f59ae6ab16cae1806fc08bf314ef9aa057ac0f71b25149d6444d23afe7d6a', NULL, '\xbb60e4b5baeafa664696b30b3900fa063d66d31380eecbe421c91d2f5614427b', '\x4f6d7e9a1cd4d642ffb69fa0991347f6be4c042f617b5fc0588313cb17c5660e', '\x7b22617267756d656e7473223a226a63733a6130613665303265373565316637623265373866303132663734326262376135222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2235663435393134313935333130386137313664633838373530383034613737623334373631353336663835633466366530346635306437653462643631333337222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132643739662d373835612d373636332d393865652d323437316538353663663930222c226b6579223a223961656539636132222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2262643837323739333630306130366236222c227374617274223a22323032372d30312d30325431383a31383a30322e3230323932333336395a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a223134333335353664353164303766613764336661343334333938373366666433222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-02 18:18:02.270272+00', 0, NULL, '2027-01-02 18:18:02.269459+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d79f-789d-7505-8665-a4ecf6f09a23', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x415e68d6f2db6722dbbce4a3bae975b9398a095126fb60344c4af052de180ed9', NULL, NULL, '\x1cb65a6fbe98f2aded12615a78b170fd08e6e944afa1c2816469cfdafbce4e4a', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f3776726279737236767877695c6e375c6e56396b4a3651716b6d5241702b31706954763933374f6565723463474778444f507048716a675a726c77343d5c6e5c6ee2809420746f6f6c6c65646765722f3776726279737236767877692039654d6346666c2b4e58796d516568584f5a50756e61736e572b634b653171624133475276666c6c6464612b7a61782b5068456e75707330754e436a5935665851666c4b6d324673486567535a7748423451336d4276315a5941383d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132643739662d373839642d373530352d383636352d613465636636663039613233222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30325431383a31383a30322e3236393435393338335a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-02 18:18:02.300164+00', 0, NULL, '2027-01-02 18:18:02.299661+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d79f-78bb-7861-86b2-db4170bf4bbb', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x4ca5d784b3df7a408a5053a182bbb47e5d609235439f8ac8051f9eeee44d2346', NULL, '\x1cb65a6fbe98f2aded12615a78b170fd08e6e944afa1c2816469cfdafbce4e4a', '\x967365cedd555c1345e74352b45109d8a82c18463c7b6c23562063bd15374122', '\xe100f603f94c9990801cd794f1ec7043b9417cbc9bf3c7bdae8fe49f251196ce57dac27949b640280f035fc81a187ad755c02cdcfd4752daf5a72335ac4a4d373928d0290462816ad3c618441fa07d4eec67fd88a23d1d92209b803bc7289295', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132643739662d373862622d373836312d383662322d646234313730626634626262222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30325431383a31383a30322e3239393636313734335a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-02 18:18:02.319829+00', 0, NULL, '2027-01-02 18:18:02.318935+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d79f-78ce-754f-a847-0022d5442977', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x871339a0c2c76af2c2c92742497f643ed74ada96ea4a26d40e669f3bcef0b44e', NULL, NULL, '\x1853f5e4dae70a79048d73b387b0932b99c849761598893a048ce7d0b4668098', '\xe44d6cd6c0353eaa1b69ccd089710cfd22dfeeeeca234ba75be97642b9d50f71', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f3776726279737236767877692f656173745c6e315c6e624763654a343766465a39555465515541714a427533507470644f54427237644b4b435a477a4b6c6b37773d5c6e746f6f6c6c65646765722f3776726279737236767877692b32653431366438312b41625142757265474d3863647a66686a314a66374b6a72626f42614f30396a4455363974354f7862516f53745c6e5c6ee2809420746f6f6c6c65646765722f3776726279737236767877692039654d6346596f35422f7441625833632b554233504a5a6d4153456d6a4f6c526c503868367549754450487532504a4c4971516a6843752f562b72324c523038746c556c4359615042684a5368637677784a6438733744335951343d5c6e222c226964223a2230316132643739662d373863652d373534662d613834372d303032326435343432393737222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30325431383a31383a30322e33313839333533315a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-02 18:18:02.320608+00', 0, NULL, '2027-01-02 18:18:02.320508+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2d79f-78d0-7a0d-9b94-5c78a3f28674', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xa36a57eb89ccda09e396564359c864bba4d24c61dddda29fa596c4e91b21137a', NULL, '\x967365cedd555c1345e74352b45109d8a82c18463c7b6c23562063bd15374122', '\x762bef8615e7eb9dee888e396fb69bc73ec6fd2b44694c5e11ee4f91de3ebc9d', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f3776726279737236767877692f6d61696e2f325c6e385c6e4f536a514b5152696757725478686845483642395475786e2f59696950523253494a75414f38636f6b70553d5c6e746f6f6c6c65646765722f3776726279737236767877692b32653431366438312b41625142757265474d3863647a66686a314a66374b6a72626f42614f30396a4455363974354f7862516f53745c6e5c6ee2809420746f6f6c6c65646765722f3776726279737236767877692039654d6346526c3775424d4776725234576279577a57652f4b4275344f6a4f374a46346d37365243566439645737322b6c43484c30666d6575525561352b7563327246344a6e30487a544e733573486e3064345634636b4c7151513d5c6e222c226964223a2230316132643739662d373864302d376130642d396239342d356337386133663238363734222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30325431383a31383a30322e3332303530383338335a222c2276223a317d');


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

GRANT SELECT ON TABLE audit.calls TO audit_eraser;
GRANT SELECT ON TABLE audit.calls TO audit_reader;


--
-- Name: TABLE contents; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT ON TABLE audit.contents TO audit_reader;
GRANT INSERT ON TABLE audit.contents TO audit_writer;
GRANT SELECT,DELETE ON TABLE audit.contents TO audit_eraser;


--
-- Name: TABLE heads; Type: ACL; Schema: audit; Owner: -
--

GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_eraser;
GRANT SELECT ON TABLE audit.heads TO audit_reader;
GRANT SELECT,UPDATE ON TABLE audit.heads TO audit_writer;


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


