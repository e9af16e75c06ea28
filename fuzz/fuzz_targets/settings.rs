//! Whatever reads as a robot, a contest, a bot or another option's value reads the same once
//! written. Every robot that is accepted drives a contest in a finite time.

#![no_main]

// Only a Windows build exports these.
#[expect(dead_code, reason = "only the reading half is fuzzed")]
#[path = "../../crates/arena/src/os/windows/words.rs"]
mod windows_words;

use std::fmt::{Debug, Display};
use std::fs;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use maze_arena::batch::Seconds;
use maze_arena::bot::Bot;
use maze_arena::record::Shard;
use maze_labyrinth::Size;
use maze_mouse::contest::{Contest, Robot, Route};
use maze_mouse::{Cell, House, Maze, Rules, Start, Style};
use tempfile::NamedTempFile;

static MAZE: LazyLock<Maze> = LazyLock::new(|| Style::Contest.generate(7, 1, 0).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let (path, line) = (file.path().to_str().unwrap(), &*String::from_utf8_lossy(bytes));
    let robots = [Robot::load(path), line.parse()];
    let with_robots = robots.map(|robot| robot.map(|it| Contest::APEC.with_robot(Some(it))));
    for contest in with_robots.into_iter().chain([Contest::load(path), line.parse()]) {
        match contest {
            Ok(contest) => race(contest),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }

    round_trip::<Cell>(line);
    round_trip::<Start>(line);
    round_trip::<Size>(line);
    round_trip::<maze_labyrinth::House>(line);
    assert!(line.parse::<Shard>().ok().is_none_or(|it| (1..=it.of()).contains(&it.number())));
    let _ = line.parse::<Seconds>().map(Duration::from);
    if let Ok(bot) = line.parse::<Bot<House>>() {
        let stored = serde_json::to_string(&bot).unwrap();
        let read: Bot<House> = serde_json::from_str(&stored).unwrap();
        assert_eq!(serde_json::to_string(&read).unwrap(), stored);
    }
    if let Ok(words) = windows_words::split(line) {
        let quote = |word: &String| format!("'{}' ", word.replace('\'', r#"'"'"'"#));
        assert_eq!(windows_words::split(&String::from_iter(words.iter().map(quote))), Ok(words));
    }
});

fn race(contest: Contest) {
    assert_eq!(contest.to_string().parse(), Ok(contest));
    let fastest = Route::fastest(&MAZE, &contest.robot).unwrap();
    assert!(fastest.seconds.is_finite() && fastest.seconds > 0.0);
    assert!(fastest.track().iter().all(|it| (it.time + it.x + it.y + it.heading).is_finite()));

    let rules = Rules { contest: Some(contest), ..Rules::default() };
    let (outcome, trace) = House::Racer.explore(&MAZE, MAZE.starts()[0], rules, 0);
    trace.verify(&MAZE, &outcome).unwrap();
    assert!(outcome.contest.unwrap().score.is_none_or(f64::is_finite));
}

fn round_trip<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}
