-- How long a version takes over a game, not counting its rivals' time. NULL until it is measured.
ALTER TABLE versions ADD COLUMN seconds REAL;

-- Runs from one start of one maze have the same `race`. A run's `place` is the number of them that beat it.
ALTER TABLE games ADD COLUMN race INTEGER;
ALTER TABLE games ADD COLUMN place INTEGER;
CREATE INDEX games_by_race ON games (race) WHERE race IS NOT NULL;

-- A seat has its entrant's id, since a name can change.
UPDATE games SET seats = (
    SELECT json_group_array(json_set(value, '$.entrant', coalesce(entrants.id, 0)) ORDER BY key)
    FROM json_each(seats) LEFT JOIN entrants ON name = value ->> 'name'
);

ALTER TABLE entrant_games ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;
UPDATE entrant_games SET lost = EXISTS (
    SELECT 1 FROM games, json_each(seats) WHERE games.id = game AND value ->> 'entrant' = entrant
    AND (value ->> 'ejected' IS NOT NULL OR value ->> 'unsolved'
        OR value ->> 'score' = 0 AND json_array_length(seats) > 1)
);
CREATE INDEX losses ON entrant_games (entrant, game) WHERE lost;

-- `outcome` is 2 for an ejection, 1 for another loss, and else 0. `total` is the running total of
-- the bytes that have been stored for the entrant and the outcome.
ALTER TABLE outputs RENAME COLUMN ejected TO outcome;
UPDATE outputs SET outcome = 2 WHERE outcome = 1;
ALTER TABLE outputs ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outputs_by_total ON outputs (entrant, outcome, total);

-- What others see, where that is not `name`.
ALTER TABLE entrants ADD COLUMN public_name TEXT;
-- The entrant's own deadline, in seconds since 1970.
ALTER TABLE entrants ADD COLUMN extension INTEGER;
-- The `token_hash` that an entrant had when it was removed.
ALTER TABLE entrants ADD COLUMN removed_token_hash BLOB;

-- The rows of rosters. A team has several.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL REFERENCES entrants,
    person TEXT NOT NULL -- JSON
) STRICT;

-- An upload with neither a version nor a refusal is under way.
CREATE TABLE upload_log (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL REFERENCES entrants,
    arrived INTEGER NOT NULL,
    file_name TEXT NOT NULL,
    restores INTEGER, -- the number of the earlier version whose code it is
    version INTEGER REFERENCES versions,
    build_command TEXT,
    refusal TEXT
) STRICT;
CREATE INDEX upload_log_by_entrant ON upload_log (entrant);
CREATE INDEX uploads_under_way ON upload_log (id) WHERE version IS NULL AND refusal IS NULL;
INSERT INTO upload_log (entrant, arrived, file_name, version)
    SELECT entrant, created, file_name, id FROM versions JOIN uploads ON version = id ORDER BY id;
