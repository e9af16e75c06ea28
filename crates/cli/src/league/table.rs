//! `maze league table`

use std::io::{self, Write};

use maze_arena::record::GameKind;
use maze_league::{Leaderboard, MOUSE_RANKS};

use super::{Folder, csv};
use crate::log::log;
use crate::table::Table;
use crate::text::{counted, grouped, percent, printable, span};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  maze league table club --json")]
pub(crate) struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each entrant
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the standings before the final, even if the final's are published
    #[arg(long)]
    term: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let league = args.folder.open()?;
    if let Err(cause) = league.rate_if_stale() {
        log(format_args!("warning: the ratings leave out the latest games: {cause}"));
    }
    let result = league.final_result()?.filter(|_| !args.term);
    let leaderboard = result.map_or_else(|| league.leaderboard(), Ok)?;
    if leaderboard.frozen && !leaderboard.is_final && !args.term {
        log(format_args!(
            "The entries are frozen. This table leaves out the final until `maze league publish`."
        ));
    }
    match (args.json, args.csv) {
        (true, _) => Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&leaderboard)?)?),
        (_, true) => Ok(csv::print_table(&leaderboard)?),
        _ => Ok(write_text(&leaderboard)?),
    }
}

pub(super) fn write_text(leaderboard: &Leaderboard) -> io::Result<()> {
    let (out, is_mouse) = (&mut io::stdout().lock(), leaderboard.game == GameKind::Mouse);
    let noun = if is_mouse { "run" } else { "game" };
    let occasion = if leaderboard.is_final { " in the final" } else { "" };
    writeln!(out, "{}{occasion}", counted(leaderboard.games as u64, noun))?;
    let elo = |rating: f64| format!("{:+}", rating.round() as i64);
    let score = |it: f64| if is_mouse { format!("{it:.1}") } else { percent(it) };
    if !leaderboard.bots.is_empty() {
        Table::new(&leaderboard.bots, |bot| &bot.name)
            .column("rank", |bot| bot.rank.map(|rank| rank.to_string()))
            .column("rating", |bot| bot.figures.rating.map(elo))
            .column("95% interval", |bot| bot.figures.rating_interval.map(|it| span(it, elo)))
            .column("score", |bot| bot.figures.score.map(score))
            .column(&format!("{noun}s"), |bot| Some(grouped(bot.figures.games.into())))
            .column("ejected", |bot| Some(grouped(bot.figures.ejected.into())))
            .column("version", |bot| Some(bot.figures.version.to_string()))
            .write(out)?;
    }
    if !leaderboard.is_final {
        writeln!(out, "\nThis table is not the marks, which come from the final alone.")?;
    } else if is_mouse {
        writeln!(out, "\n{MOUSE_RANKS}")?;
    }
    if !leaderboard.waiting.is_empty() {
        writeln!(out, "\nNo bot yet: {}", printable(&leaderboard.waiting.join(", ")))?;
    }
    Ok(())
}
