//! Rosters, private IDs, marks for a grade book, and `export`.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use serde_json::json;

use super::{PASSER, Scratch, WALLS, token_of};
use crate::{stderr, stdout};

impl Scratch {
    /// Adds `roster`, and gives the printed rows without their links, and what was said.
    pub(super) fn enrol(&self, roster: &str, options: &str) -> (Vec<String>, String) {
        self.write("class.csv", roster);
        let added = self.run("add", &format!("--roster class.csv {options}")).success();
        let without_link = |row: &str| {
            row.split(',').filter(|cell| !cell.contains("/#/me/")).collect::<Vec<_>>().join(",")
        };
        (stdout(&added).lines().skip(1).map(without_link).collect(), stderr(&added))
    }

    /// The first `cells` of each row of the marks.
    fn marks(&self, cells: usize) -> Vec<String> {
        let marks = stdout(&self.run("marks", "").success());
        marks.lines().map(|row| row.split(',').take(cells).collect::<Vec<_>>().join(",")).collect()
    }
}

#[test]
fn an_id_tells_namesakes_apart_and_follows_a_change_of_name() {
    let league = Scratch::new("--game mouse", &[]);
    assert_eq!(league.enrol("Name,SID\nKim Lee,1\n", "").0, ["Kim Lee,1"]);
    let (added, _) =
        league.enrol("Name,SID,Email\nKim Lee,2,b@example.org\nKim Day,001,a@example.org\n", "");
    assert_eq!(added, ["Kim Lee (2),2,b@example.org"]);
    let (added, said) = league.enrol("Student,Login\n\"Lee, Kim\",B@example.org\n", "");
    assert!(added.is_empty() && said.contains("1 were in already"), "{said}");
    let (added, said) = league.enrol("Name,SID,Email\nAl Roe,1,c@example.org\n", "");
    assert!(added.is_empty() && said.contains("line 2, Al Roe: one ID matches Kim Lee,"), "{said}");
    assert_eq!(stderr(&league.run("remove", "b@example.org").success()), "Removed Kim Lee (2).\n");
    assert_eq!(league.table()["waiting"], json!(["Kim Lee"]));
}

#[test]
fn two_rows_do_not_share_an_entrant_that_has_no_id() {
    let league = Scratch::new("--game mouse", &[]);
    league.token("Kim");
    let both = "Name,ID\nKim,1\nKim,2\n";
    let (added, said) = league.enrol(both, "");
    assert!(
        added.is_empty() && said.contains("line 3, Kim: no ID says whether it is Kim"),
        "{said}"
    );
    assert!(league.enrol("Name,ID\nKim,2\n", "").1.contains("matched to Kim by name alone"));
    assert_eq!(league.enrol(both, "").0, ["Kim (2),1"]);
}

#[test]
fn a_roster_brings_back_nobody_and_a_new_entrant_has_no_ones_code() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let roster = "Name,ID\nAda,1\nBob,2\n";
    league.enrol(roster, "");
    let (old, server) = (token_of(&stdout(&league.run("token", "1").success())), league.serve(""));
    assert_eq!(server.upload(&old, "bot.py", PASSER).0, 200);
    league.run("remove", "ada").success();
    let (added, said) = league.enrol(roster, "");
    assert!(added.is_empty() && said.contains("Skipped line 2, Ada: Ada was removed"), "{said}");
    assert_eq!(league.enrol("Name,ID\nAda,3\n", "").0, ["Ada (2),3"]);

    league.run("reinstate", "ada").success();
    assert_eq!(league.column("name"), ["Ada"]);
    assert_eq!(server.get("league/me/versions/1", &old), (200, PASSER.to_owned()));
    league.run("remove", "ada").success();
    let other = league.token("Ada");
    assert_eq!(server.get("league/me/versions/1", &other).0, 404);
    assert!(stderr(&league.run("reinstate", "1").failure()).contains("a later entrant"));
}

#[test]
fn nobody_is_added_whose_link_could_not_be_printed() {
    let league = Scratch::new("--game mouse", &[]);
    league.write("class.csv", "Ada\nBob\n");
    for arguments in [&["--roster", "class.csv"][..], &["Ada"]] {
        let closed_pipe = Stdio::from(std::io::pipe().unwrap().1);
        for out in [File::create("/dev/full").unwrap().into(), closed_pipe] {
            let mut add = Command::new(env!("CARGO_BIN_EXE_maze"));
            add.args(["league", "add", "league"]).args(arguments).current_dir(&league.0);
            let failed = add.stdout(out).output().unwrap();
            let said = String::from_utf8_lossy(&failed.stderr);
            assert!(!failed.status.success() && said.contains("nothing was changed"), "{said}");
        }
    }
    assert_eq!(league.enrol("Ada\nBob\n", "").0, ["Ada", "Bob"]);
}

