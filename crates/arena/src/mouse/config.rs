//! The settings of a batch of runs, as the command line, Python and a record's header all give them.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use maze_mouse::contest::{Contest, Robot};
use maze_mouse::{House, Reading, Rules, SensorErrors, Until};
use serde::{Deserialize, Serialize};

use super::marks::Marks;
use crate::batch::{InvalidSetting, Seconds, check_range, item_seed, repeat_command};
use crate::bot::{Bot, Clock, TimeControl};
use crate::stats::GainTest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[allow(missing_docs, reason = "clap would show it as the command's summary")]
pub struct Config {
    /// Decides the choices of house explorers that make random ones, and which readings are wrong.
    #[arg(skip)]
    pub seed: u64,
    /// The start and the goals, if not the mazes' own.
    #[command(flatten)]
    #[serde(flatten)]
    pub marks: Marks,
    /// When a run ends
    #[arg(long, default_value = "goal", value_parser = until())]
    pub until: Until,
    /// Referee a whole contest on wall mazes: apec, japan, ukmars, ieee, mms, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = Contest::load)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// The robot of a contest: classic, beginner, search-only, or a TOML file (default: classic)
    #[arg(long, value_name = "NAME|FILE", value_parser = Robot::load, requires = "contest")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robot: Option<Robot>,
    /// The chance that a reading of a wall is wrong (default: 0)
    #[arg(long, value_name = "P", value_parser = chance, allow_negative_numbers = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misread: Option<f64>,
    /// A reading to make wrong, like 3,4:n, or 3,4:n:2 on the second visit; repeat for more
    #[arg(long, value_name = "X,Y:SIDE")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plant: Vec<Reading>,
    /// The most actions in a run, bumps included (default: 200 for each cell)
    #[arg(long, value_name = "N")]
    pub max_actions: Option<u32>,
    /// How long a bot may take over one move
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().timeout)]
    pub timeout: Seconds,
    /// How long a bot may take over one run
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().max_time)]
    pub max_time: Seconds,
    /// Seconds for a bot in a run, and seconds added after each of its actions (default: no limit)
    #[arg(long, value_name = "BASE+INCREMENT")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeControl>,
    /// The most lines that a command may write in one run
    #[arg(long, value_name = "N", default_value_t = Config::default().max_lines)]
    pub max_lines: u64,
    /// Stop as soon as it is known whether the first of two bots is better than the second
    #[arg(long)]
    pub sprt: bool,
    /// The share of the second bot's moves or score that counts as a gain
    #[arg(long, value_name = "SHARE", requires = "sprt", default_value_t = Config::default().gain)]
    pub gain: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 0,
            marks: Marks::default(),
            until: Until::Goal,
            contest: None,
            robot: None,
            misread: None,
            plant: Vec::new(),
            max_actions: None,
            timeout: Seconds(10.0),
            max_time: Seconds(600.0),
            time: None,
            max_lines: 50_000_000,
            sprt: false,
            gain: 0.05,
        }
    }
}

impl Config {
    /// The highest limit on actions. With it, a run and all that it drew fit a line of a record.
    pub const MAX_ACTIONS: u32 = 2_000_000;

    /// The rules of each run: when it ends, and its contest with the chosen robot.
    pub fn rules(&self) -> Rules {
        let contest = self.contest.map(|contest| contest.with_robot(self.robot));
        Rules { until: self.until, max_actions: self.max_actions, contest }
    }

    /// The shell command that makes run `index` of `bot` again, in the `mazes` that those words name.
    pub(super) fn repeat(&self, mazes: &[&str], bot: &Bot<House>, index: u64) -> Option<String> {
        // The stored form of a contest has every setting, which is too long to read.
        let contest = self.rules().contest.map(|it| it.to_string());
        let mut words = [&["maze", "mouse", "run"], mazes].concat();
        words.extend(contest.iter().flat_map(|contest| ["--contest", contest]));
        let usual = Self::default();
        let config =
            Self { contest: None, robot: None, sprt: false, gain: usual.gain, ..self.clone() };
        repeat_command(&words, std::slice::from_ref(bot), [&config, &usual], index)
    }

    /// The limits on a bot's moves.
    pub fn clock(&self) -> Clock {
        Clock { timeout: self.timeout.into(), time: self.time }
    }

    /// The seed of a run from the start with this `index` among the solvable ones of its maze. With
    /// the maze's `checksum` in it, a run repeats from its file alone.
    pub(crate) fn run_seed(&self, checksum: u64, index: u8) -> u64 {
        item_seed(item_seed(self.seed, checksum), index.into())
    }

    /// Which readings are wrong in the run that has this [`run_seed`](Self::run_seed).
    pub(crate) fn sensor_errors(&self, run_seed: u64) -> SensorErrors {
        let planted = self.plant.iter().copied().collect();
        SensorErrors { chance: self.misread.unwrap_or(0.0), seed: item_seed(run_seed, 0), planted }
    }

    /// A copy of these settings. If `fixed` is given, exactly those readings are wrong.
    pub(crate) fn with_misreads(&self, fixed: Option<&[Reading]>) -> Self {
        let config = self.clone();
        let Some(fixed) = fixed else { return config };
        Self { misread: None, plant: fixed.to_vec(), ..config }
    }

    pub(crate) fn test(&self) -> Option<GainTest> {
        self.sprt.then_some(GainTest { gain: self.gain })
    }

    /// Refuses settings that are beyond a limit.
    pub fn validate(&self) -> Result<(), InvalidSetting> {
        if self.robot.is_some() && self.contest.is_none() {
            return Err(InvalidSetting::new("`robot` needs a `contest`"));
        }
        check_range("`misread`", self.misread.unwrap_or(0.0), 0.0..=1.0)?;
        check_range("`gain`", self.gain, 0.001..=0.9)?;
        check_range("`max_actions`", self.max_actions.unwrap_or(1), 1..=Self::MAX_ACTIONS).map(drop)
    }
}

fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = text.parse().ok().filter(|it| (0.0..=1.0).contains(it));
    chance.ok_or("write a chance from 0 to 1, such as 0.01")
}

fn until() -> impl TypedValueParser<Value = Until> {
    let exit = "When the bot exits or hits a limit, so that it can make speed runs";
    let values = [
        PossibleValue::new("goal").help("At the first arrival"),
        PossibleValue::new("exit").help(exit),
    ];
    PossibleValuesParser::new(values).try_map(|word| serde_json::from_value(word.into()))
}
