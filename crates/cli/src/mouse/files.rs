//! Loading and saving the maze file of a command.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use maze_arena::mouse::Marks;
use maze_mouse::Maze;

use crate::log::log;
use crate::new_file;
use crate::text::printable;

pub(super) fn load(path: &Path, marks: &Marks) -> anyhow::Result<Maze> {
    mark(&path.display().to_string(), Maze::load(path)?, marks)
}

/// Applies `marks` to the maze called `name`. A mismatch is an ordinary error, not a usage error.
pub(super) fn mark(name: &str, maze: Maze, marks: &Marks) -> anyhow::Result<Maze> {
    warn(name, &maze);
    marks.apply(name, maze).map_err(|error| anyhow!("{error}"))
}

pub(super) fn warn(name: &str, maze: &Maze) {
    if let Some(warning) = maze.warning() {
        log(format_args!("{}: {warning}", printable(name)));
    }
}

pub(super) fn warn_if_illegal(name: &str, maze: &Maze) {
    let faults = maze.illegal();
    if !faults.is_empty() {
        log(format_args!("{}: illegal in a contest: {}", printable(name), faults.join("; ")));
    }
}

pub(super) fn create_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}; choose another", folder.display()))
}

/// Writes a maze file, whole or not at all, and never overwrites one.
///
/// So that a command can be repeated, a file that holds this maze already is left as it is, and one
/// that was cut short is completed.
pub(super) fn save(contents: &[u8], path: &Path) -> anyhow::Result<()> {
    let name = || printable(&path.display().to_string());
    let written = match new_file::write(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if let Some(rest) = missing_end(contents, path) {
                File::options().append(true).open(path).and_then(|mut file| file.write_all(rest))
            } else {
                ensure!(
                    path.is_file() && Maze::load(path).ok() == Maze::parse(contents).ok(),
                    "{} already exists and holds something else; move it, or write elsewhere",
                    name()
                );
                Ok(())
            }
        }
        written => written,
    };
    written.with_context(|| format!("cannot write {}", name()))
}

/// What the file at `path` lacks, if it holds only the beginning of `contents`.
fn missing_end<'a>(contents: &'a [u8], path: &Path) -> Option<&'a [u8]> {
    fs::metadata(path).ok().filter(|it| it.is_file() && it.len() < contents.len() as u64)?;
    contents.strip_prefix(&fs::read(path).ok()?[..])
}
