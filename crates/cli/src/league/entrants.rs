//! `maze league add`, `token` and `remove`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use maze_league::{League, Source, read_roster};

use super::settings::{Deadline, log_deadline};
use super::{Folder, PORT};
use crate::log::log;
use crate::report::spreadsheet_text;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  maze league add club ada
  maze league add club --roster class.csv > links.csv
  maze league add club par --house euclid
  maze league add club bob bots/bob --command 'python3 bot.py'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Add {
    #[command(flatten)]
    folder: Folder,
    /// The entrant's name. With no bot, the entrant will upload one through the printed link
    #[arg(required_unless_present = "roster")]
    name: Option<String>,
    /// A bot's folder or file, which is copied
    #[arg(value_name = "FOLDER")]
    files: Option<PathBuf>,
    /// What runs the bot, from its folder (default: it is built as an upload is)
    #[arg(long, requires = "files")]
    command: Option<String>,
    /// A house bot to play under that name
    #[arg(long, value_name = "BOT", conflicts_with = "files")]
    house: Option<String>,
    /// A list of names as CSV; the new ones are added, and printed with their links
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "house"])]
    roster: Option<PathBuf>,
    /// The heading of the roster's column of names (default: Name, or First name and Last name)
    #[arg(long, value_name = "HEADING", requires = "roster")]
    column: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Named {
    #[command(flatten)]
    folder: Folder,
    /// The entrant's name
    name: String,
}

pub(crate) fn add(args: Add) -> anyhow::Result<()> {
    let (league, name) = (args.folder.open()?, args.name.unwrap_or_default());
    if let Some(roster) = &args.roster {
        return add_all(&league, &read_roster(roster, args.column.as_deref())?);
    }
    let files = args.files.as_deref().map(|path| Source::Files(path, args.command.as_deref()));
    let shown = printable(&name);
    let token = match files.or(args.house.as_deref().map(Source::House)) {
        Some(source) => {
            let entered = league.add(&name, source)?;
            let plays = format!("{shown} plays as version {}.", entered.number);
            match entered.failure {
                Some(failure) => log(format_args!("warning: {failure}\n{plays}")),
                None => log(format_args!("{plays}{}", entered.commands)),
            }
            entered.token
        }
        None => {
            let taken = || format!("{shown} is in already; `maze league token` gives a new link");
            Some(league.add_entrants(&[name])?.remove(0).with_context(taken)?)
        }
    };
    token.map_or(Ok(()), |token| Ok(writeln!(io::stdout(), "{}", link(&league, &token)?)?))
}

pub(crate) fn replace_token(args: Named) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    let token = league.replace_token(&league.entrant(&args.name)?)?;
    Ok(writeln!(io::stdout(), "{}", link(&league, &token)?)?)
}

pub(crate) fn extend(args: &Named, until: Deadline) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    let entrant = league.entrant(&args.name)?;
    league.extend(&entrant, until.0)?;
    log_deadline(&league, Some(&entrant))
}

pub(crate) fn remove(args: Named) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    Ok(league.remove(&league.entrant(&args.name)?)?)
}

fn add_all(league: &League, names: &[String]) -> anyhow::Result<()> {
    let tokens = league.add_entrants(names)?;
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["name", "link"])?;
    for (name, token) in names.iter().zip(&tokens) {
        if let Some(token) = token {
            csv.write_record([spreadsheet_text(name), link(league, token)?])?;
        }
    }
    let added = tokens.iter().flatten().count();
    log(format_args!("Added {added}; {} were in already.", names.len() - added));
    Ok(io::stdout().write_all(&csv.into_inner()?)?)
}

/// The token follows the `#`, so a browser sends it to no proxy and no log.
fn link(league: &League, token: &str) -> anyhow::Result<String> {
    let url = league.url()?.unwrap_or_else(|| format!("http://127.0.0.1:{PORT}"));
    Ok(format!("{url}/#/me/{token}"))
}
