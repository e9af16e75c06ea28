//! The same seeds give the same mazes, games, moves and figures on every system and processor.

use xxhash_rust::xxh3::xxh3_64;

use crate::Scratch;

/// Commands, each after a checksum of its results. They run in order, in one folder.
const PINNED: &str = include_str!("seeds.txt");

/// A checksum of what `command` prints, and of the record that it writes.
fn checksum(scratch: &Scratch, command: &str) -> String {
    let mut results = scratch.start(command, &[]).output();
    if let Some(out) = command.split(' ').find_map(|word| word.strip_prefix("--out=")) {
        // The header names the release.
        results.extend(scratch.read(out).lines().skip(1));
    }
    // Paths have the system's separator, and commands the quotes of its shell.
    format!("{:016x}", xxh3_64(results.replace(r"\\", "/").replace("\\\"", "'").as_bytes()))
}

#[test]
fn seeded_results_are_those_pinned() {
    let scratch = Scratch::new();
    let commands = PINNED.lines().map(|line| line.split_once(' ').unwrap().1);
    let found = commands.map(|command| format!("{} {command}", checksum(&scratch, command)));
    let changed: Vec<_> = found.filter(|line| !PINNED.contains(line)).collect();
    assert!(
        changed.is_empty(),
        "if this is meant, put these in seeds.txt:\n{}",
        changed.join("\n")
    );
}
