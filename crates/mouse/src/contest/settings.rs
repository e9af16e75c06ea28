//! Reading and writing a robot or a contest as a preset with changes, on one line.

use std::ops::RangeInclusive;

use derive_more::Display;

/// Why a robot or a contest is refused. It names the setting, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.replace(char::is_control, "?"))]
pub struct SettingError(pub(super) String);

/// A value with presets and named settings.
pub(super) trait Settings: Copy + 'static {
    const NOUN: &str;
    /// The presets, with the default first. Early records store a preset's name without its values,
    /// so see `Contest::try_from` before changing one.
    const PRESETS: &[(&str, Self)];

    fn settings(&mut self) -> Vec<Setting<'_>>;

    /// Runs the checks that involve several settings, and computes the derived values.
    fn finish(self) -> Result<Self, String> {
        Ok(self)
    }
}

pub(super) type Setting<'a> = (&'static str, Value<'a>);

#[derive(Display)]
#[display("{_0}")]
pub(super) enum Value<'a> {
    /// A number, its allowed range and its unit.
    Number(&'a mut f64, RangeInclusive<f64>, &'static str),
    Count(&'a mut u32, RangeInclusive<u32>),
    Flag(&'a mut bool),
}

impl Value<'_> {
    /// Parses and stores `text`. Returns `None` if it is malformed or out of range.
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

pub(super) fn preset<T: Settings>(name: &str) -> Result<T, String> {
    let found = T::PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, preset)| preset).ok_or_else(|| {
        let names: Vec<_> = T::PRESETS.iter().map(|&(name, _)| name).collect();
        format!("no {} is called `{name:.200}`; choose one of {}", T::NOUN, names.join(", "))
    })
}

pub(super) fn set<T: Settings>(target: &mut T, name: &str, text: &str) -> Result<(), String> {
    let mut settings = target.settings();
    if let Some((_, value)) = settings.iter_mut().find(|(known, _)| *known == name) {
        return value.set(text).ok_or_else(|| value.error(name, text));
    }
    let names: Vec<_> = settings.iter().map(|&(name, _)| name).collect();
    Err(format!("this {} has no setting `{name:.40}`; it has {}", T::NOUN, names.join(", ")))
}

/// Reads `PRESET,SETTING=VALUE,..`.
pub(super) fn parse<T: Settings>(line: &str) -> Result<T, SettingError> {
    let mut parts = line.split(',');
    let mut value: T = preset(parts.next().unwrap_or_default()).map_err(SettingError)?;
    for change in parts {
        let (name, text) = change.split_once('=').unwrap_or((change, "nothing"));
        set(&mut value, name.trim(), text.trim()).map_err(SettingError)?;
    }
    value.finish().map_err(SettingError)
}

/// Writes the preset's `name` and every setting, so that changing the preset cannot alter `value`.
pub(super) fn write_all<T: Settings>(mut value: T, name: &str) -> String {
    let settings = value.settings().into_iter();
    settings.fold(name.to_owned(), |text, (name, value)| format!("{text},{name}={value}"))
}

/// Writes the name of `preset`, and the settings in which `value` differs from it.
pub(super) fn write<T: Settings>(mut value: T, (name, mut preset): (&str, T)) -> String {
    let pairs = value.settings().into_iter().zip(preset.settings());
    let changes = pairs.filter(|((_, ours), (_, theirs))| ours.to_string() != theirs.to_string());
    changes.fold(name.to_owned(), |text, ((name, ours), _)| format!("{text},{name}={ours}"))
}
