use maze_mouse::{Cell, Maze, Square, Style};
use proptest::prelude::*;
use proptest::sample::select;

use crate::files::assert_fault;
use crate::{WALLS, config, walls};

#[test]
fn a_text_map_may_have_any_posts_and_be_indented() {
    let indented: String = WALLS.lines().map(|line| format!("  {line}\n")).collect();
    let underlined = format!("Title\n_____\n{WALLS}");
    let bannered = format!("{}\n{WALLS}", "*".repeat(13));
    let posts = ["+", ".", " ", "-", "·"].map(|post| WALLS.replace('o', post));
    for text in posts.into_iter().chain([indented, underlined, bannered, WALLS.to_lowercase()]) {
        assert_eq!(Maze::parse(&text), Ok(walls()), "{text}");
    }
}

#[test]
fn marks_move_the_start_and_the_goal_from_their_usual_cells() {
    let goals = |maze: &Maze| maze.map().goals().collect::<Vec<_>>();
    assert_eq!(goals(&walls()), [Cell::new(2, 1)]);
    let unmarked = Maze::parse(WALLS.replace(['S', 'G'], " ")).unwrap();
    assert_eq!(goals(&unmarked), [Cell::new(1, 0), Cell::new(1, 1)]);
    assert_eq!(unmarked.starts()[0].cell, Cell::new(0, 0));
    let moved = Maze::parse(WALLS.replace("| S |    ", "|   | S  ")).unwrap();
    assert_eq!(moved.starts()[0].cell, Cell::new(1, 0));
}

#[test]
fn a_faulty_text_map_is_refused_and_never_read_in_part() {
    assert_fault(WALLS.replace("  G |", "G |"), "line 2, column 12: the line has 11 characters");
    assert_fault(WALLS.replace("| S", "  S"), "line 4, column 1: cell (0, 0) has no west wall");
    assert_fault(WALLS.replace("G", "S"), "line 2, column 11: a second 'S'");
    assert_fault(WALLS.replace("S ", "S\t"), "line 4, column 4: found a tab");
    assert_fault(&WALLS[..4 * 14], "line 5, column 1: the map stops here");
    assert_fault(WALLS.replacen("---", "   ", 1), "line 1, column 3: cell (0, 1) has no north");
    assert_fault(&WALLS[14..], "line 1, column 1: the map has no top wall");
    let doubled = "##########\n##  ##  ##\n##  ##  ##\n##      ##\n##########";
    assert_fault(doubled.replace("##      ##", "##   #  ##"), "line 4, column 5: half a block");
    assert_fault(doubled.replace("##      ##", "##S   S ##"), "line 4, column 7: a second 'S'");
    let wide = format!("{0}o\n|{1}|\n{0}o\n", "o---".repeat(65), " ".repeat(259));
    assert_fault(wide, "line 1, column 1: the maze is too large");
    let long = format!("{0}\n#{1}#\n{0}", "#".repeat(720_721), " ".repeat(720_719));
    assert_fault(long, "line 1, column 4097: the line is too long");
}

#[test]
fn a_text_map_that_has_lost_or_gained_a_character_is_refused_or_keeps_its_size() {
    let clean = "o---o---o\n|   |   |\no---o---o\n|   | G |\no---o---o\n|       |\no---o---o\n";
    for place in 0..clean.len() {
        for damaged in [&clean[place + 1..], &format!(" {}", &clean[place..])] {
            let text = format!("{}{damaged}", &clean[..place]);
            let area = Maze::parse(&text).map(|maze| maze.map().area());
            assert!(matches!(area, Ok(6) | Err(_)), "{text}");
        }
    }
}

#[test]
fn a_text_map_may_be_drawn_in_other_ways() {
    for text in [
        "+-+-+-+\n|    G|\n+ +-+ +\n|S|   |\n+-+-+-+",
        "+--+--+--+\n|      G |\n+  +--+  +\n|S |     |\n+--+--+--+",
        "# Maze 1\n#######\n#    G#\n# ### #\n#S#   #\n#######",
        "#######\n#....E#\n#.###.#\n#S#...#\n#######",
        "##############\n##         G##\n##  ######  ##\n##S ##      ##\n##############",
        "██████████████\n██........E.██\n██..██████..██\n██SS██......██\n██████████████",
        "+ - + - + - +\n|         G |\n+   + - +   +\n| S |       |\n+ - + - + - +",
        "┌───────────┐\n│         G │\n│   ┌────   │\n│ S │       │\n└───┴───────┘",
        "o===o===o===o\n|  2   1  G |\no   o---o   o\n| S |  2   1|\no===o===o===o",
    ] {
        assert_eq!(Maze::parse(text), Ok(walls()), "{text}");
    }
}

