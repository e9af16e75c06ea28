//! `maze league new` and `set`

use maze_arena::bot::Sandbox;
use maze_league::League;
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
    #[command(flatten)]
    rules: Changes,
}

#[derive(clap::Args)]
#[command(mut_arg("game", |it| it.required(true)))]
pub(crate) struct New {
    #[command(flatten)]
    args: Args,
}

pub(crate) fn new(New { args }: &New) -> anyhow::Result<()> {
    let rules = args.rules.of_new_league(args.game.as_deref().expect("`new` requires it"))?;
    let league = League::create(&args.folder.path, &rules)?;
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
    if league.set_rules(&rules)? {
        log("The rules have changed, so the ratings start afresh.");
    }
    args.url.iter().try_for_each(|url| league.set_url(url))?;
    log(summary(&rules));
    Ok(())
}
