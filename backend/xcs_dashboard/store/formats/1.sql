CREATE TABLE groups (
    id TEXT PRIMARY KEY,
    document TEXT NOT NULL
);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    group_id TEXT REFERENCES groups (id) ON DELETE CASCADE,
    status TEXT NOT NULL,
    constant TEXT,
    summary TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX runs_by_group ON runs (group_id, number, status);
CREATE INDEX runs_by_status ON runs (status);
CREATE INDEX runs_by_constant ON runs (constant);

-- A run's newest row is its checkpoint, and the others are its history.
CREATE TABLE states (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    problems INTEGER NOT NULL,
    progress TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    blob_id INTEGER NOT NULL,
    PRIMARY KEY (run_id, problems)
);

-- A row on damaged pages can be neither read nor deleted. So the bytes of states, which fill most
-- of the file, are kept apart and erased in commits of their own, where failing holds nothing up.
CREATE TABLE blobs (
    id INTEGER PRIMARY KEY,
    state BLOB NOT NULL
);
CREATE TABLE discarded_blobs (id INTEGER PRIMARY KEY);
CREATE TRIGGER discard_blob AFTER DELETE ON states
BEGIN
    INSERT INTO discarded_blobs VALUES (old.blob_id);
END;

-- One row holds one column of the points that a checkpoint added.
CREATE TABLE metrics (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    last_problem INTEGER NOT NULL,
    first_problem INTEGER NOT NULL,
    dtype TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (run_id, last_problem, name)
);

CREATE TABLE constants (
    hash TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

-- Constants that no run has been started on since they were uploaded.
CREATE TABLE uploads (
    hash TEXT PRIMARY KEY REFERENCES constants (hash) ON DELETE CASCADE,
    unix_time REAL NOT NULL
);
