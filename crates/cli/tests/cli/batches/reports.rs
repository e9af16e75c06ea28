//! Reading records with `report`.

use serde_json::{Value, json};

use super::BATCHES;
use crate::scratch::Scratch;

/// These files are as version 1 wrote them. Every release must read them, so never edit them.
#[test]
fn version_1_samples_keep_their_figures() {
    let scratch = Scratch::new();
    for sample in ["match-v1", "games-v1", "runs-v1"] {
        let report = |options| scratch.text(&format!("report samples/{sample}.jsonl {options}"));
        insta::assert_snapshot!(sample, format!("{}\n{}", report(""), report("--csv")));
    }
}

#[test]
fn shards_give_the_figures_of_the_whole_in_any_order() {
    for batch in BATCHES {
        let scratch = Scratch::new();
        let whole = scratch.json(&format!("{batch} --seed 5 --out whole"));
        for shard in 1..=3 {
            scratch.text(&format!("{batch} --seed 5 --shard {shard}/3 --out s{shard}"));
        }
        assert_eq!(scratch.json("report s3 s1 s2"), whole);
        assert_eq!(scratch.text("report s2 s3 s1 --csv"), scratch.text("report whole --csv"));

        scratch.says("report s1 s3", 0, "shard 2/3 is missing");
        scratch.says("report s3", 0, "shards 1/3 to 2/3 are missing");
        scratch.write("copy", scratch.read("s2"));
        scratch.says("report s1 s2 s3 copy", 1, "shard 2/3 is repeated, in s2 and copy");
        scratch.says("report whole s1", 1, "s1 is not of the same batch as whole");
        scratch.text(&format!("{batch} --seed 6 --shard 2/3 --out other"));
        scratch.says("report s1 other s3", 1, "seed is 6 there but 5 here");
        scratch.write("joined", scratch.read("s1") + &scratch.read("s2"));
        scratch.says("report joined", 1, "a second record starts here");
    }
}

#[test]
fn an_unfinished_file_is_read_as_far_as_it_goes() {
    let scratch = Scratch::new();
    scratch.text("labyrinth match --games 10 --out games");
    scratch.write("torn", scratch.read("games").strip_suffix("\"}\n").unwrap());
    scratch.says("report torn", 0, "torn, line 11: the last line is torn");
    scratch.says("report torn", 0, "torn holds only 9 of 10");
    assert_eq!(scratch.json("report torn")["games"], 9);
}

#[test]
fn a_hole_in_a_file_is_named() {
    let scratch = Scratch::new();
    edit(&scratch, "match-v1", |lines| drop(lines.remove(2)));
    scratch.says("report edited", 0, "edited, line 3: lines are missing before this one");
}

/// Writes `sample` as `edited`, after `edit` has been at its lines.
fn edit(scratch: &Scratch, sample: &str, edit: impl FnOnce(&mut Vec<Value>)) {
    let text = scratch.read(&format!("samples/{sample}.jsonl"));
    let mut lines = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    edit(&mut lines);
    scratch.write("edited", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn a_line_that_does_not_replay_is_reported() {
    let scratch = Scratch::new();
    for (sample, field, value, cause) in [
        ("match-v1", "/winners", json!([0, 1]), "\"winners\" is recorded as [0,1]"),
        ("match-v1", "/turns", json!(999), "\"turns\" is recorded as 999"),
        ("match-v1", "/moves", json!("pass"), "the game is not over"),
        ("match-v1", "/moves", json!("1L0:0,0 1L0:0,0"), "\"ejections\" is recorded as []"),
        ("match-v1", "/players/0", json!("me"), "\"players\" is recorded as \"me\""),
        ("match-v1", "/dealt/homes/0", json!([200, 1]), ""),
        ("match-v1", "/index", json!(u64::MAX), "it has no \"index\" within the match"),
        ("runs-v1", "/moves", json!(1), "the run is recorded as goal (solved in 1,"),
        ("runs-v1", "/shortest", json!(1), "\"shortest\" is recorded as 1"),
        ("runs-v1", "/trace/motions", json!("LH4294967295"), "the run is recorded as goal"),
        ("runs-v1", "/trace/start/cell/x", json!(255), "the run does not begin on a start"),
    ] {
        edit(&scratch, sample, |lines| *lines[1].pointer_mut(field).unwrap() = value);
        scratch.says("report edited", 1, &format!("line 2: does not replay: {cause}")).stdout("");
    }
    edit(&scratch, "match-v1", |lines| lines.insert(2, lines[1].clone()));
    scratch.says("report edited", 1, "line 3: index 0 is repeated");
}

#[test]
fn fields_of_later_releases_are_ignored_and_later_versions_refused() {
    let scratch = Scratch::new();
    for sample in ["match-v1", "games-v1", "runs-v1"] {
        edit(&scratch, sample, |lines| lines.iter_mut().for_each(|line| line["new"] = json!([1])));
        assert_eq!(
            scratch.json("report edited"),
            scratch.json(&format!("report samples/{sample}.jsonl"))
        );
        edit(&scratch, sample, |lines| lines[0]["version"] = json!(2));
        scratch.says("report edited", 1, "upgrade maze");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let scratch = Scratch::new();
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("a;-2", "a;'-2"),
        ("\t=1", r"\t=1"),
        ("a,\"b\"\n\x1b[2J", r#"a,"b"\n\u{1b}[2J"#),
    ] {
        edit(&scratch, "runs-v1", |lines| lines[1]["maze"] = json!(name));
        let text = scratch.text("report edited --csv");
        let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
        assert_eq!(&row[2], cell);
        edit(&scratch, "games-v1", |lines| lines[1]["players"][0] = json!(name));
        assert!(scratch.text("report edited --csv").contains(&cell.replace('"', "\"\"")));
        assert!(!scratch.text("report edited").contains(['\x1b', '\t']));
    }
}
