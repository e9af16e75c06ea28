//! Labyrinth over loopback and over pipes, through the real `maze`.
//!
//! `cargo bench -p maze-cli --bench wire` runs all of it; add `-- crowd`, `-- pipe` or `-- table`
//! for one part. It fails if a well-behaved player suffers, or a figure misses its bound.

mod crowd;
mod server;

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::server::Server;

const MAZE: &str = env!("CARGO_BIN_EXE_maze");

/// The least that one table of our own clients may manage on the standard board.
const TURNS_A_SECOND: f64 = 10_000.0;

fn main() -> Result<()> {
    let parts: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|given| given == part);
    if is_wanted("crowd") {
        crowd::run()?;
    }
    if is_wanted("pipe") {
        let house = format!("{} labyrinth bot euclid", shell_words::quote(MAZE));
        pipe("maze labyrinth bot", &house, 10_000, 50)?;
        pipe("maze labyrinth bot", &house, 0, 1000)?;
        pipe("starter.py", "python3 ../../bots/labyrinth/starter.py", 7, 20)?;
    }
    if is_wanted("table") {
        let rate = table("7x7", 10_000, 50)?;
        table("7x7", 0, 3000)?;
        table("31x31", 10_000, 5)?;
        ensure!(rate >= TURNS_A_SECOND, "one table should manage {TURNS_A_SECOND} turns a second");
    }
    Ok(())
}

/// `maze labyrinth` with `arguments`, which need no quoting.
fn labyrinth(arguments: &str) -> Command {
    let mut command = Command::new(MAZE);
    command.arg("labyrinth").args(arguments.split(' '));
    command
}

/// Two `connect` processes play one game after another. Returns the turns a second.
fn table(size: &str, goals: u32, games: u32) -> Result<f64> {
    let server = Server::start(&format!("--seats 2 --size {size} --goals {goals}"))?;
    let connect = format!("connect {} --bot euclid --games {games}", server.address);
    let start = Instant::now();
    let clients = [(); 2].map(|()| labyrinth(&connect).stdout(Stdio::null()).spawn());
    let mut turns = 0;
    for _ in 0..games {
        let result = server.next_result()?;
        ensure!(result.ejected.is_empty(), "our own client was ejected: {:?}", result.ejected);
        turns += result.turns;
    }
    let rate = report(&format!("one table, {size}, --goals {goals}"), games, turns, start)?;
    for client in clients {
        ensure!(client?.wait()?.success(), "a client failed");
    }
    Ok(rate)
}

/// A match on one thread between two copies of `command`, so that every turn crosses a pipe.
fn pipe(title: &str, command: &str, goals: u32, games: u32) -> Result<()> {
    #[derive(Deserialize)]
    struct Summary {
        turns: u64,
        bots: Vec<Standing>,
    }
    #[derive(Deserialize)]
    struct Standing {
        ejected: u64,
    }

    let bots = ["a", "b"].map(|name| format!("--bot={name}={command}"));
    let options = format!("match --threads 1 --seed 1 --json --goals {goals} --games {games}");
    let start = Instant::now();
    let output = labyrinth(&options).args(bots).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let summary: Summary = serde_json::from_slice(&output.stdout)?;
    ensure!(summary.bots.iter().all(|bot| bot.ejected == 0), "{title} was ejected");
    report(&format!("pipes to {title}, --goals {goals}"), games, summary.turns, start).map(drop)
}

/// Prints the pace since `start`, and returns the turns a second.
fn report(title: &str, games: u32, turns: u64, start: Instant) -> Result<f64> {
    let seconds = start.elapsed().as_secs_f64();
    let (turn_rate, game_rate) = (turns as f64 / seconds, f64::from(games) / seconds);
    writeln!(
        io::stdout(),
        "{title:<44} {turn_rate:>7.0} turns/s {game_rate:>7.1} games/s \
         ({turns} turns in {seconds:.2} s)"
    )?;
    Ok(turn_rate)
}
