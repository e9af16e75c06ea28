//! `maze league add`, and the commands that change one entrant

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use maze_league::{Enrolment, Entrant, League, Member, Reinstated, Roster, Source, read_roster};

use super::settings::{Deadline, log_deadline};
use super::{Folder, PORT, csv};
use crate::log::log;
use crate::report::spreadsheet_text;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  maze league add club ada
  maze league add club --roster class.csv > links.csv
  maze league add club --roster class.csv --column Team > links.csv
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
    /// A class list or a grade book as CSV; the new people are added, and printed with their links
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "house"])]
    roster: Option<PathBuf>,
    /// The heading of the roster's column of names or of teams (default: Name, or First name and Last name)
    #[arg(long, value_name = "HEADING", requires = "roster")]
    column: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Named {
    #[command(flatten)]
    folder: Folder,
    /// The entrant's name, ID or e-mail address
    name: String,
}

pub(crate) fn add(args: Add) -> anyhow::Result<()> {
    let (league, name) = (args.folder.open()?, args.name.unwrap_or_default());
    if let Some(roster) = &args.roster {
        return add_all(&league, &read_roster(roster, args.column.as_deref())?);
    }
    let files = args.files.as_deref().map(|path| Source::Files(path, args.command.as_deref()));
    let links = Links::of(&league)?;
    let Some(source) = files.or(args.house.as_deref().map(Source::House)) else {
        return Ok(league.add_entrant(&name, |token| links.print(token))?);
    };
    let entered = league.add(&name, source)?;
    let name = printable(&league.entrant(&name)?.name);
    let plays = format!("{name} plays as version {}.", entered.number);
    match entered.failure {
        Some(failure) => log(format_args!("warning: {failure}\n{plays}")),
        None => log(format_args!("{plays}{}", entered.commands)),
    }
    entered.token.map_or(Ok(()), |token| links.print_stored(&token))
}

pub(crate) fn replace_token(args: Named) -> anyhow::Result<()> {
    let (league, entrant) = args.open()?;
    Links::of(&league)?.print_stored(&league.replace_token(&entrant)?)
}

pub(crate) fn extend(args: &Named, until: Deadline) -> anyhow::Result<()> {
    let (league, entrant) = args.open()?;
    league.extend(&entrant, until.0)?;
    log_deadline(&league, Some(&entrant))
}

pub(crate) fn rename(args: &Named, public_name: &str) -> anyhow::Result<()> {
    let (league, entrant) = args.open()?;
    league.set_public_name(&entrant, public_name)?;
    log(printable(&format!("Others see {} as {}.", entrant.name, league.public_name(&entrant)?)));
    Ok(())
}

pub(crate) fn remove(args: Named) -> anyhow::Result<()> {
    let entrant = args.folder.open()?.remove(&args.name)?;
    log(format_args!("Removed {}.", printable(&entrant.name)));
    Ok(())
}

pub(crate) fn reinstate(args: Named) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    let Reinstated { entrant, token, lacks_games } = league.reinstate(&args.name)?;
    let link = if token.is_some() { "a new link" } else { "the link that it had" };
    log(format_args!("Reinstated {}, with {link}.", printable(&entrant.name)));
    if lacks_games {
        log("The final went on without its bot. Run `maze league final` to play its games, \
             and then `marks` or `publish` again.");
    }
    token.map_or(Ok(()), |token| Links::of(&league)?.print_stored(&token))
}

fn add_all(league: &League, roster: &Roster) -> anyhow::Result<()> {
    let links = Links::of(league)?;
    roster.notes.iter().for_each(|note| log(printable(note)));
    let Enrolment { added, known, notes } = league.add_roster(roster, |enrolment, members| {
        let ids = |member: &Member| member.person.id_cells().cloned().collect::<Vec<_>>();
        let rows = enrolment.added.iter().map(|(entrant, token)| {
            let cells = members.iter().filter(|member| member.entrant == *entrant).flat_map(ids);
            (cells.collect(), [spreadsheet_text(&entrant.name), links.link(token)])
        });
        csv::print_links(&rows.collect::<Vec<_>>())
    })?;
    notes.iter().for_each(|note| log(printable(note)));
    log(format_args!("Added {}; {known} were in already.", added.len()));
    Ok(())
}

impl Named {
    fn open(&self) -> anyhow::Result<(League, Entrant)> {
        let league = self.folder.open()?;
        let entrant = league.entrant(&self.name)?;
        Ok((league, entrant))
    }
}

/// The address with which a league's links begin.
struct Links(String);

impl Links {
    fn of(league: &League) -> anyhow::Result<Self> {
        Ok(Self(league.url()?.unwrap_or_else(|| format!("http://127.0.0.1:{PORT}"))))
    }

    /// The link for `token`. It is in the fragment, which browsers do not send to proxies or logs.
    fn link(&self, token: &str) -> String {
        format!("{}/#/me/{token}", self.0)
    }

    fn print(&self, token: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{}", self.link(token))
    }

    /// Prints the link of a stored token. Even a closed pipe is an error, as the token is lost.
    fn print_stored(&self, token: &str) -> anyhow::Result<()> {
        let advice = "`maze league token` gives another";
        self.print(token)
            .map_err(|cause| anyhow!("the link could not be written: {cause}; {advice}"))
    }
}
