//! Whole projects as editors and build tools leave them, and the folders that an organiser shares.

use std::fs;
use std::process::Command;

use maze_arena::bot::Sandbox;
use serde_json::Value;

use super::uploads::{NATIVE, RUST};
use super::{PASSER, Scratch, Server};
use crate::{repository, stderr};

/// A league that is being served, and its one entrant who uploads.
struct Entrant {
    server: Server,
    league: Scratch,
    token: String,
}

impl Entrant {
    fn new() -> Self {
        Self::of(Scratch::new("--game labyrinth --timeout 60", &[]))
    }

    fn of(league: Scratch) -> Self {
        Self { token: league.token("ada"), server: league.serve(""), league }
    }

    /// Uploads `files` as a zip that has no folder around them.
    fn upload(&self, files: &[(&str, &str)]) -> (u16, String) {
        for (path, text) in files {
            self.league.write(&format!("project/{path}"), text);
        }
        self.shell(
            "cd project && python3 -m zipfile -c ../project.zip $(ls -A) && rm -r ../project",
        );
        let zip = fs::read(self.league.path("project.zip")).unwrap();
        self.server.upload(&self.token, "project.zip", zip)
    }

    /// Checks that `files` enter, with commands that hold `build` and `run`.
    #[track_caller]
    fn enters(&self, files: &[(&str, &str)], build: &str, run: &str) {
        let (status, answer) = self.upload(files);
        assert_eq!(status, 200, "{answer}");
        let commands: Value = serde_json::from_str(&answer).unwrap();
        assert!(commands["build"].as_str().unwrap_or_default().contains(build), "{answer}");
        assert!(commands["run"].as_str().unwrap().contains(run), "{answer}");
    }

    #[track_caller]
    fn is_refused(&self, files: &[(&str, &str)], words: &[&str]) {
        let (status, answer) = self.upload(files);
        assert!(status == 422 && words.iter().all(|it| answer.contains(it)), "{answer}");
    }

    fn shell(&self, script: &str) {
        shell(&self.league, script);
    }
}

fn shell(league: &Scratch, script: &str) {
    let status = Command::new("sh").args(["-ec", script]).current_dir(&league.0).status();
    assert!(status.unwrap().success(), "{script}");
}

#[test]
fn python_runs_as_a_script_or_as_a_module_of_its_package() {
    let ada = Entrant::new();
    let files = [
        ("play.py", "import logic"),
        ("logic.py", PASSER),
        ("tests/main.py", "import pytest"),
        ("env/pyvenv.cfg", ""),
        ("env/lib/main.py", ""),
    ];
    ada.enters(&files, "py_compile ./play.py", "python3 ./play.py");
    let files = [("walker/__main__.py", "from . import logic"), ("walker/logic.py", PASSER)];
    ada.enters(&files, "py_compile", "python3 -m walker");
    let files = [
        ("pyproject.toml", ""),
        ("src/walker/__init__.py", ""),
        ("src/walker/main.py", "import walker.logic"),
        ("src/walker/logic.py", PASSER),
    ];
    ada.enters(&files, "py_compile", "python3 -m walker.main");
    let files =
        [("README", ""), ("a/__init__.py", ""), ("a/main.py", "import a"), ("a/a.py", PASSER)];
    ada.enters(&files, "py_compile", "python3 ./a/main.py");
}

#[test]
fn a_doubt_is_refused_with_the_choices_and_a_failure_names_the_commands() {
    let ada = Entrant::new();
    ada.is_refused(&[("main.py", PASSER), ("bot.py", PASSER)], &["bot.py or main.py", "bot.toml"]);
    let makefile = "all:\n\tcc -o one a.c\n\tcc -o two a.c";
    ada.is_refused(&[("Makefile", makefile), ("a.c", NATIVE)], &["one", " or ", "two", "make -B"]);
    ada.is_refused(&[("Makefile", "all:"), ("a.c", NATIVE)], &["made no program"]);
    ada.is_refused(&[("a.c", "oops")], &["a.c:1:", "Built with: cc "]);
    ada.is_refused(&[("a.py", "")], &["failed its trial", "Run as: python3 ./a.py"]);
}

