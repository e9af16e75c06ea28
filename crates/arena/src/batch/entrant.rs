//! Bots as settings and results name them.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::bot::{Bot, escape};

/// The most bots in a batch.
pub(crate) const MAX_BOTS: usize = 64;

/// One of the bots of a batch. Each game names its house bots `H`, and its kind of function `F`.
pub enum Contender<H, F: ?Sized> {
    /// A house bot or a command.
    Bot(Bot<H>),
    /// The caller's own bot. It is trusted to return, and to give its failures as values.
    InProcess {
        /// What results call it.
        name: String,
        /// Called once for each game or run, on the thread that plays it.
        play: Box<F>,
    },
}

impl<H, F: ?Sized> From<Bot<H>> for Contender<H, F> {
    fn from(bot: Bot<H>) -> Self {
        Self::Bot(bot)
    }
}

/// A bot in a batch's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// What results call it.
    name: String,
    /// Its command line, unless it runs in this process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    /// Where the command runs, if that was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    directory: Option<String>,
    /// Whether it is the caller's own, which no command line can name.
    #[serde(default, skip_serializing_if = "Not::not")]
    in_process: bool,
}

impl Entrant {
    fn arguments(&self) -> Vec<String> {
        let Self { name, command, directory, .. } = self;
        let bot = command.as_ref().map_or(name.clone(), |command| format!("{name}={command}"));
        let directory =
            directory.iter().flat_map(|dir| ["--bot-dir".into(), format!("{name}={dir}")]);
        ["--bot".to_owned(), bot].into_iter().chain(directory).collect()
    }
}

impl<H: Display, F: ?Sized> From<&Contender<H, F>> for Entrant {
    fn from(contender: &Contender<H, F>) -> Self {
        let named = |name| Self { name, command: None, directory: None, in_process: false };
        match contender {
            Contender::Bot(Bot::House(house)) => named(house.to_string()),
            Contender::InProcess { name, .. } => Self { in_process: true, ..named(name.clone()) },
            Contender::Bot(Bot::Command(command)) => Self {
                name: command.name().to_owned(),
                command: Some(command.line().to_owned()),
                directory: command.directory.as_ref().map(|path| path.display().to_string()),
                in_process: false,
            },
        }
    }
}

/// A shell command: `words`, the options for `bots`, and those other `options` that are needed.
/// There is none if a bot is the caller's own.
pub(crate) fn repeat_command(
    words: &[&str],
    bots: &[Entrant],
    options: impl IntoIterator<Item = Option<String>>,
) -> Option<String> {
    if bots.iter().any(|bot| bot.in_process) {
        return None;
    }
    let words = words.iter().map(|&word| word.to_owned());
    let quoted = words.chain(bots.iter().flat_map(Entrant::arguments)).map(|word| quote(&word));
    Some(quoted.chain(options.into_iter().flatten()).collect::<Vec<_>>().join(" "))
}

/// `word` for a shell, in a form that is also safe to print.
fn quote(word: &str) -> String {
    if escape(word.as_bytes()) == word {
        shell_words::quote(word).into_owned()
    } else {
        format!("$'{}'", word.as_bytes().escape_ascii())
    }
}

/// The bots of a tally: those of the plan, or else each name as it first appears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    names: Vec<String>,
    labels: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Roster {
    pub(crate) fn new(entrants: &[Entrant]) -> Self {
        let names: Vec<String> = entrants.iter().map(|bot| bot.name.clone()).collect();
        let label = |(bot, name): (usize, &String)| {
            let is_shared = names.iter().filter(|&other| other == name).count() > 1;
            if is_shared { format!("{name}#{}", bot + 1) } else { name.clone() }
        };
        let labels = names.iter().enumerate().map(label).collect();
        Self { names, labels, numbers: HashMap::new() }
    }

    /// The number of the bot called `name`, which joins the roster if it is new.
    pub(crate) fn number(&mut self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.labels.push(name.to_owned());
        self.names.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, bot: usize) -> &str {
        &self.names[bot]
    }

    /// The name, with the bot's place on the command line if another bot has the same.
    pub(crate) fn label(&self, bot: usize) -> &str {
        &self.labels[bot]
    }
}
