//! Ordinary use never gives a confident wrong answer.

use serde_json::{Value, json};

use super::number;
use crate::running::{Running, address_in};
use crate::scratch::Scratch;
use crate::{MAZE, stderr, stdout};

/// Whether two intervals are both given, and do not meet.
fn are_apart(first: &Value, second: &Value) -> bool {
    let is_below =
        |a: &Value, b: &Value| a[1].as_f64().zip(b[0].as_f64()).is_some_and(|(a, b)| a < b);
    is_below(first, second) || is_below(second, first)
}

/// Whether any figure of `summary` says that its two bots called euclid differ.
fn tells_twins_apart(summary: &Value) -> bool {
    let bots = summary["bots"].as_array().unwrap();
    let twins: Vec<_> = bots.iter().filter(|bot| bot["name"] == "euclid").collect();
    let is_apart = |figure: &str| are_apart(&twins[0][figure], &twins[1][figure]);
    is_apart("score_interval")
        || is_apart("rating_interval")
        || are_apart(&summary["elo_interval"], &json!([0, 0]))
}

/// The match in the file `games`, as games played one by one, of which `keep` picks the seatings.
fn hosted(scratch: &Scratch, keep: impl Fn(&Value) -> bool) -> Value {
    let header =
        json!({"format": "maze-arena", "version": 1, "game": "labyrinth", "settings": null});
    let lines = [header].into_iter().chain(scratch.entries("games").into_iter().filter(keep));
    scratch.write(
        "hosted",
        lines.map(|line| format!("{line}\n").replace("euclid#1", "euclid")).collect::<String>(),
    );
    with_plain_names(scratch.json("report hosted"))
}

fn with_plain_names(mut summary: Value) -> Value {
    for bot in summary["bots"].as_array_mut().unwrap() {
        bot["name"] = json!(bot["name"].as_str().unwrap().split('#').next());
    }
    summary
}

#[test]
fn identical_bots_are_told_apart_at_most_one_time_in_twenty() {
    let (scratch, mut told_apart) = (Scratch::new(), Vec::new());
    for seats in 2..=6 {
        for trial in 0..12 {
            // The twins are neighbours in any position, and every other field has spare bots.
            let mut bots = vec!["--bot euclid"; 2];
            bots.extend(
                ["--bot random", "--bot riemann"].iter().cycle().take(seats - 2 + trial % 2 * 3),
            );
            let turned = trial / 2 % bots.len();
            bots.rotate_left(turned);
            let command = format!(
                "labyrinth match {} --seats {seats} --games 1200 --seed {trial}",
                bots.join(" ")
            );
            told_apart.extend(tells_twins_apart(&scratch.json(&command)).then_some(command));
        }
    }
    assert!(told_apart.len() <= 60 / 20, "{told_apart:#?}");
}

#[test]
fn identical_bots_are_not_told_apart_by_a_server() {
    for seats in 2..=6 {
        let scratch = Scratch::new();
        let fillers = format!("--bot euclid {}", "--bot random ".repeat(seats - 2));
        let out = scratch.path("games");
        let serve = format!(
            "labyrinth serve --port 0 --seats {seats} {fillers} --wait 0 --games 360 --seed 1 --timeout 600 --out {out:?}"
        );
        let mut server = Running::maze(&serve, "");
        let listening = server.log("listening on");
        scratch.text(&format!(
            "labyrinth connect {} --bot euclid --games 360",
            address_in(&listening)
        ));
        assert_eq!(server.exit_code(), Some(0));
        let summary = with_plain_names(scratch.json("report games"));
        assert!(
            !tells_twins_apart(&summary) && summary["bots"][0]["rank"].is_number(),
            "{summary}"
        );
    }
}

#[test]
fn the_order_of_three_flags_decides_nothing() {
    let scratch = Scratch::new();
    let scores = |bots| {
        let summary = scratch.json(&format!("labyrinth match {bots} --bot random --seed 1"));
        [0, 1].map(|bot| number(&summary["bots"][bot]["score"]))
    };
    let [euclid, riemann] = scores("--bot euclid --bot riemann");
    assert_eq!(scores("--bot riemann --bot euclid"), [riemann, euclid]);
    let [first, second] = scores("--bot euclid --bot euclid");
    assert_eq!(first, second);
}

