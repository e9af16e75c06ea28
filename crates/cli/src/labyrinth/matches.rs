//! `maze labyrinth match`

use std::io;
use std::time::Duration;

use maze_arena::bot::Bot;
use maze_arena::labyrinth::matches::{Match, Settings};
use maze_arena::stats::Sprt;
use maze_labyrinth::{House, Size};

use crate::batch::{BatchOptions, Session, match_text, note, print_summary, usage_error};
use crate::bots::{BotOptions, seconds};

const EXAMPLES: &str = "\
Examples:
  maze labyrinth match --bot euclid --bot riemann --goals 7
  maze labyrinth match --bot 'new=python3 new.py' --bot 'old=python3 old.py' --goals 7 --sprt
  maze labyrinth match --bot euclid --bot riemann --bot random --seats 2 --out games.jsonl";

/// The games to play when none are asked for: an answer in seconds, whoever plays.
const QUICK_GAMES: u64 = 2000;
const SLOW_GAMES: u64 = 200;
const SPRT_GAMES: u64 = 1_000_000;

/// Play many games, and say which bot is stronger
///
/// Each deal is played once with every rotation of the seats. The house players are random,
/// riemann, euclid and lookahead. With no --bot, euclid plays riemann; a single --bot plays euclid.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    bots: BotOptions,
    /// How many games, rounded up to whole deals [default: 2000; 200 with a slow bot; with --sprt,
    /// up to a million]
    #[arg(long, value_name = "G")]
    games: Option<u64>,
    /// The board's rows and columns, each up to 64
    #[arg(long, default_value_t = Size::STANDARD)]
    size: Size,
    /// Extra goals in each game; 7 tells bots apart far better than 0
    #[arg(long, value_name = "EXTRA", default_value_t = 0)]
    goals: usize,
    /// Players in each game; with more bots than seats, every group meets [default: all the bots]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// How long a command may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    test: SprtOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtOptions {
    /// Stop as soon as it is known whether the first of two bots is stronger than the second
    #[arg(long, conflicts_with_all = ["shard", "only"])]
    sprt: bool,
    /// The lead that counts as no gain
    #[arg(long, value_name = "ELO", requires = "sprt", allow_negative_numbers = true, default_value_t = Sprt::default().elo0)]
    elo0: f64,
    /// The lead that counts as a gain
    #[arg(long, value_name = "ELO", requires = "sprt", allow_negative_numbers = true, default_value_t = Sprt::default().elo1)]
    elo1: f64,
    /// The chance of announcing a gain when the lead is --elo0
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = Sprt::default().alpha)]
    alpha: f64,
    /// The chance of missing a lead of --elo1
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = Sprt::default().beta)]
    beta: f64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut bots = args.bots.resolve::<House>(&["euclid", "riemann"])?;
    if bots.len() == 1 {
        note("With one --bot, its opponent is euclid.");
        bots.push(Bot::House(House::Euclid));
    }
    let settings = args.settings(&bots);
    let games =
        Match::new(bots.into_iter().map(Into::into).collect(), settings).map_err(usage_error)?;
    let session = Session::play(&games, &args.batch, ["games", "turns"], |result| result.turns)?;
    if let Some(record) = session.finished.only.as_ref().filter(|_| !args.batch.json) {
        match_text::write_game(&mut io::stdout().lock(), record)?;
    }
    print_summary(&session.finished.tally.summary(), args.batch.json, match_text::write_summary)?;
    session.end();
    Ok(())
}

impl Args {
    fn settings(&self, bots: &[Bot<House>]) -> Settings {
        let SprtOptions { sprt, elo0, elo1, alpha, beta } = self.test;
        let is_quick =
            |bot: &_| matches!(bot, Bot::House(House::Euclid | House::Riemann | House::Random));
        let usual_games = match self.batch.only {
            Some(index) => index.saturating_add(1),
            None if sprt => SPRT_GAMES,
            None if bots.iter().all(is_quick) => QUICK_GAMES,
            None => SLOW_GAMES,
        };
        Settings {
            games: self.games.unwrap_or(usual_games),
            seed: self.batch.seed(),
            size: self.size,
            goals: self.goals,
            seats: self.seats,
            timeout: self.timeout.as_secs_f64(),
            sprt: sprt.then_some(Sprt { elo0, elo1, alpha, beta }),
        }
    }
}
