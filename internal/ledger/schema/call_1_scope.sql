-- The fold has four steps, one a file: put each record in a scope, group a scope's
-- records into calls, read each group, and judge it. The planner inlines the SQL functions.
-- Those in PL/pgSQL serve only some scopes, and are planned only if they run.
-- OFFSET 0 keeps the planner from reordering a look-up that is written to use an index, and
-- ">= x ORDER BY ... LIMIT 1" from scanning the table in the hope of an early match.
--
-- A scope is a thread, or else a trace. A record that names no thread takes its trace's.

-- Always true, though the planner expects it almost never to be. Otherwise it adds up the many
-- branches that a fold seldom takes, and spends seconds compiling a query that needs milliseconds.
CREATE FUNCTION {schema}.rarely(id text)
RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
SELECT octet_length(id) * 0 = 0 AND 0 * octet_length(id) = 0 AND octet_length(id) / 100000 = 0
$$;

-- The agent spans of a trace that were open at a moment, among the last 64 to start.
-- JavaScript's SDKs cut start times to the millisecond.
CREATE FUNCTION {schema}.open_contexts(trace text, moment timestamptz)
RETURNS TABLE (thread_id text, span_id text, parent_id text, user_id text, agent text, started_at timestamptz, crowded boolean)
LANGUAGE sql STABLE AS $$
SELECT c.thread_id, c.span_id, c.parent_id, c.user_id, c.agent, c.started_at, c.crowded
FROM (
    SELECT *, count(*) OVER () = 64 AS crowded
    FROM (
        SELECT r.thread_id, r.span_id, r.parent_id, r.user_id, r.agent, r.started_at, r.duration_ns
        FROM {schema}.records r
        WHERE r.kind = 'context' AND r.trace_id = trace AND r.started_at <= moment
        ORDER BY r.started_at DESC LIMIT 64
    ) latest
) c
WHERE moment <= c.started_at + (coalesce(c.duration_ns, 0) / 1000 + 1000) * interval '1 microsecond'
$$;

-- A trace's only thread, or whether it has several.
CREATE FUNCTION {schema}.trace_thread(trace text)
RETURNS TABLE (thread_id text, shared boolean)
LANGUAGE sql STABLE AS $$
SELECT CASE WHEN t.first = t.last THEN t.first END, t.first <> t.last IS TRUE
FROM (
    SELECT
        (SELECT CASE WHEN r.trace_id = trace THEN r.thread_id END FROM {schema}.records r
            WHERE r.trace_id >= trace AND r.thread_id IS NOT NULL ORDER BY r.trace_id, r.thread_id LIMIT 1) AS first,
        (SELECT CASE WHEN r.trace_id = trace THEN r.thread_id END FROM {schema}.records r
            WHERE r.trace_id <= trace AND r.thread_id IS NOT NULL ORDER BY r.trace_id DESC, r.thread_id DESC LIMIT 1) AS last
    OFFSET 0
) t
$$;

-- In a trace of several threads, a record's thread is its parent's, or the only one then open.
-- Attested records get none: an agent could part them from each other with spans of its own.
CREATE FUNCTION {schema}.open_thread(trace text, parent text, moment timestamptz, trust text)
RETURNS text
LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN (
SELECT coalesce(
    min(c.thread_id) FILTER (WHERE c.span_id = parent),
    CASE WHEN min(c.thread_id) = max(c.thread_id) AND NOT bool_or(c.crowded) THEN min(c.thread_id) END)
FROM {schema}.open_contexts(trace, moment) c
WHERE trust <> 'attested');
END $$;

-- The first or the last record id of a millisecond, by the filler '0' or 'f'. Ids begin with the start time.
CREATE FUNCTION {schema}.id_bound(moment timestamptz, filler text)
RETURNS uuid
LANGUAGE sql STABLE AS $$
SELECT rpad(lpad(to_hex(floor(extract(epoch FROM moment) * 1000)::bigint), 12, '0'), 32, filler)::uuid
$$;

