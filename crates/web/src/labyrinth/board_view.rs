//! Tiles and slides as the page is shown them.

use maze_labyrinth::{Direction, Slide, Tile, Treasure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A connector, and the names of two gems.
#[derive(Serialize, TS)]
#[ts(rename = "Tile")]
pub(super) struct TileView(char, [&'static str; 2]);

impl From<Tile> for TileView {
    fn from(Tile { connector, treasure: Treasure(first, second) }: Tile) -> Self {
        Self(connector.symbol(), [first.name(), second.name()])
    }
}

/// A row or a column, and the way that its tiles move.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[ts(rename = "Slide")]
pub(super) struct SlideView(u8, #[ts(type = "Direction")] Direction);

impl From<Slide> for SlideView {
    fn from(Slide { index, direction }: Slide) -> Self {
        Self(index, direction)
    }
}

impl From<SlideView> for Slide {
    fn from(SlideView(index, direction): SlideView) -> Self {
        Self { index, direction }
    }
}
