//! `maze league`, through the binary, real sockets, curl and nginx.

mod commands;
mod crashes;
mod deadlines;
mod finals;
mod hosting;
mod people;
mod projects;
mod server;
mod settings;
mod standings;
mod uploads;

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

use crate::running::Running;
use crate::{maze, stdout};

/// A Labyrinth bot that always passes.
const PASSER: &str = r#"import sys
for line in sys.stdin:
    print('"PASS"' if line.startswith('["take-turn"') else '"void"', flush=True)
"#;

/// Each run has a maze of its own, so a short final tells house mice apart.
const WALLS: &str = "--game mouse --suite walls --max-actions 2000";

/// A league in `league`, within a scratch folder.
struct Scratch(TempDir);

impl Scratch {
    /// With each of `house` entered under its own name.
    fn new(options: &str, house: &[&str]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.run("new", options).success();
        for bot in house {
            scratch.run("add", &format!("{bot} --house {bot}")).success();
        }
        scratch
    }

    /// As `new`, but each of `house` plays for someone on a roster, and so is ranked in the marks.
    fn of_students(options: &str, house: &[&str]) -> Self {
        let scratch = Self::new(options, &[]);
        scratch.enrol(&house.join("\n"), "");
        for bot in house {
            scratch.run("add", &format!("{bot} --house {bot}")).success();
        }
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn run(&self, command: &str, arguments: &str) -> Assert {
        maze(&format!("league {command} league {arguments}")).current_dir(&self.0).assert()
    }

    /// Adds an entrant who will upload, and gives its token.
    fn token(&self, name: &str) -> String {
        token_of(&stdout(&self.run("add", name).success()))
    }

    fn table(&self) -> Value {
        serde_json::from_str(&stdout(&self.run("table", "--json").success())).unwrap()
    }

    /// `field` of each bot, best first.
    fn column(&self, field: &str) -> Vec<Value> {
        self.table()["bots"].as_array().unwrap().iter().map(|bot| bot[field].clone()).collect()
    }

    fn start(&self, command: &str, arguments: &str) -> Running {
        let league = self.path("league");
        Running::maze(&format!("league {command} {} {arguments}", league.display()), "")
    }

    fn serve(&self, options: &str) -> Server {
        Server::of(self.start("serve", &format!("--port 0 --threads 1 {options}")))
    }
}

fn token_of(link: &str) -> String {
    link.trim().rsplit('/').next().unwrap().to_owned()
}

struct Server {
    process: Running,
    address: String,
}

impl Server {
    fn of(process: Running) -> Self {
        let address = process.line().replace("http://", "").replace('/', "");
        Self { process, address }
    }

    /// Sends the head of a request whose body is to be `length` bytes. `path` is below `/api/`.
    fn begin(&self, method: &str, path: &str, token: &str, length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let bearer =
            if token.is_empty() { "" } else { &format!("Authorization: Bearer {token}\r\n") };
        let head = format!("Host: {}\r\nConnection: close\r\n{bearer}", self.address);
        let head =
            format!("{method} /api/{path} HTTP/1.1\r\n{head}Content-Length: {length}\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str, token: &str) -> (u16, String) {
        response(self.begin("GET", path, token, 0))
    }

    #[track_caller]
    fn json(&self, path: &str, token: &str) -> Value {
        let (status, body) = self.get(path, token);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn upload(&self, token: &str, name: &str, content: impl AsRef<[u8]>) -> (u16, String) {
        let path = format!("league/me/uploads/{name}");
        let mut stream = self.begin("PUT", &path, token, content.as_ref().len());
        let _ = stream.write_all(content.as_ref());
        response(stream)
    }
}

/// The status and the body; 0 if the server closed the connection without any.
fn response(mut stream: TcpStream) -> (u16, String) {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let Some((head, body)) = text.split_once("\r\n\r\n") else { return (0, String::new()) };
    (head[9..12].parse().unwrap(), body.to_owned())
}
