//! Detecting that a bot has changed since its games were recorded.
//!
//! A command's fingerprint covers the files that it names, and the files in and below their folders
//! and its working directory. Hidden files and output are left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::spec::{Bot, BotCommand, HouseBot};
use crate::os;

/// Files with these endings are output, except for a compiler's `a.out`.
const OUTPUT: [&str; 5] = ["log", "jsonl", "pid", "out", "err"];
/// Files with these endings are output if they change during the first game.
const MAYBE_OUTPUT: [&str; 3] = ["txt", "csv", "json"];
/// The first bytes of a record file, which identify it under any name.
const RECORD_START: &[u8] = br#"{"format":"maze-arena""#;
/// The most files and folders that are listed, nearest first.
const MAX_ENTRIES: usize = 1000;
/// How much is read of a file that the command does not name.
const MAX_UNNAMED_BYTES: u64 = 1 << 20;
/// The name of the only part in a house bot's fingerprint.
const RELEASE: &str = "its release";

/// A checksum for each part of a bot: a file, a Python bot's code, or a house bot's release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    pub(crate) fn of<H: HouseBot>(bot: &Bot<H>) -> Self {
        Self(match bot {
            Bot::House(house) if house.is_fixed() => BTreeMap::new(),
            Bot::House(_) => [(RELEASE.into(), env!("CARGO_PKG_VERSION").into())].into(),
            Bot::InProcess { fingerprint, .. } => [("its code".into(), fingerprint.clone())].into(),
            Bot::Command(command) if command.port().is_some() => BTreeMap::new(),
            Bot::Command(command) => checksums(command),
        })
    }

    /// The first part whose checksum differs in `now`. A part that `self` lacks is ignored, except
    /// the release: a record that names none was written by an earlier one.
    pub(crate) fn change<'a>(&self, now: &'a Self) -> Option<&'a str> {
        let differs = |part: &str, sum| self.0.get(part).map_or(part == RELEASE, |it| it != sum);
        now.0.iter().find(|&(part, sum)| differs(part, sum)).map(|(part, _)| part.as_str())
    }

    /// Adds the files that only `earlier` has, as they are now, so that a deletion is a change.
    pub(crate) fn add_parts_of(&mut self, earlier: &Self) {
        // Release 0.2.0 listed the interpreter too.
        for part in earlier.0.keys().filter(|part| !is_on_path(part.as_ref())) {
            let now = || checksum(part.as_ref(), u64::MAX).unwrap_or_default();
            self.0.entry(part.clone()).or_insert_with(now);
        }
    }

    /// Drops the files that may be output and have changed in `now`, taken after the first game.
    pub(crate) fn forget_output(&mut self, now: &Self) {
        // A file that a shell has just emptied for `>` is written when the batch ends.
        let is_empty = |part: &str| fs::metadata(part).is_ok_and(|file| file.len() == 0);
        let is_written = |part: &str, sum: &String| now.0.get(part) != Some(sum) || is_empty(part);
        self.0.retain(|part, sum| !(has_ending(part, &MAYBE_OUTPUT) && is_written(part, sum)));
    }
}

fn checksums(command: &BotCommand) -> BTreeMap<String, String> {
    let own_folder = command.directory.clone().unwrap_or_default();
    let mut words = os::split(command.line()).unwrap_or_default();
    // A program on the `PATH` is assumed to be an interpreter, and is left out.
    if words.first().is_some_and(|program| is_on_path(program.as_ref())) {
        words.remove(0);
    }
    // A word may be a shell's command line, or an option with its value.
    let pieces = words.iter().flat_map(|word| word.split([' ', '=']).chain([word.as_str()]));
    let named: BTreeSet<PathBuf> = pieces.map(|piece| plain(&own_folder.join(piece))).collect();
    let folders = named.iter().filter(|path| path.exists());
    let folders = folders.filter_map(|path| path.ancestors().find(|it| !it.is_file()));
    let unnamed = files_below(folders.map(plain).chain([plain(&own_folder)]).collect());

    let part = |path: &PathBuf| {
        let limit = if named.contains(path) { u64::MAX } else { MAX_UNNAMED_BYTES };
        Some((path.display().to_string(), checksum(path, limit)?))
    };
    unnamed.union(&named).filter(|path| !is_output(path)).filter_map(part).collect()
}

/// The files in `folders` and below. A folder that would exceed [`MAX_ENTRIES`] is left out whole,
/// and so are those below the home folder.
fn files_below(mut folders: VecDeque<PathBuf>) -> BTreeSet<PathBuf> {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let (mut files, mut seen, mut room) = (BTreeSet::new(), BTreeSet::new(), MAX_ENTRIES);
    while let Some(folder) = folders.pop_front() {
        let Ok(real) = folder.join(".").canonicalize() else { continue };
        let entries = fs::read_dir(&real).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name()).filter(|name| {
            let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__pycache__";
            !is_hidden && !is_output(name.as_ref())
        });
        let paths: BTreeSet<_> = names.take(room + 1).map(|name| folder.join(name)).collect();
        if paths.len() > room || !seen.insert(real.clone()) {
            continue;
        }
        room -= paths.len();
        let (below, here): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        files.extend(here);
        if Some(real) != home {
            folders.extend(below);
        }
    }
    files
}

fn is_on_path(program: &Path) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| {
        let file = folder.join(program);
        let exists = file.is_file() || file.with_extension(env::consts::EXE_EXTENSION).is_file();
        folder.is_absolute() && file.parent() == Some(&folder) && exists
    })
}

fn is_output(path: &Path) -> bool {
    has_ending(path, &OUTPUT) && !path.ends_with("a.out")
}

/// `path` without any `./`.
fn plain(path: &Path) -> PathBuf {
    path.components().filter(|&component| component != Component::CurDir).collect()
}

fn has_ending(path: impl AsRef<Path>, endings: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
}

/// The checksum of a file's first `limit` bytes. A record, a pipe or a device has none.
fn checksum(path: &Path, limit: u64) -> Option<String> {
    // A file in `/proc` has no length, and reading it may never end.
    let length = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let mut file = File::open(path).ok()?.take(limit.min(length));
    let (mut start, mut hasher) = (Vec::new(), Xxh3::new());
    file.by_ref().take(RECORD_START.len() as u64).read_to_end(&mut start).ok()?;
    if start == RECORD_START {
        return None;
    }
    io::copy(&mut start.chain(file), &mut hasher).ok()?;
    Some(format!("{:016x}", hasher.digest()))
}
