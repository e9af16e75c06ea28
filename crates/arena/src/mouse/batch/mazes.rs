//! The mazes of a batch: files, folder trees, or a standard suite.

use std::io;
use std::path::{Path, PathBuf};

use maze_mouse::{Kind, LoadError, Maze, standard_suite};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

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
    WallSuite,
    Files,
    Memory,
}

impl Mazes {
    /// The generated suite that never changes, so that anyone's figures compare.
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

    /// Reads files, and folder trees in the order of their names. A file that is named must be a
    /// maze; one that is found in a folder goes to `on_skip` if it is not.
    pub fn load(paths: &[PathBuf], mut on_skip: impl FnMut(LoadError)) -> Result<Self, LoadError> {
        let mut named = Vec::new();
        for path in paths {
            if !path.is_dir() {
                named.push(load(path)?);
                continue;
            }
            let tree = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            for found in tree.filter_entry(|entry| !is_hidden_folder(entry)) {
                match load_found(found, path) {
                    Ok(maze) => named.extend(maze),
                    Err(error) => on_skip(error),
                }
            }
        }
        Ok(Self { named, source: Source::Files })
    }
}

fn load(path: &Path) -> Result<(String, Maze), LoadError> {
    Ok((path.display().to_string(), Maze::load(path)?))
}

fn load_found(
    found: walkdir::Result<DirEntry>,
    root: &Path,
) -> Result<Option<(String, Maze)>, LoadError> {
    let unreadable = |path: &Path, cause| LoadError::Unreadable { path: path.to_owned(), cause };
    match found {
        Ok(entry) if entry.file_type().is_dir() => Ok(None),
        Ok(entry) if entry.file_type().is_file() => load(entry.path()).map(Some),
        // Opening a pipe would wait for ever.
        Ok(entry) => Err(unreadable(entry.path(), io::Error::other("not a regular file"))),
        Err(error) => {
            let path = error.path().unwrap_or(root).to_owned();
            let cause =
                error.into_io_error().unwrap_or_else(|| io::Error::other("a loop of links"));
            Err(unreadable(&path, cause))
        }
    }
}

/// Such as the `.git` of a collection of mazes.
fn is_hidden_folder(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    entry.depth() > 0 && is_hidden && entry.file_type().is_dir()
}

/// A number that depends on the squares and the start of `maze`, and not on its name: FNV-1a.
pub(super) fn fingerprint(maze: &Maze) -> u64 {
    let (map, start) = (maze.map(), maze.starts()[0].cell);
    let squares = map.rows().flatten().map(|&square| square as u8);
    let bytes = [map.width(), map.height(), start.x, start.y].into_iter().chain(squares);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
