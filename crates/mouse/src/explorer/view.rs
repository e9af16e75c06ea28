//! What an explorer may know.

use getset::CopyGetters;

use crate::contest::{Contest, Progress};
use crate::geometry::{Action, Cell, Pose};
use crate::map::{Kind, MARGIN, Map};
use crate::memory::Memory;
use crate::run::{Effect, Run, Senses};
use crate::seen::Seen;
use crate::start::Corner;

/// What an outside bot can know: its senses, whether it moved, and a map and a pose that follow.
///
/// A mouse on a block maze is not told its corner or its heading. Its map is turned so that it
/// began in the bottom left, and it learns its heading on that map by turning before it steps.
/// Readings can be [wrong](crate::Maze::with_sensor_errors), and so can the map. The pose cannot.
#[derive(Clone, Debug, CopyGetters)]
pub struct View {
    /// What the mouse senses now.
    #[getset(get_copy = "pub")]
    senses: Senses,
    /// Whether the last action hit a wall. The senses keep missing that wall until the mouse moves.
    #[getset(get_copy = "pub")]
    bumped: bool,
    seen: Seen,
    location: Location,
    contest: Option<(Contest, Progress)>,
}

#[derive(Clone, Copy, Debug)]
enum Location {
    StartCorner,
    /// The mouse stepped before turning, so it cannot tell which border it is following.
    Unknown,
    At(Pose),
}

impl View {
    pub(super) fn new(run: &Run, senses: Senses) -> Self {
        let (seen, location) = (Seen::new(run.maze().unseen()), Location::StartCorner);
        let contest = run.referee().map(|referee| (*referee.contest(), referee.progress()));
        let mut view = Self { senses, bumped: false, seen, location, contest };
        if view.map().kind() == Kind::Walls {
            view.arrive(run.start());
        }
        view
    }

    /// The size, the goals, and all that the mouse has seen while it knew its pose. A square shows
    /// its latest reading, unless the mouse has hit it.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.seen.map
    }

    /// Where the mouse is on its [`map`](Self::map). On a block maze this is known from the first
    /// action on if that action is a turn, and never otherwise.
    #[inline]
    pub fn pose(&self) -> Option<Pose> {
        match self.location {
            Location::At(pose) => Some(pose),
            Location::StartCorner | Location::Unknown => None,
        }
    }

    /// The map and the pose as a learning agent is shown them, once the pose is known.
    pub fn memory(&self) -> Option<Memory> {
        Some(Memory::new(self.map(), self.map(), self.pose()?))
    }

    /// The [window](Memory::window) of that memory, in a time that does not grow with the maze.
    pub fn window(&self) -> Option<[u8; Memory::WINDOW * Memory::WINDOW]> {
        let (map, Pose { cell, heading }) = (self.map(), self.pose()?);
        let (ahead, left) = (map.offset(heading), map.offset(heading.left()));
        let from_middle = |place: usize| MARGIN as isize - place as isize;
        Some(std::array::from_fn(|square| {
            let (row, column) = (square / Memory::WINDOW, square % Memory::WINDOW);
            let offset = from_middle(row) * ahead + from_middle(column) * left;
            map.squares()[map.index(cell).wrapping_add_signed(offset)] as u8
        }))
    }

    /// How many unseen squares have turned out to be blocks or walls. A route stays open while this
    /// and the [`revisions`](Self::revisions) are unchanged.
    #[inline]
    pub fn walls_found(&self) -> u32 {
        self.seen.walls_found
    }

    /// How many times a known square of the map has changed. Only wrong readings cause this.
    #[inline]
    pub fn revisions(&self) -> u32 {
        self.seen.revisions
    }

    /// The rules and the robot, in a contest.
    pub fn contest(&self) -> Option<&Contest> {
        self.contest.as_ref().map(|(contest, _)| contest)
    }

    /// How far the contest has got, if this is one.
    pub fn progress(&self) -> Option<Progress> {
        self.contest.as_ref().map(|&(_, progress)| progress)
    }

    /// Records the `action` that `run` has just taken, its `effect`, and the `senses` after it.
    #[inline]
    pub(super) fn update(&mut self, action: Action, effect: Effect, senses: Senses, run: &Run) {
        self.bumped = effect != Effect::Done;
        let pose = match self.location {
            Location::At(pose) => {
                if action == Action::Forward && self.senses.wall_ahead && effect != Effect::Blocked
                {
                    self.seen.mark(self.index_ahead(pose), false);
                }
                if self.bumped { pose } else { pose.after(action) }
            }
            Location::StartCorner if action != Action::Forward => {
                let first = first_pose(run);
                self.arrive(first);
                first.after(action)
            }
            Location::StartCorner if self.bumped => return,
            Location::StartCorner | Location::Unknown => {
                (self.location, self.senses) = (Location::Unknown, senses);
                return;
            }
        };
        // A move in a contest may cover several cells.
        let pose = self.contest.as_mut().map_or(pose, |(_, progress)| {
            *progress = run.progress().unwrap_or_default();
            run.pose()
        });
        if self.bumped {
            self.seen.hit(self.index_ahead(pose));
        }
        self.senses = senses;
        self.arrive(pose);
    }

    #[inline]
    fn arrive(&mut self, pose: Pose) {
        self.location = Location::At(pose);
        let (here, Senses { wall_ahead, wall_left, wall_right }) =
            (self.map().index(pose.cell), self.senses);
        self.seen.mark(here, false);
        self.seen.mark(self.map().next_index(here, pose.heading), wall_ahead);
        if let (Some(left), Some(right)) = (wall_left, wall_right) {
            self.seen.mark(self.map().next_index(here, pose.heading.left()), left);
            self.seen.mark(self.map().next_index(here, pose.heading.right()), right);
        }
    }

    fn index_ahead(&self, pose: Pose) -> usize {
        self.map().index_ahead(pose.into())
    }
}

/// The start pose of `run`, with the block maze rotated to put the start in the bottom left. That
/// corner is open to the north and east only, so two correct readings give the heading.
fn first_pose(run: &Run) -> Pose {
    let (map, Pose { cell, heading }) = (run.maze().map(), run.start());
    let quarters = Corner::of(cell, map.width(), map.height()).map_or(0, |corner| corner as u8);
    Pose { cell: Cell::default(), heading: heading.turned(4 - quarters) }
}
