ALTER TABLE contest ADD stack    INTEGER;                     -- a league's, if not the usual
ALTER TABLE contest ADD finals   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contest ADD counts   TEXT;                        -- best or latest
ALTER TABLE contest ADD until    INTEGER;
ALTER TABLE contest ADD unveiled INTEGER NOT NULL DEFAULT 0;  -- the secret has been shown

-- Every finished attempt. Format 2 kept only each entrant's latest.
CREATE TABLE attempts (
    player   INTEGER NOT NULL,
    number   INTEGER NOT NULL,  -- from 1, for each entrant
    kind     TEXT NOT NULL,     -- scored, practice, final or benchmark
    finished INTEGER NOT NULL,
    cost     REAL NOT NULL,     -- expected bets given away per 100 rounds
    mistakes INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;

INSERT INTO attempts
    SELECT player, attempts, 'scored', finished, cost, mistakes FROM entrants WHERE cost NOTNULL;

-- Apart from the entrants, so that a ranking does not read past them. Their headings are in settings.
CREATE TABLE students (
    player       INTEGER PRIMARY KEY,
    name         TEXT NOT NULL,  -- as in the class list
    cells        TEXT NOT NULL,  -- their row of it, in JSON
    trace        TEXT NOT NULL,  -- hashes of their name and ids, in JSON
    key_seed     TEXT,           -- what roster makes their key from
    review       TEXT,           -- the mistakes of their latest attempt, unless it was a final
    final_review TEXT
) STRICT;

INSERT INTO students (player, name, cells, trace, review)
    SELECT player, student, cells, '', review FROM entrants;

DROP TRIGGER delete_entrant;
ALTER TABLE entrants RENAME TO old_entrants;

CREATE TABLE entrants (
    player   INTEGER PRIMARY KEY,
    alias    TEXT UNIQUE,
    attempts INTEGER NOT NULL DEFAULT 0,  -- finished ones
    counted  INTEGER,                     -- the number of the one that is their result
    finals   INTEGER NOT NULL DEFAULT 0,  -- started ones
    until    INTEGER                      -- from EXTEND
) STRICT;

INSERT INTO entrants (player, attempts, counted)
    SELECT player, attempts, iif(cost NOTNULL, attempts, NULL) FROM old_entrants;
DROP TABLE old_entrants;

CREATE INDEX extended ON entrants (until) WHERE until NOTNULL;

CREATE TABLE leagues (
    number   INTEGER PRIMARY KEY,
    finished INTEGER
) STRICT;

-- A deleted entrant's place and matches stay, since the others' points depend on them.
CREATE TABLE league_players (
    league    INTEGER NOT NULL,
    place     INTEGER NOT NULL,  -- from 0
    player    INTEGER,
    house     TEXT,              -- a strategy, in place of a player
    benchmark INTEGER NOT NULL,
    PRIMARY KEY (league, place)
) STRICT, WITHOUT ROWID;

-- The figures are those of the first place, in big blinds per 100 hands.
CREATE TABLE matches (
    league INTEGER NOT NULL,
    first  INTEGER NOT NULL,
    second INTEGER NOT NULL,
    raw    REAL NOT NULL,
    score  REAL NOT NULL,
    error  REAL NOT NULL,
    PRIMARY KEY (league, first, second)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER delete_league AFTER DELETE ON leagues BEGIN
    DELETE FROM league_players WHERE league = old.number;
    DELETE FROM matches WHERE league = old.number;
END;

-- The traces of deleted students, who stay out though they are still on a class list.
CREATE TABLE dropped (trace TEXT NOT NULL) STRICT;

CREATE TRIGGER delete_entrant AFTER DELETE ON players WHEN old.guest ISNULL BEGIN
    INSERT INTO dropped SELECT trace FROM students WHERE player = old.id;
    DELETE FROM students WHERE player = old.id;
    DELETE FROM entrants WHERE player = old.id;
    DELETE FROM attempts WHERE player = old.id;
END;
