//! The shell command that plays one game or run again.

use std::slice;

use clap::{Args, Command};
use serde::Serialize;
use serde_json::json;

use crate::bot::{Bot, HouseBot, escape};
use crate::os;

/// The command that replays item `index`: `words`, then options for `bots` and for each setting in
/// which the first of `configs` differs from the second. `None` if a bot is a function.
pub(crate) fn repeat_command<H: HouseBot, C: Args + Serialize>(
    words: &[&str],
    bots: &[Bot<H>],
    configs: [&C; 2],
    index: u64,
) -> Option<String> {
    let mut words: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
    for bot in bots {
        match bot {
            Bot::House(house) => words.extend([flag("bot"), house.to_string()]),
            Bot::Command(command) => {
                words.extend([flag("bot"), format!("{bot}={}", command.line())]);
                if let Some(directory) = &command.directory {
                    words.extend([flag("bot_dir"), format!("{bot}={}", directory.display())]);
                }
            }
            Bot::InProcess { .. } => return None,
        }
    }
    if bots.iter().any(|bot| matches!(bot, Bot::Command(command) if command.sandbox.is_some())) {
        words.push(flag("sandbox"));
    }
    let seed = &json!(configs[0])["seed"];
    Some(format!("{} --seed {seed} --only {index}", command_line(&words, configs)))
}

/// A shell command: `words`, then an option for each setting of `config` that is not as in `usual`.
pub fn command_line<C: Args + Serialize>(
    words: &[impl ToString],
    [config, usual]: [&C; 2],
) -> String {
    let mut words: Vec<_> = words.iter().map(ToString::to_string).collect();
    let (config, usual) = (json!(config), json!(usual));
    for argument in C::augment_args(Command::default()).get_arguments() {
        let name = argument.get_id().as_str();
        // An option is repeated for each item of a list.
        let values = config[name].as_array().map_or(slice::from_ref(&config[name]), Vec::as_slice);
        for value in values.iter().filter(|_| config[name] != usual[name]) {
            let text = value.as_str().map_or(value.to_string(), str::to_owned);
            words.push(flag(name));
            words.extend(argument.get_action().takes_values().then_some(text));
        }
    }
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}

/// `path` as an argument that cannot be taken for an option.
pub(crate) fn path_argument(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

/// The option for the setting `name`.
pub(crate) fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

/// `word` for a shell, in a form that is also safe to print.
fn quote(word: &str) -> String {
    if escape(word.as_bytes()) == word {
        os::quote(word).into_owned()
    } else {
        format!("$'{}'", word.as_bytes().escape_ascii())
    }
}
