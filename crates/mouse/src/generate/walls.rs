//! Generators of wall mazes.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::geometry::{Cell, Heading};
use crate::maze::Maze;

pub(super) fn perfect(side: u8, random: &mut Random) -> Maze {
    Passages::winding(side, random).into_maze()
}

pub(super) fn braided(side: u8, random: &mut Random) -> Maze {
    let mut passages = Passages::winding(side, random);
    passages.open_dead_ends(random);
    passages.into_maze()
}

/// Follows the contest rules: the start has three walls, and the centre is a room with one door.
pub(super) fn contest(side: u8, random: &mut Random) -> Maze {
    let centre: Vec<_> = Cell::centre(side, side).collect();
    let start = Cell::default();
    let mut passages = Passages::closed(side);
    passages.reserved = centre.iter().copied().chain([start]).collect();
    passages.carve(start.towards(Heading::North), 0.45, random);
    passages.add_shortcuts(usize::from(side).pow(2) / 48, random);
    passages.open(start, Heading::North);

    let sides = centre.iter().flat_map(|&cell| Heading::ALL.map(|heading| (cell, heading)));
    let (inner, outer): (Vec<_>, Vec<_>) =
        sides.partition(|&(cell, heading)| centre.contains(&cell.towards(heading)));
    for &(cell, heading) in inner.iter().chain(outer.choose(random)) {
        passages.open(cell, heading);
    }
    // A follower reaches the centre only along a wall that joins it to the border. Cut them all.
    while let Some((cell, heading)) = passages.wall_joining_border(&centre, random) {
        passages.open(cell, heading);
    }
    passages.into_maze()
}

/// A wall maze under construction.
pub(super) struct Passages {
    side: u8,
    /// By cell number, as [`Heading::bit`]s.
    walls: Vec<u8>,
    /// Cells that carving leaves closed.
    reserved: Vec<Cell>,
}

const CLOSED: u8 = 0b1111;

impl Passages {
    fn closed(side: u8) -> Self {
        Self { side, walls: vec![CLOSED; usize::from(side).pow(2)], reserved: Vec::new() }
    }

    /// A tree of long passages through every cell.
    pub(super) fn winding(side: u8, random: &mut Random) -> Self {
        let mut passages = Self::closed(side);
        let first = Cell::new(random.random_range(0..side), random.random_range(0..side));
        passages.carve(first, 0.0, random);
        passages
    }

    pub(super) fn has_wall(&self, cell: Cell, heading: Heading) -> bool {
        self.walls_of(cell) & heading.bit() != 0
    }

    fn walls_of(&self, cell: Cell) -> u8 {
        self.walls[cell.number(self.side)]
    }

    fn open(&mut self, cell: Cell, heading: Heading) {
        self.walls[cell.number(self.side)] &= !heading.bit();
        self.walls[cell.towards(heading).number(self.side)] &= !heading.back().bit();
    }

    fn is_free(&self, cell: Cell) -> bool {
        cell.x < self.side && cell.y < self.side && !self.reserved.contains(&cell)
    }

    fn can_open(&self, cell: Cell, heading: Heading) -> bool {
        self.is_free(cell) && self.is_free(cell.towards(heading)) && self.has_wall(cell, heading)
    }

    fn openable(&self, cell: Cell) -> Vec<Heading> {
        Heading::ALL.into_iter().filter(|&heading| self.can_open(cell, heading)).collect()
    }

    /// Carves depth first, going straight on with an extra chance of `straightness`.
    fn carve(&mut self, first: Cell, straightness: f64, random: &mut Random) {
        let mut stack = vec![(first, Heading::North)];
        while let Some(&(cell, entered)) = stack.last() {
            let mut ways = self.openable(cell);
            ways.retain(|&way| self.walls_of(cell.towards(way)) == CLOSED);
            let straight_on = ways.contains(&entered) && random.random_bool(straightness);
            if let Some(&way) = if straight_on { Some(&entered) } else { ways.choose(random) } {
                self.open(cell, way);
                stack.push((cell.towards(way), way));
            } else {
                stack.pop();
            }
        }
    }

    pub(super) fn open_dead_ends(&mut self, random: &mut Random) {
        for cell in Cell::all(self.side, self.side) {
            if self.walls_of(cell).count_ones() == 3
                && let Some(&way) = self.openable(cell).choose(random)
            {
                self.open(cell, way);
            }
        }
    }

    /// Opens up to `count` walls, leaving a wall on every post as contests do.
    fn add_shortcuts(&mut self, count: usize, random: &mut Random) {
        let cells = Cell::all(self.side, self.side);
        let mut walls: Vec<_> =
            cells.flat_map(|cell| [(cell, Heading::North), (cell, Heading::East)]).collect();
        walls.shuffle(random);
        let mut opened = 0;
        for (cell, way) in walls {
            if opened < count && self.can_open(cell, way) && !self.is_only_wall_of_a_post(cell, way)
            {
                self.open(cell, way);
                opened += 1;
            }
        }
    }

    fn is_only_wall_of_a_post(&self, cell: Cell, way: Heading) -> bool {
        [way.left(), way.right()].into_iter().any(|aside| {
            !self.has_wall(cell, aside)
                && !self.has_wall(cell.towards(way), aside)
                && !self.has_wall(cell.towards(aside), way)
        })
    }

    /// One wall from a chain of walls that joins the `centre` to the border, if there is a chain.
    fn wall_joining_border(&self, centre: &[Cell], random: &mut Random) -> Option<(Cell, Heading)> {
        // A post is named by the cell to its north-east. Each is kept with the wall that led to it,
        // and with the index in this list of the post at that wall's other end.
        let mut posts = Vec::new();
        let mut found = vec![false; usize::from(self.side + 1).pow(2)];
        let corners = |&Cell { x, y }| Cell::all(2, 2).map(move |to| Cell::new(x + to.x, y + to.y));
        posts.extend(centre.iter().flat_map(corners).map(|post| (post, None)));
        let mut next = 0;
        while let Some(&(post, _)) = posts.get(next) {
            if [post.x, post.y].iter().any(|&at| at == 0 || at == self.side) {
                let links =
                    std::iter::successors(posts[next].1, |&(_, from): &(_, usize)| posts[from].1);
                let chain = links.map(|(wall, _)| wall);
                let openable: Vec<_> =
                    chain.filter(|&(cell, way)| self.can_open(cell, way)).collect();
                return openable.choose(random).copied();
            }
            for way in Heading::ALL {
                let (beyond, (cell, side)) = (post.towards(way), wall_from(post, way));
                if self.has_wall(cell, side)
                    && !std::mem::replace(&mut found[beyond.number(self.side + 1)], true)
                {
                    posts.push((beyond, Some(((cell, side), next))));
                }
            }
            next += 1;
        }
        None
    }

    fn into_maze(self) -> Maze {
        Maze::of_walls((self.side, self.side), |cell| self.walls_of(cell), Cell::default(), &[])
            .expect("walls are opened from both sides, and never in the border")
    }
}

/// The wall that leaves the post at the south-west of cell `post`, going `way`.
fn wall_from(post: Cell, way: Heading) -> (Cell, Heading) {
    match way {
        Heading::North => (post, Heading::West),
        Heading::East => (post, Heading::South),
        Heading::South => (post.towards(way), Heading::West),
        Heading::West => (post.towards(way), Heading::South),
    }
}
