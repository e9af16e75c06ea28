//! What an entrant is told of a league's rules, and the commands that start and rehearse a bot.

use maze_arena::batch::command_line;
use maze_arena::bot::{Clock, Limits};
use maze_arena::{labyrinth, mouse};
use maze_league::{MAX_UPLOAD_BYTES, MOUSE_RANKS, Rules};
use maze_mouse::contest::Scoring;
use maze_mouse::{Kind, Until};
use serde::Serialize;
use ts_rs::TS;

/// A league's rules in words. It has no seed, deal or maze.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueBriefing")]
pub(super) struct Briefing {
    /// Each has a heading and a text.
    rules: Vec<(&'static str, String)>,
    /// The command that writes the starter.
    starter: &'static str,
    /// The command that plays the starter under these rules.
    rehearsal: String,
}

/// The command that writes a first bot for `rules`, and that bot's file name and text.
pub(super) fn starter(rules: &Rules) -> (&'static str, &'static str, &'static str) {
    macro_rules! file {
        ($command:literal, $game:literal, $name:literal) => {
            ($command, $name, include_str!(concat!("../../../../bots/", $game, "/", $name)))
        };
    }
    match rules {
        Rules::Labyrinth { .. } => file!("maze labyrinth starter", "labyrinth", "starter.py"),
        Rules::Mouse { config, .. } if config.contest.is_some() => {
            file!("maze mouse starter contest", "mouse", "contest.py")
        }
        Rules::Mouse { .. } => file!("maze mouse starter", "mouse", "starter.py"),
    }
}

impl Briefing {
    pub(super) fn new(rules: &Rules) -> Self {
        let (starter, file_name, _) = starter(rules);
        let bot = format!("mine=python3 {file_name}");
        let (mut rules, rehearsal) = match rules {
            Rules::Labyrinth { config } => of_labyrinth(config, &bot),
            Rules::Mouse { mazes, config } => of_mouse(*mazes, config, &bot),
        };
        let Limits { memory, processes, disk, output } = Limits::GAME;
        let [memory, disk, output] = [memory, disk, output].map(|bytes| bytes >> 20);
        let limits = format!(
            "{memory} MB of memory, {processes} processes and threads, {disk} MB of files, \
            {output} MB of standard error, and no network. An upload is at most {} MB.",
            MAX_UPLOAD_BYTES >> 20
        );
        rules.push(("Limits", limits));
        Self { rules, starter, rehearsal }
    }
}

type RulesAndRehearsal = (Vec<(&'static str, String)>, String);

fn of_labyrinth(config: &labyrinth::batch::Config, bot: &str) -> RulesAndRehearsal {
    let labyrinth::batch::Config { deal, seats, timeout, time, rounds, .. } = *config;
    let seats = seats.unwrap_or(2);
    let game = format!(
        "Labyrinth: slide a row or a column, then walk towards your goal. {seats} players share a \
        {} board for at most {rounds} rounds. Goals beyond each player's first: {}.",
        deal.size, deal.goals
    );
    let winning = "The most treasures win, and then being home first or nearest to one's goal. \
        A bot that breaks a rule, fails or runs out of time is ejected, and loses.";
    let clock = in_words(Clock { timeout: timeout.into(), time }, "game", "turn");
    let mut words = vec!["maze", "labyrinth", "match", "--bot", bot];
    words.extend(["--bot", "euclid"].repeat(seats - 1));
    let usual = labyrinth::batch::Config::default();
    let config = labyrinth::batch::Config { games: Some(20), seats: None, ..config.clone() };
    let rules = vec![("Game", game), ("Winning", winning.to_owned()), ("Time", clock)];
    (rules, command_line(&words, [&config, &usual]))
}

fn of_mouse(mazes: Kind, config: &mouse::batch::Config, bot: &str) -> RulesAndRehearsal {
    let (suite, kind) = if mazes == Kind::Walls { ("walls", "wall") } else { ("blocks", "block") };
    let mut game = format!(
        "The hidden maze: a mouse must reach the goal of a {kind} maze that it sees only a little \
        at a time. Every maze is newly generated."
    );
    if mazes == Kind::Blocks {
        game +=
            " A mouse senses and moves only with wallFront, moveForward, turnLeft and turnRight.";
    }
    if let Some(chance) = config.misread.filter(|&chance| chance > 0.0) {
        game += &format!(" Each reading of a wall is wrong with a chance of {chance}.");
    }
    let score = match config.rules().contest {
        Some(contest) => {
            let (runs, minutes) = (contest.max_runs(), contest.max_seconds() / 60.0);
            let limits = match contest.scoring() {
                Scoring::Ieee => format!("{minutes} minutes"),
                Scoring::Mms => format!("{runs} runs"),
                _ => format!("{runs} runs in {minutes} minutes"),
            };
            format!("that of a contest of {limits}, under the rules {contest}")
        }
        None if config.until == Until::Exit && mazes == Kind::Walls => {
            "the mms score, which counts speed runs".to_owned()
        }
        None => "the moves to the goal, where each step and each quarter turn is one".to_owned(),
    };
    let winning = format!(
        "Of two mice from the same start, the lower score wins, and an unsolved run loses. \
        The score is {score}."
    );
    let per_cell = format!("{} actions for each cell", maze_mouse::Rules::ACTIONS_PER_CELL);
    let actions = config.max_actions.map_or(per_cell, |most| format!("{most} actions"));
    let clock = in_words(config.clock(), "run", "move");
    let clock = format!("{clock} A run ends after {} s or {actions}.", config.max_time);
    let mut words = vec!["maze", "mouse", "run", "--suite", suite, "--bot", bot];
    // The stored form of a contest has every setting, which is too long to read.
    let contest = config.rules().contest.map(|contest| contest.to_string());
    words.extend(contest.iter().flat_map(|contest| ["--contest", contest]));
    let config = mouse::batch::Config { contest: None, robot: None, ..config.clone() };
    let rehearsal = command_line(&words, [&config, &Default::default()]);
    let ranks = MOUSE_RANKS.to_owned();
    (vec![("Game", game), ("Winning", winning), ("Final", ranks), ("Time", clock)], rehearsal)
}

fn in_words(Clock { timeout, time }: Clock, whole: &str, step: &str) -> String {
    let budget = time.map(String::from);
    let budget = budget.as_deref().and_then(|time| time.split_once('+')).map(|time| match time {
        (base, "0") => format!(", and {base} s for a whole {whole}"),
        (base, more) => {
            format!(", and {base} s for a whole {whole}, plus {more} s after each {step}")
        }
    });
    format!("At most {} s for one {step}{}.", timeout.as_secs_f64(), budget.unwrap_or_default())
}
