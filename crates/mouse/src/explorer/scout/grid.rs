//! The scout's copy of the map, with a margin wide enough that no window needs a bounds test.

use crate::geometry::{Cell, Heading};
use crate::map::{Map, Square, pitch};

/// The width of the blocked margin on each side, in squares. No lookup reaches beyond it.
const MARGIN: usize = 5;

/// A column and a row of squares, counted from cell (0, 0); or an offset east and north.
pub type Point = [i32; 2];

pub struct Grid {
    /// The squares of a [`Map`], row by row from the south.
    pub squares: Vec<Square>,
    /// Squares from one cell to the next.
    pub pitch: usize,
    /// Columns and rows of squares inside the border.
    pub size: [i32; 2],
    pub goals: Vec<usize>,
    /// The mean column and row of the goals.
    pub goal_centre: [f32; 2],
    stride: usize,
    /// The point of each index.
    points: Vec<Point>,
    /// The index offset of the adjacent square, by heading.
    offsets: [isize; 4],
}

impl Grid {
    pub fn new(map: &Map) -> Self {
        let pitch = pitch(map.kind());
        let size = [map.width(), map.height()].map(|n| (usize::from(n) - 1) * pitch + 1);
        let stride = size[0] + 2 * MARGIN;
        let mut squares = vec![Square::Blocked; stride * (size[1] + 2 * MARGIN)];
        let rows_from_north = squares.chunks_mut(stride).rev().skip(MARGIN - 1);
        for (row, bordered) in rows_from_north.zip(map.rows()) {
            row[MARGIN - 1..][..bordered.len()].copy_from_slice(bordered);
        }
        let goals: Vec<_> = (0..squares.len()).filter(|&i| squares[i] == Square::Goal).collect();
        let point = |index| [index % stride, index / stride].map(|n| n as i32 - MARGIN as i32);
        let goal_centre = [0, 1].map(|axis| {
            goals.iter().map(|&goal| point(goal)[axis]).sum::<i32>() as f32 / goals.len() as f32
        });
        let points = (0..squares.len()).map(point).collect();
        let offsets = [stride as isize, 1, -(stride as isize), -1];
        let size = size.map(|squares| squares as i32);
        Self { squares, pitch, size, goals, goal_centre, stride, points, offsets }
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.index_at([cell.x, cell.y].map(|cells| i32::from(cells) * self.pitch as i32))
    }

    pub fn index_at(&self, point: Point) -> usize {
        (MARGIN * self.stride + MARGIN).wrapping_add_signed(self.offset(point))
    }

    pub fn point(&self, index: usize) -> Point {
        self.points[index]
    }

    pub fn offset(&self, [east, north]: Point) -> isize {
        east as isize + north as isize * self.stride as isize
    }

    /// The square at `point`, where the border and all beyond it count as unknown.
    pub fn inside(&self, point: Point) -> Square {
        let is_inside =
            (0..self.size[0]).contains(&point[0]) && (0..self.size[1]).contains(&point[1]);
        if is_inside { self.squares[self.index_at(point)] } else { Square::Unknown }
    }

    /// Whether the square at `point` can hold a block or a wall.
    pub fn can_block(&self, [x, y]: Point) -> bool {
        self.pitch == 1 || (x + y) % 2 != 0
    }

    /// The square that must be open for a step from `cell`.
    #[inline]
    pub fn ahead(&self, cell: usize, heading: Heading) -> usize {
        cell.wrapping_add_signed(self.offsets[heading as usize])
    }

    /// The cell that the step leads to. On a block maze that is the square [`ahead`](Self::ahead).
    #[inline]
    pub fn neighbour(&self, cell: usize, heading: Heading) -> usize {
        cell.wrapping_add_signed(self.offsets[heading as usize] * self.pitch as isize)
    }

    /// Squares from `point` to the border, by heading.
    pub fn to_border(&self, [x, y]: Point) -> [i32; 4] {
        [self.size[1] - 1 - y, self.size[0] - 1 - x, y, x]
    }
}
