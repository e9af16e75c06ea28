//! The JSON of names, coordinates, slides and turns.

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;
use serde_untagged::de::{Error, Seq};

use super::strict;
use crate::avatar::Color;
use crate::gems::Gem;
use crate::geometry::{Coordinate, Direction, Size};
use crate::tile::{Connector, Rotation};
use crate::turn::{Move, Slide, Turn};
use crate::unknown_word::UnknownWord;

/// Makes a type a JSON string: `$text` writes it, and `FromStr` reads it.
macro_rules! as_string {
    ($type:ty, $expected:literal, |$value:ident| $text:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                $text.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                strict::word(deserializer, $expected)
            }
        }
    };
}

as_string!(Connector, "a connector such as \"┼\"", |connector| connector.symbol());
as_string!(Gem, "a gem's name", |gem| gem.name());
as_string!(Color, "a colour such as \"red\" or \"A0B0C0\"", |color| color.as_str());
as_string!(Direction, "\"LEFT\", \"RIGHT\", \"UP\" or \"DOWN\"", |direction| direction.name());
as_string!(Size, "a size such as \"7x7\"", |size| size.to_string());

impl Serialize for Rotation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.degrees().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rotation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::number(deserializer, "0, 90, 180 or 270 degrees", |degrees| {
            Self::from_degrees(degrees.try_into().ok()?)
        })
    }
}

/// The index of a row or a column. The caller must check that the board has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Index(pub u8);

impl<'de> Deserialize<'de> for Index {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::number(deserializer, "a row or column on the board, counted from 0", |index| {
            index.try_into().ok().map(Self)
        })
    }
}

#[derive(Deserialize)]
struct CoordinateFields {
    #[serde(rename = "row#")]
    row: Index,
    #[serde(rename = "column#")]
    column: Index,
}

impl<'de> Deserialize<'de> for Coordinate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let CoordinateFields { row, column } =
            strict::object(deserializer, r#"a coordinate such as {"row#": 0, "column#": 0}"#)?;
        Ok(Self::new(row.0, column.0))
    }
}

impl Serialize for Slide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.index, self.direction).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Slide {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Index(index), direction) = Deserialize::deserialize(deserializer)?;
        Ok(Self { index, direction })
    }
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Pass => serializer.serialize_str("PASS"),
            Self::Move(Move { slide, rotation, to }) => {
                (slide.index, slide.direction, rotation, to).serialize(serializer)
            }
        }
    }
}

const TURN: &str = r#""PASS" or [index, direction, degrees, coordinate]"#;

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pass = |text: &str| match text {
            "PASS" => Ok(Self::Pass),
            _ => Err(Error::invalid_value(Unexpected::Str(text), &TURN)),
        };
        UntaggedEnumVisitor::new()
            .expecting(TURN)
            .string(pass)
            .seq(read_move)
            .deserialize(deserializer)
    }
}

fn read_move(mut array: Seq<'_, '_>) -> Result<Turn, Error> {
    let Index(index) = strict::element(&mut array, 0, TURN)?;
    let word: String = strict::element(&mut array, 1, TURN)?;
    let direction: Direction = word.parse().map_err(Error::custom)?;
    // In a player's reply, unlike in a file, a direction must be in capitals.
    if direction.name() != word {
        return Err(Error::custom(UnknownWord::new("direction", &word, direction.name())));
    }
    let rotation = strict::element(&mut array, 2, TURN)?;
    let to = strict::element(&mut array, 3, TURN)?;
    strict::end(array, TURN)?;
    Ok(Turn::Move(Move { slide: Slide { index, direction }, rotation, to }))
}
