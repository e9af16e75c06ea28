//! The rules that contests agree on for a wall maze, and that firmware relies on.

use crate::geometry::{Cell, Heading};
use crate::map::{Kind, Map, Square};
use crate::maze::Maze;

impl Maze {
    /// How this maze breaks the rules of contests, in words. Empty for a legal or a block maze.
    ///
    /// In a legal maze the start cell is open to the north alone, there is no wall between two goal
    /// cells, and every post outside the goal touches a wall.
    pub fn illegal(&self) -> Vec<String> {
        let (map, start) = (self.map(), self.starts()[0].cell);
        if map.kind() == Kind::Blocks {
            return Vec::new();
        }
        let start_fault = |way| match (way, map.neighbour(start, way)) {
            (Heading::North, None) => Some("the start cell has a wall to the north".to_owned()),
            (Heading::North, Some(_)) | (_, None) => None,
            (_, Some(_)) => Some(format!("the start cell is open to the {way}")),
        };
        let mut faults: Vec<_> = Heading::ALL.into_iter().filter_map(start_fault).collect();

        let sides = map.goals().flat_map(|goal| [(goal, Heading::North), (goal, Heading::East)]);
        for (goal, way) in sides {
            let next = goal.towards(way);
            if is_goal(map, next) && map.beside(goal, way) == Square::Blocked {
                faults.push(format!("there is a wall between the goal cells {goal} and {next}"));
            }
        }

        let bare: Vec<_> = map.cells().filter(|&cell| has_bare_post(map, cell)).collect();
        faults.extend(bare.first().map(|first| match bare.len() {
            1 => format!("the post north-east of cell {first} touches no wall"),
            count => format!("{count} posts touch no wall, the first north-east of cell {first}"),
        }));
        faults
    }
}

fn is_goal(map: &Map, cell: Cell) -> bool {
    map.contains(cell) && map.at(cell) == Square::Goal
}

/// Whether the post north-east of `cell` is outside the goal, and touches no wall.
fn has_bare_post(map: &Map, mut cell: Cell) -> bool {
    let mut is_inside_goal = true;
    for way in Heading::ALL {
        let Some(next) = map.neighbour(cell, way) else { return false };
        is_inside_goal &= is_goal(map, next);
        cell = next;
    }
    !is_inside_goal
}
