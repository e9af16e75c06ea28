//! The fast path for learning agents, which take only the three actions.

use getset::{CopyGetters, Getters};

use crate::geometry::{Action, Pose};
use crate::map::{Kind, Square};
use crate::maze::Maze;
use crate::memory::Memory;
use crate::run::Senses;

const AHEAD: u8 = 0;
const RIGHT: u8 = 1;
const LEFT: u8 = 3;

/// A maze laid out for [`Episode`]s, so that starting one is a copy.
#[derive(Clone, Debug, Getters)]
pub struct PreparedMaze {
    /// The maze.
    #[getset(get = "pub")]
    maze: Maze,
    unseen: Memory,
}

impl PreparedMaze {
    /// Lays out `maze`.
    pub fn new(maze: &Maze) -> Self {
        let unseen = Memory::new(maze.map(), maze.unseen(), maze.starts()[0]);
        Self { maze: maze.clone(), unseen }
    }
}

/// A [`Run`](crate::Run) of [`Action`]s that remembers what it sees, with no branch on the action.
/// When it ends is up to the caller.
///
/// ```
/// use maze_mouse::{Action, Episode, Maze, Memory, PreparedMaze, Square};
///
/// let maze = Maze::parse("______\n|    |\n|X  X|\n|   X|\n|  X |\n======")?;
/// let mut episode = Episode::new(&PreparedMaze::new(&maze), maze.start("sw:e".parse()?)?);
/// episode.step(Action::Forward);
///
/// let mut window = [0; Memory::WINDOW * Memory::WINDOW];
/// episode.memory().window(&mut window);
/// let column_ahead = [window[17], window[10]];
/// assert_eq!(column_ahead, [Square::Blocked as u8, Square::Unknown as u8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, CopyGetters, Getters)]
pub struct Episode {
    /// The mouse and what it has seen.
    #[getset(get = "pub")]
    memory: Memory,
    /// Cells advanced plus quarter turns so far.
    #[getset(get_copy = "pub")]
    moves: u32,
}

impl Episode {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(prepared: &PreparedMaze, start: Pose) -> Self {
        let mut episode = Self { memory: prepared.unseen.clone(), moves: 0 };
        episode.restart(prepared, start);
        episode
    }

    /// Does what [`new`](Self::new) does, without allocating.
    pub fn restart(&mut self, prepared: &PreparedMaze, start: Pose) {
        self.memory.clone_from(&prepared.unseen);
        self.memory.set_pose(prepared.maze.map(), start);
        self.memory.reveal(AHEAD, 0);
        self.sense();
        self.moves = 0;
    }

    /// Takes one action, and says whether the mouse is then on a goal.
    #[inline(always)]
    pub fn step(&mut self, action: Action) -> bool {
        let has_arrived = self.step_unsensed(action);
        self.sense();
        has_arrived
    }

    /// A [`step`](Self::step) without the final [`sense`](Self::sense). Stepping many episodes is
    /// quicker if all move first and then all sense, because their cache misses overlap.
    #[inline(always)]
    pub fn step_unsensed(&mut self, action: Action) -> bool {
        let forward = action == Action::Forward;
        let bumped = forward & self.memory.is(AHEAD, 1, Square::Blocked);
        let squares = u8::from(forward & !bumped) << u8::from(self.has_walls());
        self.memory.shift(squares, action.quarters());
        self.moves = self.moves.wrapping_add(u32::from(!bumped));
        self.memory.is(AHEAD, 0, Square::Goal)
    }

    /// What the mouse senses now.
    #[inline]
    pub fn senses(&self) -> Senses {
        let is_wall = |side| self.memory.is(side, 1, Square::Blocked);
        let [wall_left, wall_right] = [LEFT, RIGHT].map(|it| self.has_walls().then(|| is_wall(it)));
        Senses { wall_ahead: is_wall(AHEAD), wall_left, wall_right }
    }

    /// Adds what the mouse senses now to its memory.
    #[inline(always)]
    pub fn sense(&mut self) {
        self.memory.reveal(AHEAD, 1);
        if self.has_walls() {
            self.memory.reveal(AHEAD, 0);
            self.memory.reveal(LEFT, 1);
            self.memory.reveal(RIGHT, 1);
        }
    }

    #[inline]
    fn has_walls(&self) -> bool {
        self.memory.kind() == Kind::Walls
    }
}
