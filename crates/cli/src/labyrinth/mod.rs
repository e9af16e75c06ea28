//! `maze labyrinth`: the sliding-tile board game.

mod analyse;
mod bot;
mod check;
mod connect;
pub(crate) mod harness;
pub(crate) mod matches;
mod play;
mod printer;
mod serve;
mod tcp;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Play many games, and say which bot is stronger
    ///
    /// Each deal is played once with every rotation of the seats. The house players are random,
    /// riemann, euclid and lookahead. With no --bot, euclid plays riemann; a single --bot plays euclid.
    Match(matches::Args),
    /// Find the mistakes in recorded games, and the better moves
    Analyse(analyse::Args),
    /// Take the first seat at a game, in a browser
    Play(play::Args),
    /// Host games over TCP, table after table, and print each result
    Serve(serve::Args),
    /// Put a house player or a command on a server, waiting for the server to come up
    Connect(connect::Args),
    /// Run a house player as an outside bot: calls on standard input, replies on standard output
    Bot(bot::Args),
    /// Write a bot to start from into the current folder
    Starter(crate::starter::LabyrinthArgs),
    /// Take a bot through each call and the awkward positions, and say what to fix
    Check(check::Args),
    /// Run a test harness: JSON values on standard input, one on standard output
    Harness(harness::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Match(args) => matches::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Play(args) => play::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Connect(args) => connect::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Starter(args) => crate::starter::labyrinth(args),
        Command::Check(args) => check::run(args),
        Command::Harness(args) => harness::run(args),
    }
}
