//! The `--suite` option.

use maze_mouse::Kind;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Suite {
    Blocks,
    Walls,
}

impl From<Suite> for Kind {
    fn from(suite: Suite) -> Self {
        if suite == Suite::Walls { Self::Walls } else { Self::Blocks }
    }
}
