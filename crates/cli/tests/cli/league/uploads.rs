//! Uploads: each language, what is refused, and who sees what.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{PASSER, Scratch, response, token_of};
use crate::running::eventually;
use crate::{repository, stderr, stdout};

pub(super) const NATIVE: &str = r#"#include <stdio.h>
int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) puts(line[2] == 't' ? "\"PASS\"" : "\"void\""), fflush(stdout);
}"#;
pub(super) const RUST: &str = r#"fn main() {
    for line in std::io::stdin().lines() {
        println!("{:?}", if line.unwrap().contains("take-turn") { "PASS" } else { "void" });
    }
}"#;
const JAVA: &str = r#"package club;
public class Mine {
    public static void main(String[] arguments) {
        new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).lines()
            .forEach(line -> System.out.println(line.contains("take-turn") ? "\"PASS\"" : "\"void\""));
    }
}"#;
const JAVASCRIPT: &str = r#"require("readline").createInterface({ input: process.stdin })
    .on("line", (line) => console.log(line.includes("take-turn") ? '"PASS"' : '"void"'));"#;

#[test]
fn each_language_is_built_and_enters_as_the_next_version() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let (token, server) = (league.token("ada"), league.serve(""));
    league.write("mine/main.py", "import helper");
    league.write("mine/helper.py", PASSER);
    let mut zip = Command::new("python3");
    zip.args(["-m", "zipfile", "-c", "mine.zip", "mine"]).current_dir(&league.0).status().unwrap();
    let zipped = fs::read(league.path("mine.zip")).unwrap();
    let languages = server.json("league/me", &token)["languages"].to_string();
    let sources = [
        ("Python", "mine.zip", &zipped[..]),
        ("C", "-o.c", NATIVE.as_bytes()),
        ("C++", "my%20bot.cpp", NATIVE.as_bytes()),
        ("Rust", "my.bot.rs", RUST.as_bytes()),
        ("Java", "Mine.java", JAVA.as_bytes()),
        ("JavaScript", "bot.js", JAVASCRIPT.as_bytes()),
    ];
    let mut version = 0;
    for (language, name, source) in sources {
        let (status, answer) = server.upload(&token, name, source);
        if language.starts_with("Java") && !languages.contains(&format!("{language:?}")) {
            assert!(answer.starts_with(&format!("this league has no {language}")), "{answer}");
        } else {
            version += 1;
            let start = format!("{{\"version\":{version},\"build\":\"");
            assert!(status == 200 && answer.starts_with(&start), "{name}: {answer}");
        }
    }
}

#[test]
fn a_rustc_that_is_too_old_or_only_a_proxy_hides_no_toolchain() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    league.write("old/bin/rustc", "#!/bin/sh\necho \"${0%/bin/rustc}\"; [ $1 != --edition ]");
    league.write("proxy/rustc", "#!/bin/sh\necho no default toolchain >&2; exit 1");
    let folders = ["old/bin", "proxy"].map(|folder| league.path(folder));
    for folder in &folders {
        fs::set_permissions(folder.join("rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}:{}", folders[0].display(), folders[1].display(), env!("PATH"));
    league.write("bot.rs", RUST);
    let mut add = crate::maze("league add league ada bot.rs");
    let added = add.current_dir(&league.0).env("PATH", path).assert().success();
    assert!(!stderr(&added).contains("warning"), "{}", stderr(&added));
}

#[test]
fn bytecode_is_used_after_a_move_and_not_needed_after_an_upgrade() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    league.write("mine/main.py", "import helper");
    league.write("mine/helper.py", PASSER);
    league.write("mine/unused.py", "print 'Python 2'");
    league.run("add", "ada mine").success();
    // A plain copy gives each file a new time.
    fs::rename(league.path("league"), league.path("old")).unwrap();
    Command::new("cp").args(["-R", "old", "league"]).current_dir(&league.0).status().unwrap();
    let mut python = assert_cmd::Command::new("python3");
    python.env("PATH", "/usr/local/bin:/usr/bin").current_dir(league.path("league/bots/2"));
    let log = stderr(&python.args(["-Bv", "main.py"]).assert().success());
    assert!(log.lines().any(|line| line.contains(".pyc matches") && line.ends_with("/helper.py")));

    for cached in fs::read_dir(league.path("league/bots/2/__pycache__")).unwrap() {
        fs::write(cached.unwrap().path(), "the bytecode of another version").unwrap();
    }
    league.run("play", "--games 2 --threads 1").success();
    assert_eq!(league.column("ejected"), [0, 0]);
}

