//! A snapshot of a run by a person, a house explorer or an outside bot.

use maze_arena::mouse::remote::Report;
use maze_mouse::{House, Maze, Pose, Rules};
use serde::Serialize;
use ts_rs::TS;

/// All that a replay is made from.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) bot: String,
    pub(crate) maze_name: String,
    pub(crate) maze: Maze,
    /// The run's report. Until the run is over, it is written as if the bot exited now.
    pub(crate) report: Report,
    pub(crate) status: Status,
    /// Whether it ended with no result, as when a board is unplugged.
    pub(crate) is_aborted: bool,
    /// The fewest moves, if a record gives them.
    pub(crate) recorded_shortest: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "RunStatus")]
pub(crate) enum Status {
    Running,
    WaitingForReset,
    Over,
}

impl Snapshot {
    pub(crate) fn finished(bot: String, maze_name: String, maze: Maze, report: Report) -> Self {
        let status = Status::Over;
        Self { bot, maze_name, maze, report, status, is_aborted: false, recorded_shortest: None }
    }

    /// The whole run of a house explorer.
    pub(crate) fn of_house(
        house: House,
        maze_name: String,
        maze: Maze,
        start: Pose,
        rules: Rules,
    ) -> Self {
        let (outcome, trace) = house.explore(&maze, start, rules, 0);
        let report = Report::new(outcome, trace, None).naming_misreads();
        Self::finished(house.to_string(), maze_name, maze, report)
    }

    /// The run of `house` from the same start of the same maze, with the same sensor errors, and in the
    /// same contest if any.
    pub(crate) fn rival(self, house: House) -> Self {
        let rules = Rules { contest: self.report.trace.rules.contest, ..Rules::default() };
        Self::of_house(house, self.maze_name, self.maze, self.report.trace.start, rules)
    }
}
