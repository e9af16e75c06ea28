//! What `run`, `match` and `report` share: options, progress and tables.