#[test]
fn games_played_one_by_one_never_credit_a_bot_with_its_seat() {
    let mut told_apart = 0;
    for seed in 0..20 {
        let (scratch, others) = (Scratch::new(), ["", "--bot random"][seed % 2]);
        scratch.text(&format!("labyrinth match --bot euclid --bot euclid {others} --games 900 --seed {seed} --out games"));
        let is_first = |game: &Value| game["players"][0] == "euclid#1";
        let always_first = hosted(&scratch, is_first);
        assert!(!tells_twins_apart(&always_first) && always_first["verdict"].is_null());
        assert!(always_first["warnings"][0].as_str().unwrap().contains("swapped seats"));

        let mostly_first =
            hosted(&scratch, |game| is_first(game) || number(&game["deal"]) % 5.0 == 0.0);
        assert!(mostly_first["bots"][0]["score_interval"].is_array());
        told_apart += usize::from(tells_twins_apart(&mostly_first));
    }
    assert!(told_apart <= 1, "{told_apart}");
}

#[test]
fn a_large_field_gets_many_deals_and_a_table_that_fits() {
    let bots = format!("--bot 'dead=false' {}", "--bot riemann --bot euclid ".repeat(15));
    for seats in [2, 4] {
        let scratch = Scratch::new();
        let command =
            format!("labyrinth match {bots} --seats {seats} --games 1240 --goals 2 --seed 1");
        let summary = scratch.json(&format!("{command} --out games"));
        assert_eq!(scratch.entries("games")[1239]["deal"], if seats == 2 { 619 } else { 154 });
        let [dead, rest @ ..] = &summary["bots"].as_array().unwrap()[..] else { panic!() };
        assert!(number(&dead["rank"]) > 25.0, "{dead}");
        for bot in rest {
            assert_eq!([&bot["games"], &bot["rank"]], [&dead["games"], &1.into()]);
            assert!(number(&bot["rating_interval"][1]) - number(&bot["rating"]) < 150.0, "{bot}");
        }
        let text = scratch.text("report games");
        let table: Vec<_> =
            text.lines().skip_while(|line| !line.starts_with("bot")).take(33).collect();
        assert!(table.iter().all(|line| line.chars().count() <= 80), "{text}");
        assert!(table[32].starts_with("dead"), "{text}");
    }
}

#[test]
fn a_duel_with_a_bot_that_never_plays_stops_without_a_verdict() {
    let scratch = Scratch::new();
    scratch.write("cheat", "while read call; do case $call in *take-turn*) echo '[1,\"LEFT\",0,{\"row#\":0,\"column#\":0}]';; *) echo '\"void\"';; esac; done");
    for bots in [
        "--bot random --bot old=false --sprt",
        "--bot old=false --bot b=false",
        "--bot 'old=sh cheat'",
    ] {
        let command = format!("labyrinth match {bots} --timeout 600 --json");
        let finished = scratch.says(&command, 1, "old has never played a legal turn");
        let summary: Value = serde_json::from_str(&stdout(&finished)).unwrap();
        assert_eq!(summary["games"], 6);
        assert!(
            [&summary["elo"], &summary["verdict"], &summary["sprt"]["accepted"]]
                .iter()
                .all(|it| it.is_null())
        );
    }
}

#[test]
fn a_verdict_that_rests_on_ejections_says_so_first() {
    let scratch = Scratch::new();
    let text = scratch.text("report samples/games-v1.jsonl");
    let warning = text.find("Warning: these figures rest on ejections").unwrap();
    assert!(warning < text.find("score  ").unwrap(), "{text}");
}

#[test]
fn a_test_that_must_pass_fails_the_command() {
    let scratch = Scratch::new();
    for (batch, better, worse) in
        [("labyrinth match", "euclid", "random"), ("mouse run", "flood-fill", "depth-first")]
    {
        let command =
            |first, second| format!("{batch} --bot {first} --bot {second} --sprt --seed 1");
        let summary = scratch.json(&format!("{} --require-pass", command(better, worse)));
        assert_eq!(summary["sprt"]["accepted"], "H1");
        assert!(summary["bots"][0].get("runs").is_none_or(|runs| number(runs) < 640.0));
        assert_eq!(scratch.json(&command(worse, better))["sprt"]["accepted"], "H0");
        scratch.says(&format!("{} --require-pass", command(worse, better)), 1, "did not pass");
    }
}

