//! The hidden maze for house explorers and outside bots.

pub mod batch;
pub mod remote;
