//! `maze league new` and `set`

use std::path::PathBuf;
use std::str::FromStr;

use maze_arena::bot::Sandbox;
use maze_league::{Admission, Entrant, League, parse_time, shareable, show_time};
use serde_json::json;

use super::Folder;
use super::options::{Changes, summary};
use crate::log::log;
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Which game
    #[arg(long, value_parser = ["labyrinth", "mouse"])]
    game: Option<String>,
    /// The address that entrants will open, if a proxy is to offer the page
    #[arg(long, value_parser = super::url)]
    url: Option<String>,
    /// When uploads close, as '2030-05-17 23:59' in this machine's zone, 2030-05-17T23:59+02:00, or `none`
    #[arg(long, value_name = "TIME")]
    deadline: Option<Deadline>,
    /// A folder that every build and bot may read, such as a virtual environment; may be repeated
    #[arg(long, value_name = "FOLDER")]
    share: Vec<PathBuf>,
    /// A folder to stop sharing
    #[arg(long, value_name = "FOLDER")]
    unshare: Vec<PathBuf>,
    #[command(flatten)]
    rules: Changes,
}

#[derive(clap::Args)]
#[command(mut_arg("game", |it| it.required(true)), mut_arg("unshare", |it| it.hide(true)))]
pub(crate) struct New {
    #[command(flatten)]
    args: Args,
}

/// Seconds since 1970, or no deadline.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(pub(super) Option<i64>);

impl FromStr for Deadline {
    type Err = maze_league::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (text != "none").then(|| parse_time(text)).transpose().map(Self)
    }
}

/// Says until when `entrant`, or else the league, takes uploads.
pub(super) fn log_deadline(league: &League, entrant: Option<&Entrant>) -> anyhow::Result<()> {
    let Admission { deadline, closed, .. } = league.admission(entrant)?;
    let whose = entrant.map_or(String::new(), |it| format!(" from {}", printable(&it.name)));
    match (closed, deadline) {
        (Some(cause), _) => log(format_args!("Uploads{whose} are closed: {cause}.")),
        (_, Some(time)) => log(format_args!("Uploads{whose} close at {}.", show_time(time))),
        (None, None) => {}
    }
    Ok(())
}

impl Args {
    /// Stores the settings that are not rules.
    fn store(&self, league: &League) -> anyhow::Result<()> {
        self.url.iter().try_for_each(|url| league.set_url(url))?;
        self.deadline.iter().try_for_each(|deadline| league.set_deadline(deadline.0))?;
        log_deadline(league, None)
    }

    fn shareable(&self) -> Result<Vec<PathBuf>, maze_league::Error> {
        self.share.iter().map(|folder| shareable(&self.folder.path, folder)).collect()
    }
}

pub(crate) fn new(New { args }: &New) -> anyhow::Result<()> {
    let rules = args.rules.of_new_league(args.game.as_deref().expect("`new` requires it"))?;
    let shared = args.shareable()?;
    let league = League::create(&args.folder.path, &rules)?;
    league.share(&shared)?;
    args.store(&league)?;
    let folder = printable(&args.folder.path.to_string_lossy());
    log(format_args!(
        "Made a league in {folder}. Next: `maze league serve DIR`, and `maze league add DIR NAME`."
    ));
    log(summary(&rules));
    if let Err(missing) = Sandbox::probe() {
        log(format_args!("warning: {missing}. Here only house bots can play."));
    }
    Ok(())
}

pub(crate) fn set(args: &Args) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    let earlier = league.rules()?;
    let rules = match args.game.as_ref().filter(|&game| json!(earlier.game()) != *game) {
        Some(game) => args.rules.of_new_league(game)?,
        None => args.rules.applied_to(&earlier)?,
    };
    // Both checks come before either change, so that a refused command changes nothing.
    let shared = league.shared_after(&args.shareable()?, &args.unshare)?;
    if league.set_rules(&rules)? {
        log("The rules have changed, so the ratings start afresh.");
    }
    league.share(&shared)?;
    args.store(&league)?;
    log(summary(&rules));
    Ok(())
}
