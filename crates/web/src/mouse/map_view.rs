//! A map as the page is shown it.

use maze_mouse::{Kind, Map, Square};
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
