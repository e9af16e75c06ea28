//! Whole commands, as a user runs them: time, pace and peak memory, on usual and large inputs.
//!
//! `cargo bench -p maze-cli --bench commands` runs them all; add `-- WORD` for those that hold it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;
use wait4::{ResourceUsage, Wait4};

/// Each command is repeated for this long, and its median run is reported.
const TIME_EACH: Duration = Duration::from_secs(3);

/// A command may read what an earlier one wrote.
const COMMANDS: &[&str] = &[
    "labyrinth harness xchoice",
    "labyrinth match --bot euclid --bot riemann --threads 1",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 300000",
    "labyrinth match --bot euclid --bot riemann --threads 2 --games 300000",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 3000000",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 50000 --goals 7",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 2000 --size 15x15",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 100 --size 31x31",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 20 --size 64x64",
    "labyrinth match --bot euclid --bot lookahead --threads 1 --games 20 --goals 7",
    "labyrinth match --bot euclid --bot riemann --threads 1 --games 1000000 --out games.jsonl",
    "report games.jsonl",
    "mouse generate --kind contest --size 16 --count 5000 --out 16",
    "mouse generate --kind contest --size 64 --count 200 --out 64",
    "mouse generate --kind corridors --size 22 --count 1000 --out 22",
    "mouse run --bot flood-fill --threads 1",
    "mouse run 16 --bot flood-fill --threads 1",
    "mouse run 22 --bot flood-fill --threads 1",
    "mouse run 64 --bot flood-fill --threads 1",
    "mouse run --bot scout --threads 1",
    "mouse run --bot scout --threads 1 --suite walls",
    "mouse run 22 --bot flood-fill --threads 1 --out runs.jsonl",
    "report runs.jsonl",
    "mouse run 16 --contest apec --bot racer --threads 1 --shard 1/50",
    "mouse run 64 --contest apec --bot racer --threads 1 --shard 1/100",
    "mouse run 16 --contest apec --bot racer --threads 1 --shard 1/5 --out contests.jsonl",
    "report contests.jsonl",
    "mouse show 64/contest-64-seed2027-000.txt --fastest",
    "mouse hunt --bot flood-fill --suite walls --threads 1 --max-runs 30000 --out found",
    "labyrinth match --games 20 --goals 3 --out 7x7.jsonl",
    "labyrinth match --games 2 --size 64x64 --out 64x64.jsonl",
    "labyrinth analyse 7x7.jsonl",
    "labyrinth analyse 64x64.jsonl",
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for &line in COMMANDS {
        let is_wanted = line.contains(&word);
        if !is_wanted && !line.contains("--out") {
            continue;
        }
        let (began, mut runs) = (Instant::now(), vec![time(line, scratch.path())?]);
        while is_wanted && began.elapsed() < TIME_EACH {
            runs.push(time(line, scratch.path())?);
        }
        if is_wanted {
            runs.sort_by_key(|&(wall, _)| wall);
            let (wall, ResourceUsage { utime, stime, maxrss }) = runs[runs.len() / 2];
            let (cpu, megabytes) = (utime + stime, maxrss as f64 / 1e6);
            let pace = pace(&fs::read(scratch.path().join("output"))?, wall);
            let figures = format!("{wall:>9.2?} {cpu:>9.2?} of CPU {megabytes:>6.1} MB{pace}");
            writeln!(io::stdout(), "maze {line}\n{figures}")?;
        }
    }
    Ok(())
}

/// Runs `line` in `folder`, where it leaves its `output`.
fn time(line: &str, folder: &Path) -> Result<(Duration, ResourceUsage)> {
    let words: Vec<_> = line.split(' ').collect();
    let fixed: &[_] = match words[..2] {
        [_, "match" | "run"] => &["--seed", "2027", "--json"],
        [_, "generate" | "hunt"] => &["--seed", "2027"],
        ["report", _] => &["--json"],
        _ => &[],
    };
    if let [.., "--out", name] = words[..] {
        // Nothing is ever overwritten, so an earlier run's output must go.
        let earlier = folder.join(name);
        let _ = fs::remove_file(&earlier).or_else(|_| fs::remove_dir_all(&earlier));
    }
    let mut maze = Command::new(env!("CARGO_BIN_EXE_maze"));
    maze.args(words).args(fixed).current_dir(folder).stderr(Stdio::null());
    maze.stdin(File::open("../../5/Tests/0-in.json")?).stdout(File::create(folder.join("output"))?);
    let began = Instant::now();
    let finished = maze.spawn()?.wait4()?;
    ensure!(finished.status.success(), "maze {line} failed");
    Ok((began.elapsed(), finished.rusage))
}

/// How much of each kind of work a second, if `output` is a batch's summary.
fn pace(output: &[u8], wall: Duration) -> String {
    let summary: Value = serde_json::from_slice(output).unwrap_or_default();
    let bot = &summary["bots"][0];
    let moves = bot["solved"].as_f64().zip(bot["mean_moves"].as_f64());
    let work = [
        ("turns", summary["turns"].as_f64()),
        ("games", summary["games"].as_f64()),
        ("moves", moves.map(|(solved, mean)| solved * mean)),
        ("runs", bot["runs"].as_f64()),
    ];
    let rate = |(unit, count): (_, Option<f64>)| {
        Some(format!(" {:>9.0} {unit}/s", count? / wall.as_secs_f64()))
    };
    work.into_iter().filter_map(rate).collect()
}