#[test]
fn unknown_walls_are_read_as_solid_with_a_warning() {
    assert_eq!(walls().warning(), None);
    for (horizontal, vertical) in [(" . ", "."), ("···", ":")] {
        let text = WALLS.replace(" o---o ", &format!(" o{horizontal}o "));
        let maze = Maze::parse(text.replace("S |", &format!("S {vertical}"))).unwrap();
        assert_eq!(maze, walls());
        assert!(maze.warning().unwrap().contains("partial map; its unknown walls (2)"));
    }
}

#[test]
fn virtual_walls_are_read_as_solid_with_a_warning() {
    let maze = Maze::parse(WALLS.replace(" o---o ", " o###o ").replace("S |", "S #")).unwrap();
    assert_eq!(maze, walls());
    assert!(maze.warning().unwrap().contains("virtual walls (2) were read as solid"));
    assert_fault(WALLS.replace(" o---o ", " o-#-o "), "line 3, column 6: found '-'; draw a whole");
}

#[test]
fn a_and_b_mark_the_start_and_the_goal() {
    let moved = WALLS.replace("| S |    ", "|   | S  ");
    for text in [&moved, "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+"] {
        let lettered = Maze::parse(text.replace('S', "A").replace('G', "B")).unwrap();
        assert_eq!((lettered.warning(), Ok(lettered)), (None, Maze::parse(text)));
    }
    assert_fault(WALLS.replace(['S', 'G'], "A"), "line 2, column 11: a second 'A'");
}

#[test]
fn other_marks_are_named() {
    for (marks, named) in
        [("X *", "('*', 'X')"), ("A B", "('A', 'B')"), ("7 →", "('7', the character U+2192)")]
    {
        let maze = Maze::parse(WALLS.replacen("|   ", &format!("|{marks}"), 1)).unwrap();
        assert!(maze.warning().unwrap().contains(named), "{:?}", maze.warning());
        assert_eq!(maze, walls());
    }
    // Distances in hexadecimal move neither the start nor the goal.
    let distances = Maze::parse("+--+--+\n| 9  A|\n+  +  +\n| C| B|\n+--+--+").unwrap();
    assert_eq!(distances.starts()[0].cell, Cell::new(0, 0));
    assert!(distances.warning().unwrap().contains("('9', 'A', 'B', 'C')"));
}

#[test]
fn what_could_be_more_than_one_maze_is_refused() {
    let other = WALLS.replace("S |", "S  ");
    assert_fault(
        format!("{WALLS}\n{other}"),
        "line 7, column 1: a second maze, after the one on line 1",
    );
    assert_fault(
        "#########\n#S  #  G#\n#########",
        "line 1, column 1: the width of a cell is unclear",
    );
    assert_fault("#####\n#S  #\n#   #\n#  G#\n#####", "line 3, column 1: the cells are");
    assert_fault(
        "+--+--+\n|  |  |\n|  |  |\n|  |  |\n+--+--+",
        "line 3, column 1: the cells are several",
    );
    assert_fault(
        format!("{WALLS}| a | b | c |\no---o---o---o"),
        "line 6, column 1: this text is joined",
    );
    assert_fault(
        WALLS.replace(" o---o ", " o-- o "),
        "line 3, column 8: found a space; draw a whole",
    );
}

/// A way to draw a map: the post, the two walls, and the columns of a cell.
type Look = ([char; 3], usize);

fn look() -> impl Strategy<Value = Look> {
    let symbols = ["o-|", "+-|", "###", "XXX", " -|", ".-|", "--|", "+=!", "*_|", "███"];
    let three = |text: &str| Vec::from_iter(text.chars()).try_into().unwrap();
    (select(symbols.map(three).to_vec()), 2..=7_usize)
}

