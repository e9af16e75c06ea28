//! The `.num` format: a line `X Y N E S W` for each cell, in any order.

use std::collections::HashMap;

use super::candidate::Candidate;
use super::error::ParseError;
use super::line::Line;
use crate::geometry::{Cell, Heading};
use crate::map::Map;
use crate::maze::{InvalidMaze, Maze};

const COMMENT_MARKS: [char; 2] = ['#', '/'];

/// `None` if no line holds six numbers. Titles above the list and notes below it are passed over.
pub(super) fn read(lines: &[Line]) -> Option<Candidate> {
    let is_entry = |line: &Line| six_numbers(fields(line)).is_some();
    let (first, last) = (lines.iter().position(is_entry)?, lines.iter().rposition(is_entry)?);
    let is_damaged_entry = |line: &&Line| {
        !line.is_blank() && line.text.chars().all(|c| c.is_ascii_digit() || is_separator(c))
    };
    let end = last + 1 + lines[last + 1..].iter().take_while(is_damaged_entry).count();
    let list = &lines[first..end];
    let size = list.iter().filter(|line| is_entry(line)).count();
    Some(Candidate { line: list[0].number, size, columns: None, maze: read_list(list) })
}

/// The words before any comment. A spreadsheet puts commas or semicolons between them.
fn fields<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let text = line.text.split(COMMENT_MARKS).next().unwrap_or_default();
    text.split(is_separator).filter(|field| !field.is_empty())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn six_numbers<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<[u32; 6]> {
    let mut numbers = [0; 6];
    for number in &mut numbers {
        *number = fields.next()?.parse().ok()?;
    }
    fields.next().is_none().then_some(numbers)
}

fn read_list(lines: &[Line]) -> Result<Maze, ParseError> {
    // As in mms, a cell that is listed again replaces the earlier one.
    let mut cells = HashMap::new();
    let mut lines = lines.iter().filter(|line| fields(line).next().is_some());
    while let Some(line) = lines.next() {
        // An entry that a comment cuts short goes on in the next line.
        let is_cut = line.text.contains(COMMENT_MARKS) && fields(line).count() < 6;
        let rest = lines.by_ref().take(is_cut.into()).flat_map(fields);
        let (cell, walls) = read_entry(line, fields(line).chain(rest))?;
        cells.insert(cell, (walls, line));
    }
    let (width, height) = (cells.keys())
        .fold((1, 1), |(width, height), cell| (width.max(cell.x + 1), height.max(cell.y + 1)));
    if let Some(Cell { x, y }) = Cell::all(width, height).find(|cell| !cells.contains_key(cell)) {
        return Err(ParseError::whole_file(format!(
            "cell ({x}, {y}) of this {width} by {height} maze is missing; add a line for it"
        )));
    }
    let maze = Maze::of_walls((width, height), |cell| cells[&cell].0, Cell::default(), &[]);
    maze.map_err(|cause| match cause {
        InvalidMaze::OpenBorder(cell, _) | InvalidMaze::OneSidedWall(cell, _) => {
            cells[&cell].1.error(0, cause)
        }
        _ => ParseError::whole_file(cause),
    })
}

fn read_entry<'a>(
    line: &Line,
    fields: impl Iterator<Item = &'a str>,
) -> Result<(Cell, u8), ParseError> {
    let Some([x, y, sides @ ..]) = six_numbers(fields) else {
        return Err(line.error(0, "expected six whole numbers; write 'X Y N E S W'"));
    };
    let most = Maze::MAX_WALL_SIDE;
    if x.max(y) >= most.into() {
        let cause =
            format!("cell ({x}, {y}) is too far out; keep the maze within {most} by {most}");
        return Err(line.error(0, cause));
    }
    let walls = Heading::ALL.into_iter().filter(|&side| sides[side as usize] == 1);
    Ok((Cell::new(x as u8, y as u8), walls.map(Heading::bit).sum()))
}

pub(super) fn write(map: &Map) -> String {
    let entry = |cell @ Cell { x, y }| {
        let [n, e, s, w] = Heading::ALL.map(|side| u8::from(map.walls(cell) & side.bit() != 0));
        format!("{x} {y} {n} {e} {s} {w}\n")
    };
    let columns = (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| Cell::new(x, y)));
    columns.map(entry).collect()
}