#[test]
fn marks_have_the_rosters_columns_and_a_house_bot_takes_no_rank() {
    let league = Scratch::new(WALLS, &["flood-fill"]);
    let roster =
        "Student,ID,Section,Essay\nPoints Possible,,,10\nZoë Li,7,A,9\nAda King,8,B,\n=Bo,9,A,\n";
    assert!(league.enrol(roster, "").1.contains("Skipped line 2, Points Possible: not a person."));
    league.run("add", "7 --house random").success();
    league.run("add", "8 --house depth-first").success();
    league.run("rename", "8 Countess").success();
    league.run("final", "--games 200").success();
    let rows = [
        "\u{feff}Student,ID,Section,name,rank",
        "Ada King,8,B,Ada King,1",
        "Zoë Li,7,A,Zoë Li,2",
        "'=Bo,9,A,'=Bo,",
    ];
    assert_eq!(league.marks(5), rows);
    league.run("publish", "").success();
    assert_eq!(league.column("name"), ["flood-fill", "Countess", "Zoë Li"]);
    assert_eq!(league.column("rank"), [json!(null), json!(1), json!(2)]);
}

#[test]
fn a_team_has_one_link_and_each_member_has_its_mark() {
    let league = Scratch::new(WALLS, &[]);
    let roster = "Name,Email,Team\nAda,a@example.org,Red\nBob,b@example.org,red\nCy,,Blue\nDi,d@example.org,\n";
    let (added, said) = league.enrol(roster, "--column Team");
    assert_eq!(added, ["Red,a@example.org; b@example.org", "Blue,"]);
    assert!(said.contains("Skipped line 5, Di: it has no team."), "{said}");
    let late = "Name,Email,Team\nBob,b@example.org,Blue\nCy,,Blue\nDi,d@example.org,Red\n";
    let (added, said) = league.enrol(late, "--column Team");
    assert!(
        added.is_empty() && said.contains("Bob moves from Red to Blue.\nDi joins Red"),
        "{said}"
    );
    assert!(stderr(&league.run("remove", "d@example.org").failure()).contains("Red (Ada, Di)"));
    league.run("remove", "red").success();
    league.run("reinstate", "red").success();
    league.run("add", "d@example.org --house flood-fill").success();
    league.run("add", "blue --house random").success();
    league.run("final", "--games 100").success();
    let rows = [
        "Name,Email,Team,name,rank",
        "Ada,a@example.org,Red,Red,1",
        "Di,d@example.org,Red,Red,1",
        "Bob,b@example.org,Blue,Blue,2",
        "Cy,,Blue,Blue,2",
    ];
    assert_eq!(league.marks(5), rows);
}

#[test]
fn others_see_no_id_and_no_name_that_its_owner_has_replaced() {
    let league = Scratch::new("--game labyrinth --rounds 5", &[]);
    league.enrol("Name,Email\nAda King,ada@example.org\n,bob@example.org\n", "");
    for name in ["ada", "bob"] {
        league.run("add", &format!("{name}@example.org --house euclid")).success();
    }
    league.run("play", "--games 2").success();
    league.run("rename", "'ada king' Countess").success();
    for taken in ["COUNTESS", "Count\u{200b}ess", "'Ada King'", "'entrant 1'"] {
        let said = stderr(&league.run("rename", &format!("'Entrant 2' {taken}")).failure());
        assert!(said.contains("is taken"), "{said}");
    }
    let server = league.serve("");
    for path in ["league", "league/entrants/1", "league/entrants/2/games", "league/games/1"] {
        let (_, body) = server.get(path, "");
        assert!(
            body.contains("Countess") && !body.contains("King") && !body.contains("@example"),
            "{body}"
        );
    }
    league.token("countess");
    assert!(league.column("name").contains(&json!("Entrant 1")));
}

#[test]
fn export_writes_each_entrants_current_source_under_its_name() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    league.token("absent");
    let (token, server) = (league.token("'../Zoë Li'"), league.serve(""));
    let second = format!("{PASSER}# second\n");
    for code in [PASSER, &second] {
        assert_eq!(server.upload(&token, "bot.py", code).0, 200);
    }
    league.write("mine/main.py", PASSER);
    league.run("add", "'_Zoë Li' mine").success();
    league.run("rename", "'_Zoë Li' Hidden").success();
    league.run("export", "code").success();
    let list = |folder| {
        let entries = fs::read_dir(league.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(list("code"), ["_Zoë Li", "_Zoë Li-4"]);
    assert_eq!(fs::read_to_string(league.path("code/_Zoë Li/bot.py")).unwrap(), second);
    assert_eq!(list("code/_Zoë Li-4"), ["main.py"]);
    assert!(stderr(&league.run("export", "code").failure()).contains("is not empty"));
}
