//! Linux, macOS and other Unix systems.

pub(super) mod file;
pub(super) mod limits;
mod message;
pub(super) mod process;
pub(super) mod signals;
mod supervise;
pub(super) mod supervisor;

pub(super) use std::env as arguments;

pub(super) use shell_words as words;

pub(super) use super::stream;
