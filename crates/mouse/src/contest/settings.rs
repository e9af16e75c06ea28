//! Reading and writing a robot or a contest as a preset with changes, on one line or in TOML.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use derive_more::Display;
use toml::de::DeTable;

const MAX_FILE_BYTES: u64 = 64 << 10;

/// Why a robot or a contest is refused. It names the setting, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.replace(char::is_control, "?"))]
pub struct SettingError(String);

/// A value with presets and named settings.
pub(super) trait Settings: Copy + 'static {
    const NOUN: &str;
    /// The first is the default. Records name them, so their figures must never change.
    const PRESETS: &[(&str, Self)];

    fn settings(&mut self) -> Vec<Setting<'_>>;

    /// Checks what the range of each setting cannot.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

pub(super) type Setting<'a> = (&'static str, Value<'a>);

#[derive(Display)]
#[display("{_0}")]
pub(super) enum Value<'a> {
    /// With its unit.
    Number(&'a mut f64, RangeInclusive<f64>, &'static str),
    Count(&'a mut u32, RangeInclusive<u32>),
    Flag(&'a mut bool),
}

impl Value<'_> {
    /// `None` if `text` is not a possible value.
    fn set(&mut self, text: &str) -> Option<()> {
        let text = text.replace('_', "");
        match self {
            Self::Number(value, range, _) => {
                **value = text.parse().ok().filter(|number| range.contains(number))?;
            }
            Self::Count(value, range) => {
                **value = text.parse().ok().filter(|count| range.contains(count))?;
            }
            Self::Flag(value) => **value = text.parse().ok()?,
        }
        Some(())
    }

    fn error(&self, name: &str, given: &str) -> String {
        let wanted = match self {
            Self::Number(_, range, unit) => {
                format!("a number from {} to {} ({unit})", range.start(), range.end())
            }
            Self::Count(_, range) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Self::Flag(_) => "true or false".to_owned(),
        };
        format!("`{name}` must be {wanted}, not {given:.40}")
    }
}

fn preset<T: Settings>(name: &str) -> Result<T, String> {
    let found = T::PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, preset)| preset).ok_or_else(|| {
        let names: Vec<_> = T::PRESETS.iter().map(|&(name, _)| name).collect();
        format!("no {} is called `{name:.200}`; choose one of {}", T::NOUN, names.join(", "))
    })
}

fn set<T: Settings>(target: &mut T, name: &str, text: &str) -> Result<(), String> {
    let mut settings = target.settings();
    if let Some((_, value)) = settings.iter_mut().find(|(known, _)| *known == name) {
        return value.set(text).ok_or_else(|| value.error(name, text));
    }
    let names: Vec<_> = settings.iter().map(|&(name, _)| name).collect();
    Err(format!("this {} has no setting `{name:.40}`; it has {}", T::NOUN, names.join(", ")))
}

/// Parses `source` if it begins with the name of a preset, and otherwise hands the file of that
/// name to `read_file`.
pub(super) fn load<T: Settings + FromStr<Err = SettingError>>(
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

/// Reads `PRESET,SETTING=VALUE,..`.
pub(super) fn parse<T: Settings>(line: &str) -> Result<T, SettingError> {
    let mut parts = line.split(',');
    let mut value: T = preset(parts.next().unwrap_or_default()).map_err(SettingError)?;
    for change in parts {
        let (name, text) = change.split_once('=').unwrap_or((change, "nothing"));
        set(&mut value, name.trim(), text.trim()).map_err(SettingError)?;
    }
    value.check().map(|()| value).map_err(SettingError)
}

/// `value` as the name of `preset`, and the settings in which they differ.
pub(super) fn write<T: Settings>(mut value: T, (name, mut preset): (&str, T)) -> String {
    let pairs = value.settings().into_iter().zip(preset.settings());
    let changes = pairs.filter(|((_, ours), (_, theirs))| ours.to_string() != theirs.to_string());
    changes.fold(name.to_owned(), |text, ((name, ours), _)| format!("{text},{name}={ours}"))
}

fn parse_file<T>(file: File, read: impl FnOnce(Section) -> Result<T, String>) -> Result<T, String> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("over 64 KiB is too large for a file of settings".to_owned());
    }
    let text = &encoding_rs::UTF_8.decode(&bytes).0;
    let entries = DeTable::parse(text)
        .map_err(|error| at_line(text, error.span().unwrap_or_default().start, error.message()))?;
    if entries.get_ref().is_empty() {
        return Err("the file has no settings; write lines of `name = value`".to_owned());
    }
    read(Section { text, entries: entries.get_ref() })
}

fn at_line(text: &str, offset: usize, cause: &str) -> String {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    format!("line {line}: {cause}")
}

/// A table of a TOML file: an optional `preset`, and changes to it.
#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
}

impl Section<'_> {
    pub(super) fn table(self, name: &str) -> Option<Self> {
        Some(Self { entries: self.entries.get(name)?.get_ref().as_table()?, ..self })
    }

    pub(super) fn read<T: Settings>(self) -> Result<T, String> {
        self.read_without("")
    }

    /// Reads all but the table called `inner`.
    pub(super) fn read_without<T: Settings>(self, inner: &str) -> Result<T, String> {
        let mut target = T::PRESETS[0].1;
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(key, _)| (key.get_ref() != "preset", key.span().start));
        for (key, value) in entries {
            let (name, text) = (key.get_ref(), &self.text[value.span()]);
            let result = match value.get_ref() {
                value if name == inner && value.is_table() => Ok(()),
                value if name == "preset" => {
                    preset(value.as_str().unwrap_or(text)).map(|preset| target = preset)
                }
                _ => set(&mut target, name, text),
            };
            result.map_err(|cause| at_line(self.text, key.span().start, &cause))?;
        }
        target.check().map(|()| target)
    }
}