#[test]
fn a_broken_upload_says_what_to_fix_and_displaces_nothing() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let (token, server) = (league.token("ada"), league.serve(""));
    assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
    league.write("secret.h", "the seed");
    let nosy_build = format!("#include {:?}", league.path("secret.h"));
    let nosy_bot = format!("open({:?})", league.path("league/league.db"));
    let copycat = format!("open({:?})", league.path("league/bots/1/bot.py"));
    for (name, source, message) in [
        ("bot.py", "def (", "SyntaxError"),
        ("bot.py", "", "failed its trial"),
        ("bot.py", "print(1); input()", "bad reply"),
        ("bot.py", "import numpie", "No module named 'numpie'"),
        ("bot.py", "x = b'x' * (700 << 20); import time; time.sleep(600)", "over 512 MB"),
        ("bot.py", &nosy_bot, "FileNotFoundError"),
        ("bot.py", &copycat, "FileNotFoundError"),
        ("bot.c", "int main() { oops }", "bot.c:1:"),
        ("bot.c", &nosy_build, "No such file"),
        ("bot.txt", PASSER, "no source file"),
        ("bot.zip", PASSER, "the zip cannot be read"),
        ("..%2Fbot.py", PASSER, "not a path within"),
    ] {
        let (status, answer) = server.upload(&token, name, source);
        assert!(status == 422 && answer.contains(message), "{source}: {status} {answer}");
    }
    let oversize = server.begin("PUT", "league/me/uploads/bot.py", &token, 9 << 20);
    assert_eq!(response(oversize).0, 413);
    assert_eq!(league.column("version"), [1]);
    assert_eq!(fs::read_dir(league.path("league/incoming")).unwrap().count(), 0);
}

#[test]
fn a_bot_sees_no_folder_beside_its_own() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    for name in ["ada", "bob"] {
        let check = format!(
            "import glob\nfound = glob.glob('/bot/**', recursive=True) + glob.glob('/bot/../[0-9.]*')\n\
            found = [path for path in found if '__pycache__' not in path]\n\
            assert found == ['/bot/', '/bot/{name}.py'], found\n"
        );
        league.write(&format!("{name}.py"), check + PASSER);
        league.run("add", &format!("{name} {name}.py")).success();
    }
    league.run("play", "--games 6 --threads 1").success();
    assert_eq!(league.column("ejected"), [0, 0]);
}

#[test]
fn only_its_owner_sees_a_bots_code_and_output_in_either_game() {
    let mouse = fs::read_to_string(repository().join("bots/mouse/starter.py")).unwrap();
    let crash_later = "import random\nif random.random() < 0.3: sys.exit('PRIVATE failure')\n";
    for (game, house, bot) in [("labyrinth", "euclid", PASSER), ("mouse", "flood-fill", &mouse)] {
        let league = Scratch::new(&format!("--game {game} --timeout 60"), &[house]);
        let (ada, bob, server) = (league.token("ada"), league.token("bob"), league.serve(""));
        let draw = if game == "mouse" { "print('setText 0 0 PRIVATE')\n" } else { "" };
        let code =
            format!("import sys\nprint('PRIVATE', file=sys.stderr)\n{draw}{crash_later}{bot}");
        eventually("a trial passes", || server.upload(&ada, "bot.py", &code).0 == 200);
        let output = |ejected: bool| {
            let owner = server.json("league/me", &ada);
            let mut outputs = owner["outputs"].as_array().unwrap().iter();
            outputs.find(|output| output["ejected"] == ejected).cloned()
        };
        eventually("it has played and failed", || output(true).and(output(false)).is_some());
        league.run("freeze", "").success();

        for output in [output(true).unwrap(), output(false).unwrap()] {
            assert!(output["text"].as_str().unwrap().contains("PRIVATE"));
            let id = &output["game"];
            let (record, replay) = (format!("league/games/{id}"), format!("{game}/file-{id}-0"));
            let replay = if game == "mouse" { replay + "/replay" } else { replay };
            assert!(server.get(&record, &ada).1.contains("PRIVATE"));
            for path in [&record, &replay, "league", "league/entrants/2", "league/entrants/2/games"]
            {
                for (status, body) in [server.get(path, ""), server.get(path, &bob)] {
                    assert!(status == 200 && !body.contains("PRIVATE"), "{path}: {body}");
                }
            }
            league.write("game.jsonl", server.get(&record, "").1);
            crate::maze("report game.jsonl").current_dir(&league.0).assert().success();
        }
        assert_eq!(server.get("league/me/versions/1", &ada), (200, code));
        assert_eq!(server.get("league/me/versions/1", &bob).0, 404);
        assert_eq!(server.get("league/me/versions/1", "").0, 401);
    }
}

#[test]
fn a_replaced_token_stops_working_at_once() {
    let league = Scratch::new("--game labyrinth", &[]);
    let (first, server) = (league.token("ada"), league.serve(""));
    let second = token_of(&stdout(&league.run("token", "ada").success()));
    let third = response(server.begin("POST", "league/me/token", &second, 0)).1.replace('"', "");
    for wrong in [&first, &second, "guess", ""] {
        // The body is never sent, so the refusal cannot have waited for it.
        assert_eq!(response(server.begin("PUT", "league/me/uploads/a.py", wrong, 1000)).0, 401);
    }
    assert_eq!(server.json("league/me", &third)["name"], "ada");
}
