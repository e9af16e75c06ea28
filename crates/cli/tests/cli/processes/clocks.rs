//! A bot is timed only on what it does itself.

use std::thread;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::assert_holds;
use crate::scratch::Scratch;

/// Each batch, and a bot for it that waits for the file `go` in the middle of its play.
const WAITING_BOTS: [(&str, &str); 2] = [
    ("mouse run walls.txt", "ask mazeWidth; wait_for_go; solve"),
    (
        "labyrinth match --bot euclid --only 0",
        r#"read call; echo '"void"'; read next; wait_for_go
           printf '%s\n' "$call" "$next" | euclid | tail -n 1
           while read call; do case $call in
               *take-turn*) echo '"PASS"' ;; *) echo '"void"' ;;
           esac; done"#,
    ),
];

fn waiting_bot(scratch: &Scratch, body: &str) -> String {
    let wait = "wait_for_go() { echo $$ > pid; until [ -e go ]; do sleep 0.02; done; }";
    scratch.script("bot", &format!("{wait}\n{body}"))
}

#[test]
fn a_pause_is_not_blamed_on_the_bot() {
    for (batch, body) in WAITING_BOTS {
        let scratch = Scratch::new();
        let bot = waiting_bot(&scratch, body);
        let mut maze =
            scratch.spawn(&format!("exec maze {batch} {bot} --timeout 3 --out out.jsonl"));
        let pid = scratch.wait_for("pid");
        maze.signal(Signal::STOP);
        scratch.expect(0, &format!("kill -STOP {pid}"));
        thread::sleep(Duration::from_millis(3500));
        maze.signal(Signal::CONT);
        thread::sleep(Duration::from_millis(200));
        scratch.expect(0, &format!("touch go; kill -CONT {pid}"));
        assert_eq!(maze.exit_code(), Some(0));
        let entry = &scratch.entries("out.jsonl")[0];
        assert!(entry["ending"] == "goal" || entry["ejections"] == json!([]), "{entry}");
    }
}

#[test]
fn a_signal_that_reaches_the_bot_first_is_not_its_crash() {
    for (batch, body) in WAITING_BOTS {
        let scratch = Scratch::new();
        let bot = waiting_bot(&scratch, body);
        let mut maze =
            scratch.spawn(&format!("exec maze {batch} {bot} --timeout 120 --out out.jsonl"));
        scratch.expect(0, &format!("kill -TERM {}", scratch.wait_for("pid")));
        thread::sleep(Duration::from_millis(200));
        maze.signal(Signal::TERM);
        assert_eq!((maze.exit_code(), scratch.entries_if_any()), (Some(130), vec![]));
    }
}

#[test]
fn start_up_has_an_allowance_of_its_own() {
    let scratch = Scratch::new();
    let slow = scratch.script("slow", "sleep 2; euclid");
    let game = scratch.record(&format!("maze labyrinth match {slow} --only 0 --timeout 1"));
    assert_eq!(game[0]["ejections"], json!([]));
    assert!(game[0]["call_times"][0]["start_up"]["call_us"].as_u64() > Some(1_000_000));
    let slow = scratch.script("slow", "echo loading; sleep 2; solve");
    let run = scratch.record(&format!("maze mouse run walls.txt {slow} --timeout 1 --max-time 1"));
    assert_eq!(run[0]["ending"], "goal");
}

#[test]
fn the_allowance_ends_with_the_first_command() {
    let scratch = Scratch::new();
    let slow = scratch.script("slow", "ask mazeWidth; sleep 10; solve");
    let run = scratch.record(&format!("maze mouse run walls.txt {slow} --timeout 0.2"));
    assert_eq!(run[0]["ending"], "timeout");
}

/// It takes 0.3 s of CPU time over its first turn, and then passes.
#[cfg(target_os = "linux")]
const THINKER: &str = "
import sys, time
for call in sys.stdin:
    if 'take-turn' in call and 'until' not in dir():
        until = time.process_time() + 0.3
        while time.process_time() < until: pass
    print('\"PASS\"' if 'take-turn' in call else '\"void\"', flush=True)
";

#[cfg(target_os = "linux")]
#[test]
fn a_rival_that_takes_the_core_gets_nobody_ejected_but_itself() {
    let scratch = Scratch::new();
    scratch.write("thinker.py", THINKER);
    let spin = "for worker in 1 2 3 4 5 6; do while :; do :; done & done";
    let rival = scratch.script("rival", &format!(r#"read call; {spin}; echo '"void"'; wait"#));
    let core = "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)";
    let game = scratch.record(&format!(
        "taskset -c {core} maze labyrinth match --bot 'honest=python3 -S thinker.py' {rival} \
         --only 0 --timeout 1"
    ));
    assert_eq!(game[0]["players"], json!(["honest", "rival"]));
    let ejections = game[0]["ejections"].as_array().unwrap();
    let ejected: Vec<_> = ejections.iter().map(|it| json!([it["seat"], it["reason"]])).collect();
    assert_eq!(ejected, [json!([1, "timeout"])]);
}

#[test]
fn a_slow_bot_that_has_drawn_is_told_to_allow_more_time() {
    let scratch = Scratch::new();
    let slow = scratch.script("slow", "ask mazeWidth; echo setColor 0 0 G; sleep 600");
    let printed = scratch.expect(0, &format!("maze mouse run walls.txt {slow} --timeout 0.5"));
    assert_holds(&printed, "allow more time with --timeout");
    assert!(!cfg!(target_os = "linux") || !printed.contains("never answered"), "{printed}");
}

#[test]
fn a_bot_that_waits_for_reset_after_the_goal_has_finished() {
    for pause in [":", "sleep 0.1"] {
        let scratch = Scratch::new();
        let bot = scratch.script("bot", &format!("solve; while {pause}; do ask wasReset; done"));
        let run =
            scratch.record(&format!("maze mouse run walls.txt {bot} --until exit --timeout 600"));
        assert_eq!([&run[0]["ending"], &run[0]["message"]], [&json!("exit"), &json!(null)]);
    }
}

#[test]
fn a_hang_in_the_first_call_is_reported_with_the_time_to_start() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", "while read line; do :; done");
    for batch in ["mouse run walls.txt", "labyrinth match --bot euclid --only 0"] {
        scratch.expect(0, &format!("maze {batch} {bot} --timeout 1 --out out.jsonl || true"));
        let entry = scratch.entries("out.jsonl")[0].to_string();
        assert_holds(&entry, " 1 s (after up to 20 s to start; waited ");
        let waited = entry.split("waited ").nth(1).unwrap().split(" s in all)").next().unwrap();
        assert!(waited.parse::<f64>().unwrap() >= 1.0, "{entry}");
        scratch.expect(0, "rm out.jsonl");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_bot_that_computes_is_called_busy() {
    let starts = ["ask mazeWidth; ask turnLeft", r#"read call; echo '"void"'"#];
    for ((batch, _), start) in WAITING_BOTS.into_iter().zip(starts) {
        for (hang, advice) in [("sleep 600", "was asleep"), ("while :; do :; done", "still busy")] {
            let scratch = Scratch::new();
            let bot = scratch.script("bot", &format!("{start}; {hang}"));
            scratch.expect(0, &format!("maze {batch} {bot} --timeout 1 --out out.jsonl || true"));
            assert_holds(&scratch.entries("out.jsonl")[0].to_string(), advice);
        }
    }
}
