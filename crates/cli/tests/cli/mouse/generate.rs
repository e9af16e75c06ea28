use std::fs;

use crate::scratch::Scratch;
use crate::{MAZE, assert_holds, maze, repository, stderr, stdout};

fn generate(arguments: &str) -> assert_cmd::assert::Assert {
    maze(&format!("mouse generate {arguments}")).assert()
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_maze() {
    let first = generate("--kind braided --size 5").success();
    let again = generate(&format!("--kind Braided --size 5 --{}", stderr(&first))).success();
    assert_eq!(stdout(&again), stdout(&first));
}

#[test]
fn the_generated_mazes_that_ship_come_from_the_command_on_their_first_line() {
    for name in ["caves", "loops", "rooms"] {
        let text = fs::read_to_string(repository().join(format!("mazes/{name}.txt"))).unwrap();
        let (title, drawing) = text.split_once('\n').unwrap();
        let arguments = title.strip_prefix("Made by: maze mouse generate").unwrap();
        assert_eq!(stdout(&generate(arguments).success()), drawing);
    }
}

#[test]
fn a_folder_can_be_extended_but_no_file_is_overwritten() {
    let scratch = Scratch::new();
    let out = scratch.path("new/set");
    let fill =
        |count| generate(&format!("--kind rooms --size 8 --seed 1 --count {count} --out {out}"));
    fill(2).success();
    assert_holds(&stdout(&fill(3).success()), "3 mazes in");
    assert_eq!(fs::read_dir(&out).unwrap().count(), 3);

    let edited = scratch.write("new/set/rooms-8-seed1-001.txt", "mine");
    assert_holds(&stderr(&fill(3).code(1)), "already exists");
    assert_eq!(fs::read_to_string(edited).unwrap(), "mine");
}

#[test]
fn a_failed_write_leaves_no_file_and_one_that_was_cut_short_is_completed() {
    let scratch = Scratch::new();
    let arguments = format!("--kind contest --seed 1 --out {}", scratch.path("set"));
    let path = scratch.path("set/contest-16-seed1-000.txt");
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" mouse generate {arguments}");
    let limited = assert_cmd::Command::new("sh").args(["-c", &script, MAZE]).assert();
    assert_holds(&stderr(&limited.code(1)), "cannot write");
    assert!(!fs::exists(&path).unwrap());

    let whole = stdout(&generate("--kind contest --seed 1").success());
    for length in [0, 100] {
        fs::write(&path, &whole[..length]).unwrap();
        generate(&arguments).success();
        assert_eq!(fs::read_to_string(&path).unwrap(), whole);
    }
}

#[test]
fn bad_arguments_are_refused_with_advice() {
    for (arguments, advice) in [
        ("--kind rooms --size 7", "an even size from 2 to 22"),
        ("--kind caves --size 24", "an even size from 2 to 22"),
        ("--kind perfect --size 65", "a size from 2 to 64"),
        ("--kind contest --size 272", "a size from 5 to 64"),
        ("--kind spiral", "scattered, corridors"),
        ("--count 2", "add --out DIR"),
        ("--count 1000001", "1..=1000000"),
    ] {
        assert_holds(&stderr(&generate(arguments).code(2).stdout("")), advice);
    }
}
