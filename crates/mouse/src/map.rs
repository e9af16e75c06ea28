//! One grid of squares for both kinds of maze, and for both the truth and what a mouse has seen.

use getset::CopyGetters;
use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Heading, Position};

/// The kind of obstacle that a maze is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Whole squares are blocked, and the mouse sees only the square ahead.
    Blocks,
    /// Thin walls part the cells, as in micromouse, and the mouse senses ahead, left and right.
    Walls,
}

/// What is known of one square of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Square {
    /// Not seen yet.
    Unknown,
    /// Free to enter or to cross.
    Open,
    /// A block, a wall, a post or the border.
    Blocked,
    /// Open, and a goal.
    Goal,
}

impl Square {
    pub(crate) fn blocked_if(blocked: bool) -> Self {
        if blocked { Self::Blocked } else { Self::Open }
    }
}

/// A maze as a grid of [`Square`]s, some of which may be unknown.
///
/// A block maze has a square for each cell. A wall maze is the same thing at twice the resolution:
/// its cells, the walls between them and the posts are each a square.
#[derive(Clone, Debug, PartialEq, Eq, CopyGetters)]
pub struct Map {
    /// Blocks or walls.
    #[getset(get_copy = "pub")]
    kind: Kind,
    /// Cells from west to east.
    #[getset(get_copy = "pub")]
    width: u8,
    /// Cells from south to north.
    #[getset(get_copy = "pub")]
    height: u8,
    /// Squares in a row, margins included.
    #[getset(get_copy = "pub(crate)")]
    stride: usize,
    /// The index of cell (0, 0).
    origin: usize,
    /// The south-west and north-east corners of the smallest box around the goals.
    goal_box: (Cell, Cell),
    /// Row by row from the north.
    squares: Vec<Square>,
}

/// Blocked squares on each side, so that no step and no window needs to test for the border.
pub(crate) const MARGIN: usize = 3;

impl Map {
    /// A map with a border, posts if it has walls, and `inside` everywhere else.
    pub(crate) fn filled(kind: Kind, width: u8, height: u8, inside: Square) -> Self {
        let pitch = pitch(kind);
        let [columns, rows] = [width, height].map(|cells| (usize::from(cells) - 1) * pitch + 1);
        let stride = columns + 2 * MARGIN;
        let mut squares = vec![Square::Blocked; stride * (rows + 2 * MARGIN)];
        for (row, line) in squares.chunks_mut(stride).skip(MARGIN).take(rows).enumerate() {
            let between_posts = kind == Kind::Walls && row % 2 == 1;
            let squares = line[MARGIN..][..columns].iter_mut();
            squares.step_by(if between_posts { 2 } else { 1 }).for_each(|square| *square = inside);
        }
        let origin = (MARGIN + rows - 1) * stride + MARGIN;
        let goal_box = (Cell::new(width, height), Cell::default());
        Self { kind, width, height, stride, origin, goal_box, squares }
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Every cell, row by row from the south.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.width, self.height)
    }

    /// The goal cells, which are never hidden.
    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        let (low, high) = self.goal_box;
        let cells =
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| self.at(cell) == Square::Goal)
    }

    /// Whether `cell` is inside the border.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The square of `cell`, which must be inside the border.
    #[inline]
    pub fn at(&self, cell: Cell) -> Square {
        self.squares[self.index(cell)]
    }

    /// The square in front of a mouse in `cell` that faces `heading`: the next square of a block
    /// maze, or the wall's square in a wall maze.
    #[inline]
    pub fn beside(&self, cell: Cell, heading: Heading) -> Square {
        self.squares[self.next_index(self.index(cell), heading)]
    }

    /// The cell one step away, unless the way is known to be blocked.
    #[inline]
    pub fn neighbour(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        (self.beside(cell, heading) != Square::Blocked).then(|| cell.towards(heading))
    }

    /// The rows of squares from the north, with a border one square thick.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Square]> {
        let outside = MARGIN - 1;
        let framed = &self.squares[outside * self.stride..]
            [..self.squares.len() - 2 * outside * self.stride];
        framed.chunks(self.stride).map(move |row| &row[outside..row.len() - outside])
    }

    /// The row and column of `position` in [`rows`](Self::rows).
    pub fn row_and_column(&self, position: Position) -> (usize, usize) {
        let index = self.index_under(position);
        (index / self.stride + 1 - MARGIN, index % self.stride + 1 - MARGIN)
    }

    pub(crate) fn set(&mut self, cell: Cell, square: Square) {
        let index = self.index(cell);
        self.squares[index] = square;
    }

    pub(crate) fn add_goal(&mut self, cell: Cell) {
        self.set(cell, Square::Goal);
        let (low, high) = &mut self.goal_box;
        *low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
        *high = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
    }

    /// The Manhattan distance from `cell` to the goals' bounding box: a lower bound on any route.
    #[inline]
    pub(crate) fn cells_to_goal_box(&self, cell: Cell) -> u8 {
        let (low, high) = self.goal_box;
        let gap = |at: u8, low: u8, high: u8| low.saturating_sub(at) + at.saturating_sub(high);
        gap(cell.x, low.x, high.x) + gap(cell.y, low.y, high.y)
    }

    pub(crate) fn set_beside(&mut self, cell: Cell, heading: Heading, square: Square) {
        let index = self.next_index(self.index(cell), heading);
        self.squares[index] = square;
    }

    /// The sides of `cell` that are known to be blocked, as [`Heading::bit`]s.
    pub(crate) fn walls(&self, cell: Cell) -> u8 {
        let is_wall = |heading: &Heading| self.beside(cell, *heading) == Square::Blocked;
        Heading::ALL.into_iter().filter(is_wall).map(Heading::bit).sum()
    }
}

