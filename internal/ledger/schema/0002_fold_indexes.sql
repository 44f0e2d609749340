-- The threads that a trace names. Postgres stores each repeated pair once.
CREATE INDEX records_trace_thread ON {schema}.records (trace_id, thread_id) WHERE trace_id IS NOT NULL AND thread_id IS NOT NULL;
CREATE INDEX records_context ON {schema}.records (trace_id, started_at) WHERE kind = 'context';
CREATE INDEX records_nonce ON {schema}.records (nonce_digest, started_at) WHERE nonce_digest IS NOT NULL;
CREATE INDEX records_epoch ON {schema}.records (recorded_at) WHERE kind = 'epoch';
-- The spans of MCP servers whose callers passed on no trace context.
CREATE INDEX records_stray ON {schema}.records (tool_name, started_at) WHERE flags @> '{stray}';

-- The planner ignores a partial index's statistics, and would take every trace for a 200th of the table.
CREATE STATISTICS {schema}.records_trace ON (coalesce(trace_id, '')) FROM {schema}.records;
