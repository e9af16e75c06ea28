//! The `.num` format: a line `X Y N E S W` for each cell, in any order.

use std::collections::HashMap;

use super::Line;
use super::error::ParseError;
use crate::geometry::{Cell, Heading};
use crate::maze::{InvalidMaze, Maze};

/// `None` if no line holds six numbers. Titles above the list and notes below it are passed over.
pub(super) fn read(lines: &[Line]) -> Option<Result<Maze, ParseError>> {
    let first = lines.iter().position(|line| numbers(line).is_some())?;
    let last = lines.iter().rposition(|line| numbers(line).is_some())?;
    let is_damaged_entry = |line: &&Line| {
        !line.is_blank() && line.text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace())
    };
    let end = last + 1 + lines[last + 1..].iter().take_while(is_damaged_entry).count();
    Some(read_list(&lines[first..end]))
}

fn numbers(line: &Line) -> Option<[u32; 6]> {
    let mut fields = line.text.split_whitespace();
    let mut numbers = [0; 6];
    for number in &mut numbers {
        *number = fields.next()?.parse().ok()?;
    }
    fields.next().is_none().then_some(numbers)
}

fn read_list(lines: &[Line]) -> Result<Maze, ParseError> {
    // As in mms, a cell that is listed again replaces the earlier one.
    let mut cells = HashMap::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        let (cell, walls) = read_entry(line)?;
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

fn read_entry(line: &Line) -> Result<(Cell, u8), ParseError> {
    let Some([x, y, sides @ ..]) = numbers(line) else {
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
