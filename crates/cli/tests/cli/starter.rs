//! `maze mouse starter` and `maze labyrinth starter`.

use std::fs;

use crate::{maze, repository, stderr, stdout};

#[test]
fn each_starter_is_written_with_the_commands_that_run_it() {
    for (game, language, name, first_command) in [
        ("mouse", "", "starter.py", "maze mouse"),
        ("mouse", "c", "starter.c", "cc "),
        ("mouse", "contest", "contest.py", "maze mouse"),
        ("mouse", "arduino", "starter/starter.ino", "c++ "),
        ("labyrinth", "Python", "starter.py", "maze labyrinth"),
        ("labyrinth", "java", "Starter.java", "javac "),
        ("labyrinth", "c++", "starter.cpp", "c++ "),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let finished = maze(&format!("{game} starter {language}")).current_dir(&folder).assert();
        let output = stdout(&finished.success());
        let original = repository().join("bots").join(game).join(name);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), fs::read(original).unwrap());
        let commands: Vec<_> = output.lines().skip(1).map(str::trim).collect();
        assert!(commands[0].starts_with(first_command), "{output}");
        assert!(commands.last().unwrap().starts_with(&format!("maze {game} ")), "{output}");
        assert!(!output.contains("bots/"), "{output}");
    }
}

#[test]
fn a_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("starter.py");
    fs::write(&path, "mine").unwrap();
    let finished = maze("mouse starter").current_dir(&folder).assert().code(1);
    assert!(stderr(&finished).contains("starter.py already exists"));
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
}
