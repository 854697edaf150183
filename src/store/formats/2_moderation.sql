-- What operators have decided.

CREATE TABLE operators (player INTEGER PRIMARY KEY) STRICT;

-- By name, because guests are banned and muted too. A guest's ban has a name and a network.
CREATE TABLE sanctions (
    id      INTEGER PRIMARY KEY,
    penalty TEXT NOT NULL,  -- ban or mute
    name    TEXT,
    folded  TEXT,
    network TEXT,           -- as in 192.0.2.0/24
    until   INTEGER         -- seconds since 1970; NULL is for good
) STRICT;

CREATE INDEX sanctions_by_name ON sanctions (folded);

CREATE TRIGGER rename_sanctioned AFTER UPDATE OF name ON players BEGIN
    UPDATE sanctions SET name = new.name, folded = new.folded WHERE folded = old.folded;
END;

CREATE TRIGGER delete_sanctioned AFTER DELETE ON players BEGIN
    DELETE FROM operators WHERE player = old.id;
    DELETE FROM sanctions WHERE folded = old.folded AND network ISNULL;
    UPDATE sanctions SET name = NULL, folded = NULL WHERE folded = old.folded;
END;
