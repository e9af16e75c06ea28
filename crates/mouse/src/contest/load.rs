//! Loading a robot or a contest from its one-line form or from a TOML file.

use std::fs::File;
use std::io::Read;
use std::str::FromStr;

use toml::de::DeTable;

use super::plausibility::check_fastest;
use super::robot::Robot;
use super::rules::Contest;
use super::settings::{SettingError, Settings, preset, set};

const MAX_FILE_BYTES: u64 = 64 << 10;

const SYNTAX: &str = "write lines of `name = value`, with a number like 0.45 (no unit or comma), \
    true or false, or a name in plain \"quotes\"";

impl Robot {
    /// Loads a preset (`classic`, `beginner`, `search-only`), a preset with changes
    /// (`classic,top_speed=4000`), or a TOML file of a robot or of a contest with a `[robot]`.
    pub fn load(source: &str) -> Result<Self, SettingError> {
        let robot = load(source, |file| match file.robot() {
            Some(_) => file.contest().map(|contest| contest.robot),
            None => file.read(None),
        })?;
        check_fastest(&robot).map(|()| robot)
    }
}

impl Contest {
    /// A preset (`apec`, `japan`, `ukmars`, `ieee`, `mms`), a preset with changes (`apec,runs=3`), or the
    /// path of a TOML file, which may have a `[robot]` table.
    pub fn load(source: &str) -> Result<Self, SettingError> {
        let contest = load(source, |file| file.contest())?;
        check_fastest(&contest.robot).map(|()| contest)
    }
}

/// Parses `source` if it begins with the name of a preset, and otherwise hands the file of that
/// name to `read_file`.
fn load<T: Settings + FromStr<Err = SettingError>>(
    source: &str,
    read_file: impl FnOnce(Section) -> Result<T, String>,
) -> Result<T, SettingError> {
    let Err(unknown) = preset::<T>(source.split(',').next().unwrap_or_default()) else {
        return source.parse();
    };
    let file = File::open(source)
        .map_err(|error| SettingError(format!("{unknown}, or give a TOML file ({error})")))?;
    parse_file(file, read_file).map_err(|cause| SettingError(format!("{source}: {cause}")))
}

fn parse_file<T>(file: File, read: impl FnOnce(Section) -> Result<T, String>) -> Result<T, String> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("over 64 KiB is too large for a file of settings".to_owned());
    }
    let text = &encoding_rs::UTF_8.decode(&bytes).0;
    let entries = DeTable::parse(text).map_err(|error| {
        let cause = format!("{}; {SYNTAX}", error.message());
        at_line(text, error.span().unwrap_or_default().start, &cause)
    })?;
    if entries.get_ref().is_empty() {
        return Err(format!("the file has no settings; {SYNTAX}"));
    }
    read(Section { text, entries: entries.get_ref() })
}

fn at_line(text: &str, offset: usize, cause: &str) -> String {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    format!("line {line}: {cause}")
}

/// A table of a TOML file: an optional `preset`, and changes to it.
#[derive(Clone, Copy)]
struct Section<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
}

impl Section<'_> {
    fn robot(self) -> Option<Self> {
        Some(Self { entries: self.entries.get("robot")?.get_ref().as_table()?, ..self })
    }

    fn contest(self) -> Result<Contest, String> {
        let robot = self.robot().map(|table| table.read(None)).transpose()?;
        Ok(self.read::<Contest>(robot.and(Some("robot")))?.with_robot(robot))
    }

    /// Applies the table's entries to its preset, skipping the entry named `except`.
    fn read<T: Settings>(self, except: Option<&str>) -> Result<T, String> {
        let mut target = T::PRESETS[0].1;
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(key, _)| (key.get_ref() != "preset", key.span().start));
        for (key, value) in entries {
            let text = value.get_ref().as_str().unwrap_or(&self.text[value.span()]);
            let result = match &**key.get_ref() {
                name if Some(name) == except => Ok(()),
                "preset" => preset(text).map(|preset| target = preset),
                name => set(&mut target, name, text),
            };
            result.map_err(|cause| at_line(self.text, key.span().start, &cause))?;
        }
        target.finish()
    }
}
