//! Positions in which a common mistake gives an illegal turn.
//!
//! No two `┌` tiles ever join, so they serve as solid rock.

use std::fmt;

use maze_labyrinth::{
    Board, Connector, Coordinate, Deal, Direction, Game, Setup, Size, Slide, State,
};

/// What a player knows when it is asked for a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The state that it is shown.
    pub state: State,
    /// The goal that it was last told.
    pub goal: Coordinate,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.state.board().rows().try_for_each(|row| writeln!(formatter, "{row}"))?;
        if let Some(avatar) = self.state.active() {
            write!(formatter, "avatar {}, ", avatar.current)?;
        }
        write!(formatter, "goal {}, spare {}", self.goal, self.state.spare().connector.symbol())?;
        self.state.last().map_or(Ok(()), |last| write!(formatter, ", last slide {last}"))
    }
}

/// Every tile is within reach.
pub(super) fn open(goal: (u8, u8)) -> Position {
    draw(["┼┼┼┼┼┼┼"; 7], '┼', (1, 1), goal, None)
}

/// The only moves push the avatar off the left edge.
pub(super) fn pushed_off() -> Position {
    let mut rows = ROCK;
    rows[1] = "┌┌┌┌┌┌┐";
    draw(rows, '┼', (2, 0), (1, 5), None)
}

/// The goal needs the spare turned by 270 degrees, and 90 leads nowhere.
pub(super) fn turned_spare() -> Position {
    let mut rows = ROCK;
    rows[3] = "┌┌┌┌┌│┌";
    draw(rows, '┐', (1, 6), (3, 5), None)
}

/// Only the forbidden slide, which is also the first that most bots try, leads to the goal.
pub(super) fn tempting_undo() -> Position {
    let mut rows = ROCK;
    rows[0] = "┌┌┌─┐┌┌";
    rows[1] = "┌│┌│┌┌┌";
    draw(rows, '─', (1, 1), (1, 3), Some(Slide { index: 0, direction: Direction::Right }))
}

/// The avatar stands on its goal, which it can reach only by leaving.
pub(super) fn on_the_goal() -> Position {
    open((1, 1))
}

/// No slide gives the avatar anywhere to go.
pub(super) fn walled_in() -> Position {
    draw(ROCK, '┌', (3, 3), (1, 1), None)
}

const ROCK: [&str; 7] = ["┌┌┌┌┌┌┌"; 7];

fn draw(
    rows: [&str; 7],
    spare: char,
    avatar: (u8, u8),
    goal: (u8, u8),
    last: Option<Slide>,
) -> Position {
    let connector = |symbol| Connector::from_symbol(symbol).expect("it is a connector");
    let connectors: Vec<_> = rows.concat().chars().map(connector).collect();
    let board = Board::new(Size::STANDARD, |at| connectors[Size::STANDARD.index(at)]);
    let mut setup = Setup { board, last, ..deal(Size::STANDARD, 2, 0) };
    setup.spare.connector = connector(spare);
    setup.players[0].0.current = Coordinate::new(avatar.0, avatar.1);
    let game = Game::new(setup).expect("it is on the board").with_standard_gems();
    Position { state: game.state().clone(), goal: Coordinate::new(goal.0, goal.1) }
}

pub(super) fn deal(size: Size, players: usize, extra_goals: usize) -> Setup {
    Deal::new(size, players, extra_goals).expect("the board is large enough").game(1).to_setup()
}

#[cfg(test)]
mod tests {
    use maze_labyrinth::{Move, Rotation};

    use super::*;

    fn winning_moves(position: &Position) -> Vec<Move> {
        position.state.moves().filter(|option| option.to == position.goal).collect()
    }

    #[test]
    fn every_move_of_the_pushed_off_position_pushes_off() {
        let off_the_edge = Slide { index: 2, direction: Direction::Left };
        assert!(pushed_off().state.moves().all(|option| option.slide == off_the_edge));
        assert!(!winning_moves(&pushed_off()).is_empty());
    }

    #[test]
    fn turning_the_spare_the_wrong_way_is_illegal() {
        let position = turned_spare();
        let [only] = winning_moves(&position)[..] else { panic!("{position}") };
        assert_eq!(only.rotation, Rotation::ThreeQuarters);
        assert_eq!(position.state.destinations(only.slide, Rotation::Quarter), []);
    }

    #[test]
    fn only_the_undo_reaches_the_goal() {
        let position = tempting_undo();
        let undo = position.state.last().unwrap().reversed();
        let after = position.state.after_slide(undo, Rotation::None).unwrap();
        assert!(after.board().reachable(after.active().unwrap().current).contains(&position.goal));
        assert_eq!(winning_moves(&position), []);
        assert!(position.state.moves().next().is_some());
    }

    #[test]
    fn the_walled_in_avatar_has_no_move() {
        assert_eq!(walled_in().state.moves().next(), None);
    }
}
