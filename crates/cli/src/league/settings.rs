//! `maze league new` and `set`

use std::path::PathBuf;

use maze_arena::bot::Sandbox;
use maze_league::{League, shareable};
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

impl Args {
    fn shareable(&self) -> Result<Vec<PathBuf>, maze_league::Error> {
        self.share.iter().map(|folder| shareable(&self.folder.path, folder)).collect()
    }
}

pub(crate) fn new(New { args }: &New) -> anyhow::Result<()> {
    let rules = args.rules.of_new_league(args.game.as_deref().expect("`new` requires it"))?;
    let shared = args.shareable()?;
    let league = League::create(&args.folder.path, &rules)?;
    league.share(&shared, &[])?;
    args.url.iter().try_for_each(|url| league.set_url(url))?;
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
    league.share(&args.shareable()?, &args.unshare)?;
    if league.set_rules(&rules)? {
        log("The rules have changed, so the ratings start afresh.");
    }
    args.url.iter().try_for_each(|url| league.set_url(url))?;
    log(summary(&rules));
    Ok(())
}
