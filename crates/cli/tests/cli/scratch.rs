//! A folder for one test to work in.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_holds, maze, repository, stderr, stdout};

pub(crate) const WALLS: &str = "\
o---o---o---o
|         G |
o   o---o   o
| S |       |
o---o---o---o
";

/// It has the project's `bots` and `mazes`, the `samples` of records, and `walls.txt`.
pub(crate) struct Scratch(TempDir);

impl AsRef<Path> for Scratch {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for target in ["bots", "mazes", "crates/cli/tests/cli/batches/samples"] {
            let name = target.rsplit('/').next().unwrap();
            symlink(repository().join(target), scratch.path(name)).unwrap();
        }
        scratch.write("walls.txt", WALLS);
        scratch
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        fs::exists(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Gives the file's path.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::create_dir_all(Path::new(&self.path(name)).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// The games or runs in a record file.
    pub(crate) fn entries(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().skip(1).map(|line| line.parse().unwrap()).collect()
    }

    pub(crate) fn maze(&self, arguments: &str) -> Assert {
        maze(arguments).current_dir(self).assert()
    }

    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        stdout(&self.maze(arguments).success())
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks the exit code, and that standard error has `message`.
    #[track_caller]
    pub(crate) fn says(&self, arguments: &str, code: i32, message: &str) -> Assert {
        let finished = self.maze(arguments).code(code);
        assert_holds(&stderr(&finished), message);
        finished
    }
}
