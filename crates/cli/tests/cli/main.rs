//! Tests of the real `maze` binary, in one executable because linking is the slow part.
//!
//! They drive it with Unix tools. `portable` has those that run on every system.

#![cfg(unix)]

mod batches;
mod harnesses;
mod league;
mod manual;
mod mouse;
mod processes;
mod remote;
mod running;
mod sandbox;
mod scratch;
mod starter;

use std::path::{Path, PathBuf};

/// The path of the binary under test.
const MAZE: &str = env!("CARGO_BIN_EXE_maze");

/// `maze` with `arguments`, split as a shell would, run from the repository's root.
fn maze(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(MAZE);
    command.args(shell_words::split(arguments).unwrap()).current_dir(repository());
    command
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn stdout(finished: &assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&finished.get_output().stdout).into_owned()
}

fn stderr(finished: &assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&finished.get_output().stderr).into_owned()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
