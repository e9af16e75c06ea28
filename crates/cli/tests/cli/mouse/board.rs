//! `--bot NAME=serial:PORT`, with a pseudo-terminal as the port.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::OpenOptionsExt;
use std::process::Command;
use std::thread;

use rustix::fs::OFlags;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::running::{Running, eventually};
use crate::scratch::Scratch;
use crate::{assert_holds, repository, stderr, stdout};

/// `ask COMMAND..` sends each command as an Arduino's `println` does, and waits for its reply.
const PRELUDE: &str =
    r#"ask() { for command; do printf '%s\r\n' "$command"; read reply || exit; done; }"#;
/// Solves `walls.txt` as a sketch for mms would, and then does nothing.
const PLAIN: &str = "echo log hello; ask moveForward turnRight 'moveForward 2'; cat > /dev/null";
/// Follows the left wall for ever.
const FOLLOWER: &str = "while :; do ask wallLeft; [ $reply = true ] || ask turnLeft
    while ask wallFront; [ $reply = true ]; do ask turnRight; done; ask moveForward; done";

struct Board {
    process: Running,
    port: String,
}

impl Board {
    /// `kind` is `resets` or `runs-on`.
    fn new(kind: &str, firmware: &str) -> Self {
        let mut python = Command::new("python3");
        python.arg(repository().join("crates/cli/tests/cli/mouse/board.py"));
        python.args([kind, &format!("{PRELUDE}\n{firmware}")]);
        let process = Running::spawn(python, Some(""));
        Self { port: process.line(), process }
    }

    /// Runs the Arduino starter, which is also built as `./mouse`.
    fn with_starter(kind: &str, scratch: &Scratch) -> Self {
        scratch.text("mouse starter arduino");
        let mut compiler = assert_cmd::Command::new("c++");
        compiler.args("-std=c++11 -Wall -Wextra -Werror -x c++ starter/starter.ino".split(' '));
        compiler.args(["-o", "mouse"]).current_dir(scratch).assert().success();
        Self::new(kind, &format!("exec {} 2>&1", scratch.path("mouse")))
    }

    /// Runs `body` as the `loop` of a sketch, with the part of the header that is for an Arduino.
    fn with_loop(body: &str, scratch: &Scratch) -> Self {
        scratch.text("mouse starter arduino");
        let sketch =
            format!("#include \"mms.h\"\nMms mms;\nint main() {{ for (;;) {{ {body} }} }}");
        std::fs::write(scratch.path("starter/loop.cpp"), sketch).unwrap();
        let mut compiler = assert_cmd::Command::new("c++");
        compiler.args("-DARDUINO starter/loop.cpp -o loop -I".split(' '));
        compiler.arg(repository().join("crates/cli/tests/cli/mouse"));
        compiler.current_dir(scratch).assert().success();
        Self::new("runs-on", &format!("exec {}", scratch.path("loop")))
    }

    fn bot(&self) -> String {
        format!("--bot mine=serial:{}", self.port)
    }

    /// Ends the board, and tells how many times its port was opened.
    fn openings(mut self) -> usize {
        self.process.child.kill().unwrap();
        self.process.rest_of_output().len()
    }
}

fn scratch_with_mazes(count: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.text(&format!(
        "mouse generate --kind contest --size 16 --count {count} --seed 1 --out some"
    ));
    scratch
}

/// The record of each run.
fn runs(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    let _ = std::fs::remove_file(scratch.path("runs.jsonl"));
    scratch.text(&format!("mouse run {arguments} --out runs.jsonl"));
    scratch.entries("runs.jsonl")
}

