//! The rules of one run, as a state machine that does no I/O.

use derive_more::Display;
use getset::{CopyGetters, Getters};
use serde::{Deserialize, Serialize};

use crate::contest::{Contest, Progress, Referee};
use crate::geometry::{Action, Pose, Position};
use crate::map::{Kind, Map, Square};
use crate::maze::Maze;
use crate::misread::{Misread, Visits};

/// How long a run goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Until {
    /// To the first arrival at a goal.
    #[default]
    Goal,
    /// Past the goal, for speed runs, until the bot leaves or a limit is hit.
    Exit,
}

/// The settings of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Whether arriving ends the run.
    pub until: Until,
    /// The most actions, bumps included. `None` allows [`Rules::ACTIONS_PER_CELL`].
    pub max_actions: Option<u32>,
    /// Makes a run in a wall maze a whole contest, which no arrival ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
}

impl Rules {
    /// The default limit on actions, for each cell of the maze.
    pub const ACTIONS_PER_CELL: u32 = 200;
    /// No limit on actions, for a person's game.
    pub const UNLIMITED: Self =
        Self { until: Until::Goal, max_actions: Some(u32::MAX), contest: None };
}

/// Why a run ended.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Ending {
    /// The mouse arrived at a goal.
    Goal,
    /// The player quit, the explorer gave up, or the bot's process exited.
    Exit,
    /// The bot failed.
    Crash,
    /// The run used up its actions or its lines.
    Limit,
    /// The bot took too long.
    Timeout,
    /// The bot sensed or moved in a way that a block maze does not allow.
    Forbidden,
    /// A contest's runs or its time are used up.
    Over,
    /// A sandboxed bot used too much memory.
    Memory,
    /// A sandboxed bot had too many processes and threads.
    Processes,
    /// A sandboxed bot kept too much in files.
    Disk,
    /// A sandboxed bot wrote too much to its standard error.
    Output,
}

/// Anything that a mouse can do: the three [`Action`]s, and what mms adds to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Go straight on by this many half-steps.
    Advance(u32),
    /// Turn a quarter to the left.
    Left,
    /// Turn a quarter to the right.
    Right,
    /// Turn an eighth to the left.
    HalfLeft,
    /// Turn an eighth to the right.
    HalfRight,
    /// Return to the start, as mms's `ackReset` does.
    Reset,
}

impl Motion {
    /// Whether a block maze allows it.
    pub(crate) fn is_allowed_on_blocks(self) -> bool {
        match self {
            Self::Advance(half_steps) => half_steps.is_multiple_of(2),
            Self::Left | Self::Right => true,
            Self::HalfLeft | Self::HalfRight | Self::Reset => false,
        }
    }
}

impl From<Action> for Motion {
    #[inline]
    fn from(action: Action) -> Self {
        [Self::Advance(2), Self::Left, Self::Right][action as usize]
    }
}

/// The result of an action or a motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It was carried out.
    Done,
    /// The mouse got part of the way, and hit something.
    CutShort,
    /// The mouse is where it was, and no move is counted.
    Blocked,
}

/// What the mouse senses where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Senses {
    /// Whether a step forward would be blocked.
    pub wall_ahead: bool,
    /// Whether there is a wall to the left; `None` on a block maze.
    pub wall_left: Option<bool>,
    /// Whether there is a wall to the right; `None` on a block maze.
    pub wall_right: Option<bool>,
}

impl Senses {
    /// Where the sensors point in a maze of that kind, in eighths of a turn to the right: ahead,
    /// and then left and right if there are any there.
    #[inline]
    pub(crate) fn bearings(kind: Kind) -> &'static [u8] {
        if kind == Kind::Walls { &[0, 6, 2] } else { &[0] }
    }

    /// Each sensor's [bearing](Self::bearings), and whether it finds a wall.
    pub(crate) fn readings(self) -> impl Iterator<Item = (u8, bool)> {
        let walls = [Some(self.wall_ahead), self.wall_left, self.wall_right];
        Self::bearings(Kind::Walls).iter().copied().zip(walls.into_iter().flatten())
    }
}

