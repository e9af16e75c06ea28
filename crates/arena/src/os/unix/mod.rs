//! Linux, macOS and other Unix systems.

pub(super) mod file;
pub(super) mod limits;
pub(super) mod process;
mod reaper;
pub(super) mod signals;
#[cfg(target_os = "linux")]
mod supervisor;

pub(super) use std::env as arguments;

pub(super) use shell_words as words;

pub(super) use super::stream;
