-- For the reviewer's filters. Postgres stores a repeated value once, so an entry takes
-- under ten bytes. Most records are in the first two, without which a search for one
-- user or a rare tool would read the whole table. Few are in the others.
CREATE INDEX records_user ON {schema}.records (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX records_tool ON {schema}.records (tool_name) WHERE tool_name IS NOT NULL;
CREATE INDEX records_run ON {schema}.records (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX records_case ON {schema}.records (case_id) WHERE case_id IS NOT NULL;
CREATE INDEX records_approver ON {schema}.records (approver) WHERE approver IS NOT NULL;
CREATE INDEX records_decision ON {schema}.records (decision) WHERE decision <> 'unreported' AND decision <> 'allow';
CREATE INDEX records_status ON {schema}.records (status) WHERE status <> 'ok';
CREATE INDEX records_finding ON {schema}.records USING gin (finding_ids) WHERE finding_ids IS NOT NULL;
