//! A `maze` in the background.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::{MAZE, repository};

/// Longer than anything that works takes, on any machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "still waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A running `maze`, killed on drop.
pub(crate) struct Running {
    pub(crate) child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Running {
    pub(crate) fn maze(arguments: &str, input: &str) -> Self {
        let mut maze = Command::new(MAZE);
        maze.args(shell_words::split(arguments).unwrap()).current_dir(repository());
        Self::spawn(maze, Some(input))
    }

    /// Without an `input`, standard input stays open.
    pub(crate) fn spawn(mut command: Command, input: Option<&str>) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        if let Some(input) = input {
            child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        }
        let stdout = lines(child.stdout.take().unwrap());
        let stderr = lines(child.stderr.take().unwrap());
        Self { child, stdout, stderr }
    }

    /// The next line of standard output.
    pub(crate) fn line(&self) -> String {
        self.stdout.recv_timeout(PATIENCE).unwrap()
    }

    pub(crate) fn rest_of_output(&self) -> Vec<String> {
        self.stdout.iter().collect()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// Waits for a line of standard error that has `text` in it.
    #[track_caller]
    pub(crate) fn log(&self, text: &str) -> String {
        let mut others = Vec::new();
        loop {
            match self.stderr.recv_timeout(PATIENCE) {
                Ok(line) if line.contains(text) => return line,
                Ok(line) => others.push(line),
                Err(_) => panic!("{text:?} is not in {others:#?}"),
            }
        }
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        eventually("maze exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || BufReader::new(pipe).lines().try_for_each(|l| sender.send(l.unwrap())));
    receiver
}

/// Waits until each of the processes whose ids are in `ids` has ended.
pub(crate) fn assert_gone(ids: &str) {
    assert!(!ids.trim().is_empty());
    for id in ids.split_whitespace() {
        eventually(&format!("process {id} is gone"), || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap();
            matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}

/// The address in the line with which a server says that it is listening.
pub(crate) fn address_in(line: &str) -> SocketAddr {
    line.split(' ').nth(2).unwrap().parse().unwrap()
}
