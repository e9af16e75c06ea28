CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    lowercase_name TEXT NOT NULL UNIQUE,
    token_hash BLOB UNIQUE, -- SHA-256; NULL once the entrant is removed
    version INTEGER REFERENCES versions -- the one that plays
) STRICT;

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL REFERENCES entrants,
    number INTEGER NOT NULL, -- among the entrant's, from 1
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    house TEXT,
    command TEXT, -- runs in bots/ID
    games INTEGER NOT NULL DEFAULT 0,
    ejected INTEGER NOT NULL DEFAULT 0,
    total_score REAL NOT NULL DEFAULT 0,
    rating REAL,
    rating_low REAL,
    rating_high REAL,
    UNIQUE (entrant, number),
    CHECK ((house IS NULL) != (command IS NULL))
) STRICT;

CREATE TABLE uploads (
    version INTEGER PRIMARY KEY REFERENCES versions,
    file_name TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    finished INTEGER NOT NULL DEFAULT (unixepoch()),
    seats TEXT NOT NULL, -- JSON
    record TEXT NOT NULL -- its line of a record file, without any bot's output
) STRICT;

CREATE TABLE entrant_games (
    entrant INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (entrant, game)
) STRICT, WITHOUT ROWID;

-- An entrant's latest games, each with that entrant's own output.
CREATE TABLE outputs (
    entrant INTEGER NOT NULL,
    game INTEGER NOT NULL,
    ejected INTEGER NOT NULL,
    text TEXT NOT NULL,
    record TEXT,
    UNIQUE (entrant, ejected, game)
) STRICT;

-- What each version took from each rival. Ratings' margins need the deals kept in groups.
CREATE TABLE points (
    version INTEGER NOT NULL,
    rival INTEGER NOT NULL,
    deal_group INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (version, rival, deal_group)
) STRICT, WITHOUT ROWID;

CREATE TABLE rating_history (
    version INTEGER NOT NULL,
    games INTEGER NOT NULL,
    time INTEGER NOT NULL DEFAULT (unixepoch()),
    rating REAL NOT NULL,
    PRIMARY KEY (version, games)
) STRICT, WITHOUT ROWID;
