//! Turns as numbers, and what a player knows as planes of zeros and ones.

use maze_labyrinth::{Coordinate, Direction, Game, Move, Rotation, Size, Slide, State, Turn};
use numpy::ndarray::Array3;

const TILE: usize = 0;
const SPARE: usize = 4;
/// Where the slide that is forbidden would insert the spare: one plane for rows, one for columns.
const FORBIDDEN: usize = 8;
const GOAL: usize = 10;
/// Each player then has two planes, for its avatar and its home.
const PLAYERS: usize = 11;

/// Numbers moves by slide, then rotation, then destination. The last number is the pass.
pub(super) struct ActionSpace {
    size: Size,
    slides: Vec<Slide>,
}

impl ActionSpace {
    pub(super) fn new(size: Size) -> Self {
        Self { size, slides: Slide::all(size).collect() }
    }

    pub(super) fn pass(&self) -> usize {
        self.slides.len() * Rotation::ALL.len() * self.size.area()
    }

    pub(super) fn turn(&self, number: usize) -> Option<Turn> {
        if number == self.pass() {
            return Some(Turn::Pass);
        }
        let (insertion, tile) = (number / self.size.area(), number % self.size.area());
        let columns = usize::from(self.size.columns());
        Some(Turn::Move(Move {
            slide: *self.slides.get(insertion / Rotation::ALL.len())?,
            rotation: Rotation::ALL[insertion % Rotation::ALL.len()],
            to: Coordinate::new((tile / columns) as u8, (tile % columns) as u8),
        }))
    }

    pub(super) fn number(&self, turn: Turn) -> Option<usize> {
        let Turn::Move(Move { slide, rotation, to }) = turn else { return Some(self.pass()) };
        let slide = self.slides.iter().position(|&known| known == slide)?;
        let insertion = slide * Rotation::ALL.len() + rotation as usize;
        Some(insertion * self.size.area() + self.size.index(self.size.check(to).ok()?))
    }

    /// Ones for the legal turns in `state`; all zeros without one.
    pub(super) fn mask(&self, state: Option<&State>) -> Vec<i8> {
        let mut mask = vec![0; self.pass() + 1];
        let Some(state) = state else { return mask };
        let insertions =
            self.slides.iter().flat_map(|&slide| Rotation::ALL.map(|rotation| (slide, rotation)));
        for ((slide, rotation), tiles) in insertions.zip(mask.chunks_mut(self.size.area())) {
            for to in state.destinations(slide, rotation) {
                tiles[self.size.index(to)] = 1;
            }
        }
        mask[self.pass()] = 1;
        mask
    }
}

pub(super) fn shape(game: &Game) -> (usize, usize, usize) {
    let size = game.state().board().size();
    (size.rows().into(), size.columns().into(), PLAYERS + 2 * game.seats())
}

/// The public state and the goal of `observer`, who is listed first.
pub(super) fn planes(game: &Game, observer: usize) -> Array3<i8> {
    let (state, mut planes) = (game.state(), Array3::zeros(shape(game)));
    let mut set = |tile: Coordinate, plane: usize, on: bool| {
        planes[(tile.row.into(), tile.column.into(), plane)] = on.into();
    };
    let size = state.board().size();
    for tile in size.coordinates() {
        let connector = state.board().tile(tile).connector;
        for side in Direction::ALL {
            set(tile, TILE + side as usize, connector.is_open(side));
            set(tile, SPARE + side as usize, state.spare().connector.is_open(side));
        }
    }
    if let Some(undo) = state.last().map(Slide::reversed) {
        set(undo.entry(size), FORBIDDEN + usize::from(!undo.direction.is_horizontal()), true);
    }
    for (seat, avatar, progress) in game.players() {
        let plane = PLAYERS + 2 * ((seat + game.seats() - observer) % game.seats());
        set(avatar.current, plane, true);
        set(avatar.home, plane + 1, true);
        if seat == observer {
            set(progress.goal, GOAL, true);
        }
    }
    planes
}
