//! `maze`: play, test and compare maze-solving robots and Labyrinth bots.

mod arguments;
mod batch;
mod bots;
mod input;
mod labyrinth;
mod league;
mod log;
mod lookup;
mod mouse;
mod new_file;
mod report;
mod signals;
mod starter;
mod table;
mod text;
mod watch;
mod web;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use maze_arena::as_flags;
use maze_arena::batch::InvalidSetting;

use crate::labyrinth::harness::Harness;
use crate::log::log;

// Each command is deferred, since building the options of all takes longer than a harness runs. So
// its summary stands on its variant, and a doc comment on a struct of options would replace it.
/// Play, test and compare maze-solving robots and Labyrinth bots
#[derive(Parser)]
#[command(name = "maze", version, after_help = EXAMPLES, defer = true)]
enum Command {
    /// The hidden maze: reach the centre, seeing only the square ahead
    #[command(subcommand, after_help = "Example:\n  maze mouse run --bot flood-fill --bot scout")]
    Mouse(mouse::Command),
    /// Labyrinth: the sliding-tile board game
    #[command(
        subcommand,
        after_help = "Example:\n  maze labyrinth match --bot euclid --bot riemann"
    )]
    Labyrinth(labyrinth::Command),
    /// Run a league: strangers upload bots, which play each other in a sandbox
    #[command(
        subcommand,
        after_help = "Example:\n  maze league new club --game labyrinth\n  maze league serve club"
    )]
    League(league::Command),
    /// Print the tables of record files, replaying every game or run to check it
    Report(report::Args),
    /// Print exactly what a bot read in a recorded game or run, to debug it
    Input(input::Args),
    /// Play both games and watch records, in a browser
    Web(web::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(maze completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "\
Examples:
  maze mouse play
  maze mouse run --bot flood-fill --bot 'mine=python3 bot.py'
  maze labyrinth match --bot euclid --bot lookahead --goals 7
  maze web";

/// The exit code that clap gives to bad arguments.
const USAGE_ERROR: u8 = 2;

fn main() -> ExitCode {
    let Err(error) = run(Command::parse_from(command_line())) else {
        return ExitCode::SUCCESS;
    };
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    log(as_flags(&format!("error: {error:#}")));
    if error.is::<InvalidSetting>() {
        return ExitCode::from(USAGE_ERROR);
    }
    ExitCode::FAILURE
}

/// The command line, spelt out in full if `maze` was called through a link named after a harness.
fn command_line() -> Vec<OsString> {
    let mut arguments: Vec<_> = maze_arena::os::args_os().collect();
    let called = arguments.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    if let Some(name) = called.filter(|name| Harness::has_subcommand(name)) {
        let spelt_out = ["maze", "labyrinth", "harness", name].map(OsString::from);
        arguments.splice(..1, spelt_out);
    }
    arguments
}

fn run(command: Command) -> anyhow::Result<()> {
    maze_arena::os::survive_file_size_limit()?;
    match command {
        Command::Mouse(command) => mouse::run(command),
        Command::Labyrinth(command) => labyrinth::run(command),
        Command::League(command) => league::run(command),
        Command::Report(args) => report::run(args),
        Command::Input(args) => input::run(args),
        Command::Web(args) => web::run(args),
        Command::Completions { shell } => {
            // The generator panics when a write fails, so it is kept away from the pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "maze", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

/// Whether the reader of our output has left, as `head` does once it has enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
