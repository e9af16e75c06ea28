//! The scout's copy of the map, laid out for looking far around a square without a test.

use crate::{Cell, Heading, Kind, Map, Square};

/// Blocked squares on each side. Nothing is read from further away than this.
pub(crate) const MARGIN: usize = 5;

/// The squares of a [`Map`], row by row from the south. An index into them is called a spot.
///
/// A *gate* is a square that may be blocked: any cell of a block maze, or the place for a wall.
pub(crate) struct Chart {
    pub(crate) squares: Vec<Square>,
    /// Squares from one cell to the next.
    pub(crate) pitch: usize,
    /// Columns and rows of squares inside the border.
    pub(crate) size: [i32; 2],
    pub(crate) goals: Vec<usize>,
    /// The column and row of the middle of the goals.
    pub(crate) target: [f32; 2],
    stride: usize,
    /// By spot: see [`Chart::place`].
    places: Vec<[i32; 2]>,
    /// By heading: from a spot to the next.
    offsets: [isize; 4],
}

impl Chart {
    pub(crate) fn new(unseen: &Map) -> Self {
        let pitch = if unseen.kind() == Kind::Walls { 2 } else { 1 };
        let size = [unseen.width(), unseen.height()].map(|n| (usize::from(n) - 1) * pitch + 1);
        let stride = size[0] + 2 * MARGIN;
        let mut squares = vec![Square::Blocked; stride * (size[1] + 2 * MARGIN)];
        let rows_from_north = squares.chunks_mut(stride).rev().skip(MARGIN - 1);
        for (row, bordered) in rows_from_north.zip(unseen.rows()) {
            row[MARGIN - 1..][..bordered.len()].copy_from_slice(bordered);
        }
        let goals: Vec<_> =
            (0..squares.len()).filter(|&spot| squares[spot] == Square::Goal).collect();
        let offsets = [stride as isize, 1, -(stride as isize), -1];
        let size = size.map(|squares| squares as i32);
        let place = |spot| [spot % stride, spot / stride].map(|index| index as i32 - MARGIN as i32);
        let places = (0..squares.len()).map(place).collect();
        let mut chart =
            Self { places, squares, pitch, size, goals, target: [0.0; 2], stride, offsets };
        chart.target = [0, 1].map(|axis| {
            let sum: i32 = chart.goals.iter().map(|&goal| chart.place(goal)[axis]).sum();
            sum as f32 / chart.goals.len() as f32
        });
        chart
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.spot_at([cell.x, cell.y].map(|cells| i32::from(cells) * self.pitch as i32))
    }

    pub(crate) fn spot_at(&self, place: [i32; 2]) -> usize {
        (MARGIN * self.stride + MARGIN).wrapping_add_signed(self.offset(place))
    }

    /// The column and row of a spot, counted from cell (0, 0).
    pub(crate) fn place(&self, spot: usize) -> [i32; 2] {
        self.places[spot]
    }

    pub(crate) fn offset(&self, [east, north]: [i32; 2]) -> isize {
        east as isize + north as isize * self.stride as isize
    }

    /// The square at `place`, where the border and all beyond it count as unknown.
    pub(crate) fn inside(&self, place: [i32; 2]) -> Square {
        let is_inside =
            (0..self.size[0]).contains(&place[0]) && (0..self.size[1]).contains(&place[1]);
        if is_inside { self.squares[self.spot_at(place)] } else { Square::Unknown }
    }

    /// Whether the square at `place` is a gate.
    pub(crate) fn is_gate(&self, [x, y]: [i32; 2]) -> bool {
        self.pitch == 1 || (x + y) % 2 != 0
    }

    /// The gate that a mouse passes to leave `cell`.
    #[inline]
    pub(crate) fn gate(&self, cell: usize, way: Heading) -> usize {
        cell.wrapping_add_signed(self.offsets[way as usize])
    }

    /// The cell that it comes to. On a block maze that is the gate itself.
    #[inline]
    pub(crate) fn beyond(&self, cell: usize, way: Heading) -> usize {
        cell.wrapping_add_signed(self.offsets[way as usize] * self.pitch as isize)
    }

    /// Squares from `place` to the border, by heading.
    pub(crate) fn room(&self, [x, y]: [i32; 2]) -> [i32; 4] {
        [self.size[1] - 1 - y, self.size[0] - 1 - x, y, x]
    }
}
