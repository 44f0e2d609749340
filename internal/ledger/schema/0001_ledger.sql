-- One row a log, and the only rows that ever change.
CREATE TABLE {schema}.heads (
    log      text COLLATE "C" PRIMARY KEY,
    size     bigint NOT NULL,
    -- The roots of the tree's perfect subtrees, largest first.
    frontier bytea NOT NULL,
    -- The signed note that vouches for the other columns.
    note     text NOT NULL
) WITH (fillfactor = 10);

-- The hashed bytes are in "record". The other columns are copies for queries,
-- which the verifier derives again. Fixed-width columns come first, to save padding.
CREATE TABLE {schema}.records (
    seq              bigint NOT NULL,
    recorded_at      timestamptz NOT NULL,
    -- The number of call entries in this entry's chain, itself included.
    calls            bigint NOT NULL,
    step             bigint,
    started_at       timestamptz,
    duration_ns      bigint,
    expires_at       timestamptz,
    tokens_in        bigint,
    tokens_out       bigint,
    cost             double precision,
    part             bigint,
    record_id        uuid NOT NULL,
    log              text COLLATE "C" NOT NULL,
    kind             text COLLATE "C" NOT NULL,
    role             text COLLATE "C",
    thread_id        text COLLATE "C",
    trace_id         text COLLATE "C",
    span_id          text COLLATE "C",
    parent_id        text COLLATE "C",
    run_id           text COLLATE "C",
    case_id          text COLLATE "C",
    tool_name        text COLLATE "C",
    tool_call_id     text COLLATE "C",
    action_id        text COLLATE "C",
    decision         text COLLATE "C",
    status           text COLLATE "C",
    error_type       text COLLATE "C",
    step_source      text COLLATE "C",
    source           text COLLATE "C",
    sender           text COLLATE "C",
    user_id          text COLLATE "C",
    agent            text COLLATE "C",
    approver         text COLLATE "C",
    basis            text COLLATE "C",
    channel          text COLLATE "C",
    key_id           text COLLATE "C",
    arguments_digest text COLLATE "C",
    approved_digest  text COLLATE "C",
    edited_digest    text COLLATE "C",
    nonce_digest     text COLLATE "C",
    finding_ids      text[] COLLATE "C",
    flags            text[] COLLATE "C",
    record_hash      bytea NOT NULL,
    original_hash    bytea,
    prev_hash        bytea,
    hash             bytea NOT NULL,
    -- The tree's inner nodes that this entry completes, lowest first.
    subtrees         bytea,
    record           bytea NOT NULL,
    PRIMARY KEY (log, seq) WITH (fillfactor = 100)
) WITH (toast_tuple_target = 8160);

CREATE UNIQUE INDEX records_id ON {schema}.records (record_id, log);
-- An entry is in one of these two indexes; a chain's head is its last key there.
CREATE INDEX records_thread_chain ON {schema}.records (thread_id, log, seq) WITH (deduplicate_items = off) WHERE thread_id IS NOT NULL;
CREATE INDEX records_trace_chain ON {schema}.records ((coalesce(trace_id, '')), log, seq) WITH (deduplicate_items = off) WHERE thread_id IS NULL;
CREATE INDEX records_own ON {schema}.records (log, seq) WHERE kind IN ('erasure', 'key_change', 'epoch');

-- Redacted free text, apart so that it can be erased and so that writers cannot read it.
CREATE TABLE {schema}.contents (
    seq       bigint NOT NULL,
    record_id uuid NOT NULL,
    log       text COLLATE "C" NOT NULL,
    salt      bytea NOT NULL,
    arguments text,
    result    text,
    error     text,
    reason    text,
    summary   text,
    labels    text,
    -- An age file with the unredacted arguments and result.
    original  bytea,
    PRIMARY KEY (log, seq) WITH (fillfactor = 100)
) WITH (toast_tuple_target = 8160);

-- No query filters on these, so ANALYZE need not sort them.
ALTER TABLE {schema}.records ALTER record SET STATISTICS 0, ALTER record_hash SET STATISTICS 0, ALTER prev_hash SET STATISTICS 0,
    ALTER hash SET STATISTICS 0, ALTER subtrees SET STATISTICS 0, ALTER arguments_digest SET STATISTICS 0;
ALTER TABLE {schema}.contents ALTER salt SET STATISTICS 0, ALTER arguments SET STATISTICS 0, ALTER result SET STATISTICS 0;

-- The default method takes most of the time that a long text costs. Not every build has this one.
DO $$ BEGIN
    ALTER TABLE {schema}.contents ALTER arguments SET COMPRESSION lz4, ALTER result SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
