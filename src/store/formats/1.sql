-- Format version 1. Amounts are in tenths of a chip.

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    folded     TEXT NOT NULL UNIQUE,  -- the name as it is compared
    key_hash   BLOB NOT NULL UNIQUE,  -- SHA-256
    first_game TEXT NOT NULL          -- where the report lists them until they have played
) STRICT;

CREATE TABLE accounts (
    player        INTEGER NOT NULL,
    game          TEXT NOT NULL,
    chips         INTEGER NOT NULL,
    net           INTEGER NOT NULL,
    rounds        INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    pushes        INTEGER NOT NULL,
    rebuys        INTEGER NOT NULL,
    graded_rounds INTEGER NOT NULL,
    decisions     INTEGER NOT NULL,
    mistakes      INTEGER NOT NULL,
    cost          REAL NOT NULL,      -- expected bets given away, in all
    cost_squares  REAL NOT NULL,      -- each round's cost, squared, in all
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX by_net ON accounts (game, net DESC) WHERE game = 'casino';
CREATE INDEX by_wins ON accounts (game, wins DESC);
CREATE INDEX by_cost ON accounts (game, cost / graded_rounds) WHERE graded_rounds >= 100;

-- New rounds are appended here, and moved to `history` many at a time.
CREATE TABLE journal (
    player      INTEGER NOT NULL,
    number      INTEGER NOT NULL,     -- counts the player's rounds in all games
    time        INTEGER NOT NULL,     -- seconds since 1970
    game        TEXT NOT NULL,
    room        TEXT NOT NULL,
    round       INTEGER NOT NULL,
    hands       TEXT NOT NULL,        -- "win 8H 3C 9D,lose 8S TD"
    dealer      TEXT NOT NULL,
    moves       TEXT NOT NULL,
    net         INTEGER NOT NULL,
    commitments BLOB NOT NULL         -- 32 bytes each
) STRICT;

-- A ring for each player: a round takes the slot of the one 1,000 before it.
CREATE TABLE history (
    slot        INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    time        INTEGER NOT NULL,
    game        TEXT NOT NULL,
    room        TEXT NOT NULL,
    round       INTEGER NOT NULL,
    hands       TEXT NOT NULL,
    dealer      TEXT NOT NULL,
    moves       TEXT NOT NULL,
    net         INTEGER NOT NULL,
    commitments BLOB NOT NULL,
    PRIMARY KEY (player, slot)
) STRICT, WITHOUT ROWID;
