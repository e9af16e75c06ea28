//! The short forms in which a record holds a deal and its turns.

use maze_labyrinth::{
    Avatar, Board, Color, Connector, Coordinate, Direction, Game, Move, Progress, Rotation, Round,
    Setup, Size, Slide, Tile, Treasure, Turn,
};
use serde::{Deserialize, Serialize};

/// A game as it is dealt: with the standard gems and colours, and everyone at home.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Dealt {
    /// The rows from the top, with a space between them.
    board: String,
    spare: Connector,
    homes: Vec<[u8; 2]>,
    first_goals: Vec<[u8; 2]>,
    extra_goals: Vec<[u8; 2]>,
    /// The limit on rounds, unless it is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_round: Option<u32>,
}

impl Dealt {
    /// The board, spare, homes, goals and round limit of `game`.
    pub(super) fn of(game: &Game) -> Self {
        let (board, size) = (game.state().board(), game.state().board().size());
        let mut rows = String::with_capacity(4 * size.area());
        for place in size.coordinates() {
            if place.column == 0 && place.row > 0 {
                rows.push(' ');
            }
            rows.push(board.tile(place).connector.symbol());
        }
        let pair = |Coordinate { row, column }| [row, column];
        Self {
            board: rows,
            spare: game.state().spare().connector,
            homes: game.players().map(|(_, avatar, _)| pair(avatar.home)).collect(),
            first_goals: game.players().map(|(_, _, progress)| pair(progress.goal)).collect(),
            extra_goals: game.goals().map(pair).collect(),
            last_round: Some(game.last_round()).filter(|&last| last != Round::LAST),
        }
    }

    pub(super) fn game_without_gems(&self) -> Result<Game, String> {
        if self.homes.len() != self.first_goals.len() {
            return Err("homes and first_goals differ in length".to_owned());
        }
        let place = |&[row, column]: &[u8; 2]| Coordinate::new(row, column);
        let player = |(seat, (home, goal))| {
            let (home, color) = (place(home), Color::of_seat(seat));
            (Avatar { current: home, home, color }, Progress::towards(place(goal)))
        };
        let setup = Setup {
            board: read_board(&self.board)?,
            spare: Tile { connector: self.spare, treasure: Treasure::default() },
            last: None,
            players: self.homes.iter().zip(&self.first_goals).enumerate().map(player).collect(),
            goals: self.extra_goals.iter().map(place).collect(),
            round: Round { last: self.last_round.unwrap_or(Round::LAST), ..Round::FIRST },
        };
        Game::new(setup).map_err(|error| error.to_string())
    }
}

fn read_board(text: &str) -> Result<Board, String> {
    let mut connectors = Vec::with_capacity(text.len() / 3);
    let (mut rows, mut columns) = (0, 0);
    // One pass is faster than splitting the rows first, as they are short.
    for symbol in text.chars().chain([' ']) {
        if let Some(connector) = Connector::from_symbol(symbol) {
            connectors.push(connector);
            continue;
        } else if symbol != ' ' {
            return Err(format!("{symbol:?} is not a connector"));
        }
        if rows == 0 {
            columns = connectors.len();
        }
        rows += 1;
        if connectors.len() != rows * columns {
            return Err("the board's rows differ in length".to_owned());
        }
    }
    let size = Size::new(rows, columns).map_err(|error| error.to_string())?;
    Ok(Board::new(size, |place| connectors[size.index(place)]))
}

const PASS: &str = "pass";
/// The letter of each direction, indexed by `Direction as usize`.
const DIRECTIONS: [u8; 4] = *b"URDL";

