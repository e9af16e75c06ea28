//! `maze web`, and serving the page for other commands.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use maze_arena::batch::Seconds;
use maze_arena::bot::Stop;
use maze_arena::mouse::batch::Config;
use maze_mouse::contest::{Contest, Robot};
use maze_web::{Document, Options, Server};
use tempfile::{Builder, TempPath};

use crate::bots::BotOptions;
use crate::log::log;
use crate::signals::stop_on_signals;

#[derive(clap::Args)]
#[command(
    mut_arg("bots", |bot| bot.help("A NAME=COMMAND to offer as a Labyrinth opponent, and as a mouse on the workbench; it runs with your rights")),
    after_help = "Examples:\n  \
        maze web\n  \
        maze web games.jsonl runs.jsonl\n  \
        maze web --bot 'mine=python3 bot.py' maze.txt"
)]
pub(crate) struct Args {
    /// Record files, saved Labyrinth states and mazes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    bots: BotOptions,
    /// Rules to offer on the workbench before the presets, as for `maze mouse run`
    #[arg(long, value_name = "NAME|FILE", value_parser = Contest::load)]
    contest: Option<Contest>,
    /// The robot that drives the workbench's contests [default: classic]
    #[arg(long, value_name = "NAME|FILE", value_parser = Robot::load)]
    robot: Option<Robot>,
    #[command(flatten)]
    page: PageOptions,
}

#[derive(clap::Args)]
pub(crate) struct PageOptions {
    /// How long a command may take over one call or move [default: 4 in Labyrinth, 10 in a maze]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// The most actions in a run on the workbench [default: 200 for each cell]
    #[arg(long, value_name = "N")]
    max_actions: Option<u32>,
    /// How long a bot may take over one run on the workbench
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().max_time)]
    max_time: Seconds,
    /// The most lines that a command may write in one run on the workbench
    #[arg(long, value_name = "N", default_value_t = Config::default().max_lines)]
    max_lines: u64,
    /// The page's port on 127.0.0.1 [default: a free one]
    #[arg(long)]
    port: Option<u16>,
    /// Print the page's address, but start no browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bots = args.bots.resolve(&[])?;
    let documents: Vec<_> =
        args.files.iter().map(|path| Document::open(path)).collect::<Result<_, _>>()?;
    for warning in documents.iter().flat_map(Document::warnings) {
        log(format_args!("warning: {warning}"));
    }
    let (contest, robot) = (args.contest, args.robot);
    let options = Options { documents, bots, contest, robot, ..Options::default() };
    args.page.serve(options, |server| Ok(server.url()))
}

impl PageOptions {
    /// Serves until Ctrl-C, and sends the user to the address that `prepare` gives.
    pub(crate) fn serve(
        &self,
        options: Options,
        prepare: impl FnOnce(&Server) -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        let stop = stop_on_signals()?;
        let port = self.port.unwrap_or(0);
        let Self { timeout, max_actions, max_time, max_lines, .. } = *self;
        let run_limits = Config { max_actions, max_time, max_lines, ..Config::default() };
        run_limits.validate()?;
        let server = Server::start(Options { port, timeout, run_limits, ..options })?;
        let url = prepare(&server)?;
        writeln!(io::stdout(), "{url}")?;
        let _redirect = if self.no_open { None } else { browse(&url) };
        keep_serving(&stop);
        Ok(())
    }
}

/// Starts a browser on a private file that redirects to `url`, since every user can read a
/// process's arguments. Dropping the result removes the file.
pub(crate) fn browse(url: &str) -> Option<TempPath> {
    let open = || {
        // Ubuntu's browsers are snaps, which can read the home folder but have their own `/tmp`.
        let home = env::home_dir().filter(|_| Path::new("/snap/bin").exists());
        let folder = home.unwrap_or_else(env::temp_dir);
        let mut file = Builder::new().prefix("maze-").suffix(".html").tempfile_in(folder)?;
        writeln!(file, r#"<!doctype html><meta http-equiv="refresh" content="0;url={url}">"#)?;
        let path = file.into_temp_path();
        open::that_detached(&path).map(|()| path)
    };
    let report = |cause: &io::Error| {
        log(format_args!("cannot start a browser: {cause}; open that address yourself"));
    };
    open().inspect_err(report).ok()
}

pub(crate) fn keep_serving(stop: &Stop) {
    log("serving the page; press Ctrl-C to stop");
    while !stop.is_requested() {
        thread::sleep(Duration::from_millis(50));
    }
}
