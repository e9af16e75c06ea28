//! `maze mouse check`

use std::io::{self, Write};

use maze_arena::batch::Seconds;
use maze_arena::bot::Bot;
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::check::check;
use maze_mouse::House;

use super::suite::{self, Suite};
use crate::arguments::usage_error;
use crate::bots::BotOptions;
use crate::signals::stop_on_signals;

#[derive(clap::Args)]
#[command(
    mut_arg("bots", |bot| bot.required(true)),
    after_help = "Example:\n  maze mouse check --bot 'mine=python3 starter.py'\n\n\
                  Exits with 1 if the bot crashes, stalls or sends a forbidden command, or if its \
                  moves depend on its earlier runs. To judge its search, use `maze mouse run`."
)]
pub(crate) struct Args {
    #[command(flatten)]
    bot: BotOptions,
    /// Which standard suite [default: walls for a bot written for mms, else blocks]
    #[arg(long, value_enum)]
    suite: Option<Suite>,
    /// How long the bot may take over one move
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().timeout)]
    timeout: Seconds,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bot = args.bot.resolve_one::<House>("flood-fill")?;
    let Bot::Command(command) = &bot else {
        return Err(usage_error("only a command needs checking; give --bot NAME=COMMAND"));
    };
    let config = Config { timeout: args.timeout, ..Config::default() };
    let stop = stop_on_signals()?;
    let kind = suite::choose(args.suite, std::slice::from_ref(&bot), &config, &stop);
    let verdict = match check(command, kind, &config, &stop)? {
        true => "it asks to be kept, and its moves do not depend on its earlier runs",
        false => "it gets a fresh process for each run",
    };
    Ok(writeln!(io::stdout(), "{} passed: {verdict}", command.name())?)
}