fn output(run: &Value) -> String {
    run["stderr"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn the_starter_enters_contests_on_a_board_as_it_does_on_a_desktop() {
    for kind in ["resets", "runs-on"] {
        let scratch = scratch_with_mazes(6);
        let board = Board::with_starter(kind, &scratch);
        let bots = format!("{} --bot desktop=./mouse", board.bot());
        let runs = runs(&scratch, &format!("some --contest apec {bots} --threads 4"));
        assert_eq!(runs.len(), 12);
        for pair in runs.chunks(2) {
            assert_eq!((&pair[0]["ending"], &pair[0]["message"]), (&json!("exit"), &Value::Null));
            assert_eq!(pair[0]["trace"], pair[1]["trace"]);
            assert_eq!(pair[0]["contest"]["runs"].as_array().unwrap().len(), 2, "{}", pair[0]);
        }
        assert_eq!(board.openings(), 1);
    }
}

#[test]
fn check_hunt_and_two_bots_share_a_port() {
    let scratch = scratch_with_mazes(2);
    let board = Board::with_starter("resets", &scratch);
    let bot = board.bot();
    assert_holds(&scratch.text(&format!("mouse check {bot}")), "asks to be kept");
    let hunt = format!(
        "mouse hunt --suite walls {bot} --out found --max-runs 5 --seconds 100 --threads 2"
    );
    assert_eq!(scratch.json(&hunt)["failures"], json!([]));
    let runs = runs(&scratch, &format!("some {bot} --bot other=serial:{},9600", board.port));
    assert!(runs.len() == 4 && runs.iter().all(|run| run["ending"] == "goal"));
}

#[test]
fn check_finds_firmware_that_remembers_its_runs() {
    let firmware = "while :; do ask nextRun; [ \"$reply\" = over ] && continue
        runs=$((runs + 1)); for _ in $(seq $runs); do ask turnLeft; done; done";
    let board = Board::new("resets", firmware);
    let check = format!("mouse check --suite walls {}", board.bot());
    Scratch::new().says(&check, 1, "forget the last run");
}

#[test]
fn a_sketch_for_mms_is_reset_for_each_run_and_its_log_is_its_output() {
    let scratch = scratch_with_mazes(1);
    let boot = r"printf '\377\000boot\n\376rl'; ask mazeWidth; echo debug text";
    let board = Board::new("resets", &format!("{boot}; echo log hello; {FOLLOWER}"));
    let runs = runs(&scratch, &format!("walls.txt some {} --max-actions 20", board.bot()));
    assert_eq!([&runs[0]["ending"], &runs[1]["ending"]], ["goal", "limit"]);
    for run in &runs {
        assert_holds(&output(run), "[skipped boot noise: \\xferl]\ndebug text\nhello\n");
    }
    assert_eq!(board.openings(), 3, "once to find that it is not kept, and once for each run");
}

#[test]
fn a_sketch_that_falls_silent_after_the_goal_has_finished() {
    let (scratch, board) = (Scratch::new(), Board::new("resets", PLAIN));
    let run = &runs(&scratch, &format!("walls.txt --contest apec {} --timeout 4", board.bot()))[0];
    assert_eq!((&run["ending"], &run["message"]), (&json!("exit"), &Value::Null));
}

#[test]
fn a_board_may_repeat_next_run() {
    let firmware = "reply=over; while [ \"$reply\" = over ]; do ask nextRun; done; echo nextRun
        ask moveForward turnRight 'moveForward 2' nextRun";
    let (scratch, board) = (Scratch::new(), Board::new("resets", firmware));
    assert_eq!(runs(&scratch, &format!("walls.txt {}", board.bot()))[0]["ending"], "goal");
}

#[test]
fn a_board_that_was_left_in_a_run_starts_the_next_whatever_it_sends_after_over() {
    for turns in [1, 4, 50] {
        let scratch = Scratch::new();
        let body = format!(
            "mms.awaitRun();
            while (!mms.isOver()) {{
                if (!mms.wallLeft()) mms.turnLeft();
                while (!mms.isOver() && mms.wallFront()) mms.turnRight();
                mms.moveForward();
            }}
            for (int turn = 0; turn < {turns}; turn++) mms.turnRight();"
        );
        let board = Board::with_loop(&body, &scratch);
        // This limit closes the port in the middle of the run.
        for (limit, ending) in [("--max-lines 6", "limit"), ("", "goal")] {
            let runs = runs(&scratch, &format!("walls.txt {} {limit}", board.bot()));
            assert_eq!(runs[0]["ending"], ending, "{turns} turns");
        }
    }
}

#[test]
fn a_wait_that_sends_no_command_ends_with_the_run() {
    let scratch = Scratch::new();
    let body = r#"mms.awaitRun(); mms.turnLeft(); Serial.print("panic\n"); while (!mms.isOver()) yield();"#;
    let board = Board::with_loop(body, &scratch);
    for _ in 0..2 {
        let run = &runs(&scratch, &format!("walls.txt {} --timeout 3", board.bot()))[0];
        let message = run["message"].as_str().unwrap();
        assert_holds(message, "skip any wait for a button");
        assert_holds(message, "its output ended with:\n  | panic");
    }
}

#[test]
fn each_board_that_cannot_start_is_told_why() {
    let cases = [
        ("runs-on", FOLLOWER, "neither resets when its port is opened nor asks `nextRun`"),
        ("resets", "cat > /dev/null", "sent nothing; check the port"),
        (
            "resets",
            r"printf '\370\200x\376\000'; cat > /dev/null",
            "not text, so its baud rate is probably not 115200",
        ),
        (
            "resets",
            "printf 'Booting..'; ask wallLeft; cat > /dev/null",
            "no command (`Booting..wallLeft",
        ),
    ];
    // Side by side, as each takes the whole time that a board has to boot.
    thread::scope(|scope| {
        for (kind, firmware, message) in cases {
            scope.spawn(move || {
                let board = Board::new(kind, firmware);
                Scratch::new().says(&format!("mouse run walls.txt {}", board.bot()), 1, message);
            });
        }
    });
}

#[test]
fn each_port_that_cannot_be_opened_is_told_why() {
    let (scratch, board) = (Scratch::new(), Board::new("resets", PLAIN));
    let mut options = File::options();
    let holder = options.read(true).custom_flags(OFlags::NOCTTY.bits() as i32).open(&board.port);
    holder.as_ref().unwrap().lock().unwrap();
    for (port, code, message) in [
        (board.port.as_str(), 1, "is busy; close the serial monitor"),
        ("absent", 1, "there is no port absent"),
        ("walls.txt", 1, "walls.txt cannot be opened as a serial port"),
        ("", 2, "serial:PORT,BAUD"),
        ("absent:19200", 1, "NAME=serial:PORT,BAUD"),
        ("absent,0", 2, "serial:PORT,BAUD"),
        ("absent,fast", 2, "serial:PORT,BAUD"),
    ] {
        scratch.says(&format!("mouse run walls.txt --bot mine=serial:{port}"), code, message);
    }
    for (bot, code) in [("serial:absent,19200".to_owned(), 2), (format!("mine={}", board.port), 1)]
    {
        scratch.says(&format!("mouse run walls.txt --bot {bot}"), code, "NAME=serial:PORT,BAUD");
    }
}

#[test]
fn a_pulled_cable_ends_the_batch_and_the_rest_resumes_on_another_port() {
    let scratch = scratch_with_mazes(4);
    let next_run = "reply=over; while [ \"$reply\" = over ]; do ask nextRun; done";
    let firmware = format!("for _ in 1 2 3; do {next_run}; ask turnLeft; done; sleep 1");
    let board = Board::new("resets", &firmware);
    let run = format!("mouse run some {} --threads 3 --out runs.jsonl", board.bot());
    let finished = scratch.says(&run, 1, "was disconnected; check its cable");
    assert_holds(&stdout(&finished), "0/2");
    assert_holds(&stderr(&finished), "--resume");
    assert_eq!(scratch.entries("runs.jsonl").len(), 2);

    std::fs::write(scratch.path("walls.txt"), "an unrelated change").unwrap();
    let other = Board::new("resets", &format!("while :; do {next_run}; ask turnLeft; done"));
    scratch.text(&format!("mouse run some {} --out runs.jsonl --resume", other.bot()));
    assert_eq!(scratch.entries("runs.jsonl").len(), 4);
}

#[test]
fn an_interrupt_ends_the_wait_for_a_board() {
    let board = Board::new("resets", "cat > /dev/null");
    let mut maze =
        Running::maze(&format!("mouse run --suite walls --threads 3 {}", board.bot()), "");
    assert_eq!(board.process.line(), "opened");
    maze.signal(Signal::INT);
    assert_eq!(maze.exit_code(), Some(130));
}

#[test]
fn no_sandbox_league_or_game_of_labyrinth_opens_a_port() {
    let (scratch, board) = (Scratch::new(), Board::new("resets", PLAIN));
    let bot = board.bot();
    for command in ["mouse run walls.txt", "mouse check", "mouse hunt --out found"] {
        scratch.says(&format!("{command} --sandbox {bot}"), 1, "a sandbox cannot hold a board");
    }
    for command in ["match --bot euclid", "check"] {
        scratch.says(
            &format!("labyrinth {command} {bot}"),
            1,
            "a board can play only the hidden maze",
        );
    }
    scratch.text("league new club --game mouse");
    let add = format!("league add club ada walls.txt --command serial:{}", board.port);
    scratch.says(&add, 1, "it did not enter");
    assert_eq!(board.openings(), 0);
}

fn post(url: &str, path: &str, body: &Value) -> Value {
    let [_, _, server, secret, ..] = url.split('/').collect::<Vec<_>>()[..] else {
        panic!("{url}")
    };
    let (mut stream, body) = (TcpStream::connect(server).unwrap(), body.to_string());
    let head = format!("Host: {server}\r\nConnection: close\r\nContent-Type: application/json");
    let length = body.len();
    write!(
        stream,
        "POST /{secret}/api/{path} HTTP/1.1\r\n{head}\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split_once("\r\n\r\n").unwrap().1.parse().expect(&response)
}

#[test]
fn the_workbench_gives_a_port_to_its_latest_run_and_then_frees_it() {
    let scratch = Scratch::new();
    let board = Board::with_starter("runs-on", &scratch);
    let web = Running::maze(&format!("web --no-open --port 0 {}", board.bot()), "");
    let server = &web.line();
    let workbench =
        post(server, "workbenches", &json!({"generate": {"style": "contest", "side": 8}}));
    let start = || {
        let run = post(server, &format!("workbenches/{workbench}/runs"), &json!({"bot": 0}));
        format!("mouse/{}/advance", run.as_str().unwrap())
    };
    let (left, paused) = (start(), json!({"motions": 0, "frame": 0}));
    post(server, &left, &paused);
    assert_eq!(board.process.line(), "opened");
    let advance = start();
    eventually("the earlier run has no result", || {
        post(server, &left, &paused)["isAborted"] == true
    });
    let mut replay = Value::Null;
    eventually("the run is over", || {
        replay = post(server, &advance, &json!({"motions": 100_000, "frame": 0}));
        replay["status"] == "over"
    });
    assert_eq!(replay["ending"], "exit", "{}", replay["message"]);
    assert_eq!(runs(&scratch, &format!("walls.txt {}", board.bot()))[0]["ending"], "goal");
}

#[test]
fn a_board_meets_the_misreads_that_a_process_does() {
    let scratch = scratch_with_mazes(3);
    let board = Board::with_starter("resets", &scratch);
    let [on_board, as_process] = [board.bot(), "--bot mine=./mouse".to_owned()].map(|bot| {
        let runs = runs(&scratch, &format!("some {bot} --misread 0.05 --seed 1 --max-actions 60"));
        runs.iter().map(|run| run["trace"]["misreads"].clone()).collect::<Vec<_>>()
    });
    assert!(on_board.iter().any(Value::is_array));
    assert_eq!(on_board, as_process);
}
