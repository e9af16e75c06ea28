//! Writing a maze in any of the formats that are read.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use derive_more::Display;

use super::{blocks, c_array, maz, num, text_map};
use crate::map::Kind;
use crate::maze::Maze;
use crate::unknown_name::{self, UnknownName};

/// A format of maze file.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{}", self.name())]
pub enum Format {
    /// A block maze, or the text map of a wall maze. No other format holds a start and goals.
    Text,
    /// A line `X Y N E S W` for each cell.
    Num,
    /// A byte for each cell.
    Maz,
    /// The bytes of [`Format::Maz`], as an array in C.
    C,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Text, Self::Num, Self::Maz, Self::C];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["text", "num", "maz", "c"][self as usize]
    }

    /// The format that a file to be written at `path` should have, going by its extension.
    pub fn for_path(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("num") => Self::Num,
            Some("maz") => Self::Maz,
            Some("c" | "h" | "cpp" | "hpp") => Self::C,
            _ => Self::Text,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownName> {
        unknown_name::find(&Self::ALL, "format", name)
    }
}

/// A maze that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The maze is a block maze, which this format cannot hold.
    #[error("the {0} format holds only wall mazes; write a block maze as text")]
    Blocks(Format),
    /// The format cannot hold a maze of this width and height.
    #[error("the {0} format holds 16 by 16 or 32 by 32 cells, not {1} by {2}; choose text or num")]
    Size(Format, u8, u8),
}

impl Maze {
    /// The contents of a file that holds this maze.
    ///
    /// ```
    /// use maze_mouse::{Format, Maze, Style};
    ///
    /// let maze = Style::Contest.generate(16, 1, 0)?;
    /// assert_eq!(Maze::parse(maze.to_bytes(Format::Maz)?)?, maze);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        let (map, width, height) = (self.map(), self.map().width(), self.map().height());
        match format {
            Format::Text => Ok(self.to_string().into_bytes()),
            _ if self.kind() == Kind::Blocks => Err(FormatError::Blocks(format)),
            Format::Num => Ok(num::write(map).into_bytes()),
            _ if width != height || !maz::SIDES.contains(&width) => {
                Err(FormatError::Size(format, width, height))
            }
            Format::Maz => Ok(maz::write(map)),
            Format::C => Ok(c_array::write(map).into_bytes()),
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            Kind::Blocks => blocks::write(self, f),
            Kind::Walls => text_map::write(self, f),
        }
    }
}
