//! Labyrinth among house players and outside bots.

pub mod matches;
pub mod remote;
