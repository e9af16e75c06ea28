//! Labyrinth among house players and outside bots.

pub mod batch;
mod config;
pub mod remote;
