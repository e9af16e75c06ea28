use std::collections::HashMap;

use maze_mouse::mms::{Response, Session};
use maze_mouse::{Cell, Drawing, Ending, Mark, Maze, Rules, Square, Style, Trace, Until};

use crate::{blocks, start, walls};

const SPEED_RUN: Rules = Rules { until: Until::Exit, max_actions: None, contest: None };

/// Five by five, with no inner walls.
fn open_field() -> Session {
    let (edge, cells, posts) = ("o---".repeat(5), " ".repeat(19), "o   ".repeat(5));
    let inner = vec![format!("|{cells}|\n"); 5].join(&format!("{posts}o\n"));
    session_on(&Maze::parse(format!("{edge}o\n{inner}{edge}o\n")).unwrap(), "sw:n")
}

fn session_on(maze: &Maze, name: &str) -> Session {
    let mut session = Session::new(maze, start(maze, name), SPEED_RUN);
    session.keep_drawings();
    session
}

/// The responses to lines that are separated by commas.
fn say(session: &mut Session, lines: &str) -> String {
    let responses = lines.split(',').map(|line| match session.handle_line(line.as_bytes()) {
        Response::Reply(reply) => reply.strip_suffix('\n').unwrap().to_owned(),
        other => format!("{other:?}"),
    });
    responses.collect::<Vec<_>>().join(",")
}

fn stats(session: &mut Session, span: &str) -> String {
    let ask =
        format!("getStat {span}-distance,getStat {span}-turns,getStat {span}-effective-distance");
    say(session, &ask)
}

#[test]
fn scores_are_those_that_mms_gives() {
    for (commands, score) in [
        ("moveForward,moveForward,turnRight,moveForward,moveForward", "9.9"),
        ("moveForward 2,turnRight,moveForward 2", "7.7"),
        ("moveForward 2,turnRight,moveForward 2,ackReset,ackReset,moveForward 2", "9.5"),
        ("moveForward 2,turnRight,moveForwardHalf 3", "7.15"),
        ("moveForward 2,turnRight,moveForward 4", "2000"),
    ] {
        let mut session = open_field();
        say(&mut session, commands);
        assert_eq!(say(&mut session, "getStat score"), score);
        assert_eq!(session.finish(Ending::Exit).0.score, score.parse().ok());
    }
}

#[test]
fn only_a_better_run_becomes_the_best() {
    let session = &mut open_field();
    assert_eq!(stats(session, "best-run"), "-1,-1,-1");
    say(session, "turnRight,moveForward,moveForward,turnLeft45,turnLeft45,moveForward 2,turnLeft");
    assert_eq!(stats(session, "best-run"), "8,2,7");
    assert_eq!(stats(session, "total"), "8,4,7");
    say(session, "moveForward 2,turnLeft,moveForward 2,turnLeft");
    assert_eq!(stats(session, "current-run"), "8,2,7");
    say(session, "moveForward 2,turnLeft,moveForward 2");
    assert_eq!(stats(session, "best-run"), "8,1,6");
    say(session, "ackReset,moveForward 2,turnRight,moveForward 2");
    assert_eq!(stats(session, "current-run"), "8,1,21");
    assert_eq!(stats(session, "best-run"), "8,1,6");
}

#[test]
fn a_crash_goes_as_far_as_it_can_and_is_charged_in_full() {
    let session = &mut open_field();
    let refused = "moveForward 0,moveForward -1,moveForward 1.0,moveForward 2147483648";
    assert_eq!(say(session, refused), "crash,crash,crash,crash");
    assert_eq!(stats(session, "total"), "0,0,0");
    assert_eq!(say(session, "moveForward +5,moveForward"), "crash,crash");
    assert_eq!((stats(session, "total"), session.run().moves()), ("10,0,6".to_owned(), 4.0));
    say(session, "turnRight,moveForward 2147483647");
    assert_eq!(stats(session, "total"), "-1,1,2.14748e+09");
}

#[test]
fn diagonals_run_from_edge_to_edge() {
    let session = &mut open_field();
    assert_eq!(say(session, "wallFrontRight,moveForwardHalf"), "true,ack");
    assert_eq!(
        say(session, "wallRight,wallBack,wallFrontLeft,wallFrontRight"),
        "true,false,true,false"
    );
    assert_eq!(say(session, "turnRight45,wallFront 7,wallFront 8"), "ack,false,true");
    assert_eq!(say(session, "moveForwardHalf 3"), "ack");
    assert_eq!(session.run().moves_to_goal(), Some(2.5));
    assert_eq!(say(session, "moveForward 9"), "crash");
    assert_eq!((session.run().position().x, session.run().position().y), (8, 9));
}

#[test]
fn queries_see_along_a_ray() {
    let session = &mut session_on(&walls(), "sw:n");
    assert_eq!(say(session, "wallFront 0,wallFront 2,wallFront 3"), "false,false,true");
    assert_eq!(say(session, "mazeWidth,mazeHeight,wasReset,getGoals"), "3,2,false,2 1");
}

#[test]
fn lines_are_valid_exactly_when_they_are_in_mms() {
    let session = &mut open_field();
    assert_eq!(say(session, "  maze\rWidth  \r,wallFront  x"), "5,false");
    for line in
        ["setColor  1  1  G ", "setText 1 1", "setText 1 1 ", "setWall 99 -1 n", "clearAllText"]
    {
        assert_eq!(say(session, line), "Drawn", "{line}");
    }
    let invalid = ",turnleft,turnLeft 1,wallFront\t1,moveForward 1 1,getStat,getStat speed,\
                   setColor 1 1 Z,setWall 1 1 N, setColor 1 1 G,setText  1 1 a,clearText 1.0 1";
    for line in invalid.split(',') {
        assert_eq!(say(session, line), "Invalid", "{line}");
    }
}

