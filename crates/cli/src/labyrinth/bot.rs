//! `maze labyrinth bot`

use anyhow::{Context, bail};
use maze_arena::labyrinth::remote::{Client, SessionEnd};
use maze_labyrinth::{House, StrategyPlayer};

use crate::log::log;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    maze labyrinth match --bot 'piped=maze labyrinth bot euclid' --bot riemann --games 20")]
pub(crate) struct Args {
    /// The house player
    #[arg(value_name = "NAME")]
    house: House,
    /// The seed of its random choices, if it makes any
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(Args { house, seed }: Args) -> anyhow::Result<()> {
    let mut player = StrategyPlayer::new(house.name(), house.strategy(seed));
    let end = Client::on_stdio()?
        .play(&mut player, |invalid| log(format_args!("skipped a message: {invalid}")))
        .context("standard input must hold calls such as [\"win\",[true]]")?;
    match end {
        SessionEnd::Failed(method, fault) => bail!("{house} failed in {method}: {fault}"),
        SessionEnd::Finished(_) | SessionEnd::NoGame | SessionEnd::Dropped => Ok(()),
    }
}