-- The tool span that a stray server span served. Nothing links the two, so this asks for
-- a quiet ledger and a perfect fit: the only span of that tool around it, with the same
-- outcome and no other stray inside.
CREATE FUNCTION {schema}.caller_of(stray uuid, tool text, outcome text, moment timestamptz, length_ns bigint)
RETURNS TABLE (thread_id text, trace_id text, span_id text, parent_id text, started_at timestamptz, source text)
LANGUAGE plpgsql STABLE ROWS 1 AS $$ BEGIN RETURN QUERY
SELECT min(n.thread_id) FILTER (WHERE n.around), min(n.trace_id) FILTER (WHERE n.around), min(n.span_id) FILTER (WHERE n.around),
    min(n.parent_id) FILTER (WHERE n.around), min(n.started_at) FILTER (WHERE n.around), min(n.source) FILTER (WHERE n.around)
FROM (
    SELECT r.record_id, r.thread_id, r.trace_id, r.span_id, r.parent_id, r.started_at, r.source, r.status,
        r.tool_name = tool AND r.flags @> '{stray}' AND r.record_id <> stray AND r.started_at <= moment AS rival,
        r.tool_name = tool AND r.kind = 'call' AND r.role IS NULL AND r.started_at <= moment
            AND (r.duration_ns - coalesce(length_ns, 0)) / 1e9 + 0.002 >= extract(epoch FROM moment - r.started_at) AS around
    FROM {schema}.records r
    WHERE r.record_id BETWEEN {schema}.id_bound(moment - interval '2 seconds', '0') AND {schema}.id_bound(moment, 'f')
    ORDER BY r.record_id LIMIT 64
) n
HAVING count(*) < 64 AND min(n.span_id) FILTER (WHERE n.around) = max(n.span_id) FILTER (WHERE n.around)
    AND bool_and(n.status = outcome) FILTER (WHERE n.around)
    AND (max(n.started_at) FILTER (WHERE n.rival) >= min(n.started_at) FILTER (WHERE n.around)) IS NOT TRUE;
END $$;

-- The scope of a record that names no thread.
CREATE FUNCTION {schema}.implied_scope(place tid)
RETURNS text
LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN (
SELECT coalesce(p.thread_id, t.thread_id, CASE WHEN t.shared THEN {schema}.open_thread(p.trace_id, p.parent_id, p.started_at, p.source) END, p.trace_id, '')
FROM {schema}.records r, LATERAL (
    SELECT thread_id, trace_id, parent_id, started_at, source, 1 AS choice
    FROM {schema}.caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)
    WHERE r.flags @> '{stray}' AND r.source <> 'attested'
    UNION ALL
    SELECT NULL, r.trace_id, r.parent_id, r.started_at, r.source, 2
    ORDER BY choice LIMIT 1
) p, {schema}.trace_thread(p.trace_id) t
WHERE r.ctid = place);
END $$;

-- The scopes in which the given records are folded.
CREATE FUNCTION {schema}.scopes_of(ids uuid[])
RETURNS TABLE (record_id uuid, scope information_schema.character_data)
LANGUAGE sql STABLE AS $$
SELECT r.record_id, coalesce(r.thread_id, {schema}.implied_scope(r.ctid))::information_schema.character_data
FROM {schema}.records r
WHERE r.record_id = ANY (ids)
$$;

-- Every scope. A filter on scope or thread_id reaches the two chain indexes, provided that it has
-- their collation. A result cannot name one, but character_data is text in the "C" collation.
CREATE FUNCTION {schema}.scopes()
RETURNS TABLE (scope information_schema.character_data, thread_id information_schema.character_data, trace_id information_schema.character_data)
LANGUAGE sql STABLE AS $$
SELECT t.id::information_schema.character_data, t.id::information_schema.character_data, NULL::information_schema.character_data
FROM (SELECT DISTINCT r.thread_id AS id FROM {schema}.records r WHERE r.thread_id IS NOT NULL) t
WHERE {schema}.rarely(t.id)
UNION ALL
SELECT t.id::information_schema.character_data, NULL::information_schema.character_data, t.id::information_schema.character_data
FROM (SELECT DISTINCT coalesce(r.trace_id, '') AS id FROM {schema}.records r WHERE r.thread_id IS NULL) t
WHERE {schema}.rarely(t.id)
$$;

