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
    for part in ["saw true", "a phantom wall north of 0,0 after action 0", "--plant 0,0:n"] {
        assert_holds(&table, part);
    }
}

#[test]
fn giving_up_at_a_phantom_is_no_failure_of_the_program() {
    let json = Scratch::new().json("mouse run mazes/contest.txt --bot flood-fill --plant 0,0:n");
    let bot = &json["bots"][0];
    let figures = [&bot["solved"], &bot["ejected"], &bot["worst"][0]["misreads"]];
    assert_eq!(figures.map(number), [0.0, 0.0, 1.0]);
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
    for chance in ["1.5", "NaN", "-0.1"] {
        scratch.says(&format!("mouse run --misread={chance}"), 2, "--misread must be from 0 to 1");
    }
    scratch.says("mouse run --plant 3,4", 2, "like 3,4:n");
    scratch.says("mouse run --suite walls --plant 16,0:n", 2, "16,0:n is outside every maze");
}
