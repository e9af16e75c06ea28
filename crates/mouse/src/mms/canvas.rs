//! Records what a bot draws.
//!
//! Bots redraw the whole maze before every motion, so only the cells that changed are kept.

use super::command::{BotCell, DrawCommand};
use crate::geometry::{Cell, Heading};
use crate::map::Kind;
use crate::run::Run;
use crate::start::Corner;
use crate::trace::{Drawing, Mark, Trace};

/// After this many marks, only a run's last drawing is added. This bounds a record's line length.
const MAX_MARKS: usize = 1_000_000;

const TEXT_LENGTH: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct CellDrawing {
    walls: u8,
    color: Option<u8>,
    /// The cell's text, padded with zero bytes.
    text: [u8; TEXT_LENGTH],
}

#[derive(Clone, Debug)]
pub(super) struct Canvas {
    width: u8,
    height: u8,
    /// Quarter turns clockwise from the bot's coordinates to the maze's. A bot on a block maze can
    /// only draw as if it began in the bottom left.
    quarters: u8,
    /// The current drawing of each cell, by cell number.
    now: Vec<CellDrawing>,
    kept: Vec<CellDrawing>,
    touched: bool,
    marks: usize,
    drawings: Vec<Drawing>,
    cut: Option<u32>,
}

impl Canvas {
    pub(super) fn new(run: &Run) -> Self {
        let map = run.maze().map();
        let (width, height) = (map.width(), map.height());
        let corner = Corner::of(run.start().cell, width, height);
        let quarters =
            corner.filter(|_| map.kind() == Kind::Blocks).map_or(0, |corner| corner as u8);
        let now = vec![CellDrawing::default(); map.area()];
        let (kept, drawings) = (now.clone(), Vec::new());
        Self { width, height, quarters, now, kept, touched: false, marks: 0, drawings, cut: None }
    }

    #[inline]
    pub(super) fn draw(&mut self, command: DrawCommand) {
        self.touched = true;
        match command {
            DrawCommand::Color(at, color) => self.change(self.cell(at), |it| it.color = color),
            DrawCommand::Text(at, text) => {
                self.change(self.cell(at), |it| it.text = shown(text));
            }
            DrawCommand::Wall(at, side, present) => {
                let (cell, side) = (self.cell(at), side.turned(self.quarters));
                let beyond = cell.map(|cell| cell.towards(side));
                self.change(cell, |it| it.set_wall(side, present));
                self.change(beyond, |it| it.set_wall(side.back(), present));
            }
            DrawCommand::ClearColors => self.now.iter_mut().for_each(|it| it.color = None),
            DrawCommand::ClearTexts => self.now.iter_mut().for_each(|it| it.text = shown(b"")),
        }
    }

    /// The maze's cell for a bot's cell, unless that is outside.
    #[inline]
    fn cell(&self, (x, y): BotCell) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        let turn = |cell: Cell, _| Cell::new(cell.y, self.width - 1 - cell.x);
        self.contains(cell).then(|| (0..self.quarters).fold(cell, turn))
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    #[inline]
    fn change(&mut self, cell: Option<Cell>, change: impl FnOnce(&mut CellDrawing)) {
        if let Some(cell) = cell.filter(|&cell| self.contains(cell)) {
            change(&mut self.now[cell.number(self.width)]);
        }
    }

    /// Keeps the drawing as it is `after` so many motions, up to [`MAX_MARKS`].
    pub(super) fn keep_if_room(&mut self, after: u32) {
        if self.touched && self.marks < MAX_MARKS {
            self.keep(after);
        } else if self.touched {
            self.cut.get_or_insert(after);
        }
    }

    pub(super) fn take_drawings(&mut self) -> Vec<Drawing> {
        std::mem::take(&mut self.drawings)
    }

    /// Puts the drawings into `trace`, always ending with the last one.
    pub(super) fn finish(mut self, after: u32, trace: &mut Trace) {
        self.keep(after);
        (trace.drawings, trace.drawings_cut) = (self.drawings, self.cut);
    }

    fn keep(&mut self, after: u32) {
        let marks: Vec<_> = (Cell::all(self.width, self.height).zip(&self.now).zip(&self.kept))
            .filter(|((_, now), kept)| now != kept)
            .map(|((cell, now), _)| now.mark(cell))
            .collect();
        self.touched = false;
        if !marks.is_empty() {
            self.kept.clone_from(&self.now);
            self.marks += marks.len();
            self.drawings.push(Drawing { after, marks });
        }
    }
}

impl CellDrawing {
    fn set_wall(&mut self, side: Heading, present: bool) {
        self.walls = self.walls & !side.bit() | if present { side.bit() } else { 0 };
    }

    fn mark(&self, Cell { x, y }: Cell) -> Mark {
        let text = self.text.iter().take_while(|&&byte| byte != 0).copied().map(char::from);
        Mark { x, y, walls: self.walls, color: self.color.map(char::from), text: text.collect() }
    }
}

/// The first ten characters, with `?` for each that is not printable ASCII.
#[inline]
fn shown(text: &[u8]) -> [u8; TEXT_LENGTH] {
    let starts_character = |byte: &&u8| !(0x80..0xc0).contains(*byte);
    let mut shown = [0; TEXT_LENGTH];
    for (slot, &byte) in shown.iter_mut().zip(text.iter().filter(starts_character)) {
        *slot = if (b' '..=b'~').contains(&byte) { byte } else { b'?' };
    }
    shown
}
