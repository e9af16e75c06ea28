//! Descendants that leave their group, and the limits of a machine.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::json;

use crate::assert_holds;
use crate::running::{Running, eventually};
use crate::scratch::Scratch;

/// Starts a process in a group of its own, and a daemon with no parent, session or environment of
/// the bot's, which has a child too. Each adds its id to `pids`.
const ESCAPE: &str = r#"
sleeper='echo $$ >> pids; exec sleep 600'
timeout 600 sh -c "$sleeper" >/dev/null &
(env -i setsid sh -c "setsid sh -c '$sleeper' & $sleeper" >/dev/null 2>&1 &)
until [ "$(cat pids 2>&- | wc -l)" -ge 3 ]; do sleep 0.01; done
"#;

fn survivors(scratch: &Scratch) -> usize {
    let pids = scratch.read("pids");
    assert_eq!(pids.lines().count(), 3);
    pids.lines().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

#[test]
fn no_descendant_survives_its_game() {
    for (batch, rest) in [
        ("labyrinth match --only 0", "euclid"),
        ("mouse run walls.txt", "solve; wait"),
        ("mouse run walls.txt", "exec >&- 2>&-; exit 1"),
    ] {
        let scratch = Scratch::new();
        let bot = scratch.script("bot", &format!("{ESCAPE}{rest}"));
        scratch.command(&format!("maze {batch} {bot} --timeout 120")).output().unwrap();
        assert_eq!(survivors(&scratch), 0);
    }
}

#[test]
fn no_descendant_survives_a_kill_of_maze() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", &format!("{ESCAPE}echo > ready; wait"));
    let maze = scratch.spawn(&format!("exec maze mouse run walls.txt {bot} --timeout 600"));
    scratch.wait_for("ready");
    assert_eq!(survivors(&scratch), 3);
    maze.signal(Signal::KILL);
    eventually("the descendants are gone", || survivors(&scratch) == 0);
}

#[test]
fn a_bot_inherits_only_its_three_streams() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", "ls /proc/self/fd >> files; euclid");
    scratch.expect(0, &format!("7< walls.txt maze labyrinth match {bot} --games 8 --timeout 120"));
    // The fourth is the folder that `ls` reads.
    assert_eq!(scratch.read("files"), "0\n1\n2\n3\n".repeat(8));
}

#[test]
fn a_supervisor_that_is_stopped_or_killed_holds_up_no_game_and_leaves_no_bot() {
    for signal in ["STOP", "KILL", "TERM"] {
        let scratch = Scratch::new();
        let body = format!(
            "echo $$ >> pids; read call; kill -{signal} $PPID; {{ echo \"$call\"; cat; }} | euclid; sleep 600"
        );
        let bot = scratch.script("bot", &body);
        let games = scratch
            .record(&format!("maze labyrinth match {bot} --games 2 --threads 1 --timeout 120"));
        assert!(games.len() == 2 && games.iter().all(|game| game["ejections"] == json!([])));
        let is_dead = |pid| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty();
        eventually("the bots are gone", || {
            scratch.read("pids").lines().map(str::to_owned).all(is_dead)
        });
    }
}

#[test]
fn many_threads_fit_a_low_soft_limit_on_files() {
    let scratch = Scratch::new();
    // No bot plays until all have started.
    let bot = scratch.script("bot", "echo >> started; until [ -e go ]; do sleep 1; done; euclid");
    let batch = format!("maze labyrinth match {bot} --games 24 --threads 24 --timeout 120");
    let mut maze = scratch.spawn(&format!("ulimit -Sn 64; exec {batch}"));
    eventually("all have started", || {
        scratch.has("started") && scratch.read("started").len() == 24
    });
    scratch.write("go", "");
    assert_eq!(maze.exit_code(), Some(0));

    let refusal = scratch.expect(1, &format!("rm go; ulimit -n 64; {batch}"));
    assert_holds(&refusal, "play fewer games at once with --threads");
}

#[test]
fn a_record_is_written_where_there_are_no_locks() {
    let scratch = Scratch::new();
    let stub =
        "int flock(int file, int how) { mkdir(\"called\", 0700); errno = ENOSYS; return -1; }";
    scratch.write("stub.c", stub);
    scratch.expect(0, "cc -shared -fPIC -include errno.h -include sys/stat.h -o stub.so stub.c");
    let games = scratch.record("LD_PRELOAD=./stub.so maze labyrinth match --games 4");
    assert_eq!(games.len(), 4);
    scratch.expect(0, "test -e called");
}

#[test]
fn a_game_played_through_a_pipe_is_recorded_at_sigterm_and_a_kill_blocks_nothing() {
    let scratch = Scratch::new();
    for (signal, code, games) in [(Signal::KILL, None, 0), (Signal::TERM, Some(0), 1)] {
        let play = scratch.command("exec maze mouse play walls.txt --out out.jsonl");
        let mut maze = Running::spawn(play, None);
        maze.line();
        maze.signal(signal);
        assert_eq!((maze.exit_code(), scratch.entries_if_any().len()), (code, games));
    }
}
