//! A bot as the user names it: a house name, `NAME=COMMAND`, or `NAME=serial:PORT[,BAUD]`.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::port::PortName;
use super::stop::Stop;
use super::text::{clip, escape};
use crate::os::{self, Limits, Sandbox};

/// A game's built-in bots.
pub trait HouseBot: FromStr<Err: Display> + Display + Copy + Send + Sync {
    /// The function that plays for an in-process bot. It is called once for each game or run, on
    /// the thread that plays it. It must not hang or panic, and returns its failures as values.
    type Function: Clone + Send + Sync;

    /// Whether its play is the same in every release.
    fn is_fixed(self) -> bool;
}

/// A bot of the game whose house bots are `H`. It displays as its name.
#[derive(Clone, derive_more::Display, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored", bound = "")]
pub enum Bot<H: HouseBot> {
    /// Built in, and run in this process.
    House(H),
    /// Run as a child process, or on a board.
    #[display("{}", _0.name)]
    Command(BotCommand),
    /// Supplied by the library's caller, and run in this process.
    #[display("{name}")]
    InProcess {
        /// What results call it.
        name: String,
        /// Changes when its code does.
        fingerprint: String,
        /// None if the bot is known only from a record.
        play: Option<H::Function>,
    },
}

/// A bot in a record's header.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    directory: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    in_process: bool,
    #[serde(skip_serializing_if = "Not::not")]
    sandbox: bool,
}

impl<H: HouseBot> Bot<H> {
    /// Sets the working directory of each command in `bots` that is called `name`. Returns whether
    /// there was one.
    pub fn set_directory(bots: &mut [Self], name: &str, directory: &Path) -> bool {
        let set = |bot: &mut Self| match bot {
            Self::Command(it) if it.name == name => {
                Some(it.directory.replace(directory.to_owned()))
            }
            _ => None,
        };
        bots.iter_mut().filter_map(set).count() > 0
    }
}

impl<H: HouseBot> From<Bot<H>> for Stored {
    fn from(bot: Bot<H>) -> Self {
        let named = Self { name: bot.to_string(), ..Self::default() };
        match bot {
            Bot::House(_) => named,
            Bot::InProcess { .. } => Self { in_process: true, ..named },
            Bot::Command(BotCommand { line, directory, sandbox, .. }) => {
                let directory = directory.map(|path| path.display().to_string());
                Self { command: Some(line), directory, sandbox: sandbox.is_some(), ..named }
            }
        }
    }
}

impl<H: HouseBot> From<Stored> for Bot<H> {
    /// A house bot that this release lacks still has its name, so its records open.
    fn from(Stored { name, command, directory, in_process, sandbox }: Stored) -> Self {
        let directory = directory.map(PathBuf::from);
        let sandbox = sandbox.then(|| Sandbox::new(Limits::GAME));
        let known = match command {
            Some(line) => (BotCommand::new(&name, &line).ok())
                .map(|command| Self::Command(BotCommand { directory, sandbox, ..command })),
            None => name.parse().ok().filter(|_| !in_process).map(Self::House),
        };
        known.unwrap_or(Self::InProcess { name, fingerprint: String::new(), play: None })
    }
}

impl<H: HouseBot> FromStr for Bot<H> {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        match text.split_once('=') {
            Some((name, line)) => {
                let is_house_name = H::from_str(line.trim()).is_ok();
                let port = line.trim().strip_prefix(PortName::PREFIX);
                let port = port
                    .map(|it| PortName::parse(it).map(Box::new).ok_or(SpecError::BadPort))
                    .transpose()?;
                Ok(Self::Command(BotCommand {
                    is_house_name,
                    port,
                    ..BotCommand::new(name, line)?
                }))
            }
            None if text.starts_with(PortName::PREFIX) => Err(SpecError::BadPort),
            None => H::from_str(text)
                .map(Self::House)
                .map_err(|error| SpecError::UnknownHouse(error.to_string())),
        }
    }
}

impl<H: HouseBot> fmt::Debug for Bot<H> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// A named command line, ready to be started any number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    name: String,
    line: String,
    program: String,
    arguments: Vec<String>,
    /// Whether `line` is also a house bot's name, for the advice if no such program starts.
    is_house_name: bool,
    /// Only the user's own `NAME=serial:PORT` sets this, so a league or a record can open no port.
    port: Option<Box<PortName>>,
    /// Where the command runs, if not in our own working directory.
    pub directory: Option<PathBuf>,
    /// The sandbox that it runs in. Without one it runs with this process's rights.
    pub sandbox: Option<Sandbox>,
    /// Environment variables that the process gets besides the inherited ones.
    pub(crate) environment: Vec<(&'static str, String)>,
}