#[test]
fn c_and_cpp_are_built_by_the_projects_own_file_or_else_together() {
    let ada = Entrant::new();
    let play = format!("#include \"play.h\"\n{}", NATIVE.replace("main", "play"));
    let files = [
        ("src/main.cpp", "#include \"body.cpp\"\nint main() { return start(); }"),
        ("src/body.cpp", "extern \"C\" int play();\nint start() { return play(); }"),
        ("src/play.c", &play),
        ("src/bench.c", "int main() {}"),
        ("src/play_test.cpp", "#include <gtest/gtest.h>"),
        ("include/play.h", "int class;"),
    ];
    ada.enters(&files, "./src/play.c", ".built/bot");

    let source = NATIVE.replace("main", "START");
    let makefile = "all: walker run_tests\nwalker run_tests: a.c\n\tcc -DSTART=main -o $@ a.c";
    let files = [("Makefile", makefile), ("a.c", &source), ("walker", "from another machine")];
    ada.enters(&files, "make", "./walker");

    let lists =
        "cmake_minimum_required(VERSION 3.10)\nproject(a C)\nadd_library(play SHARED play.c)
        add_executable(walker main.c)\ntarget_link_libraries(walker play)";
    let files = [
        ("CMakeLists.txt", lists),
        ("main.c", "int play(void);\nint main() { return play(); }"),
        ("play.c", &NATIVE.replace("main", "play")),
    ];
    match Sandbox::has_program("cmake") {
        true => ada.enters(&files, "cmake --build", ".built/walker"),
        false => ada.enters(&files, "cc -O2", ".built/bot"),
    }
}

#[test]
fn java_has_its_resources_its_jars_and_the_main_class_that_its_build_file_names() {
    let ada = Entrant::new();
    ada.league.write("Reply.java", r#"package lib; public class Reply {
        public static String to(String line, String turn) { return line.contains("take-turn") ? turn : "\"void\""; } }"#);
    ada.shell("javac -d classes Reply.java; mkdir -p project/lib; jar cf project/lib/reply.jar -C classes .");
    let walker = r#"package club; public class Walker {
        public static void main(String[] arguments) throws Exception {
            String turn = new String(Walker.class.getResourceAsStream("/turn").readAllBytes());
            new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).lines()
                .forEach(line -> System.out.println(lib.Reply.to(line, turn)));
        } }"#;
    let files = [
        ("app/build.gradle", "application { mainClass = 'club.Walker' }"),
        ("app/src/main/java/club/Walker.java", &format!("\u{feff}{walker}")),
        ("app/src/main/java/club/Main.java", "package club; class Main { static void main() {} }"),
        ("app/src/main/resources/turn", "\"PASS\""),
        ("app/src/test/java/club/Checks.java", "import org.junit.Test;"),
    ];
    ada.enters(&files, "lib/reply.jar", "club.Walker");
}

#[test]
fn a_bot_toml_serves_any_language_and_its_faults_are_named() {
    let ada = Entrant::new();
    let script = r#"while read -r line; do case $line in *take-turn*) echo "$TURN";; *) echo '"void"';; esac; done"#;
    let toml = "\u{feff}build = 'mv bot.in bot.sh'\r\nrun = '''TURN='\"PASS\"' sh bot.sh'''\r\n";
    ada.enters(
        &[("bot.toml", toml), ("bot.in", script), ("main.py", "")],
        "mv bot.in",
        "sh bot.sh",
    );
    ada.enters(&[("bot.toml", "run = 'python3 b.py'"), ("a.py", ""), ("b.py", PASSER)], "", "b.py");
    for (toml, words) in [
        ("run = python3", "line 1"),
        ("build = 'make'", "`run`"),
        ("run = 'a'\nbiuld = 'b'", "`biuld`"),
        ("run = ['a']", "`run`"),
        ("run = 'a'\nbuild = 'echo broken; exit 3'", "broken"),
        ("run = 'cobol bot.cob'", "cobol: not found"),
    ] {
        ada.is_refused(&[("bot.toml", toml)], &[words]);
    }
}

