//! Telling that a bot has changed since its games were recorded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::{env, io};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::spec::{Bot, BotCommand, HouseBot};
use crate::os;

/// Files with these endings are code: a script can name one without its ending.
const CODE: [&str; 14] =
    ["py", "js", "mjs", "cjs", "ts", "rb", "lua", "pl", "sh", "jl", "java", "class", "jar", "so"];
/// Files with these endings are output, whatever names them.
const OUTPUT: [&str; 3] = ["log", "jsonl", "pid"];
const MAX_FILES: usize = 2000;
const MAX_SCRIPT_BYTES: u64 = 1 << 20;
/// The part that a house bot has.
const RELEASE: &str = "its release";

/// A checksum for each part of a bot: a file, a Python bot's code, or a house bot's release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct Fingerprint(BTreeMap<String, String>);

impl From<BTreeMap<String, String>> for Fingerprint {
    /// Resolves any `..` in the stored names, so that they compare with new ones.
    fn from(stored: BTreeMap<String, String>) -> Self {
        let rename =
            |name: String| if name.contains("..") { part_name(name.as_ref()) } else { name };
        Self(stored.into_iter().map(|(name, sum)| (rename(name), sum)).collect())
    }
}

impl Fingerprint {
    /// The fingerprint of `bot` as it is now.
    pub(crate) fn of<H: HouseBot>(bot: &Bot<H>) -> Self {
        Self(match bot {
            Bot::House(house) if house.is_fixed() => BTreeMap::new(),
            Bot::House(_) => [(RELEASE.into(), env!("CARGO_PKG_VERSION").into())].into(),
            Bot::InProcess { fingerprint, .. } => [("its code".into(), fingerprint.clone())].into(),
            Bot::Command(command) => {
                let files = files_of(command).into_iter();
                files.filter_map(|(name, path)| Some((name, checksum(&path).ok()?))).collect()
            }
        })
    }

    /// A part that differs `now`. A file that is new is no change: a changed one must name it.
    pub(crate) fn change<'a>(&'a self, now: &Self) -> Option<&'a str> {
        let mut parts = self.0.keys().map(String::as_str).chain([RELEASE]);
        parts.find(|&part| self.0.get(part) != now.0.get(part))
    }

    /// Leaves out the data files that differ `now`, just after the bot has played: it writes them.
    pub(crate) fn forget_output(&mut self, now: &Self) {
        self.0.retain(|part, sum| now.0.get(part) == Some(sum) || has_ending(part, &CODE));
    }
}

/// The program, the files that the command line names, and those that its scripts name in turn.
fn files_of(command: &BotCommand) -> BTreeMap<String, PathBuf> {
    let folder = command.directory.clone().unwrap_or_default();
    let words = os::split(command.line()).unwrap_or_default();
    let mut pending = named_in(command.line(), &folder);
    pending.extend(words.iter().map(|word| folder.join(word)));
    pending.extend(words.first().map(|it| folder.join(it.clone() + env::consts::EXE_SUFFIX)));
    let mut files = BTreeMap::new();
    while let Some(path) = pending.pop().filter(|_| files.len() < MAX_FILES) {
        let path: PathBuf = path.components().collect();
        let name = part_name(&path);
        if path.is_dir() && path.file_name().is_some() {
            pending.extend(code_under(&path));
        } else if path.is_file()
            && !has_ending(&name, &OUTPUT)
            && files.insert(name, path.clone()).is_none()
        {
            pending.extend(
                script(&path)
                    .iter()
                    .flat_map(|text| named_in(text, path.parent().unwrap_or(&folder))),
            );
        }
    }
    let on_path = |program: &String| {
        let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
        let folders = env::var_os("PATH")?;
        let candidates = env::split_paths(&folders)
            .flat_map(|folder| [folder.join(program), folder.join(&file)]);
        candidates.into_iter().find(|path| path.is_file())
    };
    let program = words.first().filter(|program| Path::new(program).components().count() == 1);
    files.extend(program.cloned().zip(program.and_then(on_path)));
    files
}

/// One name for all the ways to write `path`, so that scripts that name each other are read once.
fn part_name(path: &Path) -> String {
    let mut name = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if name.file_name().is_some() => _ = name.pop(),
            other => name.push(other),
        }
    }
    name.display().to_string()
}

/// What `text` names in or below `folder`: files by their paths, code and its folders by their stems.
fn named_in(text: &str, folder: &Path) -> Vec<PathBuf> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let paths: BTreeSet<&str> = text.split(|c| !is_in_name(c) && !"./".contains(c)).collect();
    let stems: BTreeSet<&str> = text.split(|c| !is_in_name(c)).collect();
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let is_named = |path: &PathBuf| {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        stems.contains(stem) && (has_ending(path, &CODE) || path.join("__init__.py").is_file())
    };
    let modules = entries.map(|entry| folder.join(entry.file_name())).filter(is_named);
    // A script's absolute paths are the system's, and `$HERE/bot.py` looks like one.
    let files = paths.iter().flat_map(|path| [*path, path.rsplit('/').next().unwrap_or(path)]);
    let files = files.filter(|path| !path.starts_with('/')).map(|path| folder.join(path));
    modules.chain(files.filter(|path| path.is_file())).collect()
}

fn code_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().take(MAX_FILES);
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| has_ending(path, &CODE) && path.is_file())
}

fn script(path: &Path) -> Option<String> {
    let is_short = path.metadata().ok()?.len() <= MAX_SCRIPT_BYTES;
    let bytes = is_short.then(|| fs::read(path))?.ok()?;
    (has_ending(path, &CODE) || bytes.starts_with(b"#!"))
        .then(|| String::from_utf8_lossy(&bytes).into_owned())
}

fn has_ending(path: impl AsRef<Path>, endings: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(format!("{:016x}", hasher.digest()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_that_name_each_other_count_once() {
        let root = tempfile::tempdir().unwrap();
        for (own, other) in [("src/a.js", "lib/b.js"), ("lib/b.js", "src/a.js")] {
            let path = root.path().join(own);
            fs::create_dir(path.parent().unwrap()).unwrap();
            fs::write(path, format!("require('../{other}')")).unwrap();
        }
        let mut command = BotCommand::new("mine", "./absent src/a.js").unwrap();
        command.directory = Some(root.path().to_owned());
        let files = files_of(&command);
        assert!(
            files
                .keys()
                .map(Path::new)
                .eq(&["lib/b.js", "src/a.js"].map(|it| root.path().join(it)))
        );
    }

    #[test]
    fn a_stored_name_with_a_detour_is_the_same_part() {
        let read =
            |name: &Path| serde_json::from_value(serde_json::json!({name.to_str().unwrap(): "1"}));
        let stored: Fingerprint = read(Path::new("src/../lib/b.js")).unwrap();
        assert_eq!(stored.change(&read(&Path::new("lib").join("b.js")).unwrap()), None);
    }
}
