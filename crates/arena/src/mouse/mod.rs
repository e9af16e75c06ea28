//! The hidden maze for house explorers and outside bots.

pub mod batch;
mod config;
pub mod remote;
