//! `run`, `match` and `report`.
