//! The JSON of tiles and boards.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::strict;
use crate::board::Board;
use crate::gems::{Gem, Treasure};
use crate::geometry::{Coordinate, Size};
use crate::tile::{Connector, Tile};

#[derive(Serialize, Deserialize)]
struct TileFields {
    tilekey: Connector,
    #[serde(rename = "1-image")]
    first: Gem,
    #[serde(rename = "2-image")]
    second: Gem,
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Treasure(first, second) = self.treasure;
        TileFields { tilekey: self.connector, first, second }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let TileFields { tilekey, first, second } = strict::object(deserializer, "a tile")?;
        Ok(Self { connector: tilekey, treasure: Treasure(first, second) })
    }
}

#[derive(Serialize, Deserialize)]
struct BoardFields<C, T> {
    connectors: C,
    treasures: T,
}

/// An array with an element for each of `0..length`, written without collecting them first.
struct Indexed<F>(u8, F);

impl<T: Serialize, F: Fn(u8) -> T> Serialize for Indexed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0).map(&self.1))
    }
}

/// Rows of what `part` takes from each tile.
fn matrix<T: Serialize>(board: &Board, part: fn(Tile) -> T) -> impl Serialize {
    let size = board.size();
    Indexed(size.rows(), move |row| {
        Indexed(size.columns(), move |column| part(board.tile(Coordinate { row, column })))
    })
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let connectors = matrix(self, |tile| tile.connector);
        let treasures = matrix(self, |tile| (tile.treasure.0, tile.treasure.1));
        BoardFields { connectors, treasures }.serialize(serializer)
    }
}

type Matrix<T> = Vec<Vec<T>>;

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let BoardFields::<Matrix<Connector>, Matrix<(Gem, Gem)>> { connectors, treasures } =
            strict::object(deserializer, "a board")?;
        let columns = connectors.first().map_or(0, Vec::len);
        let size = Size::new(connectors.len(), columns).map_err(D::Error::custom)?;
        check_shape("connectors", &connectors, size).map_err(D::Error::custom)?;
        check_shape("treasures", &treasures, size).map_err(D::Error::custom)?;
        Ok(Self::new(size, |place| at(&connectors, place)).with_treasures(|place| {
            let (first, second) = at(&treasures, place);
            Treasure(first, second)
        }))
    }
}

fn at<T: Copy>(matrix: &Matrix<T>, place: Coordinate) -> T {
    matrix[usize::from(place.row)][usize::from(place.column)]
}

fn check_shape<T>(field: &str, matrix: &Matrix<T>, size: Size) -> Result<(), String> {
    let (rows, columns) = (usize::from(size.rows()), usize::from(size.columns()));
    if matrix.len() != rows {
        return Err(format!("ragged board: {field} has {} rows, not {rows}", matrix.len()));
    }
    match matrix.iter().position(|row| row.len() != columns) {
        None => Ok(()),
        Some(index) => Err(format!(
            "ragged board: {field}[{index}] has {} tiles, but connectors[0] has {columns}",
            matrix[index].len()
        )),
    }
}
