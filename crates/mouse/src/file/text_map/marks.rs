//! What is written in the cells of a text map.

use std::collections::BTreeSet;

use super::drawing::{Row, Symbols};
use crate::file::error::{ParseError, describe};
use crate::geometry::Cell;

/// The most marks that a warning lists.
const MAX_NAMED: usize = 20;

pub(super) struct Marks {
    pub(super) start: Cell,
    pub(super) goals: Vec<Cell>,
    /// Lists the marks that are neither a start nor a goal.
    pub(super) warning: Option<String>,
}

impl Marks {
    /// Reads `cells`, each of which comes with its row of the drawing.
    pub(super) fn read<'a>(
        cells: impl Iterator<Item = (Cell, &'a Row<'a>)>,
        pitch: usize,
        symbols: Symbols,
    ) -> Result<Self, ParseError> {
        let mut marks = Vec::new();
        for (cell, row) in cells {
            let inside = (1..pitch).map(|offset| usize::from(cell.x) * pitch + offset);
            let marked = inside.filter(|&column| row.at(column) != ' ');
            marks.extend(
                marked.map(|column| (row.at(column).to_ascii_uppercase(), cell, row, column)),
            );
        }
        let has = |letter| marks.iter().any(|&(mark, ..)| mark == letter);
        // Among other marks, `A` and `B` may be distances in hexadecimal.
        let is_lettered = marks.iter().all(|&(mark, ..)| "ABSG".contains(mark));
        let start_mark = if is_lettered && !has('S') { 'A' } else { 'S' };
        let goal_mark = match (has('G'), is_lettered, symbols.is_grid()) {
            (false, true, _) => 'B',
            (false, false, true) => 'E',
            _ => 'G',
        };

        let (mut start, mut goals, mut others) = (None, Vec::new(), BTreeSet::new());
        for (mark, cell, row, column) in marks {
            if mark == goal_mark {
                goals.push(cell);
            } else if mark != start_mark {
                others.insert(describe(row.at(column)));
            } else if *start.get_or_insert(cell) != cell {
                return Err(row.error(column, format!("a second '{mark}'; mark only one start")));
            }
        }
        let warning = (!others.is_empty()).then(|| {
            let names = Vec::from_iter(others.into_iter().take(MAX_NAMED)).join(", ");
            format!("marks in its cells were not understood ({names}); use 'S' and 'G'")
        });
        Ok(Self { start: start.unwrap_or_default(), goals, warning })
    }
}
