//! A square maze and its start, in a form that is quick to edit.

use maze_mouse::{Cell, Heading, Kind, Maze, Pose, Reading, Run, Square, Style, Trace};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::flood::Flood;

pub(super) type Random = rand::rngs::Xoshiro256PlusPlus;

/// The probability that a mutation goes on to change one more square.
const FURTHER_CHANGE: f64 = 0.6;
const SAMPLES: usize = 8;

/// An editable maze. It starts in the bottom left: a block maze's corners look alike to a bot.
#[derive(Clone, PartialEq)]
pub(super) struct Layout {
    kind: Kind,
    /// Squares on a side. A wall maze has one for each cell, each place for a wall and each post.
    side: usize,
    /// Whether each square holds a block or a wall, row by row from the south. Any can be cleared,
    /// since the walls that [make the maze legal](Self::made_legal) are added when it is built.
    blocked: Vec<bool>,
    heading: Heading,
    /// The readings that are wrong. The search leaves them to chance, and a failure fixes them.
    pub(super) misreads: Option<Vec<Reading>>,
}

/// A [`Layout`] whose goal can be reached.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) layout: Layout,
    pub(super) maze: Maze,
    pub(super) start: Pose,
    /// The cells along the shortest route.
    pub(super) route_length: u32,
}

impl Case {
    /// Scattered obstacles, or a maze of a built-in style with a few changes.
    pub(super) fn random(kind: Kind, cells: u8, random: &mut Random) -> Self {
        loop {
            let styles = Style::ALL.into_iter().filter(|style| style.kind() == kind);
            let style = styles.choose(random).filter(|_| random.random());
            let maze = style.and_then(|style| style.generate(cells, random.random(), 0).ok());
            let rows: Option<Vec<_>> = maze.as_ref().map(|maze| maze.map().rows().collect());
            let noise = random.random_range(0.0..if maze.is_some() { 0.03 } else { 0.55 });
            let side = (usize::from(cells) - 1) * pitch(kind) + 1;
            let mut is_blocked = |index: usize| {
                let square = rows.as_ref().map(|rows| rows[side - index / side][1 + index % side]);
                (square == Some(Square::Blocked)) != random.random_bool(noise)
            };
            let blocked = (0..side * side).map(|i| is_place(kind, i) && is_blocked(i)).collect();
            let turns = if kind == Kind::Blocks { random.random_range(0..4) } else { 0 };
            let heading = Heading::North.turned(turns);
            let layout = Layout { kind, side, blocked, heading, misreads: None };
            if let Some(case) = layout.case() {
                return case;
            }
        }
    }

    /// This case with a few neighbouring blocks or walls added, removed or moved.
    ///
    /// The first change is at a place in `seen`, or anywhere if that is empty. Late places are
    /// favoured, since a change to what the bot saw early alters the rest of its run.
    pub(super) fn mutated(&self, seen: &[usize], random: &mut Random) -> Self {
        let original = self.layout.made_legal();
        loop {
            let mut layout = original.clone();
            let chance: f64 = random.random();
            let from_end = (chance * chance * chance * seen.len() as f64) as usize;
            let anywhere =
                || layout.place_near(random.random_range(0..layout.blocked.len()), random);
            let mut index = seen.iter().rev().nth(from_end).copied().unwrap_or_else(anywhere);
            layout.blocked[index] ^= true;
            while random.random_bool(FURTHER_CHANGE) {
                // Prefers a nearby place whose flip keeps the number of obstacles the same.
                let near = (0..4).map(|_| layout.place_near(index, random));
                let is_opposite = |&near: &usize| layout.blocked[near] == layout.blocked[index];
                index = near.filter(|&near| near != index).find(is_opposite).unwrap_or(index);
                layout.blocked[index] = !original.blocked[index];
            }
            if let Some(case) = layout.case().filter(|case| case.maze != self.maze) {
                return case;
            }
        }
    }

