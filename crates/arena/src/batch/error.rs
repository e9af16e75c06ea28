//! Why a batch cannot be played or loaded.

use std::io;
use std::path::PathBuf;

use super::settings::InvalidSetting;
use crate::bot::StartError;
use crate::record;

/// Why a batch cannot be played or loaded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] InvalidSetting),
    #[error(transparent)]
    Record(#[from] record::Error),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("cannot start a thread: {0}; ask for fewer `threads`")]
    Thread(#[from] io::Error),
    #[error("interrupted")]
    Stopped,
    #[error("{} is not of the same batch as {}: {differences}; report them separately",
        .there.display(), .here.display())]
    OtherBatch { there: PathBuf, here: PathBuf, differences: String },
    #[error("between {} and {}, {change}; report them separately, or add `allow_changed`",
        .here.display(), .there.display())]
    ChangedBot { there: PathBuf, here: PathBuf, change: String },
    #[error("{what} is repeated, in {} and {}; name it once", .first.display(), .second.display())]
    Repeated { what: String, first: PathBuf, second: PathBuf },
}
