//! `maze mouse`: the hidden maze.

mod check;
mod convert;
mod files;
mod generate;
mod hunt;
mod picture;
mod play;
pub(crate) mod run;
mod show;
mod suite;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Play by hand: 8 or Up steps forward, 4 or Left and 6 or Right turn, x quits
    Play(play::Args),
    /// Run bots from every start of many mazes, and compare their moves or contest times
    ///
    /// The house explorers are random, left-wall, right-wall, depth-first, flood-fill, scout and
    /// racer. A command speaks the protocol of the mms simulator. Every bot is compared with the first.
    /// With no --bot, flood-fill and scout run, or in a contest flood-fill and racer.
    Run(Box<run::Args>),
    /// Search for the mazes that break a bot, and shrink them
    Hunt(Box<hunt::Args>),
    /// Write a bot to start from into the current folder
    Starter(crate::starter::MouseArgs),
    /// Try a command on a few mazes, and see that it is safe to keep between runs
    Check(check::Args),
    /// Make mazes that can be solved from every start
    Generate(generate::Args),
    /// Print a maze with its shortest route, as text or SVG
    Show(show::Args),
    /// Write a maze in another format: a text map, .num, .maz or a C array
    Convert(convert::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Run(args) => run::run(*args),
        Command::Hunt(args) => hunt::run(*args),
        Command::Starter(args) => crate::starter::mouse(args),
        Command::Check(args) => check::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Show(args) => show::run(args),
        Command::Convert(args) => convert::run(args),
    }
}
