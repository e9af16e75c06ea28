use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note {
    text: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    seed: u64,
    limit: f64,
}

impl Entry for Note {
    const GAME: GameKind = GameKind::Mouse;
}

const HEADER: &str = concat!(
    r#"{"format":"maze-arena","version":1,"program":"maze "#,
    env!("CARGO_PKG_VERSION"),
    r#"","game":"mouse","part":"whole","settings":null}"#
);

fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.jsonl");
    (folder, path)
}

fn append(path: &Path, resume: bool, texts: &[&str]) -> Result<(), Error> {
    let mut writer = Writer::open(path, resume)?;
    texts.iter().try_for_each(|&text| writer.append(&Note { text: text.to_owned() }))
}

fn read(bytes: &[u8]) -> Result<Vec<String>, Error> {
    let mut texts = Vec::new();
    let keep = |_, text| -> Result<(), Error> {
        texts.push(text);
        Ok(())
    };
    Reader::new(Path::new("f"), bytes)?.scan(|note: Note| Ok(note.text), keep)?;
    Ok(texts)
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_file() {
    let (_folder, path) = scratch();
    let texts = ["one", "twø", "three"];
    append(&path, false, &texts).unwrap();
    let whole = fs::read(&path).unwrap();
    assert!(whole.starts_with(HEADER.as_bytes()));
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let survivors = read(&whole[..length]).map_or(0, |texts| texts.len());
        append(&path, true, &texts[survivors..]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {length}");
    }
}

#[test]
fn an_existing_file_is_left_alone() {
    let (_folder, path) = scratch();
    let damaged = format!("{HEADER}\nnonsense\n{{\"te");
    let all_on_one_line = format!("{HEADER}\r{{\"text\":\"a\"}}\r");
    let two_on_the_last = format!("{HEADER}\n{{\"text\":\"a\"}}{{\"text\":\"b\"}}");
    let others = ["my thesis", "{\"a\":1}\n", "{\"format\":\"other"];
    for content in others.into_iter().chain([&*damaged, &all_on_one_line, &two_on_the_last]) {
        fs::write(&path, content).unwrap();
        assert!(matches!(append(&path, false, &["x"]).unwrap_err().problem, Problem::Exists));
        assert!(append(&path, true, &["x"]).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_second_writer_is_refused() {
    let (_folder, path) = scratch();
    let _first = Writer::<Note>::open(&path, false).unwrap();
    assert!(matches!(append(&path, true, &["x"]).unwrap_err().problem, Problem::Locked));
}

#[test]
fn differences_are_named() {
    let header = |part, seed| Header::new(GameKind::Mouse, part, Some(json!({"seed": seed})));
    let recorded = header(Part::Whole, 5);
    assert_eq!(recorded.differences::<Settings>(&recorded), None);
    assert_eq!(
        recorded.differences::<Settings>(&header(Part::Whole, 6)).unwrap(),
        "seed is 5 there but 6 here"
    );
    assert_eq!(
        recorded
            .differences::<Settings>(&header(Part::Shard(Shard::new(1, 2).unwrap()), 5))
            .unwrap(),
        "the part is \"whole\" there but \"shard 1/2\" here"
    );
}

#[test]
fn settings_are_compared_by_value_and_a_missing_one_has_its_default() {
    let header = |settings| Header::new(GameKind::Mouse, Part::Whole, Some(settings));
    let differ = |there, here| header(there).differences::<Settings>(&header(here)).is_some();
    assert!(!differ(json!({"limit": 4}), json!({"limit": 4.0, "seed": 0})));
    assert!(differ(json!({}), json!({"limit": 4.0})));
    assert!(differ(json!({"seed": u64::MAX}), json!({"seed": u64::MAX - 1})));
}

#[test]
fn files_read_the_same_as_editors_save_them() {
    let saved = format!("\u{feff}\r\n{HEADER}\r\n\r\n{{\"text\":\"a\"}} \r\n{{\"text\":\"b\"}}");
    assert_eq!(read(saved.as_bytes()).unwrap(), ["a", "b"]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (content, expected) in [
        (format!("{HEADER}\n\n{{\"text\":3}}\n"), "f, line 3: invalid type: integer `3`"),
        (format!("{HEADER}\n{HEADER}\n"), "f, line 2: a second record starts here"),
        (HEADER.replace(":1", ":2"), "f: the record has version 2"),
        (HEADER.replace(":1", ":\"1\""), "f: the header is damaged: \"version\" is not"),
        (
            HEADER.replace("null}", "NaN}\n"),
            "f: the header is damaged: expected value at column 100",
        ),
        (
            HEADER.replace("mouse", "\\u001b[2J"),
            r"f: the header is damaged: unknown variant `\u{1b}[2J`",
        ),
        ("[1, 2]\n".to_owned(), "f: not a record file"),
        (String::new(), "f: the file is empty"),
    ] {
        let message = read(content.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
#[cfg(unix)]
fn endless_input_is_refused() {
    let error = Reader::open(Path::new("/dev/zero")).err().unwrap();
    assert!(matches!(error.problem, Problem::NotARecord));
}

#[test]
fn an_entry_can_be_read_again_from_its_place() {
    let (_folder, path) = scratch();
    append(&path, false, &["one", "two", "three"]).unwrap();
    let (mut reader, mut places) = (Reader::open(&path).unwrap(), Vec::new());
    let keep = |place, ()| -> Result<(), Error> {
        places.push(place);
        Ok(())
    };
    reader.scan(|_: Note| Ok(()), keep).unwrap();
    assert_eq!(reader.entry_at::<Note>(places[1]).unwrap().text, "two");
}
