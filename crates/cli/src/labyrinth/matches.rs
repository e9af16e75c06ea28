//! `maze labyrinth match`

use maze_arena::labyrinth::batch::{Config, Match};

use crate::batch::BatchArgs;
use crate::bots::BotOptions;
use crate::log::log;

const EXAMPLES: &str = "\
Examples:
  maze labyrinth match --bot euclid --bot riemann --goals 7
  maze labyrinth match --bot 'new=python3 new.py' --bot 'old=python3 old.py' --goals 7 --sprt
  maze labyrinth match --bot euclid --bot riemann --bot random --seats 2 --out games.jsonl";

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("require_pass", |flag| flag.requires("sprt").help("Exit with 1 unless the --sprt test passes"))
)]
pub(crate) struct Args {
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    config: Config,
    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(mut args: Args) -> anyhow::Result<()> {
    let bots = args.bots.resolve(&["euclid", "riemann"])?;
    if bots.len() == 1 {
        log("With one --bot, its opponent is euclid.");
    }
    let games = Match::new(bots, args.config, args.batch.seeded())?;
    args.batch.play(&games)
}