    /// The places for obstacles beside the cells of `trace`, in the order in which it came to them.
    pub(super) fn seen_in(&self, trace: &Trace) -> Vec<usize> {
        let Layout { kind, side, .. } = self.layout;
        let mut run = Run::new(&self.maze, self.start, trace.rules);
        let (mut seen, mut is_seen) = (Vec::new(), vec![false; side * side]);
        for motion in trace.motions.iter() {
            let cell = run.pose().cell;
            let [x, y] = [cell.x, cell.y].map(|at| usize::from(at) * pitch(kind));
            let beside = [(x, y + 1), (x + 1, y), (x, y.wrapping_sub(1)), (x.wrapping_sub(1), y)];
            let inside = beside.into_iter().filter(|&(x, y)| x < side && y < side);
            let places = inside.map(|(x, y)| y * side + x);
            seen.extend(places.filter(|&place| !std::mem::replace(&mut is_seen[place], true)));
            run.perform(motion);
        }
        seen
    }
}

impl Layout {
    /// This layout, changed to obey [the rules of contests](Maze::illegal). A post that touches no
    /// wall gets one to its north, so that a layout with few walls gives a regular pattern.
    fn made_legal(&self) -> Self {
        let (side, mut layout) = (self.side, self.clone());
        if self.kind == Kind::Blocks {
            return layout;
        }
        let (blocked, middle) = (&mut layout.blocked, side * side / 2);
        (blocked[1], blocked[side]) = (true, false);
        let walls_of = |post: usize| [post + side, post + 1, post - side, post - 1];
        // With an even number of cells, the middle square is the post inside the goal.
        let inside_goal = ((side / 2) % 2 == 1).then(|| walls_of(middle));
        inside_goal.iter().flatten().for_each(|&wall| blocked[wall] = false);
        let lines = || (1..side).step_by(2);
        for post in lines().flat_map(|y| lines().map(move |x| y * side + x)) {
            let is_allowed = |wall: &usize| inside_goal.is_none_or(|walls| !walls.contains(wall));
            if walls_of(post).iter().all(|&wall| !blocked[wall]) {
                walls_of(post)
                    .into_iter()
                    .find(is_allowed)
                    .into_iter()
                    .for_each(|it| blocked[it] = true);
            }
        }
        layout
    }

    /// The maze, if it is well formed and can be solved.
    pub(super) fn case(self) -> Option<Case> {
        let cells = self.cells() as u8;
        let blocked = self.made_legal().blocked;
        let walls = |cell: Cell| {
            let wall = |is_border: bool, step: isize| {
                u8::from(is_border || blocked[self.index(cell).wrapping_add_signed(step)])
            };
            wall(cell.y + 1 == cells, self.side as isize)
                | wall(cell.x + 1 == cells, 1) << 1
                | wall(cell.y == 0, -(self.side as isize)) << 2
                | wall(cell.x == 0, -1) << 3
        };
        let start = Pose { cell: Cell::default(), heading: self.heading };
        let maze = match self.kind {
            Kind::Blocks => Maze::of_blocks(cells, |cell| blocked[self.index(cell)]),
            Kind::Walls => Maze::of_walls((cells, cells), walls, start.cell, &[]),
        };
        let maze = maze.ok().filter(|maze| maze.starts().contains(&start))?;
        let route_length = Flood::new(maze.map(), start.cell)?.distance;
        Some(Case { layout: self, maze, start, route_length })
    }

    /// The squares that hold a block or a wall.
    pub(super) fn obstacles(&self) -> Vec<usize> {
        (0..self.blocked.len()).filter(|&index| self.blocked[index]).collect()
    }

    pub(super) fn without(&self, obstacles: &[usize]) -> Self {
        let mut layout = self.clone();
        obstacles.iter().for_each(|&index| layout.blocked[index] = false);
        layout
    }

    pub(super) fn fixed_misreads(&self) -> Vec<Reading> {
        self.misreads.clone().unwrap_or_default()
    }

    pub(super) fn without_misreads(&self, readings: &[Reading]) -> Self {
        let mut misreads = self.fixed_misreads();
        misreads.retain(|reading| !readings.contains(reading));
        Self { misreads: Some(misreads), ..self.clone() }
    }