#[test]
fn a_run_test_sees_half_the_mazes_and_a_regression_suite_can_fail() {
    let scratch = Scratch::new();
    let summary = scratch.json("mouse run --suite walls --bot flood-fill --bot flood-fill --sprt");
    assert_eq!((&summary["mazes"], &summary["sprt"]["accepted"]), (&json!(60), &json!("H0")));
    scratch.text("mouse run mazes --bot flood-fill --require-pass");
    scratch.says("mouse run mazes --bot left-wall --require-pass", 1, "did not pass");
}

#[test]
fn bots_of_one_name_are_never_merged() {
    let scratch = Scratch::new();
    let bots =
        format!("--bot euclid --bot euclid --bot 'euclid#1=\"{MAZE}\" labyrinth bot random'");
    let summary =
        scratch.json(&format!("labyrinth match {bots} --games 3 --timeout 600 --out games"));
    assert_eq!(
        [0, 1, 2].map(|bot| summary["bots"][bot]["label"].clone()),
        ["euclid#1#1", "euclid#2", "euclid#1#3"]
    );
    assert_eq!(scratch.json("report games"), summary);
}

#[test]
fn giving_up_never_pays() {
    let summary = Scratch::new()
        .json("mouse run --suite walls --bot flood-fill --bot depth-first --bot left-wall");
    let [depth_first, left_wall] = [1, 2].map(|bot| &summary["bots"][bot]);
    assert!((number(&left_wall["mean_score"]) - 1804.0).abs() < 1.0, "{left_wall}");
    assert!(number(&left_wall["mean_cost"]) > number(&depth_first["mean_cost"]));
    assert_eq!(left_wall["verdict"], "worse");
}

#[test]
fn a_mouse_with_a_worse_mean_never_has_a_better_rank() {
    let bots = "--bot racer --bot flood-fill --bot scout --bot depth-first --bot left-wall";
    for seed in 1..=4 {
        let options = format!("--contest apec --misread 0.01 --shard {seed}/8 --seed {seed}");
        let summary = Scratch::new().json(&format!("mouse run {bots} {options}"));
        let mut bots = summary["bots"].as_array().unwrap().clone();
        bots.sort_by(|a, b| number(&a["score"]).total_cmp(&number(&b["score"])));
        assert!(bots.is_sorted_by_key(|bot| bot["rank"].as_u64()), "{summary}");
        assert!(bots[4]["rank"].as_u64() > Some(1), "{summary}");
    }
}

/// In an open maze, the gambler takes the shortest way, or else leaves in about one run of five.
#[test]
fn a_mouse_that_wins_most_starts_but_often_fails_is_outranked() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("open")).unwrap();
    for width in 3..=22 {
        for spare_rows in 0..10 {
            let (edge, posts) = ("+---".repeat(width) + "+\n", "+   ".repeat(width) + "+\n");
            let row = |start: &str| format!("|{start:<0$}|\n", 4 * width - 1);
            let above = (row("") + &posts).repeat(spare_rows);
            let maze = [edge.clone(), above, row(" G"), posts, row(" S"), edge].concat();
            scratch.write(&format!("open/{width}-{spare_rows}"), maze);
        }
    }
    let ask = r#"ask() { echo "$1"; read -r reply; }"#;
    scratch.write("gambler", format!("{ask}; ask mazeWidth; [ $reply -gt 6 ] && ask moveForward"));
    scratch.write("steady", format!("{ask}; ask turnLeft; ask turnRight; ask moveForward"));
    let bots = "--bot 'a=sh steady' --bot 'b=sh steady' --bot 'gambler=sh gambler'";
    let summary = scratch.json(&format!("mouse run open {bots} --max-actions 100"));
    let [steady, gambler] = [0, 2].map(|bot| &summary["bots"][bot]);
    assert!(number(&gambler["rating"]) > number(&steady["rating"]), "{summary}");
    assert_eq!([&steady["rank"], &gambler["rank"]], [1, 3], "{summary}");
}

