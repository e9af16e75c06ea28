//! The options that say what kind of game is dealt.

use maze_labyrinth::{Deal, DealError, Size};

use crate::arguments::invalid;

#[derive(clap::Args)]
pub(super) struct DealOptions {
    /// The board's rows and columns, each up to 64
    #[arg(long, default_value_t = Size::STANDARD)]
    pub(super) size: Size,
    /// Goals beyond each player's first; 7 tells bots apart far better than 0
    #[arg(long, value_name = "EXTRA", default_value_t = 0)]
    pub(super) goals: usize,
}

impl DealOptions {
    /// The deal for so many `players`, or the usage error that names the option at fault.
    pub(super) fn for_players(&self, players: usize) -> anyhow::Result<Deal> {
        Deal::new(self.size, players, self.goals).map_err(|cause| match cause {
            DealError::TooManyGoals(_) => invalid("--goals", &self.goals.to_string(), cause),
            DealError::TooSmall { .. } => invalid("--size", &self.size.to_string(), cause),
        })
    }
}
