//! Bots as processes: their clocks, their descendants, their input and output, and keeping them.

mod budgets;
mod clocks;
mod debugging;
mod kept;
#[cfg(target_os = "linux")]
mod limits;

use std::process::Command;

use serde_json::Value;

use crate::MAZE;
use crate::running::{Running, eventually};
use crate::scratch::Scratch;

/// `ask COMMAND..` sends each mms command and waits for its reply, and `solve` solves `walls.txt`.
/// `euclid` plays Labyrinth.
const PRELUDE: &str = r#"
ask() { for command; do echo "$command"; read reply || exit; done; }
solve() { ask moveForward turnRight 'moveForward 2'; }
euclid() { "$MAZE" labyrinth bot euclid; }
"#;

impl Scratch {
    /// The `--bot` option for a shell script.
    fn script(&self, name: &str, body: &str) -> String {
        self.write(&format!("{name}.sh"), format!("{PRELUDE}{body}\n"));
        format!("--bot '{name}=sh {name}.sh'")
    }

    /// The `--bot` option for a copy of a Python starter, with `from` replaced by `to`.
    fn starter(&self, game: &str, from: &str, to: &str) -> String {
        let source = self.read(&format!("bots/{game}/starter.py"));
        assert!(source.contains(from), "the starter no longer has {from}");
        self.write("mine.py", source.replace(from, to));
        "--bot 'mine=python3 -S mine.py'".to_owned()
    }

    /// A line of shell, in which `maze` is the binary under test.
    fn command(&self, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &line.replace("maze ", "\"$MAZE\" ")]);
        shell.env("MAZE", MAZE).current_dir(self);
        shell
    }

    fn spawn(&self, line: &str) -> Running {
        Running::spawn(self.command(line), Some(""))
    }

    /// Runs `line`, which must exit with `code`, and gives all that it printed.
    #[track_caller]
    fn expect(&self, code: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}\n{printed}");
        printed
    }

    /// Runs the batch `line` into a new `out.jsonl`, and gives its entries.
    #[track_caller]
    fn record(&self, line: &str) -> Vec<Value> {
        self.expect(0, &format!("rm -f out.jsonl; {line} --seed 1 --out out.jsonl"));
        self.entries("out.jsonl")
    }

    /// A record with no entry is removed.
    fn entries_if_any(&self) -> Vec<Value> {
        if self.has("out.jsonl") { self.entries("out.jsonl") } else { Vec::new() }
    }

    /// The first line of a file that a bot is about to write.
    fn wait_for(&self, name: &str) -> String {
        eventually("the bot writes its file", || self.has(name) && self.read(name).contains('\n'));
        self.read(name).lines().next().unwrap().to_owned()
    }
}