-- Those records of a trace that name no thread and belong to the given one, or to none if that is null.
-- The thread's own records in that trace last from "since" till "till".
CREATE FUNCTION {schema}.implied_records(trace text, thread text, since timestamptz, till timestamptz)
RETURNS TABLE (place tid, kind text, role text, source text, action_id text, trace_id text, span_id text, tool_name text, status text, started_at timestamptz, duration_ns bigint)
LANGUAGE plpgsql STABLE ROWS 1 AS $$ BEGIN RETURN QUERY
SELECT r.*
FROM {schema}.trace_thread(trace) t, LATERAL (
    SELECT r.ctid, r.kind, r.role, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
    FROM (SELECT o.ctid, o.* FROM {schema}.records o WHERE o.thread_id IS NULL AND coalesce(o.trace_id, '') = trace AND {schema}.rarely(o.kind) OFFSET 0) r
    WHERE (t.shared OR t.thread_id IS NOT DISTINCT FROM thread)
        AND CASE
            WHEN (r.flags @> '{stray}' AND r.source <> 'attested') IS TRUE
                AND EXISTS (SELECT FROM {schema}.caller_of(r.record_id, r.tool_name, r.status, r.started_at, r.duration_ns)) THEN false
            WHEN NOT t.shared THEN true
            WHEN r.started_at NOT BETWEEN since AND till THEN false
            ELSE thread IS NOT DISTINCT FROM {schema}.open_thread(r.trace_id, r.parent_id, r.started_at, r.source)
        END
    OFFSET 0
) r;
END $$;

-- Where the records of one scope are. One of the two arguments is null.
-- A stray span comes with its caller's trace and span id, to stand as its child.
-- A plain record is a tool's own span that needs no other.
CREATE FUNCTION {schema}.scope_records(thread text, trace text)
RETURNS TABLE (place tid, caller text, span text, source text, plain boolean)
LANGUAGE sql STABLE AS $$
SELECT found.*
FROM (
    SELECT r.ctid, r.kind, r.role, r.source, r.action_id, r.trace_id, r.span_id, r.tool_name, r.status, r.started_at, r.duration_ns
    FROM {schema}.records r
    WHERE r.thread_id = thread
    UNION ALL
    SELECT r.*
    FROM (
        SELECT coalesce(o.trace_id, '') AS id, min(o.started_at) AS first,
            max(o.started_at + (coalesce(o.duration_ns, 0) / 1000 + 1000) * interval '1 microsecond') AS last
        FROM {schema}.records o
        WHERE o.thread_id = thread AND {schema}.rarely(o.trace_id)
        GROUP BY o.trace_id
        HAVING o.trace_id = (
            SELECT coalesce(r.trace_id, '') FROM {schema}.records r WHERE r.thread_id IS NULL AND coalesce(r.trace_id, '') >= o.trace_id ORDER BY 1 LIMIT 1)
        UNION ALL
        SELECT trace, '-infinity', 'infinity' WHERE trace IS NOT NULL
    ) traces, {schema}.implied_records(traces.id, thread, traces.first, traces.last) r
) r, LATERAL (
    SELECT r.ctid, NULL, r.trace_id || r.span_id, r.source,
        r.kind = 'call' AND r.role IS NULL AND r.action_id IS NULL AND r.status <> 'pending' IS TRUE
    UNION ALL
    SELECT s.ctid, r.trace_id || r.span_id, NULL, NULL, false
    FROM (
        SELECT ctid, record_id, tool_name, status, started_at, duration_ns FROM {schema}.records
        WHERE flags @> '{stray}' AND {schema}.rarely(kind) AND source <> 'attested' AND tool_name = r.tool_name
            AND started_at BETWEEN r.started_at AND r.started_at + least(r.duration_ns / 1000 + 2000, 2001000) * interval '1 microsecond'
        OFFSET 0
    ) s
    WHERE r.kind = 'call' AND r.role IS NULL AND (SELECT true FROM {schema}.records WHERE flags @> '{stray}' ORDER BY tool_name, started_at LIMIT 1)
        AND (SELECT span_id = r.span_id AND trace_id = r.trace_id FROM {schema}.caller_of(s.record_id, s.tool_name, s.status, s.started_at, s.duration_ns))
) found
WHERE r.kind IN ('call', 'started', 'decision') AND {schema}.rarely(r.kind)
$$;
