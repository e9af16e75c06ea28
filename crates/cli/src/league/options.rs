//! The options that `maze league new` and `set` share, and the rules that they make.

use anyhow::ensure;
use clap::builder::Resettable;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use maze_arena::labyrinth::batch::DealConfig;
use maze_arena::mouse::batch as mouse;
use maze_arena::record::GameKind;
use maze_league::Rules;
use maze_mouse::Kind;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::text::counted;

const LABYRINTH_ONLY: [&str; 4] = ["seats", "size", "goals", "rounds"];
const OF_BOTH_GAMES: [&str; 2] = ["timeout", "time"];

#[derive(Args, Serialize)]
#[command(
    mut_args(|it| {
        let is_for_batches = ["sprt", "gain", "start", "goal", "plant"].contains(&it.get_id().as_str());
        it.hide(is_for_batches)
    }),
    mut_arg("goals", |it| it.default_value("7")),
    mut_arg("robot", |it| it.requires(Resettable::Reset)),
    mut_arg("timeout", |it| it.hide_default_value(true).help_heading(None)
        .help("How long a bot may take over one call or move (default: 4 in Labyrinth, else 10)")),
    mut_arg("time", |it| it.help_heading(None)
        .help("Seconds for each bot in a game or run, and seconds added after each of its moves \
            (default: 5+0.05 in Labyrinth, else 10+0)")),
)]
struct Options {
    /// Players in each game (default: 2)
    #[arg(long, value_name = "N", help_heading = "Labyrinth")]
    seats: Option<usize>,
    /// The most rounds in a game, up to 1000 (default: 100)
    #[arg(long, value_name = "N", help_heading = "Labyrinth")]
    rounds: Option<u32>,
    #[command(flatten, next_help_heading = "Labyrinth")]
    #[serde(flatten)]
    deal: DealConfig,
    /// Which kind of maze is generated (default: blocks, or walls for a contest)
    #[arg(long, value_parser = ["blocks", "walls"], help_heading = "Mouse")]
    suite: Option<String>,
    #[command(flatten, next_help_heading = "Mouse")]
    #[serde(flatten)]
    mouse: mouse::Config,
}

/// The rules that were given on the command line, by their names in a stored configuration.
pub(super) struct Changes(Map<String, Value>);

impl Changes {
    pub(super) fn of_new_league(&self, game: &str) -> anyhow::Result<Rules> {
        let config = match game {
            "labyrinth" => json!({"goals": 7, "rounds": 100, "time": "5+0.05"}),
            // With `max_time` there is no default budget, which could end a run sooner.
            _ if self.0.contains_key("max_time") => json!({}),
            _ => json!({"time": "10+0"}),
        };
        let rules = json!({"game": game, "mazes": "blocks", "config": config});
        self.applied_to(&serde_json::from_value(rules)?)
    }

    pub(super) fn applied_to(&self, rules: &Rules) -> anyhow::Result<Rules> {
        let (is_labyrinth, mut rules) = (rules.game() == GameKind::Labyrinth, json!(rules));
        for (name, value) in &self.0 {
            let name = name.as_str();
            ensure!(
                OF_BOTH_GAMES.contains(&name) || LABYRINTH_ONLY.contains(&name) == is_labyrinth,
                "a {} league takes no --{}",
                if is_labyrinth { "Labyrinth" } else { "mouse" },
                name.replace('_', "-"),
            );
            rules["config"][name] = value.clone();
        }
        let walls = json!("walls");
        if let Some(mazes) = self.0.get("suite").or(self.0.get("contest").and(Some(&walls))) {
            rules["mazes"] = mazes.clone();
        }
        Ok(serde_json::from_value(rules)?)
    }
}

/// The mazes and the limits of `rules`, in words.
pub(super) fn summary(rules: &Rules) -> String {
    let (game, time, timeout) = match rules {
        Rules::Labyrinth { config } => {
            let game = format!(
                "A game has {} and at most {}",
                counted(config.deal.goals as u64, "extra goal"),
                counted(config.rounds.into(), "round")
            );
            (game, config.time, config.timeout)
        }
        Rules::Mouse { mazes, config } => {
            let mazes = match mazes {
                Kind::Walls => "wall mazes",
                Kind::Blocks => "block mazes; bots written for mms need `--suite walls`",
            };
            let game =
                format!("The league uses {mazes}.\nA run lasts at most {} s", config.max_time);
            (game, config.time, config.timeout)
        }
    };
    let time = time.map_or("no budget".to_owned(), |time| format!("a budget of {time} s"));
    format!("{game}. A bot has {time}, and at most {timeout} s for one move.")
}

impl FromArgMatches for Changes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = json!(Options::from_arg_matches(matches)?);
        let names = matches.ids().map(|id| id.as_str());
        let given =
            names.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine));
        let change = |name: &str| Some((name.to_owned(), values.get(name)?.clone()));
        Ok(Self(given.filter_map(change).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|changes| self.0.extend(changes.0))
    }
}

impl Args for Changes {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}
