//! The manual and the help: their commands run, and their links lead somewhere.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use crate::{MAZE, maze, repository, stderr, stdout};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([repository().join("README.md")]).collect()
}

/// The pieces of `text` that lie between `open` and the next `close`.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).map(move |rest| rest.split(close).next().unwrap())
}

/// Runs the `sh` blocks of a page in order, in a scratch copy of the files that they name.
fn run_commands(page: &Path) {
    let script: String = between(&fs::read_to_string(page).unwrap(), "```sh\n", "```").collect();
    let scratch = tempfile::tempdir().unwrap();
    let mut copy = assert_cmd::Command::new("cp");
    copy.args(["-R", "bots", "mazes", "5"]).arg(scratch.path()).current_dir(repository());
    copy.assert().success();

    let path =
        format!("{}:{}", Path::new(MAZE).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut bash = assert_cmd::Command::new("bash");
    bash.args(["-eux", "-o", "pipefail", "-c", &script]).env("PATH", path).current_dir(&scratch);
    let finished = bash.timeout(Duration::from_secs(600)).assert();
    assert!(finished.get_output().status.success(), "{}:\n{}", page.display(), stderr(&finished));
}

#[test]
fn the_commands_of_every_page_run() {
    thread::scope(|scope| {
        for page in pages() {
            scope.spawn(move || run_commands(&page));
        }
    });
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in between(&text, "](", ")").filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: no file for {link}", page.display());
            let has_anchor = || anchors(&target).iter().any(|heading| heading == anchor);
            assert!(anchor.is_empty() || has_anchor(), "{}: no heading for {link}", page.display());
        }
    }
}

fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let plain =
        |heading: &str| heading.replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "");
    headings.map(|heading| plain(heading).trim().replace(' ', "-")).collect()
}

#[test]
fn every_help_has_an_example() {
    let mut commands = vec![String::new()];
    let mut checked = 0;
    while let Some(command) = commands.pop() {
        let help = stdout(&maze(&format!("{command} --help")).assert().success());
        assert!(help.contains("\nExample"), "maze{command} --help:\n{help}");
        let listed = between(&help, "\nCommands:\n", "\n\n").flat_map(str::lines);
        let names = listed.filter_map(|line| line.split_whitespace().next());
        commands
            .extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        checked += 1;
    }
    assert!(checked > 20, "only {checked} commands were found");
}

#[test]
fn completions_are_a_script_that_bash_accepts() {
    let script = stdout(&maze("completions bash").assert().success());
    let mut bash = assert_cmd::Command::new("bash");
    let completed = bash.write_stdin(script + "complete -p maze").assert().success();
    assert!(stdout(&completed).contains("-F _maze"));
}
