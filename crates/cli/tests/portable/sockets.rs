//! Games over TCP, and the page's server.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};

use crate::{MAZE, Scratch, eventually};

/// The first address that is printed to `file`.
fn address_in(file: &Path) -> String {
    eventually("the address is printed", || {
        let text = fs::read_to_string(file).ok()?;
        let (port, _) = text.split_once("127.0.0.1:")?.1.split_once(['/', ' '])?;
        Some(format!("127.0.0.1:{port}"))
    })
}

#[test]
fn a_silent_client_is_ejected_and_a_relayed_command_wins() {
    let scratch = Scratch::new();
    let server = scratch
        .start("labyrinth serve --port 0 --seats 2 --wait 600 --timeout 10 --games 1 --json", &[]);
    let address = address_in(&server.stderr);
    let mut silent = TcpStream::connect(&address).unwrap();
    silent.write_all(b"\"silent\"\n").unwrap();
    let bot = format!("--bot=ada=\"{MAZE}\" labyrinth bot euclid");
    let _client = scratch.start("labyrinth connect", &[&address, &bot]);
    let result: Value = server.output().parse().unwrap();
    assert_eq!(result["winners"], json!(["ada"]), "{result}");
}

#[test]
fn the_page_is_served() {
    let scratch = Scratch::new();
    let server = scratch.start("web --no-open", &[]);
    let address = address_in(&server.stdout);
    let url = fs::read_to_string(&server.stdout).unwrap();
    let secret = url.split('/').nth(3).unwrap();
    for path in [format!("/{secret}/"), format!("/{secret}/js/main.js")] {
        let (mut socket, mut response) = (TcpStream::connect(&address).unwrap(), String::new());
        write!(socket, "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")
            .unwrap();
        socket.read_to_string(&mut response).unwrap();
        assert!(response.starts_with("HTTP/1.1 200"), "{response}");
    }
}
