//! `maze league`: a standing competition for strangers' bots.

mod csv;
mod entrants;
mod finals;
mod options;
mod play;
mod settings;
mod table;
mod uploads;

use std::path::PathBuf;

use maze_league::League;

/// The port of a league's page, unless another is given.
const PORT: u16 = 8470;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Make a league in a new folder
    #[command(after_help = "Examples:\n  \
        maze league new club --game labyrinth --time 10+0.1\n  \
        maze league new class --game mouse --contest apec --url https://league.example.org")]
    New(Box<settings::New>),
    /// Change a league's settings, even while it is served; new rules start the ratings afresh
    #[command(
        after_help = "The defaults are those of `new`: a setting that is not given stays as it is.\n\n\
        Example:\n  maze league set club --time 10+0.1 --rounds 200"
    )]
    Set(Box<settings::Args>),
    /// Add an entrant, or a roster of them, or give one a new bot
    Add(entrants::Add),
    /// Give an entrant a new secret link; the old one stops working
    #[command(after_help = "Example:\n  maze league token club ada")]
    Token(entrants::Named),
    /// Give an entrant a later deadline
    #[command(after_help = "Example:\n  maze league extend club ada '2030-05-20 12:00'")]
    Extend {
        #[command(flatten)]
        entrant: entrants::Named,
        /// As for `set --deadline`; `none` takes the extension away
        #[arg(value_name = "TIME")]
        until: settings::Deadline,
    },
    /// Change the name under which others see an entrant
    #[command(after_help = "Example:\n  maze league rename club ada 'Team Turing'")]
    Rename {
        #[command(flatten)]
        entrant: entrants::Named,
        /// The name on the page and in `table`; `marks` keeps the roster's
        public_name: String,
    },
    /// Take an entrant out of the league, and out of its final
    #[command(after_help = "Example:\n  maze league remove club ada")]
    Remove(entrants::Named),
    /// Undo a removal: the entrant gets back its link, its bot and its place in the final
    #[command(after_help = "Example:\n  maze league reinstate club ada")]
    Reinstate(entrants::Named),
    /// Print every upload and refusal as CSV, with the time at which it arrived
    #[command(after_help = "Example:\n  maze league log club ada")]
    Log {
        #[command(flatten)]
        folder: Folder,
        /// Only this entrant's
        name: Option<String>,
    },
    /// Write each entrant's current code to a folder of its name, as for a plagiarism check
    #[command(after_help = "Example:\n  maze league export club code")]
    Export {
        #[command(flatten)]
        folder: Folder,
        /// A new or empty folder
        out: PathBuf,
    },
    /// Play some more games, and exit
    Play(play::Play),
    /// Serve the page, take uploads, and play until the ratings are settled
    Serve(play::Serve),
    /// Print the leaderboard
    Table(table::Args),
    /// Close the league to new bots and games, and draw the final
    Freeze(finals::Freeze),
    /// Play the final, or go on with it; the league is frozen first
    Final(finals::Play),
    /// Print the final's standings as CSV for a grade book, a row for each person
    #[command(after_help = "Example:\n  maze league marks club > marks.csv")]
    Marks(Folder),
    /// Show the final's result and games on the page, and in `table`
    #[command(after_help = "Example:\n  maze league publish club")]
    Publish(Folder),
    /// Open a frozen league again, setting its final aside
    #[command(after_help = "Example:\n  maze league reopen club")]
    Reopen(Folder),
    /// Copy the whole league to a new folder, even while it is served
    #[command(after_help = "Example:\n  maze league backup club club-monday")]
    Backup {
        #[command(flatten)]
        folder: Folder,
        /// The new folder, which is then a league like any other
        out: PathBuf,
    },
}

#[derive(clap::Args)]
pub(crate) struct Folder {
    /// The league's folder
    #[arg(value_name = "DIR")]
    path: PathBuf,
}

impl Folder {
    fn open(&self) -> anyhow::Result<League> {
        Ok(League::open(&self.path)?)
    }
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::New(args) => settings::new(&args),
        Command::Set(args) => settings::set(&args),
        Command::Add(args) => entrants::add(args),
        Command::Token(args) => entrants::replace_token(args),
        Command::Extend { entrant, until } => entrants::extend(&entrant, until),
        Command::Remove(args) => entrants::remove(args),
        Command::Rename { entrant, public_name } => entrants::rename(&entrant, &public_name),
        Command::Reinstate(args) => entrants::reinstate(args),
        Command::Log { folder, name } => uploads::print_log(&folder, name.as_deref()),
        Command::Export { folder, out } => uploads::export(&folder, &out),
        Command::Play(args) => play::play(args),
        Command::Serve(args) => play::serve(args),
        Command::Table(args) => table::run(args),
        Command::Freeze(args) => finals::freeze(&args).map(drop),
        Command::Final(args) => finals::play(&args).map_err(finals::without_batch_advice),
        Command::Marks(folder) => finals::marks(&folder).map_err(finals::without_batch_advice),
        Command::Publish(folder) => finals::publish(&folder).map_err(finals::without_batch_advice),
        Command::Reopen(folder) => finals::reopen(&folder),
        Command::Backup { folder, out } => Ok(folder.open()?.backup(&out)?),
    }
}

/// Reads an origin, such as `https://league.example.org`.
fn url(text: &str) -> Result<String, &'static str> {
    let url = text.trim_end_matches('/').to_lowercase();
    let host = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    let is_host = host.chars().all(|it| it.is_ascii_alphanumeric() || ".-:[]".contains(it));
    let advice = "write a scheme and a host with no path, as in https://league.example.org";
    if is_host && !host.is_empty() { Ok(url) } else { Err(advice) }
}
