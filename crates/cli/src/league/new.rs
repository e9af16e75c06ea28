//! `maze league new`

use anyhow::ensure;
use maze_arena::bot::Sandbox;
use maze_arena::labyrinth::batch::{self as labyrinth, DealConfig};
use maze_arena::mouse::batch as mouse;
use maze_league::{League, Rules};
use maze_mouse::Kind;

use super::Folder;
use crate::log::log;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  maze league new club --game labyrinth --goals 7
  maze league new class --game mouse --contest apec --url https://league.example.org";

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_args(|it| {
        let is_for_batches = ["sprt", "gain", "start", "goal"].contains(&it.get_id().as_str());
        it.hide(is_for_batches)
    }),
    mut_arg("timeout", |it| it.default_value_if("game", "labyrinth", "4").hide_default_value(true)
        .help("How long a bot may take over one call or move (default: 4 in Labyrinth, else 10)")
        .help_heading(None)),
)]
pub(crate) struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Which game
    #[arg(long, value_parser = ["labyrinth", "mouse"])]
    game: String,
    /// The address that entrants will open, if a proxy is to offer the page
    #[arg(long, value_parser = super::url)]
    url: Option<String>,
    /// Players in each game (default: 2)
    #[arg(long, value_name = "N", help_heading = "Labyrinth")]
    seats: Option<usize>,
    #[command(flatten, next_help_heading = "Labyrinth")]
    deal: DealConfig,
    /// Which kind of maze is generated (default: blocks, or walls for a contest)
    #[arg(long, value_parser = ["blocks", "walls"], help_heading = "Mouse")]
    suite: Option<String>,
    #[command(flatten, next_help_heading = "Mouse")]
    mouse: mouse::Config,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { seats, deal, mouse: config, .. } = args;
    let timeout = config.timeout;
    let rules = if args.game == "labyrinth" {
        let is_unset = config == mouse::Config { timeout, ..Default::default() };
        ensure!(is_unset && args.suite.is_none(), "a Labyrinth league takes no mouse options");
        Rules::Labyrinth {
            config: labyrinth::Config { seats, deal, timeout, ..Default::default() },
        }
    } else {
        let is_unset = seats.is_none() && deal == DealConfig::default();
        ensure!(is_unset, "a mouse league takes no --seats, --size or --goals");
        let has_walls = args.suite.map_or(config.rules().contest.is_some(), |it| it == "walls");
        Rules::Mouse {
            mazes: if has_walls { Kind::Walls } else { Kind::Blocks },
            config: config.into(),
        }
    };
    let league = League::create(&args.folder.path, &rules)?;
    args.url.iter().try_for_each(|url| league.set_url(url))?;
    let folder = printable(&args.folder.path.to_string_lossy());
    log(format_args!(
        "Made a league in {folder}. Next: `maze league serve DIR`, and `maze league add DIR NAME`."
    ));
    if let Err(missing) = Sandbox::probe() {
        log(format_args!("warning: {missing}. Here only house bots can play."));
    }
    Ok(())
}
