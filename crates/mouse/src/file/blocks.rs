//! The block-maze format: rows of `X` and space between `|`, under `_` and over `=`.

use std::fmt;

use super::error::{ParseError, describe};
use super::line::Line;
use crate::geometry::Cell;
use crate::map::{Kind, Square};
use crate::maze::{InvalidMaze, Maze};

/// Reads a block maze. `None` unless a line of underscores is followed by a row.
pub(super) fn read(lines: &[Line]) -> Option<Result<Maze, ParseError>> {
    read_first(lines, |top, row| top.bytes().all(|it| it == b'_') && row.starts_with('|'))
}

/// The error for text that looks like a block maze with a damaged top boundary or first row.
pub(super) fn find_damaged(lines: &[Line]) -> Option<ParseError> {
    let is_top = |top: &str, row: &str| {
        let is_mostly_underscores = 2 * top.matches('_').count() > top.trim_start().len();
        is_mostly_underscores && (row.ends_with('|') || row.starts_with(['|', '=']))
    };
    read_first(lines, is_top)?.err()
}

/// Reads the maze under the first line for which `is_top(line, next)` holds. Skips blank lines.
fn read_first(
    lines: &[Line],
    is_top: impl Fn(&str, &str) -> bool,
) -> Option<Result<Maze, ParseError>> {
    let mut body = lines.iter().copied().filter(|line| !line.is_blank()).peekable();
    loop {
        let top = body.next()?;
        let row = body.peek()?.text;
        // More than two bars mean a row of a table, not of a maze.
        if is_top(top.text, row) && row.matches('|').count() <= 2 {
            return Some(read_under(top, body));
        }
    }
}

fn read_under<'a>(
    top: Line<'a>,
    mut body: impl Iterator<Item = Line<'a>>,
) -> Result<Maze, ParseError> {
    let side = read_top(top)?;
    let mut rows: Vec<Line> = Vec::new();
    let after = |rows: &[Line]| rows.last().unwrap_or(&top).number + 1;
    while rows.len() < side {
        let too_few = |line| {
            let cause = format!("row {} of {side} is missing; add it", rows.len() + 1);
            ParseError::at(line, 1, cause)
        };
        let row = body.next().ok_or_else(|| too_few(after(&rows)))?;
        if row.text.starts_with('=') {
            return Err(too_few(row.number));
        }
        check_row(row, side)?;
        rows.push(row);
    }
    check_bottom(body.next().unwrap_or(Line { number: after(&rows), text: "" }), side)?;

    let row_of = |cell: Cell| rows[side - 1 - usize::from(cell.y)];
    let is_blocked = |cell: Cell| row_of(cell).text.as_bytes()[1 + usize::from(cell.x)] != b' ';
    Maze::of_blocks(side as u8, is_blocked).map_err(|cause| match cause {
        InvalidMaze::BlockedCentre(cell) => row_of(cell).error(1 + usize::from(cell.x), cause),
        _ => rows[0].error(1, cause),
    })
}

/// Checks the top boundary, and returns the number of squares on a side.
fn read_top(top: Line) -> Result<usize, ParseError> {
    if top.text.starts_with(char::is_whitespace) {
        let cause = "the maze is indented; start each of its lines at the left margin";
        return Err(top.error(0, cause));
    }
    let length = boundary_length(top, '_')?;
    let side = length.saturating_sub(2);
    if Maze::allows_side(Kind::Blocks, side) {
        return Ok(side);
    }
    let most = usize::from(Maze::MAX_BLOCK_SIDE);
    let (offset, fault) = match side {
        0 => (0, "too narrow"),
        _ if side > most => (most + 2, "too wide"),
        _ => (length - 1, "an odd width"),
    };
    Err(top.error(
        offset,
        format!(
            "{length} underscores make the maze {side} squares wide, which is {fault}; \
             the width must be even, from 2 to {most} (N from 1 to {})",
            most / 2
        ),
    ))
}

fn check_bottom(bottom: Line, side: usize) -> Result<(), ParseError> {
    let wanted = side + 2;
    if bottom.text.starts_with('|') {
        let cause = format!("one row too many: a maze {side} wide has {side}; remove the rest");
        return Err(bottom.error(0, cause));
    }
    if !bottom.text.starts_with('=') {
        let cause = format!("the bottom boundary is missing; add a line of {wanted} '='");
        return Err(bottom.error(0, cause));
    }
    match boundary_length(bottom, '=')? {
        length if length == wanted => Ok(()),
        length => Err(bottom.error(
            length.min(wanted),
            format!("the bottom boundary has {length} '='; make it {wanted}, like the top"),
        )),
    }
}

fn boundary_length(line: Line, boundary: char) -> Result<usize, ParseError> {
    match line.text.chars().enumerate().find(|&(_, found)| found != boundary) {
        None => Ok(line.text.len()),
        Some((offset, stray)) => Err(line.error(
            offset,
            format!("found {} in a boundary; use only '{boundary}' on this line", describe(stray)),
        )),
    }
}

fn check_row(row: Line, side: usize) -> Result<(), ParseError> {
    let length = row.text.chars().count();
    for (offset, found) in row.text.chars().enumerate() {
        let advice = match found {
            '|' if offset == 0 || offset == side + 1 => continue,
            '|' if offset + 1 == length && offset <= side => {
                let cause = format!("the row is too short: {} squares; make it {side}", offset - 1);
                return Err(row.error(offset, cause));
            }
            _ if offset == 0 => "start each row with '|'".to_owned(),
            _ if offset > side + 1 => "put nothing after the right wall".to_owned(),
            _ if offset == side + 1 => format!("the row is too long: put '|' after {side} squares"),
            ' ' | 'X' | 'x' => continue,
            _ => "use a space for an open square and 'X' for a blocked one".to_owned(),
        };
        return Err(row.error(offset, format!("found {}; {advice}", describe(found))));
    }
    if length < side + 2 {
        let cause = format!("the row is too short; give it {side} squares and a closing '|'");
        return Err(row.error(length, cause));
    }
    Ok(())
}

pub(super) fn write(maze: &Maze, f: &mut fmt::Formatter) -> fmt::Result {
    let side = usize::from(maze.map().width());
    writeln!(f, "{}", "_".repeat(side + 2))?;
    for row in maze.map().rows().skip(1).take(side) {
        let symbol = |&square| if square == Square::Blocked { 'X' } else { ' ' };
        writeln!(f, "|{}|", row[1..=side].iter().map(symbol).collect::<String>())?;
    }
    writeln!(f, "{}", "=".repeat(side + 2))
}
