//! A rectangle of tiles whose even rows and columns slide.

use rand::Rng;

use crate::engine::{AnyGrid, with_grid};
use crate::gems::Treasure;
use crate::geometry::{Coordinate, Size};
use crate::tile::{Connector, Tile};
use crate::turn::Slide;

/// A rectangle of tiles, without the spare.
///
/// ```
/// use maze_labyrinth::{Board, Connector, Coordinate, Size};
///
/// let across: Connector = "─".parse()?;
/// let board = Board::new(Size::new(2, 3)?, |_| across);
/// assert_eq!(board.reachable(Coordinate::new(1, 0)).len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    grid: AnyGrid,
    /// The gems, by row and column. `None` when no player reads them, which makes slides quicker.
    treasures: Option<Box<[Treasure]>>,
}

impl Board {
    /// Builds a board by calling `connector` for each tile, by row and then column. It has no gems
    /// yet: see [`Board::with_treasures`].
    pub fn new(size: Size, mut connector: impl FnMut(Coordinate) -> Connector) -> Self {
        let mut grid = AnyGrid::closed(size);
        with_grid!(&mut grid, |grid| size
            .coordinates()
            .for_each(|place| grid.lay(place, connector(place))));
        Self { size, grid, treasures: None }
    }

    /// A board without gems, with each connector drawn uniformly at random.
    #[inline]
    pub(crate) fn random(size: Size, rng: &mut impl Rng) -> Self {
        let mut grid = AnyGrid::closed(size);
        with_grid!(&mut grid, |grid| grid.shuffle(rng));
        Self { size, grid, treasures: None }
    }

    /// This board with the treasures that `treasure` gives. From now on they travel with their
    /// tiles; until then, every tile shows the default treasure.
    pub fn with_treasures(self, treasure: impl FnMut(Coordinate) -> Treasure) -> Self {
        Self { treasures: Some(self.size.coordinates().map(treasure).collect()), ..self }
    }

    /// This board with the distinct treasures that every dealt board starts with.
    pub(crate) fn with_standard_treasures(self) -> Self {
        let size = self.size;
        self.with_treasures(|place| Treasure::standard(size.index(place)))
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at `place`.
    ///
    /// # Panics
    /// If `place` is off the board.
    #[inline]
    pub fn tile(&self, place: Coordinate) -> Tile {
        self.size.check(place).expect("a tile is on the board");
        let treasure = self.treasures.as_ref().map(|all| all[self.size.index(place)]);
        Tile {
            connector: with_grid!(&self.grid, |grid| grid.connector(place)),
            treasure: treasure.unwrap_or_default(),
        }
    }

    /// The connectors of each row, as box-drawing characters.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let symbol = |row, column| self.tile(Coordinate { row, column }).connector.symbol();
        let columns = self.size.columns();
        (0..self.size.rows()).map(move |row| (0..columns).map(|it| symbol(row, it)).collect())
    }

    /// For each of [`Direction::ALL`](crate::Direction::ALL), the tiles of `row` that are open on
    /// that side, with column 0 as the lowest bit.
    ///
    /// # Panics
    /// If `row` is off the board.
    #[inline]
    pub fn open_sides(&self, row: u8) -> [u64; 4] {
        assert!(row < self.size.rows(), "a row is on the board");
        with_grid!(&self.grid, |grid| grid.open_sides(row))
    }

    /// The tiles joined to `from` by corridors, itself included, by row and then column. Empty if
    /// `from` is off the board.
    pub fn reachable(&self, from: Coordinate) -> Vec<Coordinate> {
        match self.size.check(from) {
            Ok(from) => with_grid!(&self.grid, |grid| grid.region(from).iter().collect()),
            Err(_) => Vec::new(),
        }
    }

    pub(crate) fn grid(&self) -> &AnyGrid {
        &self.grid
    }

    /// Pushes a line that the board has, puts `inserted` in the gap, and returns the tile that
    /// drops out.
    pub(crate) fn slide(&mut self, slide: Slide, inserted: Tile) -> Tile {
        let size = self.size;
        let dropped = self.tile(slide.exit(size));
        with_grid!(&mut self.grid, |grid| grid.slide(slide, inserted.connector));
        if let Some(treasures) = &mut self.treasures {
            let (entry, mut carried) = (slide.entry(size), inserted.treasure);
            let mut place = entry;
            loop {
                std::mem::swap(&mut treasures[size.index(place)], &mut carried);
                place = slide.carry(place, size);
                if place == entry {
                    break;
                }
            }
        }
        dropped
    }
}
