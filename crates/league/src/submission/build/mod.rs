//! Choosing the commands that build and run a bot, and building it in the sandbox.

mod languages;
mod sources;
mod tools;

use std::collections::BTreeSet;
use std::path::Path;

use maze_arena::bot::Sandbox;
use shell_words::quote;

pub use self::languages::languages;
use self::languages::{LANGUAGES, Project};
use self::sources::{Source, depth_if_named, entry_points, is_skipped, prefer};
use self::tools::{Tools, is_installed};
use super::files::Files;
use crate::error::{Error, Result};

/// The bot's folder is read-only in the sandbox, so the build has a copy. The pause lets the clock
/// of file times tick, so that all that the build writes is newer than `/tmp/start`.
const BEFORE_BUILD: &str =
    "cp -R /bot /tmp/bot && cd /tmp/bot && mkdir .built && touch /tmp/start && sleep 0.02";
/// Prints each file that the build wrote: its length, a space, its path, a zero byte and its content.
const AFTER_BUILD: &str = r"find -L . -name CMakeFiles -prune -o -type f ! -name '*.o' \
    -cnewer /tmp/start -printf '%s %P\0' -exec cat {} \;";

/// Builds the bot whose files are at `paths` in `folder`, and gives the command that runs it there.
pub(super) fn build(folder: &Path, paths: &BTreeSet<String>, sandbox: Sandbox) -> Result<String> {
    let tools =
        &Tools::new(folder, sandbox, paths.iter().any(|path| path.to_lowercase().ends_with(".rs")));
    let sources = &Source::read_all(folder, paths)?;
    if sources.is_empty() {
        let offered = LANGUAGES.iter().filter(|language| is_installed(language.tool));
        let extensions: String = offered.map(|it| format!(".{}, ", it.extensions[0])).collect();
        return Err(Error::invalid(format!(
            "there is no source file; send {extensions}or a .zip, with a bot.toml for another language"
        )));
    }
    let found = entry_points(folder, sources);
    let build_file = found
        .iter()
        .flat_map(|source| source.language.build_files)
        .find(|file| file.names.iter().any(|&name| paths.contains(name)) && tools.has(file.tool));
    if let Some(file) = build_file {
        let mut programs = compile(folder, tools, file.command)?;
        prefer(&mut programs, |path| !is_skipped(path.trim_start_matches(".built/")));
        prefer(&mut programs, |path| depth_if_named(path).is_some());
        return Ok(quote(&format!("./{}", only(&programs, |path| path)?)).into_owned());
    }
    let main = *only(&found, |source| &source.path)?;
    if !is_installed(main.language.tool) {
        let (name, others) = (main.language.name, languages().join(", "));
        return Err(Error::invalid(format!("this league has no {name}; it has {others}")));
    }
    let (build, run) = (main.language.commands)(&Project { main, sources, paths, tools });
    compile(folder, tools, &build)?;
    Ok(run)
}

/// The one possible entry point. Any other number is refused, with the choices.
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
