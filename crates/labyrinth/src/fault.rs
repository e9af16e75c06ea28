//! The ways in which a player can fail.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The kind of a failure, by which failures are counted.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "lowercase")]
pub enum FaultKind {
    /// A well-formed turn that breaks a rule.
    #[display("illegal turn")]
    IllegalTurn,
    /// A panic or an exception.
    Crash,
    /// No answer in time.
    Timeout,
    /// The connection or the process ended.
    Disconnected,
    /// An answer that does not fit the call.
    #[display("bad reply")]
    BadReply,
    /// A sandboxed bot used too much memory.
    Memory,
    /// A sandboxed bot had too many processes and threads.
    Processes,
    /// A sandboxed bot kept too much in files.
    Disk,
    /// A sandboxed bot wrote too much to its standard error.
    Output,
    /// A person gave up the game.
    Resigned,
}

/// A player's failure in one call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{kind}: {detail}")]
pub struct Fault {
    /// What sort of failure it was.
    pub kind: FaultKind,
    /// What happened, for the player's author.
    pub detail: String,
}

impl Fault {
    /// A fault of `kind`, explained by `detail`.
    pub fn new(kind: FaultKind, detail: impl ToString) -> Self {
        Self { kind, detail: detail.to_string() }
    }
}

/// One of the three calls that a game makes, by its name on the wire.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub enum Method {
    /// Tells a player its goal.
    Setup,
    /// Asks a player for its turn.
    TakeTurn,
    /// Tells a player whether it won.
    Win,
}

/// Who was ejected from a game, when, and why.
#[derive(Clone, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
#[display("ejected in {method}: {fault}")]
pub struct Ejection {
    /// The player's index in the order of play at the start.
    pub seat: usize,
    /// The call in which it failed.
    pub method: Method,
    /// How it failed.
    pub fault: Fault,
}
