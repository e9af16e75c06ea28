//! Choosing the commands that build and run a bot, and building it in the sandbox.

mod languages;
mod sources;
mod tools;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs};

use maze_arena::bot::{Sandbox, clip, escape};
use serde::Serialize;
use shell_words::quote;
use toml::de::DeTable;
use ts_rs::TS;

pub use self::languages::languages;
use self::languages::{BuildFile, Project, in_shell};
use self::sources::{Source, depth_if_named, entry_points, is_skipped, prefer};
pub(super) use self::tools::Tools;
use self::tools::is_installed;
use super::files::Files;
use crate::error::{Error, Result};

const MAX_COMMAND_BYTES: usize = 4000;

/// Copies the bot's folder, which is read-only in the sandbox. File times are coarse, so the sleep
/// ensures that all that the build writes is newer than `/tmp/start`.
const BEFORE_BUILD: &str =
    "cp -R /bot /tmp/bot && cd /tmp/bot && mkdir .built && touch /tmp/start && sleep 0.02";
/// Prints each file that the build wrote: its length, a space, its path, a zero byte and its content.
const AFTER_BUILD: &str = r"find -L . -name CMakeFiles -prune -o -type f ! -name '*.o' \
    -cnewer /tmp/start -printf '%s %P\0' -exec cat {} \;";

/// The commands that made and start a bot. They display as a line each, after a line break.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Commands {
    /// The shell command that built it, if it was built.
    pub build: Option<String>,
    /// The command that runs it, unless it is a house bot.
    pub run: Option<String>,
}

impl fmt::Display for Commands {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (label, command) in [("Built with", &self.build), ("Run as", &self.run)] {
            command.iter().try_for_each(|it| write!(f, "\n{label}: {}", escape(it.as_bytes())))?;
        }
        Ok(())
    }
}

/// Builds the bot whose files are at `paths` in `folder`. The result always has a command to run.
pub(super) fn build(folder: &Path, paths: &BTreeSet<String>, sandbox: Sandbox) -> Result<Commands> {
    let has_rust = paths.iter().any(|path| path.to_lowercase().ends_with(".rs"));
    let tools = &Tools::new(folder, sandbox, has_rust);
    let mut commands = match paths.contains("bot.toml") {
        true => read_bot_toml(&folder.join("bot.toml"))?,
        false => choose_commands(folder, paths, tools)?,
    };
    let Some(build) = &commands.build else { return Ok(commands) };
    let run = compile(folder, tools, build)
        .and_then(|programs| commands.run.clone().map_or_else(|| choose_program(programs), Ok));
    commands.run = Some(run.map_err(|error| match error {
        Error::Invalid(failure) => {
            let commands = Commands { run: None, ..commands.clone() };
            Error::invalid(format!("{}{commands}", tools.with_packages(failure)))
        }
        error => error,
    })?);
    Ok(commands)
}

fn read_bot_toml(path: &Path) -> Result<Commands> {
    let invalid = |cause: String| {
        let advice = r#"write run = "COMMAND", and if need be build = "COMMAND""#;
        Error::invalid(format!("bot.toml: {cause}; {advice}"))
    };
    let bytes = fs::read(path).map_err(Error::at(path))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let table = DeTable::parse(&text).map_err(|error| {
        let before = text.bytes().take(error.span().unwrap_or_default().start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        invalid(format!("line {line}: {}", error.message()))
    })?;
    let (mut build, mut run) = (None, None);
    for (key, value) in table.get_ref() {
        let command = value
            .get_ref()
            .as_str()
            .filter(|it| it.len() <= MAX_COMMAND_BYTES && !it.contains('\0'));
        match (&**key.get_ref(), command) {
            ("build", Some(command)) => build = Some(command.to_owned()),
            ("run", Some(command)) => run = Some(in_shell(command)),
            (key, _) => {
                return Err(invalid(format!(
                    "`{}` is an unknown key, or its value is too long or not a string",
                    clip(key.as_bytes())
                )));
            }
        }
    }
    Ok(Commands { build, run: Some(run.ok_or_else(|| invalid("it has no `run`".to_owned()))?) })
}

/// Chooses the commands from the sources. With a build file, `run` is left until after the build.
fn choose_commands(folder: &Path, paths: &BTreeSet<String>, tools: &Tools) -> Result<Commands> {
    let sources = &Source::read_all(folder, paths)?;
    let (found, offered) = (entry_points(folder, paths, sources), languages().join(", "));
    if found.is_empty() {
        let advice = "for another language, send a zip with a bot.toml";
        return Err(Error::invalid(format!("there is no source file in {offered}; {advice}")));
    }
    let is_used = |file: &&BuildFile| {
        file.names.iter().any(|&name| paths.contains(name)) && tools.has(file.tool)
    };
    if let Some(file) = found.iter().flat_map(|it| it.language.build_files).find(is_used) {
        return Ok(Commands { build: Some(file.command.to_owned()), run: None });
    }
    let main = *only(&found, |source| &source.path)?;
    if !is_installed(main.language.tool) {
        let name = main.language.name;
        return Err(Error::invalid(format!("this league has no {name}; it has {offered}")));
    }
    let (build, run) = (main.language.commands)(&Project { main, sources, paths, tools });
    Ok(Commands { build: Some(build), run: Some(run) })
}

/// The command that runs the bot among the `programs` that a build made.
fn choose_program(mut programs: Vec<String>) -> Result<String> {
    prefer(&mut programs, |path| !is_skipped(path.trim_start_matches(".built/")));
    prefer(&mut programs, |path| depth_if_named(path).is_some());
    Ok(quote(&format!("./{}", only(&programs, |path| path)?)).into_owned())
}

/// Returns the only one of `choices`. If there are none or several, the error says what to do.
fn only<T>(choices: &[T], path: fn(&T) -> &String) -> Result<&T> {
    let doubt = match choices {
        [only] => return Ok(only),
        [] => "its build made no program".to_owned(),
        _ => {
            let paths: Vec<_> = choices.iter().map(|choice| path(choice).as_str()).collect();
            format!("which file starts the bot: {}?", paths.join(" or "))
        }
    };
    let advice =
        "Call that file, and no other, `main` or `bot`; or add a bot.toml with run = \"COMMAND\"";
    Err(Error::invalid(format!("{doubt}\n{advice}.")))
}

/// Runs the shell command `build`, and adds the files that it writes to `folder`. Returns the paths
/// of the programs among them.
fn compile(folder: &Path, tools: &Tools, build: &str) -> Result<Vec<String>> {
    let script = format!("{BEFORE_BUILD} && sh -c {} >&2 && {AFTER_BUILD}", quote(build));
    let (output, mut files) = (tools.run(&script)?, Files::new(folder));
    let (mut rest, mut programs) = (&output[..], Vec::new());
    while !rest.is_empty() {
        let changing = || Error::invalid("its files were still changing after its build");
        let (path, content) = next_file(&mut rest).ok_or_else(changing)?;
        files.add(path, content)?;
        if content.starts_with(b"\x7fELF") && !path.split('.').any(|part| part == "so") {
            programs.push(path.to_owned());
        }
    }
    Ok(programs)
}

/// Takes one file's path and content from the output of [`AFTER_BUILD`].
fn next_file<'a>(output: &mut &'a [u8]) -> Option<(&'a str, &'a [u8])> {
    let header = output.split_off(..=output.iter().position(|&byte| byte == 0)?)?;
    let (length, path) = str::from_utf8(header).ok()?.trim_end_matches('\0').split_once(' ')?;
    Some((path, output.split_off(..length.parse().ok()?)?))
}
