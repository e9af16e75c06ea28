//! What the sandbox costs, how fast a league plays, and its server with 200 entrants.
//!
//! `cargo bench -p maze-cli --bench league` fills the large league with a million games, which takes
//! minutes and 1 GB of disk; add `-- GAMES` for another number, or `-- starters` to time only the
//! leagues of starters.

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
/// Each starter, and how many games its four copies play.
const STARTERS: [(&str, u32); 3] =
    [("starter.py", 600), ("Starter.java", 300), ("starter.cpp", 4000)];
const ENTRANTS: usize = 200;
const REQUESTS: usize = 100;

/// Longer than the server keeps a leaderboard, so that each request reads the database.
const PAUSE: Duration = Duration::from_millis(300);

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    time_starters(folder)?;
    if std::env::args().any(|word| word == "starters") {
        return Ok(());
    }

    fs::write(folder.join("passer.c"), PASSER)?;
    let mut compile = Command::new("cc");
    ensure!(
        compile.args(["-O2", "-o", "passer", "passer.c"]).current_dir(folder).status()?.success()
    );

    let duel = "labyrinth match --seed 1 --bot a=./passer --bot b=./passer --threads 1";
    time(folder, &format!("{duel} --games {GAMES}"))?;
    time(folder, &format!("{duel} --games {GAMES} --sandbox"))?;
    for entrants in [2, 20, 200] {
        let names: String = (0..entrants).map(|number| format!("bot{number}\n")).collect();
        fs::write(folder.join("roster.csv"), names)?;
        run(folder, &format!("league new {entrants} --game labyrinth"))?;
        time(folder, &format!("league add {entrants} --roster roster.csv"))?;
        for number in 1..entrants {
            run(folder, &format!("league add {entrants} bot{number} passer --command ./passer"))?;
        }
        time(folder, &format!("league add {entrants} bot0 passer.c"))?;
        time(folder, &format!("league play {entrants} --games {GAMES} --threads 2"))?;
        time(folder, &format!("league final {entrants} --games 40 --threads 2"))?;
        time(folder, &format!("league marks {entrants}"))?;
    }

    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1_000_000);
    run(folder, "league new large --game labyrinth")?;
    for (number, house) in ["euclid", "riemann"].iter().cycle().take(ENTRANTS).enumerate() {
        run(folder, &format!("league add large {number} --house {house}"))?;
    }
    time(folder, &format!("league play large --games {games}"))?;
    time(folder, "league table large")?;
    serve(folder, &mut io::stdout())
}

/// Times a league of four copies of each starter, on the default rules.
fn time_starters(folder: &Path) -> Result<()> {
    let starters = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bots/labyrinth");
    for (file, games) in STARTERS {
        fs::copy(starters.join(file), folder.join(file))?;
        run(folder, &format!("league new {file}.league --game labyrinth"))?;
        for copy in 0..4 {
            run(folder, &format!("league add {file}.league copy{copy} {file}"))?;
        }
        let began = Instant::now();
        run(folder, &format!("league play {file}.league --games {games} --threads 2"))?;
        let rate = f64::from(games) / began.elapsed().as_secs_f64();
        writeln!(io::stdout(), "Four copies of {file}\n  {rate:.1} games a second")?;
    }
    Ok(())
}

fn maze(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(line.split(' ')).current_dir(folder).stderr(Stdio::null());
    command
}

/// The peak memory of `line`, in megabytes.
fn run(folder: &Path, line: &str) -> Result<f64> {
    let exit = maze(folder, line).stdout(Stdio::null()).spawn()?.wait4()?;
    ensure!(exit.status.success(), "maze {line} failed");
    Ok(exit.rusage.maxrss as f64 / 1e6)
}

/// By the clock, since a sandbox's processor time is not charged to `maze`.
fn time(folder: &Path, line: &str) -> Result<()> {
    let (began, megabytes) = (Instant::now(), run(folder, line)?);
    Ok(writeln!(io::stdout(), "maze {line}\n  {:.2?}, {megabytes:.0} MB", began.elapsed())?)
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