impl BotCommand {
    /// Splits `line` into words as a shell would. No shell runs it, so nothing is expanded.
    pub fn new(name: &str, line: &str) -> Result<Self, SpecError> {
        let name = name.trim().to_owned();
        if name.is_empty() || name.contains(char::is_control) {
            return Err(SpecError::BadName);
        }
        let mut words = os::split(line).map_err(|_| SpecError::OpenQuote)?.into_iter();
        let program = words.next().ok_or(SpecError::NoCommand)?;
        let arguments = words.collect();
        Ok(Self {
            name,
            line: line.to_owned(),
            program,
            arguments,
            is_house_name: false,
            port: None,
            directory: None,
            sandbox: None,
            environment: Vec::new(),
        })
    }

    /// What results call this bot.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The command as the user wrote it.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The port to open, if the bot is a board and has no sandbox.
    pub fn port(&self) -> Option<&PortName> {
        self.port.as_deref().filter(|_| self.sandbox.is_none())
    }

    /// Replaces the program with `false`, which fails every game. Records keep the original line.
    pub fn disable(&mut self) {
        (self.program, self.arguments) = ("false".to_owned(), Vec::new());
    }

    /// Starts a fresh process. It and its descendants are killed when the channel is dropped, or
    /// when this process dies.
    pub fn start(&self, stop: &Stop) -> Result<Channel, StartError> {
        if self.port.is_some() {
            let cause = match self.sandbox {
                Some(_) => "a sandbox cannot hold a board; leave out `sandbox`",
                None => "a board can play only the hidden maze; give a command for Labyrinth",
            };
            return Err(StartError::new(&self.name, cause));
        }
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        Channel::to_command(&command, self.sandbox.as_ref(), stop)
            .map_err(|error| StartError::new(&self.name, &self.explain(&error)))
    }

    fn explain(&self, error: &io::Error) -> String {
        if let Some(missing) = self.directory.as_ref().filter(|directory| !directory.is_dir()) {
            return format!("{} is not a directory; check its `bot_dir`", missing.display());
        }
        if self.is_house_name {
            let (name, house) = (&self.name, &self.program);
            return format!(
                "{house} is a house bot, which takes no other name; write {house} in place of \
                 {name}={house}, or give a program's path"
            );
        }
        if self.sandbox.is_some() {
            return format!("in its sandbox, {}", escape(error.to_string().as_bytes()));
        }
        let advice = match error.kind() {
            _ if self.program.starts_with("/dev/") || self.program.starts_with("COM") => {
                "for a board write NAME=serial:PORT or NAME=serial:PORT,BAUD"
            }
            ErrorKind::NotFound if self.program.contains(std::path::is_separator) => {
                "check the path, which starts from the bot's directory, and a script's #! line"
            }
            ErrorKind::NotFound if cfg!(windows) && self.program == "python3" => {
                "on Windows, write py or python"
            }
            ErrorKind::NotFound => "it is not on the PATH; write ./PROGRAM for a file here",
            _ if os::is_exhausted(error) => {
                "play fewer games at once with `threads`, or raise the limit (see ulimit -a)"
            }
            _ => "check that it is executable, or name its interpreter, as in 'python3 bot.py'",
        };
        format!("`{}`: {error}; {advice}", clip(self.program.as_bytes()))
    }
}

/// Why text does not name a bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    /// There is no `=`, and the game has no house bot of that name.
    #[error("{0}; for a program of your own write NAME=COMMAND, as in 'mine=python3 bot.py'")]
    UnknownHouse(String),
    /// The name is empty or has a control character.
    #[error("a bot needs a printable name before the '=', as in 'mine=python3 bot.py'")]
    BadName,
    /// Nothing follows the `=`.
    #[error("a bot needs a command after the '=', as in 'mine=python3 bot.py'")]
    NoCommand,
    /// The command cannot be split into words.
    #[error("the command opens a quote that it does not close")]
    OpenQuote,
    /// `serial:` has no name before it, or no port and baud rate after it.
    #[error(
        "write NAME=serial:PORT or NAME=serial:PORT,BAUD, as in 'mine=serial:/dev/ttyUSB0,19200'"
    )]
    BadPort,
}

/// A command that could not be started, or lost its sandbox or its board. No game is to blame, so a
/// batch should end with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl StartError {
    pub(crate) fn new(name: &str, cause: &str) -> Self {
        Self(format!("cannot start the bot {name}: {cause}"))
    }

    pub(crate) fn only_recorded(name: &str) -> Self {
        Self::new(name, "it is known only from a record")
    }

    pub(crate) fn lost_board(name: &str, cause: &str) -> Self {
        Self(format!("the run of {name} does not count: {cause}"))
    }

    pub(crate) fn lost_sandbox(name: &str) -> Self {
        Self(format!("the sandbox of {name} was killed from outside, so its game does not count"))
    }
}
