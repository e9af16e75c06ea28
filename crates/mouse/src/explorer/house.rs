//! The explorers that come with the program, by name.

use std::str::FromStr;

use derive_more::Display;

use super::depth_first::DepthFirst;
use super::flood_fill::FloodFill;
use super::interface::{Explorer, explore};
use super::racer::Racer;
use super::random::Random;
use super::scout::Scout;
use super::scout::model::Model;
use super::speed_run::SpeedRun;
use super::wall_follower::WallFollower;
use crate::geometry::{Action, Pose};
use crate::map::{Kind, Map};
use crate::maze::Maze;
use crate::run::Rules;
use crate::trace::{Outcome, Trace};
use crate::unknown_name::{self, UnknownName};

/// An explorer that comes with the program. Each works on both kinds of maze, and displays as its
/// name on the command line.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display(rename_all = "kebab-case")]
pub enum House {
    /// Takes any action that is not a bump.
    Random,
    /// Keeps its left hand on the wall, and gives up after a full circle.
    LeftWall,
    /// Keeps its right hand on the wall, and gives up after a full circle.
    RightWall,
    /// Tries every passage once.
    DepthFirst,
    /// The baseline: heads for the goal as if everything unseen were open.
    FloodFill,
    /// Guesses what it has not seen, and takes the route that it expects to be best.
    Scout,
    /// In a contest, explores only while that pays under its rules. Outside one it is flood-fill.
    Racer,
}

impl House {
    /// Every house explorer.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::LeftWall,
        Self::RightWall,
        Self::DepthFirst,
        Self::FloodFill,
        Self::Scout,
        Self::Racer,
    ];

    /// Makes one run, as [`explore`] does. The same `seed` gives the same run.
    ///
    /// In a contest, all but the racer then go home and run the fastest route that they have seen.
    pub fn explore(self, maze: &Maze, start: Pose, rules: Rules, seed: u64) -> (Outcome, Trace) {
        let unseen = maze.unseen();
        let mut explorer = match rules.contest.filter(|_| maze.kind() == Kind::Walls) {
            None => self.explorer(unseen, seed),
            Some(contest) if self == Self::Racer => {
                Box::new(Racer::new(unseen, start.cell, contest))
            }
            Some(_) => Box::new(SpeedRun::new(self.explorer(unseen, seed), start.cell)),
        };
        explore(maze, start, rules, &mut *explorer)
    }

    fn explorer(self, unseen: &Map, seed: u64) -> Box<dyn Explorer> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::LeftWall => Box::new(WallFollower::new(Action::Left)),
            Self::RightWall => Box::new(WallFollower::new(Action::Right)),
            Self::DepthFirst => Box::new(DepthFirst::new(unseen)),
            Self::FloodFill | Self::Racer => Box::new(FloodFill::new(unseen)),
            Self::Scout => Box::new(Scout::new(unseen, Model::trained(unseen.kind()))),
        }
    }
}

impl FromStr for House {
    type Err = UnknownName;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownName> {
        unknown_name::find(Self::ALL, "house explorer", name)
    }
}
