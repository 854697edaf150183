-- The database's one contest, from the first start with --contest.
CREATE TABLE contest (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL,             -- 64 hex digits, from which every shoe is made
    rules  TEXT NOT NULL,             -- as in --rules
    rounds INTEGER NOT NULL
) STRICT;

-- The students of the class list. The last four columns are of the latest finished attempt.
CREATE TABLE entrants (
    player   INTEGER PRIMARY KEY,
    student  TEXT NOT NULL,           -- the name in the class list
    cells    TEXT NOT NULL,           -- their row of it, in JSON: [[heading, value], ...]
    attempts INTEGER NOT NULL DEFAULT 0,
    finished INTEGER,                 -- seconds since 1970
    cost     REAL,                    -- expected bets given away per 100 rounds
    mistakes INTEGER,
    review   TEXT                     -- the mistakes themselves, in JSON
) STRICT;

CREATE INDEX entrants_by_cost ON entrants (cost) WHERE cost IS NOT NULL;

CREATE TRIGGER delete_entrant AFTER DELETE ON players BEGIN
    DELETE FROM entrants WHERE player = old.id;
END;