#[test]
fn a_block_maze_forbids_all_that_its_player_cannot_do() {
    let forbidden = "wallLeft,wallRight,wallBack,wallFrontLeft,wallFront 3,moveForwardHalf 2,\
                     turnLeft45,turnRight45,ackReset,getGoals";
    for line in forbidden.split(',') {
        let mut session = session_on(&blocks(), "nw:e");
        assert_eq!(say(&mut session, line), "Forbidden", "{line}");
        assert_eq!(session.run().ending(), Some(Ending::Forbidden));
    }
}

#[test]
fn no_reply_on_a_block_maze_tells_the_corner() {
    let maze = Maze::parse(format!("________\n{}========", "|      |\n".repeat(6))).unwrap();
    let script = "mazeWidth,wallFront 2,moveForward,getStat current-run-distance,moveForward,\
                  turnRight90,moveForward 9,getStat score,wasReset,wallFront";
    for name in ["sw:n", "nw:e", "ne:s", "se:w"] {
        let mut session = session_on(&maze, name);
        assert_eq!(say(&mut session, script), "6,false,ack,2,ack,ack,ack,16.5,false,false");
        assert_eq!(session.run().moves(), 5.0, "a long move stops at the first goal square");
    }
}

fn mark(x: u8, y: u8, walls: u8, color: Option<char>, text: &str) -> Mark {
    Mark { x, y, walls, color, text: text.to_owned() }
}

#[test]
fn only_what_looks_different_at_a_motion_is_kept() {
    let mut session = open_field();
    say(
        &mut session,
        "setColor 0 0 r,setColor 0 0 G,setText 1 0 é\x1b 456789012,setColor 5 0 r,turnLeft",
    );
    say(&mut session, "clearAllColor,setColor 0 0 G,turnLeft,clearAllText,setWall 0 1 e");
    let first = vec![mark(0, 0, 0, Some('G'), ""), mark(1, 0, 0, None, "?? 4567890")];
    let last = vec![mark(1, 0, 0, None, ""), mark(0, 1, 2, None, ""), mark(1, 1, 8, None, "")];
    let wanted = [Drawing { after: 0, marks: first }, Drawing { after: 2, marks: last }];
    assert_eq!(session.finish(Ending::Exit).1.drawings, wanted);
}

#[test]
fn drawings_on_a_block_maze_are_turned_to_the_true_corner() {
    let mut session = session_on(&blocks(), "nw:e");
    say(&mut session, "setText 0 1 ahead,setWall 0 1 w");
    assert_eq!(session.finish(Ending::Exit).1.drawings[0].marks, [mark(1, 5, 1, None, "ahead")]);
}

/// The trace of a bot that writes `text(motion, cell)` on every cell before each of its motions.
fn redrawing(side: u8, motions: u32, text: impl Fn(u32, Cell) -> u32) -> Trace {
    let maze = Style::Contest.generate(side, 0, 0).unwrap();
    let mut session = session_on(&maze, "sw:n");
    for motion in 0..motions {
        for cell in maze.map().cells() {
            let line = format!("setText {} {} {}", cell.x, cell.y, text(motion, cell));
            session.handle_line(line.as_bytes());
        }
        session.handle_line(b"turnLeft");
    }
    session.finish(Ending::Exit).1
}

#[test]
fn the_drawing_of_every_step_is_kept() {
    let text = |motion, cell: Cell| motion / (1 + u32::from(cell.x % 7));
    let trace = redrawing(32, 600, text);
    assert_eq!((trace.drawings.len(), trace.drawings_cut), (600, None));
    let mut shown = HashMap::new();
    for Drawing { after, marks } in trace.drawings {
        shown.extend(marks.into_iter().map(|mark| (Cell::new(mark.x, mark.y), mark.text)));
        assert_eq!(shown.len(), 32 * 32);
        assert!(shown.iter().all(|(&cell, shown)| shown.parse() == Ok(text(after, cell))));
    }
}

#[test]
fn past_a_million_marks_the_trace_says_so_and_keeps_the_last_drawing() {
    let trace = redrawing(64, 250, |motion, _| motion);
    assert_eq!((trace.drawings.len(), trace.drawings_cut), (246, Some(245)));
    assert_eq!(trace.drawings[245].marks[0], mark(0, 0, 0, None, "249"));
}

#[test]
fn a_replay_knows_the_cells_that_were_crossed_diagonally() {
    let mut session = open_field();
    say(&mut session, "moveForwardHalf,turnRight45,moveForwardHalf 4");
    let maze = session.run().maze().clone();
    let trace = session.finish(Ending::Exit).1;
    let mut replay = trace.replay(&maze).unwrap();
    trace.motions.iter().for_each(|motion| _ = replay.perform(motion));
    for (x, y) in [(0, 1), (1, 1), (1, 2), (2, 2)] {
        assert_eq!(replay.seen().at(Cell::new(x, y)), maze.map().at(Cell::new(x, y)));
    }
    assert_eq!(replay.seen().at(Cell::new(1, 0)), Square::Unknown);
}
