-- A league as the first migration stores it. A sample is never edited.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE entrant_games (
    entrant INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (entrant, game)
) STRICT, WITHOUT ROWID;
INSERT INTO "entrant_games" VALUES(1,1);
INSERT INTO "entrant_games" VALUES(1,2);
INSERT INTO "entrant_games" VALUES(1,3);
INSERT INTO "entrant_games" VALUES(1,4);
INSERT INTO "entrant_games" VALUES(3,1);
INSERT INTO "entrant_games" VALUES(3,2);
INSERT INTO "entrant_games" VALUES(3,3);
INSERT INTO "entrant_games" VALUES(3,4);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    lowercase_name TEXT NOT NULL UNIQUE,
    token_hash BLOB UNIQUE, -- SHA-256; NULL once the entrant is removed
    version INTEGER REFERENCES versions -- the one that plays
) STRICT;
INSERT INTO "entrants" VALUES(1,'par','par',X'D84A97F52553E668026D21B26B609212367702459054A0EAC8D6AAAA19AB5E93',1);
INSERT INTO "entrants" VALUES(2,'ada','ada',X'4C2ED364BF87542FC5582ED56C6700FF22D7CE90BE85E52C9FC53F0C465B031D',NULL);
INSERT INTO "entrants" VALUES(3,'bob','bob',X'075E74511C4B47AB33AF7FCE93BAF158DA0FA80DF05F3ED0A49690E0AB261D3C',2);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    finished INTEGER NOT NULL DEFAULT (unixepoch()),
    seats TEXT NOT NULL, -- JSON
    record TEXT NOT NULL -- its line of a record file, without any bot's output
) STRICT;
INSERT INTO "games" VALUES(1,1798894181,'[{"name":"bob","version":1,"score":0.0,"unsolved":false,"ejected":null},{"name":"par","version":1,"score":1.0,"unsolved":false,"ejected":null}]','{"index":0,"deal":0,"players":["bob","par"],"winners":[1],"turns":6,"ending":"finished","ejections":[],"call_times":[{"seat":0,"calls":5,"total_us":8,"worst_us":7},{"seat":1,"calls":7,"total_us":70,"worst_us":62}],"dealt":{"board":"┌├│├┌├┬ ┬│┬└─┴┬ ││┤│┴┼─ ─┤└┴┬┌┘ ┐┘┤┤┤┐┬ ┐└──┬┤└ │┐─└┤├┘","spare":"┼","homes":[[1,5],[1,1]],"first_goals":[[3,1],[3,3]],"extra_goals":[[5,1]]},"moves":"2R180:2,5 2U0:3,3 4R180:5,3 0R0:5,1 6L270:0,5 2L0:1,1"}');
INSERT INTO "games" VALUES(2,1798894181,'[{"name":"par","version":1,"score":1.0,"unsolved":false,"ejected":null},{"name":"bob","version":1,"score":0.0,"unsolved":false,"ejected":null}]','{"index":0,"deal":0,"players":["par","bob"],"winners":[0],"turns":9,"ending":"finished","ejections":[],"call_times":[{"seat":0,"calls":8,"total_us":14,"worst_us":8},{"seat":1,"calls":7,"total_us":3,"worst_us":3}],"dealt":{"board":"│┬┘┌├│├ ─┐┼┘┐┤┤ ┼┘┴┬┴│┼ ┬┤│┤┤┬┴ ┬├└├─┴┌ └┌┬├┌┌┘ ┘┐┌┴┘┌└","spare":"┬","homes":[[5,1],[1,3]],"first_goals":[[3,1],[5,3]],"extra_goals":[[5,3]]},"moves":"6L0:2,2 0R270:5,2 2L0:3,2 0R270:5,3 0R0:2,1 6U180:4,3 2L0:3,1 4L90:3,2 2U0:5,1"}');
INSERT INTO "games" VALUES(3,1798894181,'[{"name":"bob","version":1,"score":0.0,"unsolved":false,"ejected":null},{"name":"par","version":1,"score":1.0,"unsolved":false,"ejected":null}]','{"index":1,"deal":0,"players":["bob","par"],"winners":[1],"turns":8,"ending":"finished","ejections":[],"call_times":[{"seat":0,"calls":6,"total_us":1,"worst_us":1},{"seat":1,"calls":8,"total_us":9,"worst_us":4}],"dealt":{"board":"│┬┘┌├│├ ─┐┼┘┐┤┤ ┼┘┴┬┴│┼ ┬┤│┤┤┬┴ ┬├└├─┴┌ └┌┬├┌┌┘ ┘┐┌┴┘┌└","spare":"┬","homes":[[5,1],[1,3]],"first_goals":[[3,1],[5,3]],"extra_goals":[[5,3]]},"moves":"6L180:2,6 0L0:5,3 0U0:5,2 0L0:4,3 2R270:4,4 0L0:5,3 0U180:3,4 2L0:1,3"}');
INSERT INTO "games" VALUES(4,1798894181,'[{"name":"par","version":1,"score":1.0,"unsolved":false,"ejected":null},{"name":"bob","version":1,"score":0.0,"unsolved":false,"ejected":null}]','{"index":1,"deal":0,"players":["par","bob"],"winners":[0],"turns":9,"ending":"finished","ejections":[],"call_times":[{"seat":0,"calls":9,"total_us":7,"worst_us":2},{"seat":1,"calls":7,"total_us":2,"worst_us":1}],"dealt":{"board":"┌├│├┌├┬ ┬│┬└─┴┬ ││┤│┴┼─ ─┤└┴┬┌┘ ┐┘┤┤┤┐┬ ┐└──┬┤└ │┐─└┤├┘","spare":"┼","homes":[[1,5],[1,1]],"first_goals":[[3,1],[3,3]],"extra_goals":[[5,1]]},"moves":"2L0:2,3 4L180:4,5 4L0:3,1 4U0:2,2 0L0:5,1 4R270:3,3 4R0:3,4 4U90:3,4 0L0:1,5"}');
CREATE TABLE outputs (
    entrant INTEGER NOT NULL,
    game INTEGER NOT NULL,
    ejected INTEGER NOT NULL,
    text TEXT NOT NULL,
    record TEXT,
    UNIQUE (entrant, ejected, game)
) STRICT;
CREATE TABLE points (
    version INTEGER NOT NULL,
    rival INTEGER NOT NULL,
    deal_group INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (version, rival, deal_group)
) STRICT, WITHOUT ROWID;
INSERT INTO "points" VALUES(1,2,36,1441440);
INSERT INTO "points" VALUES(1,2,49,1441440);
CREATE TABLE rating_history (
    version INTEGER NOT NULL,
    games INTEGER NOT NULL,
    time INTEGER NOT NULL DEFAULT (unixepoch()),
    rating REAL NOT NULL,
    PRIMARY KEY (version, games)
) STRICT, WITHOUT ROWID;
INSERT INTO "rating_history" VALUES(1,4,1798894181,190.849);
INSERT INTO "rating_history" VALUES(2,4,1798894181,-190.849);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO "settings" VALUES('rules','{"game":"labyrinth","config":{"games":null,"seed":0,"size":"7x7","goals":1,"seats":null,"timeout":4.0,"sprt":null,"schedule":null}}');
INSERT INTO "settings" VALUES('rated_games','4');
CREATE TABLE uploads (
    version INTEGER PRIMARY KEY REFERENCES versions,
    file_name TEXT NOT NULL,
    content BLOB NOT NULL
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
INSERT INTO "versions" VALUES(1,1,1,1798894180,'euclid',NULL,4,0,4.0,190.849,-1.21803347030709483073e+03,1.59973047408282491232e+03);
INSERT INTO "versions" VALUES(2,3,1,1798894180,'random',NULL,4,0,0.0,-190.849,-1.59973047408282491232e+03,1.21803347030709483073e+03);
COMMIT;
PRAGMA user_version = 1;