/// Squares by index, for searches that keep an array of their own with an entry for each.
impl Map {
    #[inline]
    pub(crate) fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[inline]
    pub(crate) fn squares_mut(&mut self) -> &mut [Square] {
        &mut self.squares
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        let pitch = pitch(self.kind);
        self.origin + usize::from(cell.x) * pitch - usize::from(cell.y) * pitch * self.stride
    }

    /// The square that `position` lies on, which may be the border.
    #[inline]
    pub(crate) fn index_under(&self, position: Position) -> usize {
        let halve = u8::from(self.kind == Kind::Blocks);
        let squares =
            |half_cells: u8| isize::from(half_cells.wrapping_add(1) >> halve) - (2 >> halve);
        let offset = squares(position.x) - squares(position.y) * self.stride as isize;
        self.origin.wrapping_add_signed(offset)
    }

    /// Whether the square at `index` is inside the border.
    pub(crate) fn is_inside(&self, index: usize) -> bool {
        let is_within = |line: usize, lines: usize| (MARGIN..lines - MARGIN).contains(&line);
        is_within(index % self.stride, self.stride)
            && is_within(index / self.stride, self.squares.len() / self.stride)
    }

    /// The square next to the one that `position` lies on, along its bearing.
    #[inline]
    pub(crate) fn index_ahead(&self, position: Position) -> usize {
        self.index_under(position.advanced(self.square_length()))
    }

    /// The index of the cell next to the cell at `index`, unless the way is known to be blocked.
    #[inline]
    pub(crate) fn step(&self, index: usize, heading: Heading) -> Option<usize> {
        let open = self.squares[self.next_index(index, heading)] != Square::Blocked;
        open.then(|| index.wrapping_add_signed(self.offset(heading) * pitch(self.kind) as isize))
    }

    #[inline]
    pub(crate) fn next_index(&self, index: usize, heading: Heading) -> usize {
        index.wrapping_add_signed(self.offset(heading))
    }

    #[inline]
    pub(crate) fn offset(&self, heading: Heading) -> isize {
        let (east, north) = heading.delta();
        isize::from(east) - isize::from(north) * self.stride as isize
    }

    /// Half-steps from one square to the next.
    #[inline]
    pub(crate) fn square_length(&self) -> i8 {
        2 / pitch(self.kind) as i8
    }
}

/// Squares from one cell to the next.
#[inline]
pub(crate) fn pitch(kind: Kind) -> usize {
    match kind {
        Kind::Blocks => 1,
        Kind::Walls => 2,
    }
}