/// Turns with spaces between them. `2L90:1,3` slides row 2 left, with the spare turned by 90
/// degrees, and walks to row 1, column 3.
pub(super) fn write_turns(turns: &[Turn]) -> String {
    let mut text = String::with_capacity(10 * turns.len());
    let mut digits = itoa::Buffer::new();
    for turn in turns {
        if let Turn::Move(Move { slide, rotation, to }) = *turn {
            let direction = char::from(DIRECTIONS[slide.direction as usize]);
            let numbers = [slide.index.into(), rotation.degrees(), to.row.into(), to.column.into()];
            for (number, separator) in numbers.into_iter().zip([direction, ':', ',', ' ']) {
                text.push_str(digits.format::<u16>(number));
                text.push(separator);
            }
        } else {
            text.extend([PASS, " "]);
        }
    }
    text.pop();
    text
}

pub(super) fn read_turns(text: &str) -> Result<Vec<Turn>, String> {
    let mut turns = Vec::with_capacity(text.len() / 8 + 1);
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let malformed = || format!("turn {} is not written like 2L90:1,3", turns.len() + 1);
        turns.push(read_turn(&mut rest).ok_or_else(malformed)?);
    }
    Ok(turns)
}

/// Takes one turn, and the space after it, off `rest`.
fn read_turn(rest: &mut &[u8]) -> Option<Turn> {
    if let Some(after) = rest.strip_prefix(PASS.as_bytes()) {
        *rest = after;
        return matches!(rest.split_off_first(), None | Some(b' ')).then_some(Turn::Pass);
    }
    let (index, letter) = read_number(rest)?;
    let direction = Direction::ALL[DIRECTIONS.iter().position(|&known| known == letter)?];
    let (degrees, b':') = read_number(rest)? else { return None };
    let (row, b',') = read_number(rest)? else { return None };
    let (column, b' ') = read_number(rest)? else { return None };
    Some(Turn::Move(Move {
        slide: Slide { index: index.try_into().ok()?, direction },
        rotation: Rotation::from_degrees(degrees)?,
        to: Coordinate::new(row.try_into().ok()?, column.try_into().ok()?),
    }))
}

/// Takes a number and the byte after it off `rest`, whose end counts as a space.
fn read_number(rest: &mut &[u8]) -> Option<(u16, u8)> {
    let mut number = None;
    loop {
        let byte = rest.split_off_first().copied().unwrap_or(b' ');
        if !byte.is_ascii_digit() {
            return Some((number?, byte));
        }
        number = Some(number.unwrap_or(0u16).checked_mul(10)?.checked_add((byte - b'0').into())?);
    }
}

#[cfg(test)]
mod tests {
    use maze_labyrinth::Deal;

    use super::*;

    #[test]
    fn deals_and_turns_survive_the_round_trip() {
        for (seed, size) in (0..).zip(["4x4", "7x7", "5x12", "64x64"]) {
            let game = Deal::new(size.parse().unwrap(), 3, 4).unwrap().game_without_gems(seed);
            assert_eq!(Dealt::of(&game).game_without_gems().unwrap(), game);
            let moves = game.state().moves().step_by(7).take(500).map(Turn::Move);
            let turns: Vec<Turn> =
                [Turn::Pass].into_iter().chain(moves).chain([Turn::Pass]).collect();
            assert_eq!(read_turns(&write_turns(&turns)).unwrap(), turns);
        }
    }

    #[test]
    fn a_turn_reads_as_documented() {
        let slide = Slide { index: 2, direction: Direction::Left };
        let walk = Move { slide, rotation: Rotation::Quarter, to: Coordinate::new(1, 3) };
        assert_eq!(write_turns(&[Turn::Move(walk), Turn::Pass]), "2L90:1,3 pass");
    }

    #[test]
    fn malformed_text_is_refused() {
        for text in
            ["2L45:1,3", "2X0:1,3", "L0:1,3", "2L0:1", "256L0:1,3", "99999999", "passes", " "]
        {
            assert!(read_turns(text).is_err(), "{text}");
        }
        for text in ["", "┼┼", "┼┼ ┼", "┼┼ ┼x"] {
            assert!(read_board(text).is_err(), "{text}");
        }
    }
}
