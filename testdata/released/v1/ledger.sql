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

INSERT INTO audit.contents VALUES (0, '01a2f545-4b6c-7511-8598-5a6668a29139', 'east', '\x318586f516f0e1864c8fc229db61af6a', NULL, 'sent ✓', NULL, NULL, NULL, NULL, NULL);
INSERT INTO audit.contents VALUES (1, '01a2f545-4b79-7e7e-b63e-1b9f249208e5', 'main', '\x02c2635b233e1dc66e2f8dd392dbc6c1', NULL, NULL, NULL, NULL, 'Refund order 7', NULL, NULL);
INSERT INTO audit.contents VALUES (2, '01a2f545-4b79-7274-92a6-026f0ac62bae', 'main', '\x3696d64705715e02ad7810de68f76c0e', NULL, 'found', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d373638783235353139206842644b4639697a6b34634568335978715875736d634c73667078546e574578384a42424b32335a52337674454f4238786145506346737972576f2b712b6e58344747663345556961772b746e516e724b3858464c727a586a64336b2f767067703546572b6e38556971766c35536c5a70312f61337657334256543661544132505177635241394e73545173624b51426941417562456469666455393035385a54702b595367746839695678684e54746445315766374c787a4268707444576e2f486f6d5a533641747250477378614f743849394a444737466f4438514557713778334a626130516776764b72306535504630655a395a79614a6f36422b554747766b4e756c4d7073416f557a716f677238456d656e4e78684f6a79505a78304e396966687a37574957566e536778626a515a6d5935665242574d3341383072692b46503867527349646f6b494f4134516e4c4a762b30554e4a50673475776d757774743555727a5973476d496c396f41457469452b4b6e7063623834313647473274495072632f695372392f594c7178756a2f2f476d544d68596d70533737773965636e33574d5836702f6d6638685664666879777661427239735377544a676b51556a505144536d4e6679324e466358655459556c7651496a766750396e4a72667468794d645754456a524d516c4c6d6945334c6d466e426577793274536e5871755756662f6252795856454e44345244555175684234346d507657653859586442365a5231626a74674a6e62575049446c426e6a4b385142584d4850337a47587749416975664f6966516d7a74725635454739386971754f3364783456364b5466335048454d755742714d6f6b742b35495142325536576c304c48765455366d6b4a4d7a64303375704e785865455646614578704d7671373351564276436e7445764967433434693149335747335279685a64716742697252677a504f355631497170657867492f75764563697a343436737a6b3768414f304f6342304749484c6f694f374f597a38753555745930744c344152527147563530636a62453163444c4c646f34455549714d3231576746546e3070656d574c565a46706f673171576d7342344f3778384e5063486f413967456156546c646a4b63656b72505a31795156576a50584934377a457a555542617650744d3648636a54656c54347472744e4233557479444e3337414d5757715356634b37796849443778696e6f792b6d364239547248583452387874664674532b4b35416c71596652494e63334637692f44644948743575494266774c646b32626761476e47337731382f33334f694f7955524438436c6d557a33344637456b35464e7a50654d63716e7a76457943674b5851415a35622b4b533233676e725665312b3557482b6445445a5a6a696849586c4b722f3878657a555633644b64475a70472f6c6b2b424b48474d456356644658647351714844346572386938644c787246552b32395956426e5076765941433942776d524361493244415142733441526a4c747a377968684a687a79796676595a51724e4a506d7a7875514b6139564a726e696d594f4836557a2f426863547438344f7a4d356d6e356c47374b4a32524a5042527166314672304a387a5a31364e31787744716d4947304633394c74557763476a6836766f78796562627948524b5970356c6e523236776a71624a6b31654c4d4f6852716e764e55504d786830516b49735352794e747a675134515a6e676e745876374c2b754d4c757974646b59676878516e3948457878432f332f304c594b6534426b7678763049752b397a35766c53355730693777623638577a6f7a435a455750354f746845696e49754e6c57366a784a397338596d343366426e6f7a66525647724f666e394e484730687147543963627433723435645377583744514332566262435650426d7a486758575a7762417a655843456d6b4b4c412f48745467314d2b592f31442b726e7155766668723463472f576d3848376b3345452f71524a686d775a68306c626a4c655553744b764c66704f717a32445854770a494b7147583732502b50754d714e2b51423563302b39326b6143746c484f535033524f362f6f4c6c30544d0a2d2d2d206632487130435949593336436d447366747130465a36473453475553524553666d4f3763736f34425872410ad6466032e7211e4763ff8847c83e1d1dcb5035aca4035489427f894715d28e401d6dceb050a44b8fba259535e61007db0426');
INSERT INTO audit.contents VALUES (4, '01a2f545-4b79-7489-9302-20a22322b043', 'main', '\x672b20803ff27111c3cc3f44dc3a3eba', '{"order":7,"to":"[email:4f0a3d9f752e]"}', 'refunded', NULL, NULL, NULL, NULL, '\x6167652d656e6372797074696f6e2e6f72672f76310a2d3e206d6c6b656d373638783235353139206763743075667059717645303647427a467a345068584368655a4834506e36646d53416b574c3747514c517a6836496d7a70564e66744161517a526f667051707a346c59785733704e305244674936564777357a766a52616339535756574b6a6b3668666e49594b645247593338325a3754524d6a6b676930536b486438324571713649704670466d4e544a495a4247623141755737704f746c7542706a374a343862456e414a704879554457306462765265565250693975784a505357333836506c6b4d756b59497a4f7071524e3576702b7474625257514e457731576269634c526e4c49686254487a4d662b3838766b76416d42313347693678566f68456e5951447937543067514166514f70784e6c4f374e567266664b37454a75326b485a474964504a61336f4d6732414e2b696c6a596733317733314c784d69426c4c715366454a7a3438495949592b76796d593265334d35635a3874615a7270706976474642425a704e333042635653304d76667043384e64622f39476f736b65564277314f373969487944333072785075783163347564796736374658574e694f3655622f53454948596370324465362f775744354c357a395379422f7068383479507154637139325634574e53464c6f68653977317543727a71597354325272566f5a647834785755565a3535356e59786565416841552b655a756e4a4d616f4b4932655375306e4e4f6372326d7064415a3144546847314139627a697651564e4737396e37352b754d4f324853436555516c7a5a4d72675377664a6137796a346b2f396661573476795576666f766a63586f376d55497a626c5239324b7a79424c68504855515876347a616259624262516742734b7438686841616155454d2b41664b4165525179535158427a6f74625a51724572726669636e6477396d736a584267487a3763754e505946367146784d6272314f76366151414f2f7a4d6234433671444c75644e5a6a575664496e66345839682f4c79507330434678446e6d3648655058523175616e633369464b4b484b73346c384f5a417142723575503074522b76304241656732784e7544456f59746d63657335704a6971506a62594950772b7258544247786d724c6675476371394c67787233787034704d54777a6c73776c504372586e4135324c31453877566452735451553362735231566d58715666534636395477616b584e47686e336f563472615748312f667a39645a626d336f494f503664744f7a48365a496666664a5651755730384f6e5a476f696d326f45557a486f37734b764649393135505168476659456a71434f6f63314f677939575244774c6d63735a34554f756f455a53546579616b334472625846334c533464576c7334774a58476f787456464347547a7835382b5355645979537745594d31396d496b48302b334a6a314436594d592f42676a2b384f3437476d6f634557376361416e726f63454b3537566d2f762f5a4872632f63494b70796f392b534141716e42685a2f3843734546627956464a5362635164466761467a2b534f495237656f74706d48555a746e53552b786b476b657a75573465504d377072425538572f667858466f7a6a4f6d636c626265737544536a615530583039476e624550536d377a7650366170326d6e526f55664f6d5846312b492b6d5467573743306b65486a75363870345a44785135367a7073786469337932664a587a317174594c413142775763677449374f55636a394a533861392b6975616855784a57486a2f6a386d4549706b726f464c384c7443516b6a44665274677a6c383576384a667a2f4c75454538474376646e654d754d59383530785a6661465146446e547271776768452f594d656375693066476950414b62723349614352417874556e2f7431566434464e4c472b756147702f6d53657954657136473157465352526d627a4247346c6f4a577672614a61454d4d556e7671524d497867434545586262554e30414f33545949426931646f4872614f5033533272355078305145766d44776b47646c79484a79784e55567a52764c49367958510a504e6933353457472b70693134654a4267447176526373484e7a763654544c4b766e4945627a74555631340a2d2d2d20465733635447595233734d6c37524f674653505575305968746879464c47635a754d6677714b6548304e300ac70c1131681c47f4b7713977cf4330f83f459856aa2cacd6c22a4c10cff7938a6aed056fe619e03aeeca86530579d3cf41ab0d5a2fd42d5bacf413b523534880a122126e32bc626cc9cfa9f1363a99da55d21cf9c669978655d3473625001dae6b8562fe59245b832c45c9477663');


--
-- Data for Name: heads; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.heads VALUES ('east', 2, '\x325725a77122dd6238f21d1c1966348bb8a2395bdaddf589030f727a7f510cfc', 'toolledger head v1
toolledger/h2btjyzzwwei/east
2
Mlclp3Ei3WI48h0cGWY0i7iiOVva3fWJAw9yen9RDPw=
east main

— toolledger/h2btjyzzwwei OiZjyzhMtbumDvWG19aa3muU6kH2pS2cROklLetioCZCHNFx4siWa+RfZdRzyhXpXUZkaRH+gEHIXmO3/7K1/fH5Ggw=
');
INSERT INTO audit.heads VALUES ('main', 9, '\x5ad6ce22ac347b35c0a59d4d3e8796977b37758e60adb1150adccd723bb0a4d26eb58bf074bfdb71fe1bb690b11bac7d1711cf86e46ba32e563cefe140e446c0', 'toolledger head v1
toolledger/h2btjyzzwwei/main/2
9
pOqZv10FHLVQgOuoiexPPRXMPSR3n4xqyW4FKgQRCoY=
east main

— toolledger/h2btjyzzwwei OiZjy6VeyTu2oxYAv3Fc77Iagf6pvbHOIk/7lwV42n1jcb7WX/2PmtVQ8p68d0Agcjm0+OQtgrvVDqOS/2Ic2qg5bAs=
');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, '2027-01-08 12:28:08.337341+00');
INSERT INTO audit.migrations VALUES (2, '2027-01-08 12:28:08.337341+00');
INSERT INTO audit.migrations VALUES (3, '2027-01-08 12:28:08.337341+00');


--
-- Data for Name: records; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.records VALUES (0, '2027-01-08 12:28:08.946965+00', 1, 1, '2027-01-08 12:28:08.940455+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b6c-7511-8598-5a6668a29139', 'east', 'call', NULL, 'kept', '63a353c75781913ee2535ec9e425c53d', '57441a31654c03c8', NULL, NULL, NULL, 'notify', 'call_3', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '8145df1d', NULL, NULL, NULL, NULL, NULL, NULL, '\xf23d9c5ff4fd3d94d22482a4c9fe98dde5de947a4ed9a7df06b738626d082715', NULL, NULL, '\x13c9efe4dbcc65442ab2687fc058322a652d6d492f057c18fbe882b8ef0a53e9', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f33222c22636f6e74656e74223a2261343635623736383530623466363866323365386335623161623261306133623338326439623232643433613430336536346262666631383835366231316538222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346236632d373531312d383539382d356136363638613239313339222c226b6579223a223831343564663164222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6464643230643530346333643937316533363238306630623261353930313836222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2235373434316133313635346330336338222c227374617274223a22323032372d30312d30385431323a32383a30382e3934303435353130395a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a226e6f74696679222c227472616365223a223633613335336337353738313931336565323533356563396534323563353364222c2276223a317d');
INSERT INTO audit.records VALUES (0, '2027-01-08 12:28:08.961144+00', 0, NULL, '2027-01-08 12:28:08.953466+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b79-77c8-825a-6a5a631cccbd', 'main', 'context', NULL, 'kept', '00000000000000000000000000000001', 'c000a7a28c1abf6b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, 'support', NULL, NULL, NULL, '8145df1d', NULL, NULL, NULL, NULL, NULL, NULL, '\xf833ba64b5777049dc10a6de35df5b286c6b3085b9667207e819f587db7b952b', NULL, NULL, '\x1ed957309bbcec51381292111792d608cf66a3db1c93a2b3a63aeadc866af484', NULL, '\x7b226167656e74223a22737570706f7274222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d373763382d383235612d366135613633316363636264222c226b6579223a223831343564663164222c226b696e64223a22636f6e74657874222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2263303030613761323863316162663662222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333436363831355a222c22746872656164223a226b657074222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:28:08.961144+00', 0, NULL, '2027-01-08 12:28:08.953487+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b79-7e7e-b63e-1b9f249208e5', 'main', 'decision', NULL, 'kept', 'dd9972cdef0323c392944c5d5a212f68', '1f07c223f8c7f6e8', NULL, NULL, NULL, NULL, 'call_2', NULL, 'approve', NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, 'dana', NULL, NULL, '8145df1d', NULL, NULL, NULL, NULL, NULL, NULL, '\x32699e7457b60834f4358d3fad17fc78c84cfd41c26ba528099f9432ecac50b2', NULL, '\x1ed957309bbcec51381292111792d608cf66a3db1c93a2b3a63aeadc866af484', '\x23e2b32787a0acbccc5f51e0b4db9fcab74323d918e6c6394dbbd1cbff801cb8', '\x6beedeaac8e784dc05a2ff0510989b2b36b7246a457dccfdb8348b17b77be345', '\x7b22617070726f76616c223a7b22617070726f766572223a2264616e61227d2c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2237396364366533353064643635303666323463343562326261346132333036353930336639396133323833323334383930646536313163386136396132633362222c226465636973696f6e223a22617070726f7665222c226469616c656374223a226175646974222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d376537652d623633652d316239663234393230386535222c226b6579223a223831343564663164222c226b696e64223a226465636973696f6e222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2231663037633232336638633766366538222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333438373236345a222c22746872656164223a226b657074222c227472616365223a226464393937326364656630333233633339323934346335643561323132663638222c2276223a317d');
INSERT INTO audit.records VALUES (2, '2027-01-08 12:28:08.961144+00', 1, 0, '2027-01-08 12:28:08.953493+00', 1000000, NULL, NULL, NULL, 0.25, NULL, '01a2f545-4b79-7274-92a6-026f0ac62bae', 'main', 'call', NULL, NULL, '00000000000000000000000000000001', '00347e68c5e6c056', NULL, NULL, NULL, 'lookup', 'call_1', NULL, 'unreported', 'ok', NULL, 'declared', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '8145df1d', NULL, NULL, NULL, NULL, NULL, NULL, '\x8c3562554e63c64baf93dd82ac9f872057a907aa2e70605942cb10ce41267a26', '\x04cce33bad52f8a3e26de93b717199ea5a3f0d288753de458c8b1ada4c3dc42d', NULL, '\xbca3e10918811661f47c80ebac073adab980faa6a99eb5613c8ae70bbf11dcd5', NULL, '\x7b2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2236623839346136326537346564616263626164373333363537363265636535626461303433666537363735356132663430316663633863333338386135623939222c22636f7374223a302e32352c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d373237342d393261362d303236663061633632626165222c226b6579223a223831343564663164222c226b696e64223a2263616c6c222c22726573756c74223a227261773a6335343932643166663563326366393965393132396639393166633363393263222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2230303334376536386335653663303536222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333439333938365a222c22737461747573223a226f6b222c2273746570223a302c22746f6f6c223a226c6f6f6b7570222c227472616365223a223030303030303030303030303030303030303030303030303030303030303031222c2276223a317d');
INSERT INTO audit.records VALUES (3, '2027-01-08 12:28:08.961144+00', 0, NULL, '2027-01-08 12:28:08.953498+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b79-759d-a637-d1cbf1b15c68', 'main', 'started', NULL, 'kept', '4d5f0f987b2f8c5a202a209d0df7227d', '233985b273cea5d4', NULL, NULL, NULL, 'refund', 'call_2', 'a1', NULL, NULL, NULL, NULL, 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '8145df1d', NULL, NULL, NULL, NULL, NULL, NULL, '\x6de02e55ab4e2aea2220b841287bf2ca3944d7966f08d9c51c15473bd81ba52c', NULL, '\x23e2b32787a0acbccc5f51e0b4db9fcab74323d918e6c6394dbbd1cbff801cb8', '\xc3467e227d31dd9571b5af02993f3586bd3d0bcc2e432db82f135caa60bdaf15', '\x8b1e55124ee24614b9ba6244814359f5defc17fbb58b3a8dd6f0176b9c40ba114ecc03f50c3513298f1d9299e2639341776335b2647346584670709a6e74d630', '\x7b22616374696f6e5f6964223a226131222c2263616c6c5f6964223a2263616c6c5f32222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d373539642d613633372d643163626631623135633638222c226b6579223a223831343564663164222c226b696e64223a2273746172746564222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2232333339383562323733636561356434222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333439383135345a222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223464356630663938376232663863356132303261323039643064663732323764222c2276223a317d');
INSERT INTO audit.records VALUES (4, '2027-01-08 12:28:08.961144+00', 1, 1, '2027-01-08 12:28:08.953501+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b79-7489-9302-20a22322b043', 'main', 'call', NULL, 'kept', '2d754187764a32044550da3024de3a9f', '91a21f7bd72745df', NULL, NULL, NULL, 'refund', 'call_2', 'a1', 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '8145df1d', 'jcs:a007410cea1e2dfe1e0db600f288cfab', NULL, NULL, NULL, NULL, NULL, '\x234c8ed6550cb465ab78ba7ebcea40f9692ef0c24a7162981cd69abf2aba42f5', '\xf06106ca7e4b926b4b3a89d9b77f378c4ae8b8d1944cff40c4d1bfef28c87923', '\xc3467e227d31dd9571b5af02993f3586bd3d0bcc2e432db82f135caa60bdaf15', '\x1074394da36c7c580762ce8857c88f3a864b9dfb9b91d8cd2352bb7110814837', NULL, '\x7b22616374696f6e5f6964223a226131222c22617267756d656e7473223a226a63733a6130303734313063656131653264666531653064623630306632383863666162222c2263616c6c5f6964223a2263616c6c5f32222c22636f6e74656e74223a2230383364313562346130373165383364633266663439303931343631626362313863343938616635636437363235656363616132623334636533346562636164222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d373438392d393330322d323061323233323262303433222c226b6579223a223831343564663164222c226b696e64223a2263616c6c222c227265646163746564223a7b22656d61696c223a317d2c22726573756c74223a227261773a6632656538323438623631316235393732666631613139343962303638666664222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2239316132316637626437323734356466222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333530313731315a222c22737461747573223a226f6b222c22746872656164223a226b657074222c22746f6f6c223a22726566756e64222c227472616365223a223264373534313837373634613332303434353530646133303234646533613966222c2276223a317d');
INSERT INTO audit.records VALUES (5, '2027-01-08 12:28:08.961144+00', 1, 1, '2027-01-08 12:28:08.953505+00', 1000000, NULL, NULL, NULL, NULL, NULL, '01a2f545-4b79-7bc7-9597-175be5ca2c39', 'main', 'call', NULL, 'erased', '1982f3e697e006514051c5278a4445e0', '2947956561ad411f', NULL, NULL, NULL, 'search', 'call_1', NULL, 'unreported', 'ok', NULL, 'recorded', 'self_reported', NULL, NULL, NULL, NULL, NULL, NULL, '8145df1d', 'jcs:b60d3e186a3b0b16c25da335b2a539ae', NULL, NULL, NULL, NULL, NULL, '\xa1e8b2419167c2327291cb48f575ef9776457c6310f6b6fa0e7b509446ac960f', '\x1f96630d474fe4c0c18064845e0dc365f544f61a2d7281535aef8c175e58e410', NULL, '\x0e5ecbb974bf73f2342418d772b8269559e16511bc4f44bdcf4cb875bd515246', '\x33f3e28e971c2bc2559b18707444ce72bf8e2db935dd6a791b04748e34441fc2', '\x7b22617267756d656e7473223a226a63733a6236306433653138366133623062313663323564613333356232613533396165222c2263616c6c5f6964223a2263616c6c5f31222c22636f6e74656e74223a2237373136386435633231656132363861646134303432306338333663653839373732343031356339393638336563613265613461306365313531336562393065222c226469616c656374223a2267656e6169222c226475726174696f6e5f6e73223a313030303030302c226964223a2230316132663534352d346237392d376263372d393539372d313735626535636132633339222c226b6579223a223831343564663164222c226b696e64223a2263616c6c222c2273657276696365223a22746573742d6167656e74222c22736f75726365223a2273656c665f7265706f72746564222c227370616e223a2232393437393536353631616434313166222c227374617274223a22323032372d30312d30385431323a32383a30382e3935333530353038375a222c22737461747573223a226f6b222c22746872656164223a22657261736564222c22746f6f6c223a22736561726368222c227472616365223a223139383266336536393765303036353134303531633532373861343434356530222c2276223a317d');
INSERT INTO audit.records VALUES (6, '2027-01-08 12:28:09.045239+00', 0, NULL, '2027-01-08 12:28:09.044555+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f545-4bd4-7082-ac16-5d99ac2b3cc1', 'main', 'epoch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xc9ba8453acf5a67bd98d5954a0cb710e9ead7762d5b9947c69476980440ca372', NULL, NULL, '\x4e2f124a63314fd18d02484055cf48f1cdb1a6bdbab05ebcfc2ff445d86b86f1', NULL, '\x7b2265706f6368223a7b226279223a22706f737467726573222c22636865636b706f696e74223a22746f6f6c6c65646765722f683262746a797a7a777765695c6e375c6e774a323876416a6553523835314b7943657950376d32332b315755506e4d3556554f6c523341747958704d3d5c6e5c6ee2809420746f6f6c6c65646765722f683262746a797a7a77776569203974423143306e47444d4558726957386d4630434a474e6163544c7436334f2b31486e48695533377539687874505052442b5577587563476e6d70536f6e66657977466a79512f59714756386e6a4b304b697159536d33307541553d5c6e222c226e756d626572223a322c22726561736f6e223a22726573746f726564222c22766f7563686564223a367d2c226964223a2230316132663534352d346264342d373038322d616331362d356439396163326233636331222c226b696e64223a2265706f6368222c227374617274223a22323032372d30312d30385431323a32383a30392e3034343535353337335a222c2276223a317d');
INSERT INTO audit.records VALUES (7, '2027-01-08 12:28:09.087536+00', 0, NULL, '2027-01-08 12:28:09.086847+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f545-4bfe-7bba-a0bf-7ece193eb8e5', 'main', 'erasure', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x2a4fb6cd646cc03a2c8d15240628ffb96bbcf05a4760acea43dc85eb1965e1b1', NULL, '\x4e2f124a63314fd18d02484055cf48f1cdb1a6bdbab05ebcfc2ff445d86b86f1', '\x6cc1a9e5062ecc2c2e178350abe5d31687005812ee078c78d9ec666cec842f0f', '\x47f918af03a77e732cde1480ad039afa20b0e711f26a28c58efebfd616b40ec94a8cde429b4a2bf2d510320afbd5daefc17a76b058c6d2635f66a2850d3cce1b5ad6ce22ac347b35c0a59d4d3e8796977b37758e60adb1150adccd723bb0a4d2', '\x7b2265726173757265223a7b226279223a22706f737467726573222c22656e7472696573223a5b5b352c355d5d2c22726561736f6e223a2261736b6564222c2273656c6563746f72223a2274687265616420657261736564227d2c226964223a2230316132663534352d346266652d376262612d613062662d376563653139336562386535222c226b696e64223a2265726173757265222c227374617274223a22323032372d30312d30385431323a32383a30392e3038363834373733325a222c2276223a317d');
INSERT INTO audit.records VALUES (1, '2027-01-08 12:28:09.11599+00', 0, NULL, '2027-01-08 12:28:09.115247+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f545-4c1b-7e50-847a-8c2fb3fd6566', 'east', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x91ffcfdfcce09196d9c7b9930a191b4d1a9509eccad60003836890137af90537', NULL, NULL, '\x4aad845f78e58e7f34233f1e5a17fd47487a5cc4700956d2e6e1706fbdca0a27', '\x325725a77122dd6238f21d1c1966348bb8a2395bdaddf589030f727a7f510cfc', '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f683262746a797a7a777765692f656173745c6e315c6e45386e76354e764d5a555171736d682f774667794b6d557462556b76425877592b2b6943754f384b552b6b3d5c6e746f6f6c6c65646765722f683262746a797a7a777765692b33613236363363622b415953382b7365556154626a736970764c6f7765594461354c474e75386d43666e436755704e4f7854506e5a5c6e5c6ee2809420746f6f6c6c65646765722f683262746a797a7a777765692039744231433933527372683570426c426575426f38546442372f35675a5352332b5934626768622f4a3446566e72302b7430354d416c7538634948685a774b3547306d314b6a326f5873424758355836412b346f5a52586c2b67553d5c6e222c226964223a2230316132663534352d346331622d376535302d383437612d386332666233666436353636222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a32383a30392e3131353234373133355a222c2276223a317d');
INSERT INTO audit.records VALUES (8, '2027-01-08 12:28:09.117047+00', 0, NULL, '2027-01-08 12:28:09.11689+00', NULL, NULL, NULL, NULL, NULL, NULL, '01a2f545-4c1c-7368-8ac8-af4087716d0e', 'main', 'key_change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x928eed0a8bac8ca0bcecf2349cc9950e170c25aff90d0fc4f5f4ddee99b41a31', NULL, '\x6cc1a9e5062ecc2c2e178350abe5d31687005812ee078c78d9ec666cec842f0f', '\x6eb58bf074bfdb71fe1bb690b11bac7d1711cf86e46ba32e563cefe140e446c0', NULL, '\x7b2268616e646f766572223a22746f6f6c6c65646765722068616e646f7665722076315c6e746f6f6c6c65646765722f683262746a797a7a777765692f6d61696e2f325c6e385c6e5774624f49717730657a5841705a314e506f65576c337333645935677262455643747a4e636a7577704e493d5c6e746f6f6c6c65646765722f683262746a797a7a777765692b33613236363363622b415953382b7365556154626a736970764c6f7765594461354c474e75386d43666e436755704e4f7854506e5a5c6e5c6ee2809420746f6f6c6c65646765722f683262746a797a7a77776569203974423143337a586a667144566a3638734455613051577978514369422b4c78303454784d3048594e57304b436b48626c3648346d49387439397972716f746955534473482b5253446a532f41314e4e477544734d7673655277303d5c6e222c226964223a2230316132663534352d346331632d373336382d386163382d616634303837373136643065222c226b696e64223a226b65795f6368616e6765222c227374617274223a22323032372d30312d30385431323a32383a30392e3131363839303738335a222c2276223a317d');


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


