//! `maze labyrinth serve`, in a process of its own so that its memory can be told.

use std::io::{self, BufRead, BufReader, Lines};
use std::net::SocketAddr;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::labyrinth;

/// Far longer than any game here takes.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    process: Child,
    results: Receiver<io::Result<String>>,
}

/// A line of `serve --json`.
#[derive(Deserialize)]
pub(crate) struct GameResult {
    pub(crate) players: Vec<String>,
    pub(crate) ejected: Vec<serde_json::Value>,
    pub(crate) turns: u64,
}

impl Server {
    pub(crate) fn start(options: &str) -> Result<Self> {
        let mut serve = labyrinth(&format!("serve --port 0 --seed 1 --json {options}"));
        let mut process = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (mut output, mut log) = (lines(process.stdout.take()), lines(process.stderr.take()));
        let greeting = log.next().context("the server said nothing")??;
        let address = greeting.split(' ').find_map(|word| word.parse().ok()).context(greeting)?;
        let (sender, results) = mpsc::channel();
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        thread::spawn(|| log.for_each(drop));
        Ok(Self { address, process, results })
    }

    pub(crate) fn next_result(&self) -> Result<GameResult> {
        let line = self.results.recv_timeout(PATIENCE).context("a game did not end")??;
        Ok(serde_json::from_str(&line)?)
    }

    /// The most memory that has been resident, which only Linux tells.
    pub(crate) fn peak_megabytes(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1)?;
        Some(peak.parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn lines<R: io::Read>(pipe: Option<R>) -> Lines<BufReader<R>> {
    BufReader::new(pipe.expect("it is piped")).lines()
}
