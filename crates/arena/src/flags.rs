//! The command line's spelling of the settings that this library's messages name.

use std::sync::LazyLock;

use clap::{Args, Command};

use crate::batch::{Options, flag};
use crate::{labyrinth, mouse};

static SETTINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let all = [
        Options::augment_args,
        labyrinth::batch::Config::augment_args,
        mouse::batch::Config::augment_args,
    ];
    let commands = all.map(|augment| augment(Command::default()));
    let names = commands.iter().flat_map(Command::get_arguments).map(|it| it.get_id().as_str());
    names.chain(["bot_dir", "suite"]).map(str::to_owned).collect()
});

/// `message` for a user of the command line. Messages name a setting as Python does, in backticks.
///
/// ```
/// let message = r#"`wallLeft` needs `suite="walls"` and more `max_time`"#;
/// assert_eq!(maze_arena::as_flags(message), "`wallLeft` needs --suite walls and more --max-time");
/// ```
pub fn as_flags(message: &str) -> String {
    let (mut spelt, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`')
        && let Some((quoted, after)) = after.split_once('`')
    {
        let (name, value) = quoted.split_once('=').unwrap_or((quoted, ""));
        spelt += before;
        if SETTINGS.iter().any(|setting| setting == name) {
            spelt += format!("{} {}", flag(name), value.trim_matches('"')).trim_end();
            rest = after;
        } else {
            // The closing backtick may open the next name, if a bot's text had an odd one.
            spelt.extend(["`", quoted]);
            rest = &rest[before.len() + 1 + quoted.len()..];
        }
    }
    spelt + rest
}