#[test]
fn a_bot_for_the_other_game_is_told_so() {
    let mouse = fs::read_to_string(repository().join("bots/mouse/starter.py")).unwrap();
    Entrant::new().is_refused(&[("bot.py", &mouse)], &["a bot for the hidden maze"]);
    let bob = Entrant::of(Scratch::new("--game mouse --timeout 1", &[]));
    let (status, answer) = bob.upload(&[("bot.py", PASSER)]);
    assert!(status == 422 && answer.contains("a bot for Labyrinth"), "{answer}");
    assert!(!answer.contains("flush"), "{answer}");
    bob.is_refused(&[("bot.py", "input()")], &["failed its trial"]);
}

#[test]
fn shared_packages_and_crates_are_used_and_listed_but_never_written() {
    let league = Scratch(tempfile::tempdir().unwrap());
    shell(
        &league,
        "/usr/bin/python3 -m venv --without-pip env; cd env/lib/*/site-packages; touch compass.py",
    );
    league.write("vendor/compass/Cargo.toml", "[package]\nname = 'compass'\nversion = '1.2.3'");
    league.write("vendor/compass/src/lib.rs", "");
    league.write("vendor/compass/.cargo-checksum.json", r#"{"files":{}}"#);
    league.run("new", "--game labyrinth --timeout 60 --share env --share vendor").success();
    let ada = Entrant::of(league);

    let manifest = "[package]\nname = 'walker'\nedition = '2021'\n[dependencies]\ncompass = '1'";
    let source = format!("use compass as _;\n{RUST}");
    let files = [("Cargo.toml", manifest), ("src/main.rs", &source)];
    ada.enters(&files, "cargo install --offline", "walker");
    let files = [("Cargo.toml", &*manifest.replace("compass", "sextant")), files[1]];
    ada.is_refused(&files, &["sextant", "This league has: compass"]);

    ada.is_refused(&[("bot.py", "import sextant")], &["sextant", "This league has:", "compass"]);
    ada.is_refused(&[("bot.py", "import compass; open(compass.__file__, 'w')")], &["OSError"]);
    ada.enters(&[("bot.py", &format!("import compass\n{PASSER}"))], "", "bot.py");

    let Entrant { server, league, .. } = ada;
    drop(server);
    league.run("add", "par --house euclid").success();
    league.run("final", "--games 2").success();
    let marks = crate::stdout(&league.run("marks", "").success());
    let mut marks = csv::Reader::from_reader(marks.as_bytes());
    let ejected = marks.headers().unwrap().iter().position(|it| it == "ejected").unwrap();
    assert!(marks.records().all(|row| &row.unwrap()[ejected] == "0"));
}

#[test]
fn a_shared_folder_must_exist_and_not_hold_the_league_and_can_be_replaced() {
    let league = Scratch(tempfile::tempdir().unwrap());
    for (folder, message) in [("missing", "missing"), (".", "holds the league")] {
        let refused = league.run("new", &format!("--game labyrinth --share {folder}")).failure();
        assert!(stderr(&refused).contains(message), "{}", stderr(&refused));
    }
    league.write("packages/compass.py", "");
    league.write("bot.py", format!("import compass\n{PASSER}"));
    league.run("new", "--game labyrinth --timeout 60 --share packages").success();
    league.run("add", "ada bot.py").success();
    league.run("add", "par --house euclid").success();
    // Its bots would otherwise be ejected for what is no fault of theirs.
    fs::rename(league.path("packages"), league.path("moved")).unwrap();
    assert!(stderr(&league.run("play", "--games 2").failure()).contains("packages"));
    assert_eq!(league.column("games"), [0, 0]);

    league.run("set", "--unshare moved").failure();
    league.run("set", "--unshare packages --share moved").success();
    league.run("set", "--unshare moved --game mouse").failure();
    league.run("backup", "copy").success();
    shell(&league, "rm -r league && mv copy league");
    league.run("play", "--games 2").success();
    assert_eq!(league.column("ejected"), [0, 0]);
}