/// One mouse in one maze. Making one allocates nothing, unless it is a contest or its
/// sensors can be wrong.
///
/// To keep its score and its trace as well, use a [`TracedRun`](crate::TracedRun).
#[derive(Clone, Debug, CopyGetters, Getters)]
pub struct Run {
    /// The maze.
    #[getset(get = "pub")]
    maze: Maze,
    /// Where the mouse began.
    #[getset(get_copy = "pub")]
    start: Pose,
    /// Where the mouse is.
    #[getset(get_copy = "pub")]
    position: Position,
    until: Until,
    max_actions: u32,
    /// Actions so far, bumps included.
    #[getset(get_copy = "pub")]
    actions: u32,
    half_moves: u64,
    half_moves_to_goal: Option<u64>,
    /// Why the run ended, once it has.
    #[getset(get_copy = "pub")]
    ending: Option<Ending>,
    referee: Option<Box<Referee>>,
    /// Kept only if the sensors can be wrong.
    visits: Option<Visits>,
}

/// What a reset counts, in moves.
const RESET_MOVES: u64 = 15;

impl Run {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    #[inline]
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let by_area = Rules::ACTIONS_PER_CELL * maze.map().area() as u32;
        let contest = rules.contest.as_ref().filter(|_| maze.kind() == Kind::Walls);
        let mut run = Self {
            maze: maze.clone(),
            start,
            position: start.into(),
            until: if contest.is_some() { Until::Exit } else { rules.until },
            max_actions: rules.max_actions.unwrap_or(by_area),
            actions: 0,
            half_moves: 0,
            half_moves_to_goal: None,
            ending: None,
            referee: contest.map(|contest| Box::new(Referee::new(contest, maze, start.cell))),
            visits: (!maze.sensor_errors().is_empty()).then(|| Visits::new(maze.map(), start.cell)),
        };
        run.check_end();
        run
    }

    /// Takes an [`Action`] or makes a [`Motion`]. On a block maze, all but whole steps and quarter
    /// turns end the run. After the end, everything is [`Effect::Blocked`].
    pub fn perform(&mut self, motion: impl Into<Motion>) -> Effect {
        let motion = motion.into();
        if self.maze.kind() == Kind::Blocks && !motion.is_allowed_on_blocks() {
            self.stop(Ending::Forbidden);
        }
        if self.ending.is_some() {
            return Effect::Blocked;
        }
        let (position, half_moves, effect) = match motion {
            Motion::Advance(half_steps) => self.advance(half_steps),
            Motion::Left => (self.position.turned(6), 2, Effect::Done),
            Motion::Right => (self.position.turned(2), 2, Effect::Done),
            Motion::HalfLeft => (self.position.turned(7), 1, Effect::Done),
            Motion::HalfRight => (self.position.turned(1), 1, Effect::Done),
            Motion::Reset => (self.start.into(), 2 * RESET_MOVES, Effect::Done),
        };
        if let Some(referee) = &mut self.referee {
            match motion {
                // An advance of zero half-steps is refused, but is not a crash.
                Motion::Advance(1..) => {
                    referee.advance(self.position, half_moves, effect != Effect::Done);
                }
                Motion::Reset => referee.reset(),
                _ => {}
            }
            self.ending = referee.is_over(position).then_some(Ending::Over);
        }
        if let Some(visits) = &mut self.visits {
            match motion {
                Motion::Advance(_) => {
                    self.position.cells_along(half_moves).for_each(|cell| visits.enter(cell));
                }
                Motion::Reset => visits.enter(self.start.cell),
                _ => {}
            }
        }
        self.position = position;
        self.count(half_moves);
        effect
    }

    /// Reports a crash to the contest's referee, for a wall that this run's maze does not have.
    pub(crate) fn bump(&mut self) -> Effect {
        if let Some(referee) = &mut self.referee {
            referee.advance(self.position, 0, true);
        }
        Effect::Blocked
    }

    /// Where an advance ends, after how many half-steps, and why.
    #[inline]
    fn advance(&self, half_steps: u32) -> (Position, u64, Effect) {
        let length = self.map().square_length();
        let (mut position, mut travelled) = (self.position, 0);
        while travelled < u64::from(half_steps) {
            if self.is_blocked(position) {
                break;
            }
            position = position.advanced(length);
            travelled += length as u64;
            let arrived = self.maze.kind() == Kind::Blocks && self.is_goal(position);
            if arrived || travelled == u64::from(half_steps) {
                return (position, travelled, Effect::Done);
            }
        }
        (position, travelled, if travelled == 0 { Effect::Blocked } else { Effect::CutShort })
    }

    #[inline]
    fn count(&mut self, half_moves: u64) {
        self.actions += 1;
        self.half_moves += half_moves;
        self.check_end();
    }

    #[inline]
    fn check_end(&mut self) {
        if self.is_goal(self.position) {
            self.half_moves_to_goal.get_or_insert(self.half_moves);
            if self.until == Until::Goal {
                self.stop(Ending::Goal);
            }
        }
        if self.actions >= self.max_actions {
            self.stop(Ending::Limit);
        }
    }

    /// Ends the run for a reason outside the rules, unless it is over already.
    #[inline]
    pub fn stop(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    /// What the mouse senses now, which may be [wrong](Maze::with_sensor_errors).
    #[inline]
    pub fn senses(&self) -> Senses {
        self.sense(|_| ())
    }

    /// As [`senses`](Self::senses), and calls `on_misread` for each wrong reading.
    #[inline]
    pub(crate) fn sense(&self, mut on_misread: impl FnMut(Misread)) -> Senses {
        let mut read = |&eighths: &u8| self.read(self.position.turned(eighths), &mut on_misread);
        match Senses::bearings(self.maze.kind()) {
            [ahead, left, right] => Senses {
                wall_ahead: read(ahead),
                wall_left: Some(read(left)),
                wall_right: Some(read(right)),
            },
            bearings => {
                Senses { wall_ahead: read(&bearings[0]), wall_left: None, wall_right: None }
            }
        }
    }

    /// Whether the mouse senses anything within `half_steps`, `eighths` right of its bearing.
    pub(crate) fn sense_within(
        &self,
        eighths: u8,
        half_steps: u32,
        mut on_misread: impl FnMut(Misread),
    ) -> bool {
        let (map, mut from) = (self.map(), self.position.turned(eighths));
        for _ in 0..half_steps.div_ceil(map.square_length() as u32) {
            if self.read(from, &mut on_misread) {
                return true;
            }
            // If a wrong reading missed the outer wall, there is nothing beyond it to sense.
            if self.visits.is_some() && !map.is_inside(map.index_ahead(from)) {
                break;
            }
            from = from.advanced(map.square_length());
        }
        false
    }

    /// Whether a sensor finds the square just ahead of `from` blocked. All sensing calls this.
    #[inline]
    fn read(&self, from: Position, on_misread: impl FnMut(Misread)) -> bool {
        let is_misread = self.visits.is_some() && self.misread(from).map(on_misread).is_some();
        self.is_blocked(from) != is_misread
    }

    /// The reading of the square just ahead of `from`, if it is wrong.
    #[cold]
    fn misread(&self, from: Position) -> Option<Misread> {
        let reading = self.visits.as_ref()?.reading(from)?;
        let misread = Misread { reading, phantom: !self.is_blocked(from), after: self.actions };
        self.maze.sensor_errors().is_wrong(reading).then_some(misread)
    }

    /// Whether the square just ahead of `from` is really blocked.
    #[inline]
    pub(crate) fn is_blocked(&self, from: Position) -> bool {
        self.map().squares()[self.map().index_ahead(from)] == Square::Blocked
    }

    #[inline]
    pub(crate) fn is_goal(&self, position: Position) -> bool {
        self.map().at(position.cell()) == Square::Goal
    }

    #[inline]
    fn map(&self) -> &Map {
        self.maze.map()
    }

    /// The cell and heading of a mouse that takes only [`Action`]s.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.position.pose()
    }

    /// Cells advanced plus quarter turns so far.
    pub fn moves(&self) -> f64 {
        self.half_moves as f64 / 2.0
    }

    /// The moves up to the first arrival at a goal, once there has been one.
    pub fn moves_to_goal(&self) -> Option<f64> {
        self.half_moves_to_goal.map(|half_moves| half_moves as f64 / 2.0)
    }

    /// How far the contest has got, if this is one.
    #[inline]
    pub fn progress(&self) -> Option<Progress> {
        self.referee().map(Referee::progress)
    }

    #[inline]
    pub(crate) fn referee(&self) -> Option<&Referee> {
        self.referee.as_deref()
    }
}
