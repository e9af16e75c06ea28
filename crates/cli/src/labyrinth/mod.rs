//! `maze labyrinth`: the sliding-tile board game.

mod bot;
mod check;
mod connect;
mod deal;
pub(crate) mod harness;
pub(crate) mod matches;
mod play;
mod serve;
mod tcp;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Match(matches::Args),
    Play(play::Args),
    Serve(serve::Args),
    Connect(connect::Args),
    Bot(bot::Args),
    Check(check::Args),
    Harness(harness::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Match(args) => matches::run(args),
        Command::Play(args) => play::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Connect(args) => connect::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Check(args) => check::run(args),
        Command::Harness(args) => harness::run(args),
    }
}
