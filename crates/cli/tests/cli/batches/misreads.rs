//! `mouse run --misread`

use super::{arguments_of, number};
use crate::scratch::Scratch;
use crate::{assert_holds, repository};

#[test]
fn a_failure_names_its_wrong_readings_and_is_recorded_and_repeated() {
    for mazes in ["mazes/rooms.txt", "--suite walls --shard 1/10"] {
        let scratch = Scratch::new();
        let batch =
            format!("mouse run {mazes} --bot flood-fill --bot scout --misread 0.2 --seed 1");
        let json = scratch.json(&format!("{batch} --out r.jsonl"));
        assert_eq!(scratch.json("report r.jsonl"), json);
        assert_eq!(scratch.json(&format!("{batch} --threads 1")), json);
        let worst = json["bots"][0]["worst"].as_array().unwrap();
        let failure = worst.iter().find(|run| run["moves"].is_null()).unwrap();
        assert_holds(failure["message"].as_str().unwrap(), "a phantom wall");
        let again = scratch.json(arguments_of(&failure["repeat"]));
        assert_eq!(again["bots"][0]["worst"][0]["message"], failure["message"]);
        let other = batch.replace("0.2", "0.1");
        scratch.says(&format!("{other} --out r.jsonl --resume"), 1, "misread");
    }
}

#[test]
fn a_command_meets_a_planted_reading() {
    let scratch = Scratch::new();
    scratch.write("asks.sh", "echo wallFront; read wall; echo saw $wall >&2; exit 1");
    let bot = "--bot 'mine=sh asks.sh'";
    let table = scratch.text(&format!("mouse run mazes/contest.txt {bot} --plant 0,0:n"));
    for part in
        ["mine in 1 of 1 (saw true)", "a phantom wall north of 0,0 after action 0", "--plant 0,0:n"]
    {
        assert_holds(&table, part);
    }
}

#[test]
fn giving_up_at_a_phantom_is_no_failure_of_the_program() {
    let json = Scratch::new().json("mouse run mazes/contest.txt --bot flood-fill --plant 0,0:n");
    let bot = &json["bots"][0];
    let figures = [&bot["solved"], &bot["ejected"], &bot["worst"][0]["misreads"]];
    assert_eq!(figures.map(number), [0.0, 0.0, 1.0]);
    assert_holds(bot["worst"][0]["message"].as_str().unwrap(), "gave up\nmet 1 wrong reading");
}

#[test]
fn the_contest_starter_recovers() {
    let scratch = Scratch::new();
    scratch.text("mouse generate --kind contest --size 8 --count 20 --seed 1 --out twenty");
    let starter = repository().join("bots/mouse/contest.py");
    let bots = format!("--bot 'mine=python3 {}' --bot flood-fill", starter.display());
    let json =
        scratch.json(&format!("mouse run twenty --contest apec {bots} --misread 0.03 --seed 1"));
    let [starter, naive] = [0, 1].map(|bot| number(&json["bots"][bot]["contest"]["finished"]));
    assert!(starter == 20.0 && naive < 20.0, "{starter} {naive}");
}

#[test]
fn a_bad_chance_or_reading_is_refused() {
    let scratch = Scratch::new();
    for chance in ["1.5", "NaN", "-1", "1%", "0,01"] {
        scratch.says(&format!("mouse run --misread {chance}"), 2, "from 0 to 1, such as 0.01");
    }
    scratch.says("mouse run --plant 99,99:n", 2, "99,99 is outside every maze");
    scratch.says("mouse run --plant 3,4", 2, "like 3,4:n");
    scratch.says("mouse run --suite walls --plant 16,0:n", 2, "16,0:n is outside every maze");
}

#[test]
fn a_plant_that_is_never_met_gets_a_warning() {
    let scratch = Scratch::new();
    let run = "mouse run mazes/contest.txt --bot flood-fill --plant 0,0:w --plant 0,0:n:99";
    let warning = "tested nothing: 0,0:n:99 by flood-fill in 1 of 1.";
    assert_holds(&scratch.text(&format!("{run} --out r.jsonl")), warning);
    assert_holds(&scratch.text("report r.jsonl"), warning);
}

#[test]
fn one_solved_run_shows_its_chance_and_its_wrong_readings() {
    let options = "--bot flood-fill --misread 0.00001 --plant 0,0:w --seed 1 --only 0";
    let text = Scratch::new().text(&format!("mouse run mazes/contest.txt {options}"));
    for part in ["Wrong reading 0,0:w: a missed wall", "misread chance 0.00001, seed 1", "1/1"] {
        assert_holds(&text, part);
    }
}

#[test]
fn a_run_that_a_touch_spoiled_says_so() {
    let scratch = Scratch::new();
    scratch.write("hook.txt", "o---o---o\n|     G |\no   o---o\n|       |\no---o---o\n");
    let moves = "moveForward moveForward turnRight moveForward";
    scratch.write("hits.sh", format!("for it in {moves}; do echo $it; read reply; done").as_str());
    let text = scratch.text("mouse run hook.txt --contest apec --bot 'mine=sh hits.sh' --only 0");
    for part in ["Run 1, at 0.000 s: spoiled by a touch", "a touch spoils the run under way"] {
        assert_holds(&text, part);
    }
}
