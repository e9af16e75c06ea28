//! The settings of a hunt.

use maze_mouse::{Kind, Style};
use serde_json::json;

use crate::batch::{InvalidSetting, Seconds};
use crate::bot::Stop;
use crate::mouse::batch::Config;

/// Nothing smaller leaves room for a choice of routes.
const MIN_SIDE: u8 = 4;

#[derive(Clone, Debug, clap::Args)]
#[allow(missing_docs, reason = "clap would show it as the command's summary")]
pub struct HuntOptions {
    /// How long to hunt
    #[arg(long, value_name = "S", default_value_t = HuntOptions::default().seconds)]
    pub seconds: Seconds,
    /// Stop sooner, after about this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub max_runs: Option<u64>,
    /// Cells on a side: even and up to 22 for blocks, up to 64 for walls (default: 22 or 16)
    #[arg(long, value_name = "SIDE")]
    pub size: Option<u32>,
    /// The same seed tries the same mazes (default: drawn, and printed)
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many runs to make at once (default: one for each core)
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,
    /// Ends the hunt early, with its findings so far.
    #[arg(skip)]
    pub stop: Stop,
}

impl Default for HuntOptions {
    fn default() -> Self {
        let (seconds, stop) = (Seconds(60.0), Stop::new());
        Self { seconds, max_runs: None, size: None, seed: None, threads: None, stop }
    }
}

impl HuntOptions {
    /// The settings of a [`Config`] that a hunt uses. It refuses the others.
    pub const SETTINGS: [&str; 11] = [
        "seed",
        "until",
        "contest",
        "robot",
        "misread",
        "max_actions",
        "timeout",
        "time",
        "max_time",
        "max_lines",
        "sandbox",
    ];

    /// Refuses what a hunt cannot do, and gives the side of its mazes.
    pub(super) fn validate(&self, kind: Kind, config: &Config) -> Result<u8, InvalidSetting> {
        let (given, usual) = (json!(config), json!(Config::default()));
        let names = given.as_object().into_iter().flat_map(|settings| settings.keys());
        let mut others = names.filter(|name| !Self::SETTINGS.contains(&name.as_str()));
        if let Some(name) = others.find(|&name| given[name] != usual[name]) {
            return Err(InvalidSetting::new(format_args!(
                "a hunt cannot use `{name}`; leave it out"
            )));
        }
        config.validate()?;
        if config.contest.is_some() && kind == Kind::Blocks {
            return Err(InvalidSetting::new("a `contest` needs wall mazes"));
        }
        let style = if kind == Kind::Blocks { Style::Scattered } else { Style::Perfect };
        let side = self.size.map_or(style.usual_side(), |size| size.try_into().unwrap_or(u8::MAX));
        if side < MIN_SIDE || style.generate(side, 0, 0).is_err() {
            let advice = "even and from 4 to 22 for block mazes, or from 4 to 64 for wall mazes";
            return Err(InvalidSetting::new(format_args!("`size` must be {advice}")));
        }
        Ok(side)
    }
}
