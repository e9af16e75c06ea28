//! What the sandbox costs, how fast a league plays, and its server with 200 entrants.
//!
//! `cargo bench -p maze-cli --bench league` fills the large league with a million games, which takes
//! minutes and 1 GB of disk; add `-- GAMES` for another number.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// Two of these end a game in one round, so a game costs little but its processes.
const PASSER: &str = r#"#include <stdio.h>
int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin))
        puts(line[2] == 't' ? "\"PASS\"" : "\"void\""), fflush(stdout);
}"#;

const GAMES: u32 = 4000;
const ENTRANTS: usize = 200;
const REQUESTS: usize = 100;

/// Longer than the server keeps a leaderboard, so that each request reads the database.
const PAUSE: Duration = Duration::from_millis(300);

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (folder, out) = (scratch.path(), &mut io::stdout());
    fs::write(folder.join("passer.c"), PASSER)?;
    let mut compile = Command::new("cc");
    ensure!(
        compile.args(["-O2", "-o", "passer", "passer.c"]).current_dir(folder).status()?.success()
    );

    let duel = "labyrinth match --seed 1 --bot a=./passer --bot b=./passer --threads 1";
    run(folder, "league new small --game labyrinth")?;
    run(folder, "league add small a passer.c")?;
    run(folder, "league add small b passer.c")?;
    for line in [duel, &format!("{duel} --sandbox"), "league play small --threads 2"] {
        let time = run(folder, &format!("{line} --games {GAMES}"))? / GAMES;
        writeln!(out, "maze {line}\n  {time:.2?} a game")?;
    }

    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1_000_000);
    run(folder, "league new large --game labyrinth")?;
    for (number, house) in ["euclid", "riemann"].iter().cycle().take(ENTRANTS).enumerate() {
        run(folder, &format!("league add large {number} --house {house}"))?;
    }
    let time = run(folder, &format!("league play large --games {games}"))? / games;
    writeln!(out, "{games} games of {ENTRANTS} house bots\n  {time:.2?} a game")?;
    writeln!(out, "maze league table\n  {:.2?}", run(folder, "league table large")?)?;
    serve(folder, out)
}

fn maze(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(line.split(' ')).current_dir(folder).stderr(Stdio::null());
    command
}

/// The time that `line` takes, by the clock.
fn run(folder: &Path, line: &str) -> Result<Duration> {
    let began = Instant::now();
    ensure!(maze(folder, line).stdout(Stdio::null()).status()?.success(), "maze {line} failed");
    Ok(began.elapsed())
}

/// Times requests while the server plays and rates.
fn serve(folder: &Path, out: &mut impl Write) -> Result<()> {
    let mut server = maze(folder, "league serve large --port 0").stdout(Stdio::piped()).spawn()?;
    let url = BufReader::new(server.stdout.take().context("it is piped")?).lines().next();
    let address = url.context("it did not start")??.replace("http://", "").replace('/', "");
    let timed = ["", "/entrants/1", "/entrants/1/games"].iter().try_for_each(|path| {
        let times = (0..REQUESTS).map(|_| get(&address, path));
        let mut times = times.collect::<Result<Vec<_>>>()?;
        times.sort();
        let (median, worst) = (times[REQUESTS / 2], times[REQUESTS - 1]);
        anyhow::Ok(writeln!(
            out,
            "GET /api/league{path}\n  {median:.2?}, and {worst:.2?} at worst"
        )?)
    });
    server.kill()?;
    writeln!(out, "The server's peak\n  {:.0} MB", server.wait4()?.rusage.maxrss as f64 / 1e6)?;
    timed
}

fn get(address: &str, path: &str) -> Result<Duration> {
    std::thread::sleep(PAUSE);
    let (began, mut stream) = (Instant::now(), TcpStream::connect(address)?);
    let head =
        format!("GET /api/league{path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(head.as_bytes())?;
    let mut response = String::new();
    stream.read_to_string(&mut response)?;
    ensure!(response.starts_with("HTTP/1.1 200"), "{response}");
    Ok(began.elapsed())
}
