use maze_mouse::{Cell, Format, FormatError, Heading, Kind, Maze, Square, Style};
use proptest::prelude::*;

use crate::{BLOCKS, WALLS, blocks, config, maze_and_start, walls};

fn fault(text: impl AsRef<[u8]>) -> String {
    Maze::parse(text).unwrap_err().to_string()
}

#[track_caller]
pub(crate) fn assert_fault(text: impl AsRef<[u8]>, beginning: &str) {
    let fault = fault(text);
    assert!(fault.starts_with(beginning), "{fault}");
}

/// The ways in which people save any text file.
fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n"),
        clean.replace('\n', "\n\n"),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}"),
        format!("Japan\n=====\n\n{clean}\nDrawn in 2019.\n"),
        format!("#########\n# Final #\n#########\n{clean}one more note"),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16.collect()]).collect()
}

fn walls_of(maze: &Maze, cell: Cell) -> [u8; 4] {
    Heading::ALL.map(|side| u8::from(maze.map().neighbour(cell, side).is_none()))
}

#[test]
fn a_block_maze_has_its_squares_and_only_the_corners_with_open_neighbours() {
    let maze = blocks();
    assert_eq!(maze.kind(), Kind::Blocks);
    assert_eq!(maze.map().at(Cell::new(3, 5)), Square::Blocked);
    assert_eq!(maze.map().goals().count(), 4);
    assert_eq!(maze.starts().len(), 12);
    let refusal = maze.start("se:n".parse().unwrap()).unwrap_err().to_string();
    assert!(refusal.starts_with("se:n is not a start of this maze; choose one of sw:n,"));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let perfect = Style::Perfect.generate(4, 0, 0).unwrap();
    let num = String::from_utf8(perfect.to_bytes(Format::Num).unwrap()).unwrap();
    for (clean, maze) in [(BLOCKS, blocks()), (WALLS, walls()), (&num, perfect)] {
        for bytes in as_saved(clean) {
            assert_eq!(Maze::parse(&bytes), Ok(maze.clone()), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn anything_may_stand_above_a_block_maze() {
    for notes in [
        &b"\xff\xfe\0\x80\r_\n"[..],
        WALLS.as_bytes(),
        b"0 0 1 1 1 1\n",
        b" ____\n",
        b"_My maze_\n",
        b"My maze\n________\n\n",
    ] {
        let bytes = [notes, BLOCKS.replace('X', "x").as_bytes()].concat();
        assert_eq!(Maze::parse(bytes), Ok(blocks()));
    }
}

#[test]
fn a_faulty_block_maze_is_refused_with_the_place_and_the_cause() {
    let with_row = |row: &str| BLOCKS.replace("|  X   |", row);
    assert_fault("title\n_____\n|   |", "line 2, column 5: 5 underscores make the maze 3 squares");
    assert_fault("_".repeat(26) + "\n|", "line 1, column 25: 26 underscores");
    assert_fault("__\n==", "line 1, column 1: 2 underscores");
    assert_fault(with_row("|  X  |"), "line 3, column 7: the row is too short");
    assert_fault(with_row("|  X   "), "line 3, column 5: the row is too short");
    assert_fault(with_row("|  X    |"), "line 3, column 8: found a space; the row is too long");
    assert_fault(with_row("|\tX    |"), "line 3, column 2: found a tab");
    assert_fault(with_row("|  é   |"), "line 3, column 4: found the character U+00E9");
    assert_fault(with_row("|  X   | hi"), "line 3, column 9: found a space; put nothing after");
    assert_fault(with_row(" |  X   |"), "line 3, column 1: found a space; start each row");
    assert_fault(
        format!("\n{BLOCKS}").replace('\n', "\n  "),
        "line 2, column 1: the maze is indented",
    );
    assert_fault(with_row(""), "line 8, column 1: row 6 of 6 is missing");
    assert_fault(with_row("|      |\n|      |"), "line 8, column 1: one row too many");
    assert_fault(BLOCKS.replace('=', ""), "line 8, column 1: the bottom boundary is missing");
    assert_fault(BLOCKS.replacen('=', "", 1), "line 8, column 8: the bottom boundary has 7");
    assert_fault(BLOCKS.replace("|X     |", "|X  X  |"), "line 5, column 5: a centre square");
    assert_fault(
        "______\n|X  X|\n|    |\n|    |\n|X  X|\n======",
        "line 2, column 2: there is now",
    );
}

#[test]
fn a_faulty_num_list_is_refused() {
    let list = "0 0 1 0 1 1\n1 0 1 1 1 0\n";
    assert!(Maze::parse(list).is_ok());
    assert_fault(list.replace("1 0\n", "1 1\n"), "line 2, column 1: cell (1, 0) has a west wall");
    assert_fault(list.replace(" 0\n", "\n"), "line 2, column 1: expected six whole numbers");
    assert_fault(format!("{list}1 1 1 1 1 1"), "cell (0, 1) of this 2 by 2 maze is missing");
    assert_fault(format!("{list}64 0 1 1 1 1"), "line 3, column 1: cell (64, 0) is too far out");
}

#[test]
fn a_num_list_may_have_comments_and_a_table_above_it() {
    let text = "| a | b |\n|---|---|\n| 1 | 2 |\n\n0 0 1 0 1 1 # start\n// next\n1 # x\n0 1 0 1 0\n2 0 1 1 1 0";
    assert_eq!(Maze::parse(text), Maze::parse("+-+-+-+\n|     |\n+-+-+-+"));
    assert_eq!(Maze::parse(text).unwrap().map().width(), 3);
}

#[test]
fn a_num_list_may_come_from_a_spreadsheet() {
    let list = "X Y N E S W\n0 0 1 0 1 1\n1 0 1 1 1 0\n";
    for separator in [",", ";", "\t", ", "] {
        let saved = format!("{list}     \n").replace(' ', separator);
        assert_eq!(Maze::parse(saved), Ok(Maze::parse(list).unwrap()));
    }
}

#[test]
fn a_maz_file_or_an_array_holds_the_walls_column_by_column() {
    for side in [16, 32] {
        let maze = Style::Contest.generate(side, 0, 0).unwrap();
        let byte = |x, y| {
            let [n, e, s, w] = walls_of(&maze, Cell::new(x, y));
            n + 2 * e + 4 * s + 8 * w
        };
        let columns: Vec<Vec<_>> =
            (0..side).map(|x| (0..side).map(|y| byte(x, y)).collect()).collect();
        let bytes = columns.concat();
        assert_eq!(maze.to_bytes(Format::Maz).unwrap(), bytes);
        let braces = |list: String| list.replace('[', "{").replace(']', "}");
        let distances: Vec<_> = (0..bytes.len()).collect();
        let arrays = [
            format!("maze = {bytes:?}"),
            format!("/* {{1, 2}}\n*/ int m[{side}][{side}] = {};", braces(format!("{columns:#?}"))),
            format!(
                "char m[{}]{}",
                bytes.len(),
                braces(format!("{bytes:#x?}").replace(",", "u, // 7,"))
            ),
            format!("#define N 9\nint d[] = {distances:?};\nint m[] = {bytes:?};"),
        ];
        for file in arrays.into_iter().map(String::into_bytes).chain([bytes]) {
            assert_eq!(Maze::parse(&file), Ok(maze.clone()), "{}", file.escape_ascii());
        }
    }
    assert_fault([0; 256], "cell (0, 0) has no south wall");
    assert_fault(format!("\n{:?}", [15; 255]), "line 2, column 1: the array has 255 numbers");
    assert_fault(format!("{:?}", [16; 256]), "line 1, column 1: 16 is no sum of walls");
}

#[test]
fn a_format_refuses_a_maze_that_it_cannot_hold() {
    assert_eq!(blocks().to_bytes(Format::Num), Err(FormatError::Blocks(Format::Num)));
    assert_eq!(walls().to_bytes(Format::C), Err(FormatError::Size(Format::C, 3, 2)));
}

#[test]
fn a_file_that_is_no_maze_is_told_what_it_is() {
    let markdown = "# Notes\n\n_One_ word\n\n___\n\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n";
    let zipped = [b"PK\x03\x04\n", BLOCKS.as_bytes()].concat();
    for (bytes, beginning) in [
        (markdown.as_bytes(), "not a maze"),
        (b"+---+---+\n| 1 | 2 |\n+---+---+", "not a maze"),
        (&[b'x'; 256], "not a maze"),
        (&zipped, "this is an archive (zip), not a maze; unpack it"),
        (b"\x89PNG\r\n\x1a\n_e", "this is a picture (PNG), not a maze"),
        (br#"{"format":"maze-arena"}"#, "this is a record, not a maze"),
        (b"{\n  \"bots\": []\n}", "this is JSON, not a maze"),
        (b"<svg>", "this is SVG"),
        (b"0,1\n1,0\n", "this is a CSV grid"),
        (b" _ _ _\n|_  | |\n|_ _ _|\n", "this map has one line for each row"),
        (b"_______\n|___  |\n|_____|\n", "this map has one line for each row"),
        (b"type octile\nheight 2", "this is a Moving AI map"),
        (b" \r\n", "the file is empty"),
        (&[b'\n'; 100_001], "over 100000 lines"),
    ] {
        assert_fault(bytes, beginning);
    }
    #[cfg(unix)]
    assert!(Maze::load("/dev/zero").unwrap_err().to_string().contains("too large"));
}

#[test]
fn the_stored_form_is_fixed_and_checked() {
    let stored =
        r#"{"kind":"walls","rows":["953","ed6"],"start":{"x":0,"y":0},"goals":[{"x":2,"y":1}]}"#;
    assert_eq!(serde_json::to_string(&walls()).unwrap(), stored);
    for (good, bad) in [("953", "95"), ("953", "95z"), ("953", "053"), (r#""x":2"#, r#""x":3"#)] {
        assert!(serde_json::from_str::<Maze>(&stored.replace(good, bad)).is_err(), "{bad}");
    }
    let smallest = serde_json::to_string(&Maze::parse("____\n|  |\n|  |\n====").unwrap());
    assert_eq!(smallest.unwrap(), r#"{"kind":"blocks","rows":["..",".."]}"#);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_maze_survives_its_file_and_its_stored_form((maze, _) in maze_and_start()) {
        for bytes in Format::ALL.into_iter().flat_map(|format| maze.to_bytes(format)) {
            assert_eq!(Maze::parse(bytes).unwrap(), maze);
        }
        let stored = serde_json::to_string(&maze).unwrap();
        assert_eq!(serde_json::from_str::<Maze>(&stored).unwrap(), maze);
    }

    #[test]
    fn a_damaged_file_gives_a_maze_or_a_printable_error(
        (maze, _) in maze_and_start(),
        edits in prop::collection::vec((any::<usize>(), 0..9_usize, "[ \n|_=oXSG\t\u{1b}é-]{0,3}"), 1..4),
    ) {
        let mut bytes = maze.to_string().into_bytes();
        for (place, length, text) in edits {
            let place = place % (bytes.len() + 1);
            bytes.splice(place..bytes.len().min(place + length), text.bytes());
        }
        match Maze::parse(bytes) {
            Ok(maze) => assert_eq!(Maze::parse(maze.to_string()).unwrap(), maze),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
