//! The limits and the scoring of a contest.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::robot::Robot;
use super::settings::{self, Setting, SettingError, Settings, Value};

/// Whose rules a [`Contest`] starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// A run's time, plus a share of the maze time before it, plus a penalty once touched.
    Apec,
    /// A run's time.
    Japan,
    /// A run's time, plus a penalty if the mouse was touched just before it.
    Ieee,
    /// The score of the mms simulator when the last run has finished. It is not in seconds.
    Mms,
    /// As [`Scoring::Japan`].
    Ukmars,
}

/// The rules of a contest, and the robot that drives it.
///
/// It is a preset, or comes from [`Contest::load`]. It is displayed and parsed as a preset with
/// changes, and then the robot if that is not the default: `apec,runs=3,robot=beginner`. It is stored
/// in the same form, but with every setting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Contest {
    pub(crate) scoring: Scoring,
    pub(crate) runs: u32,
    pub(crate) minutes: f64,
    /// Seconds added to a run for each minute of maze time before it.
    pub(crate) search_penalty: f64,
    /// Seconds added to every run after the first touch.
    pub(crate) touch_penalty: f64,
    /// Seconds added to a run if the mouse was touched since the previous run began.
    pub(crate) restart_penalty: f64,
    /// The robot.
    pub robot: Robot,
}

/// The mms score of a mouse that has not finished a run.
pub(crate) const MMS_UNSOLVED: f64 = 2000.0;

/// The highest limits that can be set. Presets use them to mean "no limit".
const MAX_RUNS: u32 = 1000;
const MAX_MINUTES: f64 = 10_000.0;

impl Contest {
    /// All-Japan: 5 runs in 10 minutes.
    pub const JAPAN: Self = Self {
        scoring: Scoring::Japan,
        runs: 5,
        minutes: 10.0,
        search_penalty: 0.0,
        touch_penalty: 0.0,
        restart_penalty: 0.0,
        robot: Robot::CLASSIC,
    };
    /// UKMARS: the same as All-Japan.
    pub const UKMARS: Self = Self { scoring: Scoring::Ukmars, ..Self::JAPAN };
    /// APEC: 5 runs in 7 minutes. A thirtieth of the maze time counts, and a touch costs 2 s.
    pub const APEC: Self = Self {
        scoring: Scoring::Apec,
        minutes: 7.0,
        search_penalty: 2.0,
        touch_penalty: 2.0,
        ..Self::JAPAN
    };
    /// IEEE Regions 1 and 2: 10 minutes. A touch costs the next run 30 s.
    pub const IEEE: Self =
        Self { scoring: Scoring::Ieee, runs: MAX_RUNS, restart_penalty: 30.0, ..Self::JAPAN };
    /// The mms simulator: 5 runs.
    pub const MMS: Self = Self { scoring: Scoring::Mms, minutes: MAX_MINUTES, ..Self::JAPAN };

    /// Every preset.
    pub fn presets() -> impl Iterator<Item = Self> {
        Self::PRESETS.iter().map(|&(_, preset)| preset)
    }

    /// The same rules with `robot`, if one is given.
    pub fn with_robot(self, robot: Option<Robot>) -> Self {
        Self { robot: robot.unwrap_or(self.robot), ..self }
    }

    /// The preset that these rules are based on.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The limit on runs.
    pub fn max_runs(&self) -> u32 {
        self.runs
    }

    /// The limit on maze time.
    pub fn max_seconds(&self) -> f64 {
        60.0 * self.minutes
    }

    /// The seconds added to a run that `began` at that maze time.
    pub(super) fn search_cost(&self, began: f64) -> f64 {
        self.search_penalty * began / 60.0
    }

    /// The score used in a mean for a contest with no finished run. No timed score is worse.
    pub fn unfinished_score(&self) -> f64 {
        match self.scoring {
            Scoring::Mms => MMS_UNSOLVED,
            _ => self.max_seconds() + self.touch_penalty + self.restart_penalty,
        }
    }
}

impl Settings for Contest {
    const NOUN: &str = "contest";
    const PRESETS: &[(&str, Self)] = &[
        ("apec", Self::APEC),
        ("japan", Self::JAPAN),
        ("ieee", Self::IEEE),
        ("mms", Self::MMS),
        ("ukmars", Self::UKMARS),
    ];

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let penalty = |value| Value::Number(value, 0.0..=3600.0, "seconds");
        let search_penalty =
            Value::Number(&mut self.search_penalty, 0.0..=60.0, "seconds a minute");
        let mut settings = vec![
            ("runs", Value::Count(&mut self.runs, 1..=MAX_RUNS)),
            ("minutes", Value::Number(&mut self.minutes, 0.01..=MAX_MINUTES, "minutes")),
        ];
        if self.scoring != Scoring::Mms {
            settings.extend([
                ("search_penalty", search_penalty),
                ("touch_penalty", penalty(&mut self.touch_penalty)),
                ("restart_penalty", penalty(&mut self.restart_penalty)),
            ]);
        }
        settings
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&settings::write(*self, Self::PRESETS[self.scoring as usize]))?;
        if self.robot != Robot::CLASSIC {
            write!(f, ",robot={}", self.robot)?;
        }
        Ok(())
    }
}

impl FromStr for Contest {
    type Err = SettingError;

    fn from_str(line: &str) -> Result<Self, SettingError> {
        let (rules, robot) = line.split_once(",robot=").unwrap_or((line, "classic"));
        Ok(Self { robot: robot.parse()?, ..settings::parse(rules)? })
    }
}

impl TryFrom<String> for Contest {
    type Error = SettingError;

    /// Parses the stored form. Release 0.2.0 stored only the changes to a preset, and its `apec`
    /// had seven runs, so `apec` starts from `runs=7` here. A `runs` in the line overrides that.
    fn try_from(line: String) -> Result<Self, SettingError> {
        line.strip_prefix("apec")
            .map(|changes| format!("apec,runs=7{changes}"))
            .unwrap_or(line)
            .parse()
    }
}

impl From<Contest> for String {
    fn from(contest: Contest) -> Self {
        let rules = settings::write_all(contest, Contest::PRESETS[contest.scoring as usize].0);
        format!("{rules},robot={}", Self::from(contest.robot))
    }
}