    /// This layout, changed so that the wrong `reading` is right: a phantom wall is built, or a
    /// missed wall is removed. `None` if the reading is of the border.
    pub(super) fn agreeing_with(&self, reading: Reading) -> Option<Self> {
        let cells = [reading.cell, reading.cell.towards(reading.side)];
        if cells.iter().any(|cell| usize::from(cell.x.max(cell.y)) >= self.cells()) {
            return None;
        }
        let [near, far] = cells.map(|cell| self.index(cell));
        let index = if self.kind == Kind::Walls { near.midpoint(far) } else { far };
        let mut layout = self.without_misreads(&[reading]);
        layout.blocked[index] = !self.made_legal().blocked[index];
        Some(layout)
    }

    /// Every empty layout of this size with one wrong reading in the four cells at the start.
    pub(super) fn plain_misreads(&self) -> impl Iterator<Item = Self> {
        let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| Cell::new(x, y)).into_iter();
        let readings = cells.flat_map(|cell| Heading::ALL.map(|side| Reading::first(cell, side)));
        readings.map(|reading| Self { misreads: Some(vec![reading]), ..self.emptied() })
    }

    /// This layout with no obstacles and no wrong readings.
    pub(super) fn emptied(&self) -> Self {
        Self { misreads: Some(Vec::new()), ..self.without(&self.obstacles()) }
    }

    fn index(&self, Cell { x, y }: Cell) -> usize {
        (usize::from(y) * self.side + usize::from(x)) * pitch(self.kind)
    }

    /// A few random layouts of this size, which are the same every time and have no wrong readings.
    pub(super) fn samples(&self) -> impl Iterator<Item = Self> + use<> {
        let (kind, cells, mut random) = (self.kind, self.cells() as u8, Random::seed_from_u64(0));
        (0..SAMPLES)
            .map(move |_| Case::random(kind, cells, &mut random).layout.without_misreads(&[]))
    }

    fn cells(&self) -> usize {
        (self.side - 1) / pitch(self.kind) + 1
    }

    /// This layout with two rows and two columns of cells cut out, in several ways.
    pub(super) fn smaller(&self) -> Vec<Self> {
        let (pitch, cells) = (pitch(self.kind), self.cells());
        // Cutting a mirrored pair of lines keeps the cells around the goal in the centre.
        let mirrored = (0..cells / 2).map(|line| [line, cells - 1 - line]);
        let adjacent = (1..cells).rev().map(|line| [line - 1, line]);
        let cut = |pair: [usize; 2]| {
            let side = self.side - 2 * pitch;
            let kept = || (0..self.side).filter(move |n| !pair.contains(&(n / pitch))).take(side);
            let blocked = kept().flat_map(|y| kept().map(move |x| self.blocked[y * self.side + x]));
            // A reading of a cell that is cut out moves to the cell before it.
            let line = |at: u8| {
                at.saturating_sub(pair.iter().filter(|&&cut| cut <= at.into()).count() as u8)
            };
            let cell = |Cell { x, y }| Cell::new(line(x), line(y));
            let moved = |it: &Reading| Reading { cell: cell(it.cell), from: cell(it.from), ..*it };
            let misreads = self.misreads.as_ref().map(|all| all.iter().map(moved).collect());
            Self { side, blocked: blocked.collect(), misreads, ..*self }
        };
        mirrored.chain(adjacent).filter(|_| cells > 4).map(cut).collect()
    }

    /// A random place for an obstacle within a cell of the square at `index`.
    fn place_near(&self, index: usize, random: &mut Random) -> usize {
        let pitch = pitch(self.kind);
        loop {
            let [x, y] = [index % self.side, index / self.side].map(|middle| {
                random.random_range(middle.saturating_sub(pitch)..self.side.min(middle + pitch + 1))
            });
            if is_place(self.kind, y * self.side + x) {
                return y * self.side + x;
            }
        }
    }
}

/// The position of `start` among its maze's starts, which begin with the bottom left's.
pub(super) fn start_index(start: Pose) -> u8 {
    start.heading as u8
}

/// Squares from one cell to the next.
fn pitch(kind: Kind) -> usize {
    if kind == Kind::Walls { 2 } else { 1 }
}

/// Whether the square at `index` can hold a block or a wall. The side of a wall maze is odd, so its
/// places for walls are the odd squares.
fn is_place(kind: Kind, index: usize) -> bool {
    kind == Kind::Blocks || index % 2 == 1
}
