CREATE TABLE groups (
    id TEXT PRIMARY KEY,
    document TEXT NOT NULL
);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    group_id TEXT REFERENCES groups (id) ON DELETE CASCADE,
    status TEXT NOT NULL,
    summary TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX runs_by_group ON runs (group_id, number, status);
CREATE INDEX runs_by_status ON runs (status);

-- A run's newest row is its checkpoint, and the others are its history.
CREATE TABLE states (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    problems INTEGER NOT NULL,
    progress TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    state BLOB NOT NULL,
    UNIQUE (run_id, problems)
);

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