fn draw(maze: &Maze, ([post, horizontal, vertical], pitch): Look) -> String {
    let start = maze.map().row_and_column(maze.starts()[0].into());
    let piece = |row: usize, column: usize, square| {
        let width = if column.is_multiple_of(2) { 1 } else { pitch - 1 };
        match (row % 2, column % 2, square) {
            (0, 0, _) => post.to_string(),
            (0, _, Square::Blocked) => horizontal.to_string().repeat(width),
            (_, _, Square::Blocked) => vertical.to_string(),
            (_, _, Square::Goal) => format!("{:^width$}", 'G'),
            _ => format!("{:^width$}", if (row, column) == start { 'S' } else { ' ' }),
        }
    };
    let line = |(row, squares): (usize, &[Square])| {
        let pieces = squares.iter().enumerate().map(|(column, &it)| piece(row, column, it));
        pieces.collect::<String>() + "\n"
    };
    maze.map().rows().enumerate().map(line).collect()
}

/// Any walls at all, from none to every one, in a small maze whose goal is not its start.
fn any_walls() -> impl Strategy<Value = Maze> {
    let wall = |density| prop::collection::vec(prop::bool::weighted(density), 2 * 6 * 6);
    let walls = select(&[0.0, 0.2, 0.5, 0.8, 1.0][..]).prop_flat_map(wall);
    let shape =
        (1..=6_usize, 1..=6_usize).prop_filter("two cells", |(width, height)| width * height > 1);
    (shape, walls).prop_map(|((width, height), walls)| {
        let north = |x: usize, y: usize| y + 1 == height || walls[6 * y + x];
        let east = |x: usize, y: usize| x + 1 == width || walls[36 + 6 * y + x];
        let entry = |index: usize| {
            let (x, y) = (index % width, index / width);
            let sides =
                [north(x, y), east(x, y), y == 0 || north(x, y - 1), x == 0 || east(x - 1, y)];
            let [n, e, s, w] = sides.map(u8::from);
            format!("{x} {y} {n} {e} {s} {w}\n")
        };
        let maze = Maze::parse((0..width * height).map(entry).collect::<String>()).unwrap();
        maze.with_goals(&[Cell::new(width as u8 - 1, height as u8 - 1)]).unwrap()
    })
}

fn note() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "",
            "Japan 2019\n",
            "Final\n=========\n",
            "_My maze_\n",
            "# Maze\n",
            "-------------\n",
            "*************\n",
            "#########\n# Final #\n#########\n",
            "#########\n#       #\n# Final #\n#       #\n#########\n",
            "+-------+\n| Final |\n+-------+\n",
            "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n",
            "+---+---+---+---+---+---+---+---+\n| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n+---+---+---+---+---+---+---+---+\n",
            "| a | b |\n|---|---|\n| 1 | 2 |\n",
            "| a | b |\n|---|---|\n",
            "S is the start, G the goal\n",
            "1 2 3 4 5 6\n",
            "```\n",
        ][..],
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..config() })]

    #[test]
    fn a_map_among_notes_loads_as_itself_or_is_refused(
        maze in any_walls(), look in look(), above in note(), below in note(),
        gap in select(&["", "\n"][..]), line_end in select(&["\n", "\r\n", "\n\n"][..]),
    ) {
        let text = [above, gap, &draw(&maze, look), gap, below].concat().replace('\n', line_end);
        if let Ok(read) = Maze::parse(&text) {
            prop_assert!(read == maze, "\n{text}\nwas read as\n{read}");
        }
    }

    #[test]
    fn a_solvable_map_set_apart_from_its_notes_always_loads(
        style in select(&[Style::Perfect, Style::Braided][..]), side in 3..=8_u8, seed: u64,
        look in look(), above in note(), below in note(),
    ) {
        let maze = style.generate(side, seed, 0)?;
        let text = [above, &draw(&maze, look), below].join("\n");
        let read = Maze::parse(&text).map_err(|error| error.to_string());
        prop_assert!(read == Ok(maze), "\n{text}\n{:?}", read.map(|maze| maze.to_string()));
    }

    #[test]
    fn one_slip_of_the_hand_never_changes_the_size_of_a_map(
        side in 4..=8_u8, seed: u64, look in look(), above in note(),
        at: prop::sample::Index, removed in 0..=1_usize, typed in "[ \n|#o+x.-]?",
    ) {
        let mut map: Vec<_> = draw(&Style::Perfect.generate(side, seed, 0)?, look).chars().collect();
        let at = at.index(map.len());
        map.splice(at..at + removed, typed.chars());
        let text = format!("{above}\n{}", String::from_iter(map));
        if let Ok(read) = Maze::parse(&text) {
            prop_assert!([read.map().width(), read.map().height()] == [side; 2], "\n{text}\n{read}");
        }
    }
}
