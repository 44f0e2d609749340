-- The scopes that have a record from since to until, for dashboards: a filter on them keeps
-- a view from folding the whole ledger. Record ids begin with the start time in milliseconds.
CREATE FUNCTION {schema}.scopes_between(since timestamptz, until timestamptz)
RETURNS TABLE (scope text)
LANGUAGE sql STABLE AS $$
SELECT DISTINCT s.scope::text
FROM {schema}.scopes_of(ARRAY(
    SELECT r.record_id FROM {schema}.records r
    WHERE r.record_id BETWEEN rpad(lpad(to_hex(greatest(floor(extract(epoch FROM since) * 1000), 0)::bigint), 12, '0'), 32, '0')::uuid
        AND rpad(lpad(to_hex(greatest(floor(extract(epoch FROM until) * 1000), 0)::bigint), 12, '0'), 32, 'f')::uuid)) s
$$;
