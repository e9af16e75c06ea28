//! Values and options that several commands take, and their errors.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use maze_arena::batch::{self, InvalidSetting, Seconds};
use maze_arena::bot::clip;
use maze_arena::record::{self, Entry, Writer};

use crate::log::log;

// `--out`, for games that are played one by one.
#[derive(clap::Args)]
pub(crate) struct RecordOptions {
    /// Record each game as it ends, in a new file for `maze web` and `maze report`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add to the --out file if it exists
    #[arg(long, requires = "out")]
    resume: bool,
}

impl RecordOptions {
    pub(crate) fn open<E: Entry>(&self) -> Result<Option<Writer<E>>, record::Error> {
        self.open_and_visit(drop)
    }

    /// As [`Self::open`], and shows `visit` each entry that the file already holds.
    pub(crate) fn open_and_visit<E: Entry>(
        &self,
        visit: impl FnMut(E),
    ) -> Result<Option<Writer<E>>, record::Error> {
        self.out.as_deref().map(|path| Writer::open_and_visit(path, self.resume, visit)).transpose()
    }
}

/// Draws a random seed, and prints it to standard error.
pub(crate) fn draw_seed() -> u64 {
    let seed = batch::draw_seed();
    log(format_args!("Using --seed {seed}"));
    seed
}

/// Parses a time limit, which must be more than zero.
pub(crate) fn seconds(text: &str) -> Result<Duration, InvalidSetting> {
    text.parse::<Seconds>().map(Duration::from)
}

pub(crate) fn seconds_or_zero(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=Seconds::MAX) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("give seconds from 0 to {}, such as 4 or 0.5", Seconds::MAX)),
    }
}

/// A usage error for arguments that are invalid only in combination.
pub(crate) fn usage_error(cause: impl Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{cause}\n")).into()
}

/// The usage error for a `value` that clap could not judge by itself.
pub(crate) fn invalid(option: &str, value: &str, cause: impl Display) -> anyhow::Error {
    usage_error(format_args!("invalid value '{}' for '{option}': {cause}", clip(value.as_bytes())))
}
