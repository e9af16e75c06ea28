//! What an explorer may know.

use getset::{CopyGetters, Getters};

use crate::contest::{Contest, Progress};
use crate::geometry::{Action, Cell, Heading, Pose};
use crate::map::{Kind, MARGIN, Map, Square};
use crate::memory::Memory;
use crate::run::{Run, Senses};

/// What an outside bot can know: its senses, and a map and a pose worked out from them alone.
///
/// A mouse on a block maze is not told its corner or its heading. Its map is turned so that it
/// began in the bottom left, and it learns its heading on that map by turning before it steps.
#[derive(Clone, Debug, CopyGetters, Getters)]
pub struct View {
    /// What the mouse senses now.
    #[getset(get_copy = "pub")]
    senses: Senses,
    /// The size, the goals, and all that the mouse has seen while it knew its pose.
    #[getset(get = "pub")]
    map: Map,
    location: Location,
    /// How many blocks or walls the map has gained. A route stays open while this is unchanged.
    #[getset(get_copy = "pub")]
    walls_found: u32,
    contest: Option<(Contest, Progress)>,
}

#[derive(Clone, Copy, Debug)]
enum Location {
    StartCorner,
    /// It stepped before it turned, so it cannot tell which border it follows.
    Unknown,
    At(Pose),
}

impl View {
    pub(super) fn new(run: &Run) -> Self {
        let map = run.maze().unseen().clone();
        let contest = run.referee().map(|referee| (*referee.contest(), referee.progress()));
        let (senses, location) = (run.senses(), Location::StartCorner);
        let mut view = Self { senses, map, location, walls_found: 0, contest };
        if view.map.kind() == Kind::Walls {
            view.arrive(run.start());
        }
        view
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
        Some(Memory::new(&self.map, &self.map, self.pose()?))
    }

    /// The [window](Memory::window) of that memory, in a time that does not grow with the maze.
    pub fn window(&self) -> Option<[u8; Memory::WINDOW * Memory::WINDOW]> {
        let (map, Pose { cell, heading }) = (&self.map, self.pose()?);
        let (ahead, left) = (map.offset(heading), map.offset(heading.left()));
        let from_middle = |place: usize| MARGIN as isize - place as isize;
        Some(std::array::from_fn(|square| {
            let (row, column) = (square / Memory::WINDOW, square % Memory::WINDOW);
            let offset = from_middle(row) * ahead + from_middle(column) * left;
            map.squares()[map.index(cell).wrapping_add_signed(offset)] as u8
        }))
    }

    /// The rules and the robot, in a contest.
    pub fn contest(&self) -> Option<&Contest> {
        self.contest.as_ref().map(|(contest, _)| contest)
    }

    /// How far the contest has got, if this is one.
    pub fn progress(&self) -> Option<Progress> {
        self.contest.as_ref().map(|&(_, progress)| progress)
    }

    /// Takes in the `action` that `run` has just taken.
    #[inline]
    pub(super) fn update(&mut self, action: Action, run: &Run) {
        let Some((_, progress)) = &mut self.contest else {
            return self.sense(action, run.senses());
        };
        (*progress, self.senses) = (run.progress().unwrap_or_default(), run.senses());
        // A move may have covered several cells.
        self.arrive(run.pose());
    }

    #[inline]
    fn sense(&mut self, action: Action, senses: Senses) {
        if action == Action::Forward && self.senses.wall_ahead {
            return;
        }
        match self.location {
            Location::At(pose) => {
                self.senses = senses;
                self.arrive(pose.after(action));
            }
            Location::StartCorner if action != Action::Forward => {
                self.arrive(first_pose(self.senses, action, senses));
                self.sense(action, senses);
            }
            Location::StartCorner | Location::Unknown => {
                (self.location, self.senses) = (Location::Unknown, senses);
            }
        }
    }

    #[inline]
    fn arrive(&mut self, pose: Pose) {
        self.location = Location::At(pose);
        let here = self.map.index(pose.cell);
        self.mark(here, false);
        self.mark(self.map.next_index(here, pose.heading), self.senses.wall_ahead);
        if let (Some(left), Some(right)) = (self.senses.wall_left, self.senses.wall_right) {
            self.mark(self.map.next_index(here, pose.heading.left()), left);
            self.mark(self.map.next_index(here, pose.heading.right()), right);
        }
    }

    #[inline]
    fn mark(&mut self, index: usize, blocked: bool) {
        let square = &mut self.map.squares_mut()[index];
        let is_new = *square == Square::Unknown;
        *square = if is_new { Square::blocked_if(blocked) } else { *square };
        self.walls_found += u32::from(is_new & blocked);
    }
}

/// The start that explains a look, a turn and another look. In the bottom-left corner the way is
/// open to the north and the east only, so the two looks differ for each of the four headings.
fn first_pose(before: Senses, turn: Action, after: Senses) -> Pose {
    let faces_border = |pose: Pose| matches!(pose.heading, Heading::South | Heading::West);
    (Heading::ALL.into_iter())
        .map(|heading| Pose { cell: Cell::default(), heading })
        .find(|&pose| {
            faces_border(pose) == before.wall_ahead
                && faces_border(pose.after(turn)) == after.wall_ahead
        })
        .expect("each pair of looks fits one heading")
}
