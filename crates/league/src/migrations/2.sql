-- How long a version takes over a game, not counting its rivals' time. NULL until it is measured.
ALTER TABLE versions ADD COLUMN seconds REAL;
