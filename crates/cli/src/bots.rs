//! The `--bot` options.

use std::path::PathBuf;

use maze_arena::bot::{Bot, HouseBot, Limits, Sandbox};

use crate::arguments::invalid;

#[derive(clap::Args)]
pub(crate) struct BotOptions {
    /// A house bot's name, NAME=COMMAND for a program, which runs with your rights, or
    /// NAME=serial:PORT[,BAUD] for a mouse on a board
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// Run the command of the bot NAME in the directory DIR
    #[arg(long = "bot-dir", value_name = "NAME=DIR", value_parser = named_directory)]
    directories: Vec<(String, PathBuf)>,
    /// Isolate each command as a league would: it can read only its directory, and has no network
    #[arg(long)]
    sandbox: bool,
}

impl BotOptions {
    /// The bots in the order given, or the `defaults` if there are none.
    pub(crate) fn resolve<H: HouseBot>(&self, defaults: &[&str]) -> anyhow::Result<Vec<Bot<H>>> {
        let given: Vec<_> = self.bots.iter().map(String::as_str).collect();
        let specs = if given.is_empty() { defaults } else { &given };
        let parse = |spec: &&str| spec.parse().map_err(|error| invalid("--bot", spec, error));
        let mut bots = specs.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        for (name, directory) in &self.directories {
            if !Bot::set_directory(&mut bots, name, directory) {
                return Err(invalid("--bot-dir", name, "no --bot NAME=COMMAND has that name"));
            }
        }
        if self.sandbox {
            Sandbox::probe()?;
            for bot in &mut bots {
                if let Bot::Command(command) = bot {
                    command.sandbox = Some(Sandbox::new(Limits::GAME));
                }
            }
        }
        Ok(bots)
    }

    /// The bot of a command that takes only one.
    pub(crate) fn resolve_one<H: HouseBot>(&self, default: &str) -> anyhow::Result<Bot<H>> {
        match self.bots.get(1) {
            Some(second) => Err(invalid("--bot", second, "this command takes one bot at a time")),
            None => Ok(self.resolve(&[default])?.remove(0)),
        }
    }
}

fn named_directory(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, directory) = text.split_once('=').ok_or("write NAME=DIR, as in mine=bots/mine")?;
    Ok((name.trim().to_owned(), directory.into()))
}
