//! The hidden maze for house explorers and outside bots.

pub mod batch;
pub mod check;
mod config;
pub mod hunt;
mod marks;
pub mod remote;

pub use marks::Marks;
