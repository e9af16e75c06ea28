//! `--time` and `--rounds`.

use serde_json::json;

use crate::assert_holds;
use crate::scratch::Scratch;

/// A Labyrinth bot that sleeps for `seconds` before each of its turns.
fn dawdler(scratch: &Scratch, seconds: &str) -> String {
    let delay = format!("case $call in *take-turn*) sleep {seconds};; esac");
    let relay = format!(r#"while read -r call; do {delay}; printf '%s\n' "$call"; done | euclid"#);
    scratch.script("slow", &relay)
}

#[test]
fn a_bot_is_ejected_once_its_turns_have_used_its_time_unless_the_increment_covers_them() {
    let scratch = Scratch::new();
    let slow = dawdler(&scratch, "0.2");
    let duel = format!("maze labyrinth match {slow} --goals 50 --only 0 --timeout 60");
    let game = &scratch.record(&format!("{duel} --time 0.7+0.01"))[0];
    assert_eq!(game["ejections"][0]["reason"], "timeout");
    assert_holds(game["ejections"][0]["detail"].as_str().unwrap(), "its time of 0.7+0.01 s");
    assert_holds(&scratch.expect(0, "maze report out.jsonl"), "--time 0.7+0.01");

    let game = &scratch.record(&format!("{duel} --time 2+5 --rounds 12"))[0];
    assert_eq!((&game["ejections"], &game["turns"]), (&json!([]), &json!(24)));
}

#[test]
fn a_mouse_is_stopped_in_the_middle_of_the_move_that_uses_up_its_time() {
    let scratch = Scratch::new();
    let run = |body: &str, time: &str| {
        let bot = scratch.script("slow", body);
        scratch
            .record(&format!("maze mouse run walls.txt {bot} --timeout 600 --time {time}"))
            .remove(0)
    };
    for body in ["while ask turnLeft; do sleep 0.1; done", "ask turnLeft; sleep 600"] {
        let run = run(body, "0.5");
        assert_eq!(run["ending"], "timeout");
        assert_holds(run["message"].as_str().unwrap(), "its time of 0.5+0 s");
    }
    let told = r#"[ "$MAZE_TIME" = 0.5+30 ] && ask turnLeft turnRight && sleep 1 && solve"#;
    assert_eq!(run(told, "0.5+30")["ending"], "goal");
}

#[test]
fn a_kept_process_has_a_whole_budget_for_each_game() {
    let scratch = Scratch::new();
    let slow = scratch.starter("labyrinth", "def choose(", "import time\ndef choose(*given):\n    time.sleep(0.3)\n    return quick(*given)\ndef quick(");
    let duel = format!("maze labyrinth match {slow} --rounds 1 --games 10 --threads 1 --time 2");
    assert!(scratch.record(&duel).iter().all(|game| game["ejections"] == json!([])));
}

#[test]
fn a_limit_on_rounds_is_in_each_line_of_the_record_and_replays() {
    let scratch = Scratch::new();
    let games = scratch.record("maze labyrinth match --goals 50 --games 4 --rounds 3");
    for game in &games {
        assert_eq!((&game["ending"], &game["turns"]), (&json!("round-limit"), &json!(6)));
        assert_eq!(game["dealt"]["last_round"], 3);
    }
    scratch.expect(0, "maze report out.jsonl");
    let forged = scratch.read("out.jsonl").replace(r#""last_round":3"#, r#""last_round":0"#);
    scratch.write("out.jsonl", forged);
    assert_holds(&scratch.expect(1, "maze report out.jsonl"), "last_round: it must be from 1");
    for rounds in [0, 1001] {
        let refusal = scratch.expect(2, &format!("maze labyrinth match --rounds {rounds}"));
        assert_holds(&refusal, "--rounds must be from 1 to 1000");
    }
}

#[test]
fn a_command_is_told_its_limits() {
    let scratch = Scratch::new();
    let bot =
        scratch.script("bot", r#"echo "$MAZE_TIME,$MAZE_TIMEOUT,$MAZE_ROUNDS" > told; euclid"#);
    for (options, told) in [("", ",4,1000\n"), ("--time 60+0.5 --rounds 9", "60+0.5,4,9\n")] {
        scratch.record(&format!("maze labyrinth match {bot} --only 0 {options}"));
        assert_eq!(scratch.read("told"), told);
    }
}

/// Each turn is over in a fraction of the interval between two samples of a timer.
#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_taken_from_the_budget() {
    let scratch = Scratch::new();
    let think = "import time\ndef choose(*given):\n    until = time.process_time() + 0.01\n    \
        while time.process_time() < until: pass\n    return quick(*given)\ndef quick(";
    let honest = scratch.starter("labyrinth", "def choose(", think);
    let spin = "for worker in 1 2 3 4 5 6; do while :; do :; done & done";
    let rival = scratch.script("rival", &format!("{spin}; euclid"));
    let core = "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)";
    let game = scratch.record(&format!(
        "taskset -c {core} maze labyrinth match {honest} {rival} --goals 50 --rounds 25 --only 0 \
         --time 1.2"
    ));
    let ejections = game[0]["ejections"].as_array().unwrap();
    assert!(ejections.iter().all(|ejection| ejection["seat"] != 0), "{ejections:?}");
}
