//! Maps and routes as the page is shown them.

use maze_mouse::{Kind, Map, Pose, Position, Routes, Square};
use serde::Serialize;
use ts_rs::TS;

/// [`Map::rows`], with a character for each square.
#[derive(Serialize, TS)]
pub(super) struct MapView {
    #[ts(type = "MazeKind")]
    kind: Kind,
    width: u8,
    height: u8,
    rows: Vec<String>,
}

impl MapView {
    pub(super) fn new(map: &Map) -> Self {
        let symbol = |square: &Square| match square {
            Square::Unknown => '-',
            Square::Open => ' ',
            Square::Blocked => 'X',
            Square::Goal => '*',
        };
        let rows = map.rows().map(|row| row.iter().map(symbol).collect()).collect();
        Self { kind: map.kind(), width: map.width(), height: map.height(), rows }
    }
}

/// A shortest route from `start`, which is empty if there is none.
pub(super) fn route(routes: &Routes, start: Pose) -> Vec<Position> {
    routes.route(start).into_iter().flatten().map(Position::from).collect()
}
