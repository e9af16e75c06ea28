//! What the runner adds to a bare pipe round trip, and how fast it takes drawing commands.
//!
//! The bot is this same program, started with an argument. Put `taskset -c 0` before the command
//! for the round trip on one core.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use maze_arena::bot::{BotCommand, Stop};
use maze_arena::mouse::{batch::Config, remote::Runner};
use maze_mouse::{Ending, Style};

const ROUND_TRIPS: u32 = 10_000;
const PICTURES: u32 = 2000;
/// A colour and a text for each cell.
const LINES_PER_PICTURE: u32 = 2 * 16 * 16;
/// The best of these counts, since other work on the machine can only add time.
const ROUNDS: usize = 25;

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("ask") => ask(),
        Some("draw") => draw(),
        _ => measure(),
    }
}

fn measure() -> io::Result<()> {
    let (mut bare, mut ours) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        bare = bare.min(time_bare_pipe()? / ROUND_TRIPS);
        ours = ours.min(time_runner("ask", false)? / ROUND_TRIPS);
    }
    let added = 100.0 * (ours.as_secs_f64() / bare.as_secs_f64() - 1.0);
    println!("round trip: {bare:.2?} bare, {ours:.2?} through the runner ({added:+.0}%)");
    for (keep_drawings, label) in [(false, "not recorded"), (true, "recorded")] {
        let mut best = Duration::MAX;
        for _ in 0..ROUNDS {
            best = best.min(time_runner("draw", keep_drawings)?);
        }
        let millions = f64::from(PICTURES * LINES_PER_PICTURE) / best.as_secs_f64() / 1e6;
        println!("drawing, {label}: {millions:.1} million lines a second");
    }
    Ok(())
}

/// The least that a simulator could do: a blocking read and a write.
fn time_bare_pipe() -> io::Result<Duration> {
    let began = Instant::now();
    let mut command = Command::new(std::env::current_exe()?);
    let mut bot = command.arg("ask").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut replies = bot.stdin.take().expect("it is piped");
    let mut commands = BufReader::new(bot.stdout.take().expect("it is piped"));
    while commands.skip_until(b'\n')? > 0 {
        replies.write_all(b"ack\n")?;
    }
    bot.wait()?;
    Ok(began.elapsed())
}

fn time_runner(role: &str, keep_drawings: bool) -> io::Result<Duration> {
    let line = shell_words::join([&std::env::current_exe()?.to_string_lossy(), role]);
    let bot = BotCommand::new(role, &line).map_err(io::Error::other)?;
    let maze = Style::Contest.generate(16, 0, 0).map_err(io::Error::other)?;
    let began = Instant::now();
    let report = Runner {
        is_recorded: keep_drawings,
        ..Runner::new(&bot, &Config::default(), &Stop::new())
    }
    .run(&maze, maze.starts()[0]);
    assert_eq!(report.map_err(io::Error::other)?.outcome.ending, Ending::Exit);
    Ok(began.elapsed())
}

fn exchange(commands: &[u8]) -> io::Result<()> {
    io::stdout().write_all(commands)?;
    io::stdin().lock().skip_until(b'\n').map(drop)
}

fn ask() -> io::Result<()> {
    let commands = ["wallFront\n", "wallLeft\n", "wallRight\n", "turnLeft\n"].iter().cycle();
    commands.take(ROUND_TRIPS as usize).try_for_each(|command| exchange(command.as_bytes()))
}

/// Redraws every cell differently before each move.
fn draw() -> io::Result<()> {
    let pictures = ['G', 'c', 'y'].map(|color| {
        let cell = |n: u32| {
            let (x, y, text) = (n % 16, n / 16, n ^ u32::from(color));
            format!("setColor {x} {y} {color}\nsetText {x} {y} {text}\n")
        };
        (0..LINES_PER_PICTURE / 2).map(cell).collect::<String>() + "turnLeft\n"
    });
    let mut pictures = pictures.iter().cycle().take(PICTURES as usize);
    pictures.try_for_each(|picture| exchange(picture.as_bytes()))
}
