//! The `--bot` options, and stopping bots on Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use clap::error::ErrorKind;
use maze_arena::bot::{Bot, Stop, clip};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// The longest time limit accepted: over eleven days.
const MAX_SECONDS: f64 = 1e6;

/// How long work has to wind up before another signal ends the process on the spot.
const WIND_UP: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct BotOptions {
    /// A house bot's name, or NAME=COMMAND for a program, which runs with your rights
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// Run the command of the bot NAME in the directory DIR
    #[arg(long = "bot-dir", value_name = "NAME=DIR", value_parser = named_directory)]
    directories: Vec<(String, PathBuf)>,
}

impl BotOptions {
    /// The bots in the order given, or the `defaults` if there are none.
    pub(crate) fn resolve<H>(&self, defaults: &[&str]) -> Result<Vec<Bot<H>>, clap::Error>
    where
        H: FromStr<Err: Display>,
    {
        let given: Vec<_> = self.bots.iter().map(String::as_str).collect();
        let specs = if given.is_empty() { defaults } else { &given };
        let parse = |spec: &&str| spec.parse().map_err(|error| invalid("--bot", spec, error));
        let mut bots = specs.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        for (name, directory) in &self.directories {
            let mut is_used = false;
            for bot in &mut bots {
                if let Bot::Command(command) = bot
                    && command.name() == name
                {
                    command.directory = Some(directory.clone());
                    is_used = true;
                }
            }
            if !is_used {
                return Err(invalid("--bot-dir", name, "no --bot NAME=COMMAND has that name"));
            }
        }
        Ok(bots)
    }

    /// The bot of a command that takes only one.
    pub(crate) fn resolve_one<H>(&self, default: &str) -> Result<Bot<H>, clap::Error>
    where
        H: FromStr<Err: Display>,
    {
        match self.bots.get(1) {
            Some(second) => Err(invalid("--bot", second, "this command takes one bot at a time")),
            None => Ok(self.resolve(&[default])?.remove(0)),
        }
    }
}

/// The usage error for a `value` that clap could not judge by itself.
pub(crate) fn invalid(option: &str, value: &str, cause: impl Display) -> clap::Error {
    let message = format!("invalid value '{}' for '{option}': {cause}\n", clip(value.as_bytes()));
    clap::Error::raw(ErrorKind::ValueValidation, message)
}

fn named_directory(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, directory) = text.split_once('=').ok_or("write NAME=DIR, as in mine=bots/mine")?;
    Ok((name.trim().to_owned(), directory.into()))
}

/// Parses a time limit, which must be more than zero.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let limit = seconds_or_zero(text).ok().filter(|limit| !limit.is_zero());
    limit.ok_or_else(|| format!("give seconds above 0 and up to {MAX_SECONDS}, such as 4 or 0.5"))
}

/// Parses a pause, which may be zero.
pub(crate) fn seconds_or_zero(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("give seconds from 0 to {MAX_SECONDS}, such as 4 or 0.5")),
    }
}

/// Writes a line to standard error. Games matter more than remarks, which may have no reader.
pub(crate) fn remark(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// From now on Ctrl-C and SIGTERM request the returned stop, instead of ending the process.
pub(crate) fn stop_on_signals() -> io::Result<Stop> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let stop = Stop::new();
    let requester = stop.clone();
    thread::Builder::new().name("signals".into()).spawn(move || {
        let mut first = None;
        for signal in &mut signals {
            requester.request();
            // Wrappers such as `timeout` deliver one signal twice, which is not impatience.
            if first.get_or_insert_with(Instant::now).elapsed() > WIND_UP {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    })?;
    Ok(stop)
}
