//! `maze mouse`: the hidden maze.

mod generate;
mod picture;
mod play;
pub(crate) mod run;
mod show;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Args),
    Run(run::Args),
    Generate(generate::Args),
    Show(show::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Run(args) => run::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Show(args) => show::run(args),
    }
}
