//! `maze labyrinth match`

use std::io;
use std::time::Duration;

use maze_arena::bot::Bot;
use maze_arena::labyrinth::matches::{Contender, Match, Settings, usual_games};
use maze_arena::stats::Sprt;
use maze_labyrinth::House;

use super::deal::DealOptions;
use crate::arguments::{seconds, usage_error};
use crate::batch::{BatchOptions, Session, match_text, print_summary};
use crate::bots::BotOptions;
use crate::remark::remark;

const EXAMPLES: &str = "\
Examples:
  maze labyrinth match --bot euclid --bot riemann --goals 7
  maze labyrinth match --bot 'new=python3 new.py' --bot 'old=python3 old.py' --goals 7 --sprt
  maze labyrinth match --bot euclid --bot riemann --bot random --seats 2 --out games.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    bots: BotOptions,
    /// How many games, rounded up to whole deals [default: 2000; 200 with a slow bot; with --sprt,
    /// up to a million]
    #[arg(long, value_name = "G")]
    games: Option<u64>,
    #[command(flatten)]
    deal: DealOptions,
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
        remark("With one --bot, its opponent is euclid.");
        bots.push(Bot::House(House::Euclid));
    }
    let contenders: Vec<Contender> = bots.into_iter().map(Into::into).collect();
    let settings = args.settings(&contenders);
    let games = Match::new(contenders, settings).map_err(usage_error)?;
    let session = Session::play(&games, &args.batch, ["games", "turns"], |result| result.turns)?;
    if let Some(record) = session.finished.only.as_ref().filter(|_| !args.batch.json) {
        match_text::write_game(&mut io::stdout().lock(), record)?;
    }
    print_summary(&session.finished.tally.summary(), args.batch.json, match_text::write_summary)?;
    session.end();
    Ok(())
}

impl Args {
    fn settings(&self, contenders: &[Contender]) -> Settings {
        let SprtOptions { sprt, elo0, elo1, alpha, beta } = self.test;
        let up_to_only = self.batch.only.map(|index| index.saturating_add(1));
        Settings {
            games: self.games.or(up_to_only).unwrap_or(usual_games(contenders, sprt)),
            seed: self.batch.seed(),
            size: self.deal.size,
            goals: self.deal.goals,
            seats: self.seats,
            timeout: self.timeout.as_secs_f64(),
            sprt: sprt.then_some(Sprt { elo0, elo1, alpha, beta }),
        }
    }
}
