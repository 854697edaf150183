-- From format 2 to format 3. Times are in seconds since 1970.

-- A guest is a player too, whose row expires.
ALTER TABLE players ADD guest      TEXT;              -- a guest's name as it is compared; else NULL
ALTER TABLE players ADD gone       INTEGER DEFAULT 0; -- when their connection went; NULL until then
ALTER TABLE players ADD room       TEXT;              -- where RESUME takes them, in JSON
ALTER TABLE players ADD ignored    TEXT;              -- hashes of names, in JSON
ALTER TABLE players ADD origin     TEXT;              -- a guest's address; NULL for loopback
ALTER TABLE players ADD has_played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD ssh_key    BLOB;              -- SHA-256 of the SSH key that a guest came with
ALTER TABLE players ADD ssh_user   TEXT;
ALTER TABLE players ADD misplays   TEXT;              -- the deals for DRILL mistakes, in JSON

CREATE INDEX connected ON players (id) WHERE gone ISNULL;
CREATE INDEX guests_by_name ON players (guest) WHERE guest NOTNULL;
CREATE INDEX guests_by_ssh_key ON players (ssh_key) WHERE ssh_key NOTNULL;
CREATE INDEX gone_guests ON players (origin, has_played, gone) WHERE guest NOTNULL AND gone NOTNULL;

CREATE TABLE rooms (
    id            INTEGER PRIMARY KEY,
    key           TEXT NOT NULL UNIQUE,  -- the name as it is compared; if public, the rules too
    name          TEXT NOT NULL,
    settings      TEXT NOT NULL,         -- as they would be typed after JOIN
    password      TEXT,                  -- Argon2id of its SHA-256, as a PHC string
    invitation    TEXT,                  -- what INVITE hands out in place of the password
    owner         INTEGER,
    kept          INTEGER NOT NULL,
    paused        INTEGER NOT NULL,
    locked        INTEGER NOT NULL,
    stand_in_lock INTEGER,
    origin        TEXT,                  -- the address that opened it; NULL for loopback
    emptied       INTEGER,               -- NULL while it is open
    cut_off       INTEGER,               -- when someone in it last lost their connection
    has_played    INTEGER NOT NULL DEFAULT 0,
    progress      TEXT NOT NULL DEFAULT '{}'
) STRICT;

CREATE INDEX open_rooms ON rooms (id) WHERE emptied ISNULL;
CREATE INDEX kept_by_owner ON rooms (owner) WHERE kept;
CREATE INDEX empty_rooms ON rooms (origin, has_played, emptied) WHERE NOT kept AND emptied NOTNULL;

-- Everyone who has been in a room. A guest's row outlasts the guest.
CREATE TABLE members (
    room       INTEGER NOT NULL,
    player     INTEGER NOT NULL,         -- for a house player, minus its seat
    name       TEXT NOT NULL,
    has_played INTEGER NOT NULL,
    access     TEXT NOT NULL,            -- JSON
    results    TEXT NOT NULL,            -- JSON, with amounts in chips
    PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_by_player ON members (player);

-- A ring for each room.
CREATE TABLE recaps (
    room     INTEGER NOT NULL,
    slot     INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    players  TEXT NOT NULL,              -- their ids, in JSON
    passages TEXT NOT NULL,              -- JSON
    UNIQUE (room, slot)
) STRICT;

DROP TRIGGER delete_room;
DROP TRIGGER delete_player;

-- Unlike foreign keys, triggers also hold in the sqlite3 program, and cost a round nothing.
CREATE TRIGGER delete_room AFTER DELETE ON rooms BEGIN
    DELETE FROM members WHERE room = old.id;
    DELETE FROM recaps WHERE room = old.id;
END;

CREATE TRIGGER delete_player AFTER DELETE ON players BEGIN
    DELETE FROM accounts WHERE player = old.id;
    DELETE FROM spare_keys WHERE player = old.id;
END;

-- A guest who merely expires leaves their rows in the rooms.
CREATE TRIGGER erase_player AFTER DELETE ON players WHEN old.guest ISNULL BEGIN
    DELETE FROM journal WHERE player = old.id;
    DELETE FROM history WHERE player = old.id;
    DELETE FROM public_keys WHERE player = old.id;
    DELETE FROM rooms WHERE kept AND owner = old.id;
    DELETE FROM recaps WHERE room IN (SELECT room FROM members WHERE player = old.id)
        AND EXISTS (SELECT 1 FROM json_each(players) WHERE value = old.id);
    DELETE FROM members WHERE player = old.id;
END;

CREATE TRIGGER rename_member AFTER UPDATE OF name ON players BEGIN
    UPDATE members SET name = new.name WHERE player = old.id;
END;

-- A guest's ban or mute holds at their address only for other guests, and only until this time.
ALTER TABLE sanctions ADD on_guests INTEGER;
UPDATE sanctions SET on_guests = min(ifnull(until, 1 << 62), unixepoch('now', '+7 days'))
WHERE name NOTNULL AND network NOTNULL;
