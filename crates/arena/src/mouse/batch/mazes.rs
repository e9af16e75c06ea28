//! The mazes of a batch: files, folder trees, or a standard suite.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use maze_mouse::{Kind, LoadError, Maze, standard_suite};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::batch::InvalidSetting;
use crate::bot::escape;
use crate::mouse::marks::Marks;
use crate::parallel::map_in_parallel;

/// Named mazes, in a fixed order.
#[derive(Clone)]
pub struct Mazes {
    pub(super) named: Vec<(String, Maze)>,
    pub(super) source: Source,
}

/// Where mazes came from, which says how a command line can name one again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Source {
    BlockSuite,
    #[serde(rename = "legal-wall-suite")]
    WallSuite,
    /// The wall suite of release 0.2.0 and before, which no command can generate any more.
    #[serde(rename = "wall-suite")]
    FormerWallSuite,
    Files,
    Memory,
}

impl Mazes {
    /// The generated suite that is the same for everyone, so that their figures compare.
    pub fn standard(kind: Kind) -> Self {
        let source = if kind == Kind::Blocks { Source::BlockSuite } else { Source::WallSuite };
        Self { named: standard_suite(kind), source }
    }

    /// Mazes that the caller has made, with their names.
    pub fn in_memory(named: Vec<(String, Maze)>) -> Self {
        Self { named, source: Source::Memory }
    }

    /// Each maze, with its name.
    pub fn named(&self) -> &[(String, Maze)] {
        &self.named
    }

    /// Applies `marks` to each maze. Of mazes that become identical, only the first is kept.
    pub(super) fn with_marks(mut self, marks: &Marks) -> Result<Self, InvalidSetting> {
        if *marks != Marks::default() {
            for (name, maze) in &mut self.named {
                *maze = marks.apply(name, maze.clone())?;
            }
            let mut seen = HashSet::new();
            self.named.retain(|(_, maze)| seen.insert(checksum(maze)));
        }
        Ok(self)
    }

    /// Reads files, and folder trees in name order, on at most `threads` threads. A named file that
    /// is not a maze is an error. Such a file in a folder goes to `on_skip`, as does a duplicate of
    /// an earlier maze, which would overstate the evidence.
    pub fn load(
        paths: &[PathBuf],
        threads: Option<usize>,
        mut on_skip: impl FnMut(Skipped),
    ) -> Result<Self, LoadError> {
        let mut files = Vec::new();
        for root in paths {
            let is_folder = root.is_dir();
            for file in if is_folder { files_under(root) } else { vec![Ok(root.clone())] } {
                file.map_or_else(
                    |error| on_skip(Skipped::NoMaze(error)),
                    |path| files.push((path, is_folder)),
                );
            }
        }
        let loaded = map_in_parallel(&files, threads, |(path, _)| {
            Maze::load(path).map(|it| (checksum(&it), it))
        });
        let (mut named, mut seen) = (Vec::<(String, Maze)>::new(), HashMap::new());
        for ((path, is_in_folder), maze) in files.into_iter().zip(loaded) {
            let name = path.display().to_string();
            match maze.map(|(content, maze)| (*seen.entry(content).or_insert(named.len()), maze)) {
                Ok((first, maze)) if first == named.len() => named.push((name, maze)),
                Ok((first, _)) => on_skip(Skipped::Copy { name, of: named[first].0.clone() }),
                Err(error) if is_in_folder => on_skip(Skipped::NoMaze(error)),
                Err(error) => return Err(error),
            }
        }
        Ok(Self { named, source: Source::Files })
    }
}

/// A file that [`Mazes::load`] left out. Its message is safe to print.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Skipped {
    #[error(transparent)]
    NoMaze(LoadError),
    #[error("{}: the same maze as {}", escape(.name.as_bytes()), escape(.of.as_bytes()))]
    Copy { name: String, of: String },
}

fn files_under(root: &Path) -> Vec<Result<PathBuf, LoadError>> {
    let unreadable = |path: &Path, cause| LoadError::Unreadable { path: path.to_owned(), cause };
    let file = |found: walkdir::Result<DirEntry>| match found {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.file_type().is_file() => Some(Ok(entry.into_path())),
        // Opening a pipe would wait for ever.
        Ok(entry) => Some(Err(unreadable(entry.path(), io::Error::other("not a regular file")))),
        Err(error) => {
            let path = error.path().unwrap_or(root).to_owned();
            let cause =
                error.into_io_error().unwrap_or_else(|| io::Error::other("a loop of links"));
            Some(Err(unreadable(&path, cause)))
        }
    };
    let tree = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    tree.filter_entry(|entry| !is_hidden_folder(entry)).filter_map(file).collect()
}

/// Whether `entry` is a hidden folder below the root, such as `.git`.
fn is_hidden_folder(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    entry.depth() > 0 && is_hidden && entry.file_type().is_dir()
}

/// The FNV-1a hash of the size, the start and the squares of `maze`.
pub(crate) fn checksum(maze: &Maze) -> u64 {
    let (map, start) = (maze.map(), maze.starts()[0].cell);
    let squares = map.rows().flatten().map(|&square| square as u8);
    let bytes = [map.width(), map.height(), start.x, start.y].into_iter().chain(squares);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
