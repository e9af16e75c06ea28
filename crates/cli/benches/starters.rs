//! The starter bots, kept between games and with a fresh process for each.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

/// The batch, the starter, and a shell command that builds it and one that runs it.
const STARTERS: [(&str, &str, &str, &str); 5] = [
    ("mouse run", "mouse/starter.py", "", "python3 starter.py"),
    ("mouse run", "mouse/starter.c", "cc -O2 -o bot starter.c", "./bot"),
    ("labyrinth match --games 200", "labyrinth/starter.py", "", "python3 starter.py"),
    (
        "labyrinth match --games 200",
        "labyrinth/starter.cpp",
        "c++ -std=c++17 -O2 -o bot starter.cpp",
        "./bot",
    ),
    (
        "labyrinth match --games 1000",
        "labyrinth/Starter.java",
        "javac -encoding UTF-8 Starter.java",
        "java Starter",
    ),
];

/// What each starter has that asks to be kept, and what takes its place for fresh processes.
const FRESH: [(&str, &str); 4] = [
    (r#""again""#, r#""void""#),
    (r#"\"again\""#, r#"\"void\""#),
    ("while True:", "for _ in [0]:"),
    ("while (is_kept);", "while (false);"),
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    for (batch, starter, build, run) in STARTERS {
        let path = Path::new("../../bots").join(starter);
        let kept = fs::read_to_string(&path)?;
        let fresh = FRESH.iter().fold(kept.clone(), |source, (from, to)| source.replace(from, to));
        let mut times = Vec::new();
        for source in [kept, fresh] {
            fs::write(scratch.path().join(path.file_name().unwrap_or_default()), source)?;
            let built = Command::new("sh").args(["-c", build]).current_dir(&scratch).status()?;
            ensure!(built.success(), "{build} failed");
            times.push(time(batch, run, scratch.path())?);
        }
        let [(wall, cpu), (fresh_wall, fresh_cpu)] = times[..] else { unreachable!() };
        writeln!(io::stdout(), "{starter}, {batch}")?;
        writeln!(io::stdout(), "  kept  {wall:>8.2?}, {cpu:>8.2?} of CPU")?;
        writeln!(io::stdout(), "  fresh {fresh_wall:>8.2?}, {fresh_cpu:>8.2?} of CPU")?;
    }
    Ok(())
}

/// The wall-clock time of a batch, and the CPU time of `maze` and its bots.
fn time(batch: &str, command: &str, folder: &Path) -> Result<(Duration, Duration)> {
    let mut maze = Command::new(env!("CARGO_BIN_EXE_maze"));
    maze.args(batch.split(' ')).args(["--seed", "2027", "--bot", &format!("starter={command}")]);
    maze.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let began = Instant::now();
    let finished = maze.spawn()?.wait4()?;
    ensure!(finished.status.success(), "maze {batch} failed");
    Ok((began.elapsed(), finished.rusage.utime + finished.rusage.stime))
}
