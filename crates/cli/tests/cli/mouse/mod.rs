//! `maze mouse play`, `show`, `generate` and `convert`, and bots in child processes.

mod convert;
mod generate;
mod hunt;
mod pipe;
mod remote;
mod show;
mod terminal;

use std::fs;

use tempfile::TempDir;

/// Its centre is sealed off.
const SEALED: &str =
    "________\n|      |\n| XXXX |\n| X  X |\n| X  X |\n| XXXX |\n|      |\n========";

pub(crate) const WALLS: &str = "\
o---o---o---o
|         G |
o   o---o   o
| S |       |
o---o---o---o
";

/// A folder that lasts as long as the test.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

/// The runs in a record file.
fn recorded(path: &str) -> Vec<serde_json::Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub(crate) fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