#[test]
fn a_verdict_between_mice_of_one_rank_is_explained() {
    let bots = "--bot racer --bot flood-fill --bot left-wall";
    let summary =
        Scratch::new().json(&format!("mouse run {bots} --contest apec --shard 1/24 --seed 0"));
    let left_wall = &summary["bots"][2];
    assert_eq!((&left_wall["verdict"], &left_wall["rank"]), (&json!("worse"), &json!(1)));
    crate::assert_holds(&summary["warnings"].to_string(), "share the first bot's rank: ");
}

/// Writes open wall mazes that differ in one wall, far from the way to the goal at (1, 1).
fn open_mazes(scratch: &Scratch) {
    std::fs::create_dir(scratch.path("open")).unwrap();
    for width in 3..9 {
        let (edge, posts) =
            (format!("+{}\n", "---+".repeat(width)), format!("+{}\n", "   +".repeat(width)));
        let row = |start: &str| format!("|{start:<0$}|\n", 4 * width - 1);
        scratch.write(
            &format!("open/{width}"),
            [edge.clone(), row(""), posts.clone(), row("     G"), posts, row(" S"), edge].concat(),
        );
    }
}

#[test]
fn diagonals_do_not_beat_the_shortest() {
    let scratch = Scratch::new();
    open_mazes(&scratch);
    scratch.write("cut", "moveForwardHalf\nturnRight45\nmoveForwardHalf\n");
    let summary = scratch
        .json("mouse run open --bot 'cut=cat cut' --bot flood-fill --timeout 600 --out runs");
    let [cut, whole] = [0, 1].map(|bot| &summary["bots"][bot]);
    assert_eq!(
        [&cut["mean_moves"], &cut["mean_shortest"], &whole["mean_shortest"]],
        [1.5, 1.0, 3.0]
    );
    assert_eq!(scratch.json("report runs"), summary);
}

#[test]
fn speed_runs_and_bumps_count() {
    let scratch = Scratch::new();
    open_mazes(&scratch);
    let (there, back) = (
        "moveForward\nturnRight\nmoveForward\n",
        "turnRight\nturnRight\nmoveForward\nturnLeft\nmoveForward\nturnLeft\nturnLeft\n",
    );
    let detour = format!(
        "turnLeft\nmoveForward\nturnRight\nmoveForward\n{}turnRight\nmoveForward\n",
        "turnLeft\n".repeat(24)
    );
    scratch.write("once", &detour);
    scratch.write("twice", format!("{}{detour}{back}{there}", "turnLeft\n".repeat(4)));
    let command =
        "mouse run open --bot 'once=cat once' --bot 'twice=cat twice' --until exit --timeout 600";
    let summary = scratch.json(command);
    let twice = &summary["bots"][1];
    assert_eq!([&summary["measure"], &twice["verdict"]], ["score", "better"]);
    assert_eq!((&twice["difference"]["mean"], &twice["bumps"]), (&json!(4.0), &json!(6)));
    assert!(scratch.text(command).contains("Warning: bumps into walls"));
}

#[test]
fn a_bot_for_wall_mazes_stops_a_batch_of_block_mazes() {
    let finished = Scratch::new().says(
        "mouse run --suite blocks --bot 'mms=echo wallLeft' --timeout 600",
        1,
        "or --suite walls",
    );
    assert!(stdout(&finished).starts_with("1 run in 1 maze"));
}

#[test]
fn copies_count_once() {
    let scratch = Scratch::new();
    scratch.write("a copy.txt", format!("A title\n{}", scratch.read("mazes/contest.txt")));
    let run = |more| format!("mouse run mazes {more} --bot flood-fill --seed 1");
    let finished = scratch.maze(&run("'a copy.txt'")).success();
    assert!(stderr(&finished).contains("a copy.txt: the same maze as mazes/contest.txt"));
    assert_eq!(stdout(&finished), scratch.text(&run("")));

    scratch.write("copy", scratch.read("samples/games-v1.jsonl"));
    let both = scratch.json("report samples/games-v1.jsonl copy");
    assert_eq!(both["bots"], scratch.json("report copy")["bots"]);
    assert!(both["warnings"].to_string().contains("count once, which leaves out 3"));
    scratch.says("report samples/games-v1.jsonl copy --csv", 0, "3 of these rows are copies");
}
