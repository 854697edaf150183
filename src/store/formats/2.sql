-- From format 1 to format 2. Amounts are in tenths of a chip.

ALTER TABLE players RENAME TO old_players;

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    folded     TEXT UNIQUE,           -- the name as it is compared; NULL if another's is the same
    key_hash   BLOB NOT NULL UNIQUE,  -- SHA-256
    first_game TEXT NOT NULL,         -- where the report lists them until they have played
    password   TEXT                   -- Argon2id, as a PHC string
) STRICT;

INSERT INTO players (id, name, folded, key_hash, first_game) SELECT * FROM old_players;
DROP TABLE old_players;

-- A player who was deleted by hand leaves their id unused, and nothing else.
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence SELECT 'players', coalesce(max(id), 0) FROM (
    SELECT max(id) AS id FROM players UNION ALL SELECT max(player) FROM accounts
);
DELETE FROM accounts WHERE player NOT IN (SELECT id FROM players);
DELETE FROM journal WHERE player NOT IN (SELECT id FROM players);
DELETE FROM history WHERE player NOT IN (SELECT id FROM players);

-- The part of the totals that TOP counts. ranked_net is NULL in a game without chips.
DROP INDEX by_net;
DROP INDEX by_wins;
DROP INDEX by_cost;
ALTER TABLE accounts ADD ranked_rounds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD ranked_wins   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD ranked_losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD ranked_pushes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD ranked_net    INTEGER;
UPDATE accounts SET ranked_rounds = rounds, ranked_wins = wins, ranked_losses = losses,
    ranked_pushes = pushes, ranked_net = iif(game = 'casino', net, NULL);

-- Each holds every column that it is made from, or counting a rank would visit the table too.
CREATE INDEX by_net ON accounts (game, -ranked_net, ranked_net, ranked_rounds)
    WHERE ranked_rounds > 0 AND ranked_net NOTNULL;
CREATE INDEX by_wins ON accounts (game, -ranked_wins, ranked_wins, ranked_rounds)
    WHERE ranked_rounds > 0;
CREATE INDEX by_cost ON accounts (game, cost / graded_rounds, graded_rounds, cost)
    WHERE graded_rounds >= 100;

CREATE TABLE kept_rooms (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    folded   TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,           -- as they would be typed after JOIN
    password BLOB,                    -- a hash of 32 bytes
    owner    INTEGER NOT NULL,
    played   INTEGER NOT NULL         -- the rounds that the standings cover
) STRICT;

CREATE INDEX rooms_by_owner ON kept_rooms (owner);

-- By name, because guests have standings too.
CREATE TABLE standings (
    room   INTEGER NOT NULL,
    folded TEXT NOT NULL,
    name   TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    net    INTEGER NOT NULL,
    PRIMARY KEY (room, folded)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_name ON standings (folded);

CREATE TABLE public_keys (
    fingerprint BLOB PRIMARY KEY,     -- SHA-256 of an SSH key
    player      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX public_keys_by_player ON public_keys (player);

-- Further keys, for a device on which the player logged in with their password.
CREATE TABLE spare_keys (
    id       INTEGER PRIMARY KEY,
    key_hash BLOB NOT NULL UNIQUE,    -- SHA-256
    player   INTEGER NOT NULL
) STRICT;

CREATE INDEX spare_keys_by_player ON spare_keys (player);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Unlike foreign keys, triggers also hold in the sqlite3 program, and cost a round nothing.
CREATE TRIGGER delete_room AFTER DELETE ON kept_rooms BEGIN
    DELETE FROM standings WHERE room = old.id;
END;

CREATE TRIGGER delete_player AFTER DELETE ON players BEGIN
    DELETE FROM accounts WHERE player = old.id;
    DELETE FROM journal WHERE player = old.id;
    DELETE FROM history WHERE player = old.id;
    DELETE FROM public_keys WHERE player = old.id;
    DELETE FROM spare_keys WHERE player = old.id;
    DELETE FROM kept_rooms WHERE owner = old.id;
    DELETE FROM standings WHERE folded = old.folded;
END;
