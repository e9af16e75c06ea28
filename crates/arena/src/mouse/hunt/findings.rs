//! What a hunt reports.

use maze_mouse::contest::Scoresheet;
use maze_mouse::{Ending, Maze, Pose, Reading};

/// A maze that the bot fails in, although it has a route.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The maze.
    pub maze: Maze,
    /// The start, which is in the bottom left.
    pub start: Pose,
    /// The readings that are wrong.
    pub misreads: Vec<Reading>,
    /// How the run ended.
    pub ending: Ending,
    /// What went wrong, for the bot's author. It may quote the bot, on several lines.
    pub message: Option<String>,
    /// Whether the maze is as simple as the hunt can make it.
    pub is_shrunk: bool,
    /// False if the bot failed here once, and then solved the maze in a fresh process.
    pub repeats: bool,
}

/// The maze in which the bot took the most moves to reach the goal or, in a contest, lost the most
/// time against the fastest route.
#[derive(Clone, Debug)]
pub struct Worst {
    /// The maze.
    pub maze: Maze,
    /// The start, which is in the bottom left.
    pub start: Pose,
    /// The readings that are wrong, unless they are left to chance.
    pub misreads: Option<Vec<Reading>>,
    /// The bot's moves up to the goal. In a contest it may pass through the goal without stopping.
    pub moves: Option<f64>,
    /// Its times, in a contest.
    pub contest: Option<Scoresheet>,
}

/// How far a hunt has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The bot's runs, not counting those that shrink a failure.
    pub runs: u64,
    /// The moves, or the seconds lost, in the [`Worst`] maze so far.
    pub worst: Option<f64>,
    /// The ending of the failure that is being confirmed or shrunk.
    pub shrinking: Option<Ending>,
}
