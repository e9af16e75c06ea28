//! The walls of a drawing, for one guess at its pitch: the columns from one post to the next.

use super::drawing::{Drawing, Row};
use crate::file::error::{ParseError, describe};

/// What is drawn between two posts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Open,
    Wall,
    Unknown,
    Virtual,
}

/// A drawing that reads without a fault at some pitch.
pub(super) struct Walls {
    pub(super) pitch: usize,
    /// The sides in each row of the drawing, from west to east.
    pub(super) sides: Vec<Vec<Side>>,
}

impl Walls {
    /// Reads `drawing` at the only pitch that fits it.
    ///
    /// A pitch that is too long finds a post in the middle of a wall. One that is too short expects
    /// posts where the drawing shows none.
    pub(super) fn read(drawing: &Drawing) -> Result<Self, ParseError> {
        let (span, symbols) = (drawing.columns().saturating_sub(1), drawing.symbols);
        let shortest = 2 + 2 * padding(drawing);
        let pitches = (shortest..=span).filter(|&pitch| {
            span.is_multiple_of(pitch)
                && (pitch..span).step_by(pitch).all(|column| shows_posts(drawing, column))
        });
        let (mut fits, faults): (Vec<_>, Vec<_>) =
            pitches.map(|pitch| Self::at_pitch(drawing, span, pitch)).partition(Result::is_ok);
        let unclear = || {
            let cause = "the width of a cell is unclear; draw every post with its own symbol";
            Err(drawing.rows[0].error(0, cause))
        };
        match fits.pop() {
            // Posts that look like walls could be anywhere along one long wall.
            Some(Ok(Self { pitch: pitch @ 4.., .. }))
                if pitch == span && symbols.corner == symbols.horizontal =>
            {
                unclear()
            }
            Some(only) if fits.is_empty() => only,
            Some(_) => unclear(),
            // No pitch fits. Report the error of the one that parsed furthest.
            None => (faults.into_iter())
                .max_by_key(|fault| fault.as_ref().err().map(|error| error.location))
                .unwrap_or_else(unclear),
        }
    }

    /// What the user must be told about walls that are not drawn as plain ones.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let doubtful = [
            (Side::Unknown, "this is a robot's partial map; its unknown walls"),
            (Side::Virtual, "firmware adds '#' walls to its own map; these virtual walls"),
        ];
        doubtful.into_iter().filter_map(|(side, words)| {
            let count = self.sides.iter().flatten().filter(|&&it| it == side).count();
            (count > 0).then(|| format!("{words} ({count}) were read as solid"))
        })
    }

    fn at_pitch(drawing: &Drawing, span: usize, pitch: usize) -> Result<Self, ParseError> {
        let read_row = |(index, row): (usize, &Row)| -> Result<Vec<Side>, ParseError> {
            let posts = (0..=span).step_by(pitch);
            if index % 2 == 0 {
                posts.skip(1).map(|end| horizontal(drawing, row, end + 1 - pitch, end)).collect()
            } else {
                posts.map(|column| vertical(drawing, row, column, pitch)).collect()
            }
        };
        let sides = drawing.rows.iter().enumerate().map(read_row).collect::<Result<_, _>>()?;
        Ok(Self { pitch, sides })
    }
}

/// The spaces between a post and its wall: one in `+ - +`, and usually none.
fn padding(drawing: &Drawing) -> usize {
    let (top, symbols) = (&drawing.rows[0], drawing.symbols);
    let has_own_posts = symbols.corner != symbols.horizontal;
    usize::from(has_own_posts && top.at(1) == ' ' && top.at(2) == symbols.horizontal)
}

/// Whether `column` holds posts: a wall stands or ends there, or every line of posts marks it.
fn shows_posts(drawing: &Drawing, column: usize) -> bool {
    let symbols = drawing.symbols;
    let known = |it| if symbols.is_unknown(it) { ' ' } else { it };
    let changes = |row: &Row| {
        let [before, here, after] = [column - 1, column, column + 1].map(|at| known(row.at(at)));
        before != here || here != after
    };
    drawing.posts().any(changes)
        || drawing.cells().any(|row| row.at(column) == symbols.vertical)
        || symbols.corner == symbols.horizontal && drawing.posts().all(|row| row.at(column) != ' ')
}

/// The side drawn from column `start` up to `end` of a line of posts.
fn horizontal(drawing: &Drawing, row: &Row, start: usize, end: usize) -> Result<Side, ParseError> {
    let (symbols, padding) = (drawing.symbols, padding(drawing));
    let middle = row.at((start + end) / 2);
    let is_wall = symbols.is_wall(middle) || symbols.is_virtual(middle);
    let fits = |column: usize| match row.at(column) {
        found if is_wall && (start + padding..end - padding).contains(&column) => found == middle,
        found => found == ' ' || !is_wall && symbols.is_unknown(found),
    };
    match (start..end).find(|&column| !fits(column)) {
        Some(column) => Err(stray(row, column, "draw a whole wall between two posts, or none")),
        None if symbols.is_virtual(middle) => Ok(Side::Virtual),
        None if is_wall => Ok(Side::Wall),
        None if (start..end).all(|column| row.at(column) == ' ') => Ok(Side::Open),
        None => Ok(Side::Unknown),
    }
}

/// The side drawn in `column` of a line of cells. The cell to its east must hold no wall.
fn vertical(drawing: &Drawing, row: &Row, column: usize, pitch: usize) -> Result<Side, ParseError> {
    let symbols = drawing.symbols;
    let side = match row.at(column) {
        ' ' => Side::Open,
        found if symbols.is_wall(found) => Side::Wall,
        found if symbols.is_unknown(found) => Side::Unknown,
        found if symbols.is_virtual(found) => Side::Virtual,
        _ => return Err(stray(row, column, "put a wall or a space between two cells")),
    };
    match (column + 1..column + pitch).find(|&inside| row.at(inside) == symbols.vertical) {
        Some(inside) => Err(stray(row, inside, "a wall must be in line with the posts")),
        None => Ok(side),
    }
}

fn stray(row: &Row, column: usize, advice: &str) -> ParseError {
    row.error(column, format!("found {}; {advice}", describe(row.at(column))))
}
