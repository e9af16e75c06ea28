//! Mouse bots, each an ignored test. The protocol skips the lines that the test harness prints.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use crate::{Scratch, eventually};

/// The `--bot` option for one of the functions below.
pub(crate) fn option(name: &str) -> String {
    let program = env::current_exe().unwrap();
    format!("--bot=mine=\"{}\" {}", program.display(), arguments(name).join(" "))
}

/// Waits until the child of [`starts_a_child_and_hangs`] is running.
pub(crate) fn wait_for_child(scratch: &Scratch) {
    eventually("the child has its lock", || fs::metadata(scratch.path("locked")).ok());
    assert!(File::open(scratch.path("alive")).unwrap().try_lock().is_err());
}

pub(crate) fn assert_child_dies(scratch: &Scratch) {
    let alive = File::open(scratch.path("alive")).unwrap();
    eventually("the bot's child is gone", || alive.try_lock().ok());
}

fn arguments(name: &str) -> [String; 4] {
    [&format!("bots::{name}"), "--exact", "--ignored", "--nocapture"].map(String::from)
}

/// Ends its lines as programs do on Windows.
fn ask(command: &str) -> String {
    print!("\r\n{command}\r\n");
    io::stdin().lines().next().unwrap().unwrap()
}

fn hang() {
    thread::sleep(Duration::from_secs(600));
}

#[test]
#[ignore = "a bot"]
fn follows_the_left_wall() {
    loop {
        ask("turnLeft");
        while ask("wallFront") == "true" {
            ask("turnRight");
        }
        ask("moveForward");
    }
}

#[test]
#[ignore = "a bot"]
fn floods_standard_error_and_crashes() {
    io::stderr().write_all("noise\n".repeat(200_000).as_bytes()).unwrap();
    eprintln!("the kind is {}", env::var("MAZE_KIND").unwrap());
    process::exit(7);
}

#[test]
#[ignore = "a bot"]
fn never_reads() {
    loop {
        println!("mazeWidth");
    }
}

/// Leaves a child that holds the lock on the file `alive` for as long as it lives.
#[test]
#[ignore = "a bot"]
#[expect(clippy::zombie_processes, reason = "`maze` must end it")]
fn starts_a_child_and_hangs() {
    Command::new(env::current_exe().unwrap()).args(arguments("holds_a_lock")).spawn().unwrap();
    eventually("the child has its lock", || fs::metadata("locked").ok());
    ask("turnLeft");
    hang();
}

#[test]
#[ignore = "a bot's child"]
fn holds_a_lock() {
    let file = File::create("alive").unwrap();
    file.lock().unwrap();
    File::create("locked").unwrap();
    hang();
}
